//! Weighted local search over partial colorings that are proper and within the capacities. It moves large
//! vertices that no Kempe chain can.
//!
//! An uncolored vertex takes the color where the least weight must make way: its neighbors, and then others
//! until it fits. A vertex gains weight each time that it loses its color.

use std::collections::VecDeque;

use search_core::internal::Random;
use search_core::{Meter, Stopped};

use super::Incumbent;
use crate::coloring::completion::puzzle::Puzzle;

/// Weights start over when one gets this high, for each vertex of the graph.
const HEAVIEST_PER_VERTEX: u64 = 20;

pub(super) struct Eviction<'a, V> {
    puzzle: &'a Puzzle<V>,
    /// The color after the palette's last stands for none.
    colors: Vec<usize>,
    classes: Vec<Vec<usize>>,
    loads: Vec<u64>,
    /// No load may be more, so that a full coloring beats the incumbent.
    limit: u64,
    weights: Vec<u64>,
    uncolored: VecDeque<usize>,
    random: Random,
}

impl<'a, V> Eviction<'a, V> {
    /// From a full and proper coloring of a [compacted](Puzzle::compacted) puzzle.
    pub fn new(puzzle: &'a Puzzle<V>, colors: &[usize], seed: u64) -> Self {
        let mut search = Self {
            puzzle,
            colors: colors.to_vec(),
            classes: vec![Vec::new(); puzzle.palette],
            loads: vec![0; puzzle.palette],
            limit: u64::MAX,
            weights: vec![1; colors.len()],
            uncolored: VecDeque::new(),
            random: Random::new(seed),
        };
        colors.iter().enumerate().for_each(|(vertex, &color)| search.place(vertex, color));
        search
    }

    /// Offers each full coloring, at the cost of its highest load if that `is_minimized`.
    pub fn run(
        &mut self,
        mut work: u64,
        is_minimized: bool,
        best: &mut Incumbent,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stopped> {
        while work > 0 && !best.is_optimal() {
            self.tighten(best.cost().map_or(u64::MAX - 1, |load| load - 1));
            let spent = if let Some(vertex) = self.uncolored.pop_front() {
                self.insert(vertex)
            } else {
                let highest = self.loads.iter().copied().max().filter(|_| is_minimized);
                best.offer(highest.unwrap_or(0), &self.colors);
                self.colors.len() as u64
            };
            work = work.saturating_sub(spent);
            meter.tick(1 + spent / 1000)?;
        }
        Ok(())
    }

    fn tighten(&mut self, limit: u64) {
        if limit < std::mem::replace(&mut self.limit, limit) {
            self.weights.fill(1);
            for color in 0..self.puzzle.palette {
                while self.loads[color] > self.room(color) {
                    let place = self.random.index(self.classes[color].len());
                    self.evict(self.classes[color][place]);
                }
            }
        }
    }

    fn room(&self, color: usize) -> u64 {
        self.limit.min(self.puzzle.capacities.of(color))
    }

    /// Returns the work that it took.
    fn insert(&mut self, vertex: usize) -> u64 {
        let (puzzle, size) = (self.puzzle, self.puzzle.size(vertex));
        let mut rivals = vec![[0, 0]; puzzle.palette + 1];
        for neighbor in puzzle.graph.of_vertex(vertex) {
            let [weight, load] = &mut rivals[self.colors[neighbor]];
            (*weight, *load) = (*weight + self.weights[neighbor], *load + puzzle.size(neighbor));
        }
        let (length, mut work) = (puzzle.list_length(vertex), 100 + 4 * puzzle.graph[vertex].len());
        let (first, mut choice) = (self.random.index(length), (u64::MAX, None));
        for color in (first..length).chain(0..first).map(|place| puzzle.listed(vertex, place)) {
            let [mut weight, freed] = rivals[color];
            work += 5;
            if weight >= choice.0 || size > self.room(color) {
                continue;
            }
            let (mut excess, mut others) =
                ((self.loads[color] - freed + size).saturating_sub(self.room(color)), Vec::new());
            while excess > 0 && weight < choice.0 {
                let is_left = |it: &&usize| {
                    !others.contains(*it) && (freed == 0 || !puzzle.graph.are_joined(vertex, **it))
                };
                let price =
                    |it: usize| self.weights[it] as f64 / puzzle.size(it).min(excess) as f64;
                let cheapest = self.classes[color]
                    .iter()
                    .filter(is_left)
                    .min_by(|&&a, &&b| price(a).total_cmp(&price(b)));
                let Some(&other) = cheapest else { break };
                (weight, excess) =
                    (weight + self.weights[other], excess.saturating_sub(puzzle.size(other)));
                others.push(other);
                work += 20 * self.classes[color].len();
            }
            if weight < choice.0 {
                choice = (weight, Some((color, others)));
            }
        }
        if let (_, Some((color, mut others))) = choice {
            others.extend(puzzle.graph.of_vertex(vertex).filter(|&it| self.colors[it] == color));
            others.into_iter().for_each(|other| self.evict(other));
            self.place(vertex, color);
            if self.weights[vertex] / HEAVIEST_PER_VERTEX > self.weights.len() as u64 {
                self.weights.fill(1);
            }
        } else {
            self.uncolored.push_back(vertex);
        }
        work as u64
    }

    fn place(&mut self, vertex: usize, color: usize) {
        self.colors[vertex] = color;
        self.classes[color].push(vertex);
        self.loads[color] += self.puzzle.size(vertex);
    }

    fn evict(&mut self, vertex: usize) {
        let color = std::mem::replace(&mut self.colors[vertex], self.puzzle.palette);
        self.classes[color].retain(|&it| it != vertex);
        self.loads[color] -= self.puzzle.size(vertex);
        self.weights[vertex] += 1 + self.random.index(2) as u64;
        self.uncolored.push_back(vertex);
    }
}
