//! Renumbers a network so that what is near in it is near in memory. The engines jump all over the network and
//! then work locally, so on a large one this saves most of their cache misses.

use std::collections::VecDeque;

use super::streets::NONE;
use crate::graph::compact::Compact;
use crate::graph::lists::Lists;
use crate::graph::pace::Unwatched;

/// The vertices that are numbered together, breadth first.
const PATCH: usize = 256;

pub(super) struct Layout {
    pub graph: Compact,
    /// The original of each vertex and of each edge.
    pub vertices: Vec<u32>,
    pub edges: Vec<u32>,
    /// The new number of each original vertex.
    pub numbers: Vec<u32>,
}

impl Layout {
    pub fn of(graph: &Compact) -> Self {
        let both_ways = |_, a, b| ((a, b as u32), Some((b, a as u32)));
        let Ok(neighbors) = Lists::of_edges(graph.order, &graph.ends, both_ways, &Unwatched);
        let (mut numbers, mut vertices) =
            (vec![NONE; graph.order], Vec::with_capacity(graph.order));
        let (mut seeds, mut unseen) = (VecDeque::new(), 0..graph.order as u32);
        while let Some(seed) = seeds.pop_front().or_else(|| unseen.next()) {
            let (first, mut next, mut found) = (vertices.len(), vertices.len(), &[seed][..]);
            loop {
                for &vertex in found {
                    if numbers[vertex as usize] != NONE {
                        continue;
                    }
                    if vertices.len() < first + PATCH {
                        numbers[vertex as usize] = vertices.len() as u32;
                        vertices.push(vertex);
                    } else {
                        seeds.push_back(vertex);
                    }
                }
                let Some(&vertex) = vertices.get(next) else { break };
                (found, next) = (&neighbors[vertex as usize], next + 1);
            }
        }
        let renumbered =
            Vec::from_iter(graph.ends.iter().map(|ends| ends.map(|it| numbers[it as usize])));
        let edges =
            Lists::new(graph.order, renumbered.iter().map(|it| it[0] as usize).zip(0_u32..)).items;
        let ends = edges.iter().map(|&edge| renumbered[edge as usize]).collect();
        Self { graph: Compact { ends, ..*graph }, vertices, edges, numbers }
    }

    /// Values for the original edges, in the new order.
    pub fn of_edges<T: Copy>(&self, values: &[T]) -> Vec<T> {
        self.edges.iter().map(|&edge| values[edge as usize]).collect()
    }

    /// Puts values for the vertices back in the original order. Any further ones stay at the end.
    pub fn restore<T: Copy>(&self, values: &mut Vec<T>) {
        let own = self.numbers.iter().map(|&number| values[number as usize]);
        *values = own.chain(values[self.numbers.len()..].iter().copied()).collect();
    }
}
