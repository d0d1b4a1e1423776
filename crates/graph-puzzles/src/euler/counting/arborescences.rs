//! The spanning trees toward a root, as a determinant (Tutte's matrix-tree theorem).

use petgraph::unionfind::UnionFind;
use search_core::{Integer, Meter, Stopped};

use super::determinant;
use crate::euler::steps;
use crate::graph::compact::Compact;
use crate::graph::pace::{Pace, Watch};
use crate::product;

/// The graph has no loops, and every vertex with an edge reaches `root`.
pub(super) fn toward(
    graph: &Compact,
    root: usize,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let watch = &Watch::new(meter.budget());
    // A vertex with one successor merges into it. Most vertices of a sequence's graph do.
    let (exits, mut merged) = (steps::exits(graph, watch)?, UnionFind::new(graph.order));
    let (mut factors, mut branching) = (Vec::new(), Vec::new());
    for vertex in (0..graph.order).filter(|&vertex| vertex != root) {
        let Some(first) = exits[vertex].first() else { continue };
        watch.step(exits[vertex].len())?;
        if exits[vertex].iter().all(|exit| exit.to() == first.to()) {
            merged.union(vertex, first.to());
            factors.extend((exits[vertex].len() > 1).then(|| exits[vertex].len().into()));
        } else {
            branching.push(vertex);
        }
    }

    // Elimination fills in less if sparse rows come first.
    branching.sort_by_key(|&vertex| exits[vertex].len());
    let mut column_of = vec![None; graph.order];
    for (column, &vertex) in branching.iter().enumerate() {
        column_of[merged.find_mut(vertex)] = Some(column);
    }
    let mut laplacian = Vec::new();
    for (row, &vertex) in branching.iter().enumerate() {
        for exit in &exits[vertex] {
            laplacian.push((row, row, 1));
            laplacian.extend(column_of[merged.find_mut(exit.to())].map(|column| (row, column, -1)));
            watch.step(1)?;
        }
    }
    // A tree picks one exit of each vertex.
    let bits: f64 = branching.iter().map(|&vertex| (exits[vertex].len() as f64).log2()).sum();
    factors.push(determinant::of(branching.len(), &laplacian, bits, meter)?);
    product::of(factors, meter)
}
