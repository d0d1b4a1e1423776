//! Greedy vertex orders, and the choice of their first vertices.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::Stopped;

use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// Sweeps the vertices of `seed`, and then always the frontier vertex that adds the fewest others,
/// and of those the oldest.
pub(super) fn order(
    graph: &Neighbors,
    seed: &[usize],
    watch: &Watch<'_>,
) -> Result<Vec<usize>, Stopped> {
    let mut unreached = Vec::from_iter(graph.iter().map(|neighbors| neighbors.len() as u32));
    let (mut ages, mut is_swept) = (vec![None; graph.order()], vec![false; graph.order()]);
    // The queue has each vertex's age, under every number of unreached neighbors that it has had.
    let (mut queue, mut by_age, mut order) = (BinaryHeap::new(), Vec::new(), Vec::new());
    let mut seed = seed.iter().copied();
    while let Some(vertex) =
        seed.next().or_else(|| queue.pop().map(|Reverse((_, age))| by_age[age as usize]))
    {
        watch.step(1)?;
        if std::mem::replace(&mut is_swept[vertex], true) {
            continue;
        }
        order.push(vertex);
        for newcomer in std::iter::once(vertex).chain(graph.of_vertex(vertex)) {
            if ages[newcomer].is_some() {
                continue;
            }
            ages[newcomer] = Some(by_age.len() as u32);
            by_age.push(newcomer);
            graph.of_vertex(newcomer).for_each(|neighbor| unreached[neighbor] -= 1);
            for changed in std::iter::once(newcomer).chain(graph.of_vertex(newcomer)) {
                if let Some(age) = ages[changed].filter(|_| !is_swept[changed]) {
                    queue.push(Reverse((unreached[changed], age)));
                }
            }
            watch.step(1 + graph[newcomer].len())?;
        }
    }
    Ok(order)
}

/// For each start but the first: a shortest path from it to the first, and the start alone.
///
/// From a single vertex the frontier spreads in all directions, which on a grid is diagonally. From a
/// path it moves on side by side, and has edges within it.
pub(super) fn seeds(graph: &Neighbors, starts: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    let mut parents = None;
    starts.iter().skip(1).flat_map(move |&start| {
        let parents = parents.get_or_insert_with(|| tree_toward(starts[0], graph));
        let onward = |&vertex: &usize| parents[vertex].filter(|_| vertex != starts[0]);
        [std::iter::successors(Some(start), onward).collect(), vec![start]]
    })
}

/// The next vertex on a shortest path to `root`, for each that has one.
fn tree_toward(root: usize, graph: &Neighbors) -> Vec<Option<usize>> {
    let (mut parents, mut queue, mut next) = (vec![None; graph.order()], vec![root], 0);
    parents[root] = Some(root);
    while let Some(&vertex) = queue.get(next) {
        for neighbor in graph.of_vertex(vertex) {
            if parents[neighbor].is_none() {
                parents[neighbor] = Some(vertex);
                queue.push(neighbor);
            }
        }
        next += 1;
    }
    parents
}
