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
use crate::graph::any::sorted_keys;

/// Whether it has no loops and no parallel edges. Opposite directed edges aren't parallel.
pub fn is_simple<G: AnyGraph>(graph: G) -> bool {
    let pairs = sorted_keys(graph);
    pairs.iter().all(|[a, b]| a != b) && pairs.is_sorted_by(|one, next| one < next)
}

/// Whether all vertices have the same degree, where a loop counts twice. If the graph is directed,
/// all in-degrees and out-degrees must be the same.
pub fn is_regular<G: AnyGraph>(graph: G) -> bool {
    let sides = 1 + usize::from(G::Kind::is_directed());
    let mut degrees = vec![0_usize; sides * graph.vertex_ids().count()];
    for ([from, to], _) in graph.edge_list() {
        degrees[sides * from] += 1;
        degrees[sides * to + sides - 1] += 1;
    }
    degrees.windows(2).all(|pair| pair[0] == pair[1])
}

/// Whether every vertex has an edge to every other. Loops and parallel edges change nothing.
pub fn is_complete<G: AnyGraph>(graph: G) -> bool {
    let mut pairs = sorted_keys(graph);
    pairs.dedup();
    let joined = pairs.iter().filter(|[a, b]| a != b).count() as u128;
    let order = graph.vertex_ids().count() as u128;
    joined * if G::Kind::is_directed() { 1 } else { 2 } == order * order.saturating_sub(1)
}

/// Whether every vertex can be reached from every other, ignoring direction. The empty graph counts
/// as connected.
pub fn is_connected<G: AnyGraph>(graph: G) -> bool {
    let order = graph.vertex_ids().count();
    let mut sets = UnionFind::new(order);
    let merges = graph.edge_list().filter(|&([a, b], _)| sets.union(a, b)).count();
    order - merges <= 1
}

/// Whether two colors suffice, ignoring direction. Every component counts.
pub fn is_bipartite<G: AnyGraph>(graph: G) -> bool {
    // Each vertex has a copy on either side, and an edge ties opposite copies.
    let order = graph.vertex_ids().count();
    let mut sets = UnionFind::new(2 * order);
    for ([a, b], _) in graph.edge_list() {
        sets.union(a, order + b);
        sets.union(order + a, b);
    }
    (0..order).all(|vertex| !sets.equiv(vertex, order + vertex))
}
