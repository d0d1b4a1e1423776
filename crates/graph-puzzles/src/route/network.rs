//! A graph with a cost for each edge.

use std::hash::Hash;

use petgraph::visit::{EdgeRef, GraphProp, IntoEdges, IntoNodeIdentifiers, NodeIndexable};
use petgraph::{Directed, Undirected};
use search_core::TooLarge;

use super::cost::{Cost, MOST_UNITS};
use crate::graph::any;
use crate::graph::compact::Compact;
use crate::{AnyGraph, LabeledGraph};

/// A copy of a graph with a cost for each edge. It may have loops and parallel edges, and all its edges are
/// one-way or none is. Its vertices are `V`, its edges `E`, and its costs `K`.
///
/// ```
/// use graph_puzzles::petgraph::graph::DiGraph;
/// use graph_puzzles::route::{self, Ends, Network};
///
/// // The transitions of a machine, with the seconds that each takes to test.
/// let machine = DiGraph::<(), f64>::from_edges([(0, 1, 2.0), (1, 0, 0.5), (1, 2, 1.0), (2, 1, 1.0), (0, 2, 4.0)]);
/// let network = Network::new(&machine, |edge| *edge.weight())?;
/// assert_eq!(route::shortest(&network, Ends::Closed)?.cost(), 10.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Network<V, E, K> {
    pub(crate) graph: Compact,
    pub(crate) vertices: Vec<V>,
    pub(crate) edges: Vec<E>,
    pub(crate) costs: Vec<K>,
    pub(crate) is_required: Vec<bool>,
}

/// Why costs make no [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError<E> {
    /// This edge costs less than nothing.
    #[error("the edge {0:?} has a negative cost")]
    Negative(E),
    /// This edge's cost is infinite or not a number.
    #[error("the edge {0:?} has a cost that is not finite")]
    NotFinite(E),
    /// With this edge, integer costs add up to more than 2⁵⁸.
    #[error("the costs add up to more than 2^58 at the edge {0:?}")]
    Overflow(E),
    /// The graph is past the limit of [`AnyGraph`].
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

impl<V: Clone + Eq + Hash, E: Copy, K: Cost> Network<V, E, K> {
    /// From any petgraph graph, with a function that gives an edge's cost. [`Network`] has an example.
    ///
    /// # Errors
    ///
    /// For a cost that is negative, not finite, or too large.
    pub fn new<G>(graph: G, mut cost: impl FnMut(G::EdgeRef) -> K) -> Result<Self, NetworkError<E>>
    where
        G: IntoNodeIdentifiers<NodeId = V, EdgeId = E> + IntoEdges + NodeIndexable + GraphProp,
    {
        Self::of(graph, any::edge_references(graph).map(|(_, edge)| (edge.id(), cost(edge))))
    }

    fn of(
        graph: impl AnyGraph<Vertex = V>,
        edges: impl Iterator<Item = (E, K)>,
    ) -> Result<Self, NetworkError<E>> {
        let (graph, vertices) = Compact::of(graph)?;
        let (edges, costs): (Vec<E>, Vec<K>) = edges.unzip();
        let mut units = 0_u64;
        for (&edge, &cost) in edges.iter().zip(&costs) {
            units = units.saturating_add(if K::TOLERANCE == 0.0 { cost.to_units(0) } else { 0 });
            match cost.to_f64() {
                cost if !cost.is_finite() => return Err(NetworkError::NotFinite(edge)),
                ..0.0 => return Err(NetworkError::Negative(edge)),
                _ if units > MOST_UNITS => return Err(NetworkError::Overflow(edge)),
                _ => {}
            }
        }
        Ok(Self { is_required: vec![true; edges.len()], graph, vertices, edges, costs })
    }

    /// Makes the edges that pass the test optional: a route may use them, and needn't.
    ///
    /// ```
    /// use graph_puzzles::route::{self, Ends, Network};
    ///
    /// let park = Network::undirected([("gate", "lake", 4), ("lake", "peak", 4), ("peak", "gate", 3), ("gate", "town", 9)])?;
    /// let trails_only = park.with_optional(|edge| edge >= 2);
    /// assert_eq!(route::shortest(&trails_only, Ends::Closed)?.cost(), 11);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_optional(mut self, mut is_optional: impl FnMut(E) -> bool) -> Self {
        self.is_required
            .iter_mut()
            .zip(&self.edges)
            .for_each(|(it, &edge)| *it &= !is_optional(edge));
        self
    }
}

/// Networks whose edges go by their positions, counted from 0.
impl<V: Clone + Eq + Hash, K: Cost> Network<V, usize, K> {
    /// From triples of two ends and a cost. The [module](super) has an example.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn undirected(
        edges: impl IntoIterator<Item = (V, V, K)>,
    ) -> Result<Self, NetworkError<usize>> {
        Self::of_triples::<Undirected>(edges)
    }

    /// The same, where each edge leads from its first end to its second.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn directed(
        edges: impl IntoIterator<Item = (V, V, K)>,
    ) -> Result<Self, NetworkError<usize>> {
        Self::of_triples::<Directed>(edges)
    }

    /// From a labeled graph, with a function that gives the cost of the edge at a position.
    /// [`Reader::weighted`](crate::formats::Reader::weighted) reads both from a file.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn labeled<Kind: petgraph::EdgeType>(
        graph: &LabeledGraph<V, Kind>,
        mut cost: impl FnMut(usize) -> K,
    ) -> Result<Self, NetworkError<usize>> {
        Self::of(graph, (0..graph.edges().len()).map(|edge| (edge, cost(edge))))
    }

    fn of_triples<Kind: petgraph::EdgeType>(
        edges: impl IntoIterator<Item = (V, V, K)>,
    ) -> Result<Self, NetworkError<usize>> {
        let (graph, costs): (LabeledGraph<V, Kind>, Vec<K>) =
            edges.into_iter().map(|(a, b, cost)| ((a, b), cost)).unzip();
        Self::labeled(&graph, |edge| costs[edge])
    }
}
