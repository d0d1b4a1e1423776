//! What to decide next: the open variable that recent conflicts have most involved.

use crate::internal::Random;

const ABSENT: u32 = u32::MAX;
const LARGEST_ACTIVITY: f32 = 1e30;

/// A binary heap of variables, by activity. It holds at least the open ones.
#[derive(Clone, Debug)]
pub(super) struct Order {
    activities: Vec<f32>,
    heap: Vec<u32>,
    positions: Vec<u32>,
    /// What a bump adds. It grows, which is the same as all activities decaying.
    increment: f32,
    /// Whether conflicts leave the activities as they are.
    pub is_frozen: bool,
}

impl Order {
    pub fn new(variables: usize) -> Self {
        let heap = Vec::from_iter(0..variables as u32);
        Self {
            activities: vec![0.0; variables],
            positions: heap.clone(),
            heap,
            increment: 1.0,
            is_frozen: false,
        }
    }

    /// Breaks the ties at random. No variable has any activity yet.
    pub fn shuffle(&mut self, seed: u64) {
        Random::new(seed).shuffle(&mut self.heap);
        (0..)
            .zip(&self.heap)
            .for_each(|(place, &variable)| self.positions[variable as usize] = place);
    }

    pub fn add_variable(&mut self) {
        self.activities.push(0.0);
        self.positions.push(ABSENT);
        self.insert(self.positions.len() - 1);
    }

    /// Whether the next variable has been in a conflict.
    pub fn has_activity(&self) -> bool {
        self.heap.first().is_some_and(|&top| self.activity(top) > 0.0)
    }

    #[inline]
    pub fn bump(&mut self, variable: usize) {
        if self.is_frozen {
            return;
        }
        self.activities[variable] += self.increment;
        if self.positions[variable] != ABSENT {
            self.sift_up(variable as u32, self.positions[variable] as usize);
        }
    }

    pub fn decay(&mut self, factor: f32) {
        self.increment /= if self.is_frozen { 1.0 } else { factor };
        if self.increment > LARGEST_ACTIVITY {
            self.increment /= LARGEST_ACTIVITY;
            for activity in &mut self.activities {
                *activity = if *activity < 1.0 { 0.0 } else { *activity / LARGEST_ACTIVITY };
            }
        }
    }

    #[inline]
    pub fn insert(&mut self, variable: usize) {
        if self.positions[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(variable as u32, self.heap.len() - 1);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        if top != last {
            let mut hole = 0;
            while let Some(&left) = self.heap.get(2 * hole + 1) {
                let right = self.heap.get(2 * hole + 2).copied().unwrap_or(left);
                let child = 2 * hole + 1 + usize::from(self.activity(right) > self.activity(left));
                if self.activity(self.heap[child]) <= self.activity(last) {
                    break;
                }
                self.place(self.heap[child], hole);
                hole = child;
            }
            self.place(last, hole);
        }
        self.positions[top as usize] = ABSENT;
        Some(top as usize)
    }

    #[inline]
    fn activity(&self, variable: u32) -> f32 {
        self.activities[variable as usize]
    }

    #[inline]
    fn place(&mut self, variable: u32, position: usize) {
        self.heap[position] = variable;
        self.positions[variable as usize] = position as u32;
    }

    #[inline]
    fn sift_up(&mut self, variable: u32, mut hole: usize) {
        while hole > 0 && self.activity(self.heap[(hole - 1) / 2]) < self.activity(variable) {
            self.place(self.heap[(hole - 1) / 2], hole);
            hole = (hole - 1) / 2;
        }
        self.place(variable, hole);
    }
}
