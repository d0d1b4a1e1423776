//! Simple facts about [any graph](AnyGraph). Each takes about linear time.
//!
//! ```
//! use graph_puzzles::{classic, properties};
//!
//! let graph = classic::petersen();
//! assert!(properties::is_simple(&graph) && properties::is_regular(&graph));
//! assert!(properties::is_connected(&graph));
//! assert!(!properties::is_complete(&graph) && !properties::is_bipartite(&graph));
//! ```

use petgraph::EdgeType;
use petgraph::unionfind::UnionFind;

use crate::AnyGraph;

/// Whether it has no loops and no parallel edges. Opposite directed edges aren't parallel.
pub fn is_simple<G: AnyGraph>(graph: G) -> bool {
    let pairs = sorted_pairs(graph);
    pairs.iter().all(|[a, b]| a != b) && pairs.is_sorted_by(|one, next| one < next)
}

/// Whether all vertices have the same degree, where a loop counts twice. If the graph is directed,
/// all in-degrees and out-degrees must be the same.
pub fn is_regular<G: AnyGraph>(graph: G) -> bool {
    let sides = 1 + usize::from(G::Kind::is_directed());
    let mut degrees = vec![0_usize; sides * graph.vertex_ids().count()];
    graph.visit_edges(|[from, to], _| {
        degrees[sides * from] += 1;
        degrees[sides * to + sides - 1] += 1;
    });
    degrees.windows(2).all(|pair| pair[0] == pair[1])
}

/// Whether every vertex has an edge to every other. Loops and parallel edges change nothing.
pub fn is_complete<G: AnyGraph>(graph: G) -> bool {
    let mut pairs = sorted_pairs(graph);
    pairs.dedup();
    let joined = pairs.iter().filter(|[a, b]| a != b).count() as u128;
    let order = graph.vertex_ids().count() as u128;
    joined * if G::Kind::is_directed() { 1 } else { 2 } == order * order.saturating_sub(1)
}

/// Whether every vertex can be reached from every other, ignoring direction. The empty graph counts
/// as connected.
pub fn is_connected<G: AnyGraph>(graph: G) -> bool {
    let mut parts = graph.vertex_ids().count();
    let mut sets = UnionFind::new(parts);
    graph.visit_edges(|[a, b], _| parts -= usize::from(sets.union(a, b)));
    parts <= 1
}

/// Whether two colors suffice, ignoring direction. Every component counts.
pub fn is_bipartite<G: AnyGraph>(graph: G) -> bool {
    // Each vertex has a copy on either side, and an edge ties opposite copies.
    let order = graph.vertex_ids().count();
    let mut sets = UnionFind::new(2 * order);
    graph.visit_edges(|[a, b], _| {
        sets.union(a, order + b);
        sets.union(order + a, b);
    });
    (0..order).all(|vertex| !sets.equiv(vertex, order + vertex))
}

/// Parallel edges give equal pairs.
pub(crate) fn sorted_pairs<G: AnyGraph>(graph: G) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    graph.visit_edges(|ends, _| pairs.push(key::<G::Kind>(ends)));
    pairs.sort_unstable();
    pairs
}

/// The ends of an edge, in a form that is equal for parallel edges.
pub(crate) fn key<Kind: EdgeType>([a, b]: [usize; 2]) -> [usize; 2] {
    if Kind::is_directed() { [a, b] } else { [a.min(b), a.max(b)] }
}
