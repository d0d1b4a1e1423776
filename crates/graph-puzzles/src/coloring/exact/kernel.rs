//! The kernel of a graph for k colors: what is left after removing the vertices that can always be
//! colored last.
//!
//! A vertex with fewer than k neighbors always has a free color. So does a dominated vertex, whose
//! neighbors are all neighbors of another vertex, because it can take that vertex's color.

use std::cmp::Reverse;

use search_core::Stopped;

use crate::coloring::heuristics::first_fit::{self, NONE};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The neighbors to look at in search of dominated vertices, beyond a few for each edge.
const DOMINANCE_EFFORT: usize = 5_000_000;

pub(super) struct Kernel {
    /// The largest first.
    pub components: Vec<Vec<usize>>,
    pub removed: Vec<usize>,
}

impl Kernel {
    pub fn of(
        graph: &Neighbors,
        colors: usize,
        may_dominate: bool,
        watch: &Watch<'_>,
    ) -> Result<Self, Stopped> {
        let degrees = graph.iter().map(<[u32]>::len).collect();
        let (is_gone, removed) = (vec![false; graph.order()], Vec::new());
        let mut rest = Remainder { graph, colors, degrees, is_gone, removed, watch };
        for vertex in 0..graph.order() {
            if !rest.is_gone[vertex] && rest.degrees[vertex] < colors {
                rest.remove(vertex)?;
            }
        }
        if may_dominate {
            rest.remove_dominated()?;
        }

        let (Remainder { mut is_gone, removed, .. }, mut components) = (rest, Vec::new());
        for first in 0..graph.order() {
            if !is_gone[first] {
                let mut component = graph.flood(first, &mut is_gone, watch)?;
                component.sort_unstable();
                components.push(component);
            }
        }
        components.sort_by_key(|component| Reverse(component.len()));
        Ok(Self { components, removed })
    }

    /// Colors the removed vertices, given the colors of the others.
    pub fn extend(
        &self,
        graph: &Neighbors,
        mut colors: Vec<u32>,
        watch: &Watch<'_>,
    ) -> Result<Vec<u32>, Stopped> {
        let mut scratch = Vec::new();
        self.removed.iter().for_each(|&vertex| colors[vertex] = NONE);
        for &vertex in self.removed.iter().rev() {
            watch.step(1 + graph[vertex].len())?;
            colors[vertex] = first_fit::lowest_free(&graph[vertex], &colors, &mut scratch);
        }
        Ok(colors)
    }
}

struct Remainder<'a> {
    graph: &'a Neighbors,
    colors: usize,
    degrees: Vec<usize>,
    is_gone: Vec<bool>,
    removed: Vec<usize>,
    watch: &'a Watch<'a>,
}

impl Remainder<'_> {
    /// Removes a vertex, and then those that are left with too few neighbors.
    fn remove(&mut self, first: usize) -> Result<(), Stopped> {
        let mut next = self.removed.len();
        self.removed.push(first);
        self.is_gone[first] = true;
        while let Some(&vertex) = self.removed.get(next) {
            self.watch.step(1 + self.graph[vertex].len())?;
            for neighbor in self.graph.of_vertex(vertex) {
                self.degrees[neighbor] -= 1;
                if self.degrees[neighbor] < self.colors && !self.is_gone[neighbor] {
                    self.is_gone[neighbor] = true;
                    self.removed.push(neighbor);
                }
            }
            next += 1;
        }
        Ok(())
    }

    /// Goes over the vertices until none is dominated, or the effort is spent.
    fn remove_dominated(&mut self) -> Result<(), Stopped> {
        let mut effort_left = DOMINANCE_EFFORT.saturating_add(self.graph.size().saturating_mul(8));
        loop {
            let before = self.removed.len();
            for vertex in 0..self.graph.order() {
                let mut effort = 0;
                if !self.is_gone[vertex] && self.is_dominated(vertex, &mut effort) {
                    self.remove(vertex)?;
                }
                self.watch.step(1 + effort)?;
                effort_left = effort_left.saturating_sub(effort);
                if effort_left == 0 {
                    return Ok(());
                }
            }
            if self.removed.len() == before {
                return Ok(());
            }
        }
    }

    fn is_dominated(&self, vertex: usize, effort: &mut usize) -> bool {
        let neighbors = || self.graph.of_vertex(vertex).filter(|&it| !self.is_gone[it]);
        let Some(rarest) = neighbors().min_by_key(|&it| self.degrees[it]) else { return false };
        *effort += self.graph[vertex].len() + self.graph[rarest].len();
        let may_dominate = |&other: &usize| {
            other != vertex && !self.is_gone[other] && self.degrees[other] >= self.degrees[vertex]
        };
        self.graph.of_vertex(rarest).filter(may_dominate).any(|other| {
            neighbors().all(|neighbor| {
                *effort += 4;
                self.graph.are_joined(other, neighbor)
            })
        })
    }
}
