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
/// [refused](search_core::Stopped::TooLarge).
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

    /// About the number of edges, or 0.
    #[doc(hidden)]
    fn size_hint(self) -> usize;

    /// Shows `visit` each edge, with the positions of its ends in `vertex_ids`.
    #[doc(hidden)]
    fn visit_edges(self, visit: impl FnMut([usize; 2], Self::Edge));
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

    fn size_hint(self) -> usize {
        self.edge_references().size_hint().0
    }

    fn visit_edges(self, mut visit: impl FnMut([usize; 2], G::EdgeId)) {
        let positions = positions_around_holes(self);
        let position =
            |node| positions.as_ref().map_or(self.to_index(node), |it| it[self.to_index(node)]);
        let is_doubled = !self.is_directed() && lists_edges_from_both_ends(self);
        for edge in self.edge_references() {
            let ends = [position(edge.source()), position(edge.target())];
            if !is_doubled || ends[0] <= ends[1] {
                visit(ends, edge.id());
            }
        }
    }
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

/// An undirected `Csr` does that, and no trait says so. One vertex's own list gives it away, which
/// is much quicker than walking the lists of all.
fn lists_edges_from_both_ends(graph: impl IntoEdges) -> bool {
    let ends = || graph.edge_references().map(|edge| [edge.source(), edge.target()]);
    let Some([probe, other]) = ends().find(|[a, b]| a != b) else { return false };
    // The first edge's reverse is there if edges are doubled, and the count is needed only then.
    ends().any(|ends| ends == [other, probe]) && {
        let listed = ends().filter(|&[a, b]| (a == probe) != (b == probe)).count();
        listed == 2 * graph.edges(probe).filter(|edge| edge.source() != edge.target()).count()
    }
}

impl<L, Kind> sealed::Sealed for &LabeledGraph<L, Kind> {}

impl<L: Clone + Eq + Hash, Kind: EdgeType> AnyGraph for &LabeledGraph<L, Kind> {
    type Vertex = L;
    type Edge = usize;
    type Kind = Kind;

    fn vertex_ids(self) -> impl Iterator<Item = L> {
        self.vertices().cloned()
    }

    fn size_hint(self) -> usize {
        self.ends.len()
    }

    fn visit_edges(self, mut visit: impl FnMut([usize; 2], usize)) {
        self.ends.iter().enumerate().for_each(|(edge, &ends)| visit(ends, edge));
    }
}
