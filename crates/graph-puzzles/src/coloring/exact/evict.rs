//! Weighted local search over proper partial colorings. It is strongest on geometric and structured
//! graphs.
//!
//! An uncolored vertex takes the color that has the least total weight among its neighbors, and
//! those neighbors lose their color. A vertex gains weight each time that it loses its color, so
//! the vertices that are hard to color come to keep theirs.

use std::collections::VecDeque;

use search_core::internal::Random;
use search_core::{Meter, Stopped};

use super::engine::{Engine, Finding};
use crate::graph::neighbors::Neighbors;

/// Weights start over when one gets this high, for each vertex of the graph.
const HEAVIEST_PER_VERTEX: u32 = 20;

pub(super) struct Evict {
    /// An uncolored vertex has one color more than is allowed.
    colors: Vec<u32>,
    costs: Vec<u64>,
    weights: Vec<u32>,
    uncolored: VecDeque<usize>,
    random: Random,
    /// The fewest vertices that have been uncolored.
    pub nearest: usize,
}

impl Evict {
    pub fn new(start: &[u32], palette: usize, seed: u64) -> Self {
        let colors = Vec::from_iter(start.iter().map(|&color| color.min(palette as u32)));
        let uncolored =
            (0..colors.len()).filter(|&vertex| colors[vertex] as usize == palette).collect();
        Self {
            costs: vec![0; palette + 1],
            weights: vec![1; colors.len()],
            colors,
            uncolored,
            random: Random::new(!seed),
            nearest: usize::MAX,
        }
    }
}

impl Engine for Evict {
    fn run(
        &mut self,
        graph: &Neighbors,
        mut work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding>, Stopped> {
        let Self { colors, costs, weights, uncolored, random, nearest } = self;
        let none = costs.len() - 1;
        while work > 0 {
            meter.tick(1)?;
            let Some(vertex) = uncolored.pop_front() else {
                return Ok(Some(Finding::Coloring(colors.clone())));
            };
            costs.fill(0);
            graph
                .of_vertex(vertex)
                .for_each(|it| costs[colors[it] as usize] += u64::from(weights[it]));
            let first = random.index(none);
            let color =
                (first..none).chain(0..first).min_by_key(|&color| costs[color]).unwrap_or(first)
                    as u32;
            for neighbor in graph.of_vertex(vertex) {
                if colors[neighbor] == color {
                    colors[neighbor] = none as u32;
                    weights[neighbor] += 1 + random.index(2) as u32;
                    uncolored.push_back(neighbor);
                }
            }
            colors[vertex] = color;
            *nearest = uncolored.len().min(*nearest);
            if weights[vertex] / HEAVIEST_PER_VERTEX > weights.len() as u32 {
                weights.fill(1);
            }
            work = work.saturating_sub(60 + 3 * (graph[vertex].len() + none) as u64);
        }
        Ok(None)
    }

    fn bytes(&self) -> usize {
        4 * size_of_val(&self.colors[..])
    }
}
