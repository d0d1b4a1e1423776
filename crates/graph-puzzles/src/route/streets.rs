//! The engines' form of a network, and shortest paths in it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::lists::Lists;
use crate::graph::pace::Unwatched;

pub(super) const NONE: u32 = u32::MAX;

/// An edge, seen from one of its ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Exit {
    pub to: u32,
    /// Twice the edge, plus 1 if it is seen from its second end.
    half: u32,
    pub cost: i64,
}

impl Exit {
    #[inline]
    pub fn edge(self) -> usize {
        self.half as usize / 2
    }

    #[inline]
    pub fn is_backward(self) -> bool {
        self.half % 2 == 1
    }
}

/// The network's vertices and edges come first. Each free end of the walk adds a vertex, with an edge to or from
/// every place where it could be.
pub(super) struct Streets {
    pub ends: Vec<[u32; 2]>,
    /// Even numbers, so that two regions meet at a whole one.
    pub costs: Vec<i64>,
    /// Each edge is at both its ends, even if it is directed.
    pub exits: Lists<Exit>,
    pub is_directed: bool,
}

impl Streets {
    pub fn new(order: usize, ends: Vec<[u32; 2]>, costs: Vec<i64>, is_directed: bool) -> Self {
        let exit = |edge: usize, side: usize, to: usize| Exit {
            to: to as u32,
            half: (2 * edge + side) as u32,
            cost: costs[edge],
        };
        let both = |edge, a, b| ((a, exit(edge, 0, b)), Some((b, exit(edge, 1, a))));
        let Ok(exits) = Lists::of_edges(order, &ends, both, &Unwatched);
        Self { ends, costs, exits, is_directed }
    }

    pub fn order(&self) -> usize {
        self.exits.order()
    }

    pub fn other_end(&self, edge: usize, end: u32) -> u32 {
        self.ends[edge][0] ^ self.ends[edge][1] ^ end
    }

    /// For each vertex, how many more of these passes over the edges arrive than leave.
    pub fn surplus(&self, passes: &[u32]) -> Vec<i64> {
        let mut surplus = vec![0; self.order()];
        for (&[from, to], &count) in self.ends.iter().zip(passes) {
            surplus[from as usize] -= i64::from(count);
            surplus[to as usize] += i64::from(count);
        }
        surplus
    }
}

/// Dijkstra's search, whose cost is that of the part that it explores.
pub(super) struct Paths<'a> {
    streets: &'a Streets,
    /// Each vertex's distance, the edge that leads to it, and the start that is nearest.
    pub reached: Vec<(i64, u32, u32)>,
    touched: Vec<u32>,
    /// Of equal distances the earliest comes first, so that free edges don't lead it far astray.
    queue: BinaryHeap<Reverse<(i64, u32, u32)>>,
    /// The edges that all searches so far have looked at.
    pub steps: usize,
}

impl<'a> Paths<'a> {
    const UNREACHED: (i64, u32, u32) = (i64::MAX, NONE, NONE);

    pub fn new(streets: &'a Streets) -> Self {
        let reached = vec![Self::UNREACHED; streets.order()];
        Self { streets, reached, touched: Vec::new(), queue: BinaryHeap::new(), steps: 0 }
    }

    /// Searches along the exits that pass the test, and returns whether it has reached the goal.
    pub fn search(
        &mut self,
        starts: impl IntoIterator<Item = u32>,
        goal: u32,
        may_take: impl Fn(u32, Exit) -> bool,
    ) -> bool {
        self.touched.drain(..).for_each(|it| self.reached[it as usize] = Self::UNREACHED);
        self.queue.clear();
        starts.into_iter().for_each(|start| self.reach(start, (0, NONE, start)));
        while let Some(Reverse((distance, _, vertex))) = self.queue.pop() {
            let (known, _, start) = self.reached[vertex as usize];
            if vertex == goal {
                return true;
            }
            for &exit in
                self.streets.exits[vertex as usize].iter().take_while(|_| distance == known)
            {
                self.steps += 1;
                if may_take(vertex, exit) {
                    self.reach(exit.to, (distance + exit.cost, exit.edge() as u32, start));
                }
            }
        }
        false
    }

    fn reach(&mut self, vertex: u32, label: (i64, u32, u32)) {
        if label.0 < self.reached[vertex as usize].0 {
            self.reached[vertex as usize] = label;
            self.queue.push(Reverse((label.0, self.touched.len() as u32, vertex)));
            self.touched.push(vertex);
        }
    }

    /// The edges from a vertex back to its start.
    pub fn back_from(&self, mut vertex: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let edge = Some(self.reached[vertex as usize].1).filter(|&it| it != NONE)? as usize;
            vertex = self.streets.other_end(edge, vertex);
            Some(edge)
        })
    }
}
