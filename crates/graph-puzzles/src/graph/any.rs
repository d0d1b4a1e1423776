//! One view of every kind of graph: its vertices in a fixed order, and each edge exactly once.

use std::hash::Hash;

use petgraph::EdgeType;
use petgraph::visit::{EdgeRef, GraphProp, IntoEdges, IntoNodeIdentifiers, NodeIndexable};

use super::labeled::LabeledGraph;

mod sealed {
    #[expect(unnameable_types, reason = "this is what seals `AnyGraph`")]
    pub trait Sealed {}
}

/// A reference to a graph that the algorithms here can take. The trait is sealed.
///
/// | graph | `Vertex` | `Edge` |
/// |---|---|---|
/// | petgraph's `Graph`, `StableGraph`, `GraphMap`, `MatrixGraph`, `Csr`, and views of them | its node id | its edge id |
/// | [`LabeledGraph`] | the label | the position of the pair |
///
/// A graph can have up to 2²⁹ vertices and as many edges. Larger ones are
/// [refused](search_core::Stopped::TooLarge). A search's copy of the graph counts toward its
/// [memory limit](search_core::Limits::memory), so past ten million or so it may need a higher one.
///
/// ```
/// use graph_puzzles::euler;
/// use graph_puzzles::petgraph::graph::{EdgeIndex, UnGraph};
///
/// let graph = UnGraph::<(), ()>::from_edges([(1, 2), (0, 1)]);
/// assert_eq!(euler::path(&graph)?.edges(), [EdgeIndex::new(1), EdgeIndex::new(0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait AnyGraph: Copy + sealed::Sealed {
    /// How answers name a vertex.
    type Vertex: Clone + Eq + Hash;
    /// How answers name an edge.
    type Edge: Copy;
    /// petgraph's `Directed` or `Undirected`.
    type Kind: EdgeType;

    #[doc(hidden)]
    fn vertex_ids(self) -> impl Iterator<Item = Self::Vertex>;

    /// The number of vertices, unless there are more than `most`.
    #[doc(hidden)]
    fn order_up_to(self, most: usize) -> Option<usize>;

    /// The number of edges, or less if that isn't known.
    #[doc(hidden)]
    fn size_hint(self) -> usize;

    /// Each edge, after the positions of its ends in `vertex_ids`.
    #[doc(hidden)]
    fn edge_list(self) -> impl Iterator<Item = ([usize; 2], Self::Edge)>;
}

/// The ends of an edge, in a form that is equal for parallel edges.
pub(crate) fn key<T: Ord>(is_directed: bool, [a, b]: [T; 2]) -> [T; 2] {
    if is_directed || a <= b { [a, b] } else { [b, a] }
}

/// The [`key`] of each edge, in order.
pub(crate) fn sorted_keys<G: AnyGraph>(graph: G) -> Vec<[usize; 2]> {
    let mut keys =
        Vec::from_iter(graph.edge_list().map(|(ends, _)| key(G::Kind::is_directed(), ends)));
    keys.sort_unstable();
    keys
}

impl<G: IntoNodeIdentifiers + IntoEdges + NodeIndexable + GraphProp> sealed::Sealed for G {}

impl<G> AnyGraph for G
where
    G: IntoNodeIdentifiers + IntoEdges + NodeIndexable + GraphProp,
    G::NodeId: Eq + Hash,
{
    type Vertex = G::NodeId;
    type Edge = G::EdgeId;
    type Kind = G::EdgeType;

    fn vertex_ids(self) -> impl Iterator<Item = G::NodeId> {
        self.node_identifiers()
    }

    fn order_up_to(self, most: usize) -> Option<usize> {
        Some(self.node_identifiers().take(most + 1).count()).filter(|&order| order <= most)
    }

    fn size_hint(self) -> usize {
        self.edge_references().size_hint().0
    }

    fn edge_list(self) -> impl Iterator<Item = ([usize; 2], G::EdgeId)> {
        edge_references(self).map(|(ends, edge)| (ends, edge.id()))
    }
}

/// Each edge of a petgraph graph once, after the positions of its ends.
pub(crate) fn edge_references<G: IntoNodeIdentifiers + IntoEdges + NodeIndexable + GraphProp>(
    graph: G,
) -> impl Iterator<Item = ([usize; 2], G::EdgeRef)> {
    let positions = positions_around_holes(graph);
    let position = move |node| {
        let index = graph.to_index(node);
        positions.as_ref().map_or(index, |positions| positions[index])
    };
    let is_doubled = !graph.is_directed() && lists_edges_from_both_ends(graph);
    graph
        .edge_references()
        .map(move |edge| ([position(edge.source()), position(edge.target())], edge))
        .filter(move |([a, b], _)| !is_doubled || a <= b)
}

/// The position of each node index, or `None` if that is the index itself.
fn positions_around_holes(graph: impl IntoNodeIdentifiers + NodeIndexable) -> Option<Vec<usize>> {
    let indices = || graph.node_identifiers().map(|node| graph.to_index(node)).enumerate();
    indices().any(|(position, index)| position != index).then(|| {
        let mut positions = vec![0; graph.node_bound()];
        indices().for_each(|(position, index)| positions[index] = position);
        positions
    })
}

/// An undirected `Csr` does that, and no trait says so. It lists the edges of one vertex after
/// another, so the first vertex gives it away: its whole list comes first, and each of those edges
/// comes once more.
fn lists_edges_from_both_ends(graph: impl IntoEdges) -> bool {
    let ends = || {
        graph.edge_references().map(|edge| [edge.source(), edge.target()]).filter(|[a, b]| a != b)
    };
    let Some([first, _]) = ends().next() else { return false };
    let own = || graph.edges(first).filter(|edge| edge.source() != edge.target());
    own().zip(ends()).all(|(_, [source, _])| source == first)
        && ends().any(|[_, target]| target == first)
}

impl<L, Kind> sealed::Sealed for &LabeledGraph<L, Kind> {}

impl<L: Clone + Eq + Hash, Kind: EdgeType> AnyGraph for &LabeledGraph<L, Kind> {
    type Vertex = L;
    type Edge = usize;
    type Kind = Kind;

    fn vertex_ids(self) -> impl Iterator<Item = L> {
        (0..self.labels.len()).map(|vertex| self.labels.to_owned(vertex))
    }

    fn order_up_to(self, most: usize) -> Option<usize> {
        Some(self.labels.len()).filter(|&order| order <= most)
    }

    fn size_hint(self) -> usize {
        self.ends.len()
    }

    fn edge_list(self) -> impl Iterator<Item = ([usize; 2], usize)> {
        self.ends.iter().copied().zip(0..)
    }
}
