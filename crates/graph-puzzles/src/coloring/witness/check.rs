//! Checking a witness against a graph. It shares nothing with the searches that find one.

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::IndexSet;

use super::{Witness, mycielski};
use crate::AnyGraph;

type Verdict<V> = Result<(), WitnessFlaw<V>>;

/// Why a witness shows nothing about a graph. See [`Witness::verify`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum WitnessFlaw<V> {
    /// The graph doesn't have this vertex.
    #[error("{0:?} is not a vertex of the graph")]
    UnknownVertex(V),
    /// The graph has no edge between these vertices.
    #[error("{0:?} and {1:?} are not neighbors")]
    MissingEdge(V, V),
    /// The clique has this vertex twice.
    #[error("the clique has {0:?} twice")]
    RepeatedVertex(V),
    /// The cycle has an even number of vertices.
    #[error("the cycle is even")]
    EvenCycle,
    /// The witness is [`Witness::Exhausted`]. It may well be true.
    #[error("only another search can check an exhausted one")]
    Uncheckable,
}

impl<V: Clone + Eq + Hash> Witness<V> {
    /// Checks that `graph` has every edge that the witness claims, in either direction. The time is
    /// linear in the edges of both. [`Witness`] has an example.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong, or [`WitnessFlaw::Uncheckable`] for an exhausted search.
    pub fn verify(&self, graph: impl AnyGraph<Vertex = V>) -> Result<(), WitnessFlaw<V>> {
        self.check_form()?;
        match self {
            Self::Clique(vertices) => {
                mycielski::try_edges(vertices.len(), &[], &mut edge_test(vertices, graph)?)
            }
            Self::OddCycle(ring) => {
                let mut test = edge_test(ring, graph)?;
                (0..ring.len()).try_for_each(|at| test(at, (at + 1) % ring.len()))
            }
            Self::Mycielski(cone) => {
                let mut test = edge_test(&cone.vertices, graph)?;
                mycielski::try_edges(cone.vertices.len(), &cone.layers, &mut test)
            }
            Self::Exhausted(_) => Err(WitnessFlaw::Uncheckable),
        }
    }

    /// Finds what is wrong whatever the graph is.
    pub(super) fn check_form(&self) -> Verdict<V> {
        match self {
            Self::Clique(vertices) => {
                let mut seen = HashSet::new();
                let repeated = vertices.iter().find(|&vertex| !seen.insert(vertex));
                repeated.map_or(Ok(()), |vertex| Err(WitnessFlaw::RepeatedVertex(vertex.clone())))
            }
            Self::OddCycle(ring) if ring.len() % 2 == 0 => Err(WitnessFlaw::EvenCycle),
            _ => Ok(()),
        }
    }
}

/// A test of whether `graph` joins the vertices at two places of a list.
fn edge_test<V: Clone + Eq + Hash>(
    vertices: &[V],
    graph: impl AnyGraph<Vertex = V>,
) -> Result<impl FnMut(usize, usize) -> Verdict<V>, WitnessFlaw<V>> {
    let ids = IndexSet::<_>::from_iter(graph.vertex_ids());
    let (mut positions, mut is_listed) = (Vec::new(), vec![false; ids.len()]);
    for vertex in vertices {
        let position = ids.get_index_of(vertex);
        let position = position.ok_or_else(|| WitnessFlaw::UnknownVertex(vertex.clone()))?;
        positions.push(position);
        is_listed[position] = true;
    }
    let ends = graph.edge_list().map(|(ends, _)| ends);
    let edges = HashSet::<_>::from_iter(ends.filter(|&[a, b]| is_listed[a] && is_listed[b]));
    Ok(move |a: usize, b: usize| {
        let (one, other) = (positions[a], positions[b]);
        if edges.contains(&[one, other]) || edges.contains(&[other, one]) {
            return Ok(());
        }
        Err(WitnessFlaw::MissingEdge(vertices[a].clone(), vertices[b].clone()))
    })
}
