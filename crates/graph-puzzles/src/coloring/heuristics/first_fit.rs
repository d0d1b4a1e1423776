//! First-fit coloring, and helpers for the engines' form of a coloring, which is a `u32` for each
//! vertex.

use crate::graph::compact::Compact;
use crate::graph::lists::Lists;
use crate::graph::pace::Unwatched;

/// The color of a vertex that has none.
pub(in crate::coloring) const NONE: u32 = u32::MAX;

/// The lowest color that none of the `neighbors` has. `scratch` is for reuse.
pub(in crate::coloring) fn lowest_free(
    neighbors: &[u32],
    colors: &[u32],
    scratch: &mut Vec<bool>,
) -> u32 {
    let degree = neighbors.len();
    scratch.clear();
    scratch.resize(degree + 1, false);
    for &neighbor in neighbors {
        scratch[(colors[neighbor as usize] as usize).min(degree)] = true;
    }
    scratch.iter().position(|is_taken| !is_taken).unwrap_or(degree) as u32
}

/// The number of colors in a full coloring without gaps.
pub(in crate::coloring) fn color_count(colors: &[u32]) -> usize {
    colors.iter().max().map_or(0, |&highest| highest as usize + 1)
}

/// Gives each vertex in turn its lowest free color. That is about the least work that colors a graph
/// without loops: each edge is listed at its later end only, and no list is sorted.
pub(in crate::coloring) fn in_order(graph: &Compact) -> Vec<u32> {
    let at_later_end = |_, a: usize, b: usize| ((a.max(b), a.min(b) as u32), None);
    let Ok(earlier) = Lists::of_edges(graph.order, &graph.ends, at_later_end, &Unwatched);
    let (mut colors, mut scratch) = (Vec::with_capacity(graph.order), Vec::new());
    for neighbors in earlier.iter() {
        colors.push(lowest_free(neighbors, &colors, &mut scratch));
    }
    colors
}
