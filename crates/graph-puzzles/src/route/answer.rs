//! A route in the caller's ids, and why there may be none.

use std::fmt;

use search_core::Stopped;

use super::dual::Dual;

/// Where a walk starts and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Ends<V> {
    /// It ends where it starts.
    Closed,
    /// It starts and ends wherever that is cheapest.
    Open,
    /// It starts here, and ends wherever that is cheapest.
    From(V),
    /// It starts at the first vertex and ends at the second. For a round trip from a depot, name that twice.
    Between(V, V),
}

impl<V> Ends<V> {
    pub(super) fn given(&self) -> [Option<&V>; 2] {
        match self {
            Self::Closed | Self::Open => [None, None],
            Self::From(start) => [Some(start), None],
            Self::Between(start, end) => [Some(start), Some(end)],
        }
    }
}

/// A walk over every required edge, with a lower bound on the cost of any such walk. It prints as its vertices.
/// The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Route<V, E, K> {
    pub(super) ends: Ends<V>,
    pub(super) vertices: Vec<V>,
    pub(super) edges: Vec<E>,
    pub(super) repeated: Vec<(E, usize)>,
    pub(super) cost: K,
    pub(super) lower_bound: K,
    pub(super) dual: Dual,
    /// A cost is worth 2 to this power of the dual's units.
    pub(super) shift: i32,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) stop: Option<Stopped>,
}

impl<V, E, K: Copy + PartialEq> Route<V, E, K> {
    /// The vertices in order: one more than there are edges. With no edge and no given start, there is none.
    pub fn vertices(&self) -> &[V] {
        &self.vertices
    }

    /// The edges in order. Edge i leads from vertex i to vertex i + 1.
    pub fn edges(&self) -> &[E] {
        &self.edges
    }

    /// Each edge that the walk takes more than once, with the number of times, in the network's order.
    pub fn repeated(&self) -> &[(E, usize)] {
        &self.repeated
    }

    /// The sum of the costs along the walk.
    pub fn cost(&self) -> K {
        self.cost
    }

    /// A cost that no walk is below.
    pub fn lower_bound(&self) -> K {
        self.lower_bound
    }

    /// Whether the two meet. They do unless a limit was met, or the required edges and the given ends are in
    /// several pieces.
    pub fn is_optimal(&self) -> bool {
        self.cost == self.lower_bound
    }

    /// The limit that kept them from meeting.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stop
    }
}

impl<V: fmt::Display, E, K> fmt::Display for Route<V, E, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::euler::write_vertices(&self.vertices, f)
    }
}

/// Why there is no route.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason<V, E> {
    /// A walk would have to get from one of these vertices to the other. Each is a given end, or an end of a
    /// required edge, and no other order of those edges would do either.
    #[error("the walk can't get from {from:?} to {to:?}")]
    Unreachable {
        /// Where it would be.
        from: V,
        /// Where it can't get to.
        to: V,
    },
    /// The network doesn't have this given end.
    #[error("{0:?} is not a vertex of the network")]
    UnknownVertex(V),
    /// The cost of the walk is too large for its type, from this edge on.
    #[error("the cost of the walk is too large for its type at the edge {0:?}")]
    Overflow(E),
}
