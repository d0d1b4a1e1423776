//! A coloring to start from.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::coloring::Coloring;
use crate::coloring::heuristics::first_fit::{self, NONE};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Pace;

/// Colors by the hash of their vertex, so that a solver needn't name the type of the vertices. Two equal
/// hashes would only make the start worse, as it is never taken on trust.
#[derive(Clone, Debug, Default)]
pub(in crate::coloring) struct Start(HashMap<u64, usize>);

fn hash(vertex: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(vertex)
}

impl Start {
    pub fn new<V: Hash>(coloring: &Coloring<V>) -> Self {
        Self(coloring.iter().map(|(vertex, color)| (hash(vertex), color)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The color that each of these vertices has in it, unless there is no start.
    pub fn of<V: Hash>(&self, vertices: &[V]) -> Option<Vec<Option<usize>>> {
        (!self.0.is_empty())
            .then(|| vertices.iter().map(|it| self.0.get(&hash(it)).copied()).collect())
    }
}

/// A proper coloring without gaps, in which the vertices keep their classes unless they clash.
pub(in crate::coloring) fn repaired<P: Pace>(
    graph: &Neighbors,
    start: &[Option<usize>],
    pace: &P,
) -> Result<Vec<u32>, P::Stop> {
    let mut colors = vec![NONE; start.len()];
    let mut kept = Vec::new();
    for vertex in 0..start.len() {
        pace.step(1 + graph[vertex].len())?;
        if graph.of_vertex(vertex).all(|it| colors[it] == NONE || start[it] != start[vertex]) {
            colors[vertex] = start[vertex].map_or(NONE, |_| 0);
            kept.extend(start[vertex]);
        }
    }
    kept.sort_unstable();
    kept.dedup();
    for (color, &given) in colors.iter_mut().zip(start).filter(|it| *it.0 != NONE) {
        *color = kept.partition_point(|&it| Some(it) < given) as u32;
    }
    let mut scratch = Vec::new();
    for vertex in 0..start.len() {
        if colors[vertex] == NONE {
            pace.step(1 + graph[vertex].len())?;
            colors[vertex] = first_fit::lowest_free(&graph[vertex], &colors, &mut scratch);
        }
    }
    Ok(colors)
}
