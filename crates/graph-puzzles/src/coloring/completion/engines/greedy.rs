//! First-fit coloring within a [`Puzzle`]'s lists and capacities.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use search_core::Stopped;

use crate::coloring::completion::puzzle::Puzzle;
use crate::graph::pace::{Pace, Watch};

/// Keeps the colors of `start` that are right, and gives each other vertex its first color that fits, if
/// there is one. Those with the shortest lists and the most neighbors go first.
pub(in crate::coloring::completion) fn fill<V>(
    puzzle: &Puzzle<V>,
    start: Option<&[Option<usize>]>,
    watch: &Watch<'_>,
) -> Result<Vec<Option<usize>>, Stopped> {
    let mut order = Vec::from_iter(0..puzzle.order());
    order.sort_by_key(|&it| {
        (puzzle.list_length(it), Reverse((puzzle.graph[it].len(), puzzle.size(it))))
    });
    let (mut colors, mut loads) = (vec![None; order.len()], FxHashMap::<usize, u64>::default());
    for start in start.map(Some).into_iter().chain([None]) {
        for &vertex in &order {
            if colors[vertex].is_some() {
                continue;
            }
            let taken =
                FxHashSet::from_iter(puzzle.graph.of_vertex(vertex).filter_map(|it| colors[it]));
            let (size, mut steps) = (puzzle.size(vertex), 1 + puzzle.graph[vertex].len());
            let mut fits = |color: &usize| {
                steps += 1;
                !taken.contains(color)
                    && loads.get(color).unwrap_or(&0) + size <= puzzle.capacities.of(*color)
            };
            colors[vertex] = match start {
                Some(start) => start[vertex].filter(|it| puzzle.allows(vertex, *it) && fits(it)),
                None => {
                    (0..puzzle.useful_length(vertex)).map(|it| puzzle.listed(vertex, it)).find(fits)
                }
            };
            colors[vertex].into_iter().for_each(|color| *loads.entry(color).or_default() += size);
            watch.step(steps)?;
        }
    }
    Ok(colors)
}
