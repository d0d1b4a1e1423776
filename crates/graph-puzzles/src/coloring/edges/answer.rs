//! Edge colorings in the caller's ids, bounds on them, and their checks.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use search_core::Stopped;

use crate::coloring::{Witness, WitnessFlaw};
use crate::{AnyGraph, LabeledGraph};

/// A color for each edge. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EdgeColoring<E>(pub(super) Vec<(E, usize)>);

impl<E: Copy> EdgeColoring<E> {
    /// Each edge with its color, in the graph's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (E, usize)> + Clone {
        self.0.iter().copied()
    }

    /// One more than the highest color.
    pub fn color_count(&self) -> usize {
        self.iter().map(|(_, color)| color.saturating_add(1)).max().unwrap_or(0)
    }

    /// Checks that every edge of `graph` has a color, and that no two of one color meet.
    ///
    /// # Errors
    ///
    /// The first edge that is wrong. A loop meets itself.
    pub fn verify(&self, graph: impl AnyGraph<Edge = E>) -> Result<(), EdgeFlaw<E>>
    where
        E: Eq + Hash,
    {
        let (colors, mut holders) = (HashMap::<_, _>::from_iter(self.iter()), HashMap::new());
        for (ends, edge) in graph.edge_list() {
            let color = colors.get(&edge).ok_or(EdgeFlaw::Uncolored(edge))?;
            if let Some(rival) = ends.into_iter().find_map(|end| holders.insert((end, color), edge))
            {
                return Err(EdgeFlaw::Clash(rival, edge));
            }
        }
        Ok(())
    }
}

/// A coloring from elsewhere, to be verified.
impl<E> FromIterator<(E, usize)> for EdgeColoring<E> {
    fn from_iter<I: IntoIterator<Item = (E, usize)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

/// Why an edge coloring is wrong. See [`EdgeColoring::verify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum EdgeFlaw<E> {
    /// These edges meet, and have the same color.
    #[error("the edges {0:?} and {1:?} meet and have the same color")]
    Clash(E, E),
    /// This edge has no color.
    #[error("the edge {0:?} has no color")]
    Uncolored(E),
}

/// Why a graph's edges need some number of colors.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum EdgeWitness<V> {
    /// A vertex has an edge for each color.
    Degree {
        /// The vertex.
        vertex: V,
        /// Its number of edges.
        colors: usize,
    },
    /// One color holds at most n/2 of the edges among n vertices, rounded down, and they have too many.
    OddSet {
        /// Those vertices.
        vertices: Vec<V>,
        /// The colors that their edges need.
        colors: usize,
    },
    /// A witness for the line graph, whose vertices are the positions of the edges in the graph's order.
    LineGraph(Witness<usize>),
}

impl<V> EdgeWitness<V> {
    /// The number of colors that it shows to be needed.
    pub fn colors(&self) -> usize {
        match self {
            Self::Degree { colors, .. } | Self::OddSet { colors, .. } => *colors,
            Self::LineGraph(witness) => witness.colors(),
        }
    }

    /// Checks that the edges of `graph` need that many colors.
    ///
    /// # Errors
    ///
    /// [`WitnessFlaw::Unfinished`] if the edges are too few, or a flaw of the witness for the line graph.
    pub fn verify(&self, graph: impl AnyGraph<Vertex = V>) -> Result<(), WitnessFlaw<usize>>
    where
        V: Eq + Hash,
    {
        let (vertices, ends_inside) = match self {
            Self::Degree { vertex, .. } => (std::slice::from_ref(vertex), 1),
            Self::OddSet { vertices, .. } => (&vertices[..], 2),
            Self::LineGraph(witness) => {
                let mut stars = Vec::from_iter(graph.vertex_ids().map(|_| Vec::new()));
                for (position, (ends, _)) in graph.edge_list().enumerate() {
                    ends.into_iter().for_each(|end| stars[end].push(position));
                }
                return witness.verify(&LabeledGraph::from_cliques(stars));
            }
        };
        let vertices = HashSet::<_>::from_iter(vertices);
        let is_inside = Vec::from_iter(graph.vertex_ids().map(|it| vertices.contains(&it)));
        let counts =
            |ends: &[usize; 2]| ends.iter().filter(|&&end| is_inside[end]).count() == ends_inside;
        let edges = graph.edge_list().filter(|(ends, _)| counts(ends)).count();
        let needed = edges.div_ceil((vertices.len() / 2).max(1));
        if needed >= self.colors() { Ok(()) } else { Err(WitnessFlaw::Unfinished) }
    }
}

/// The result of [`minimize`](super::minimize): a coloring, and a bound on how few colors could do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BestEdgeColoring<V, E> {
    pub(super) coloring: EdgeColoring<E>,
    pub(super) witness: EdgeWitness<V>,
    pub(super) stop: Option<Stopped>,
}

impl<V, E: Copy> BestEdgeColoring<V, E> {
    /// The coloring with the fewest colors that was found.
    pub fn coloring(&self) -> &EdgeColoring<E> {
        &self.coloring
    }

    /// Its number of colors.
    pub fn color_count(&self) -> usize {
        self.coloring.color_count()
    }

    /// A number of colors that every coloring needs.
    pub fn lower_bound(&self) -> usize {
        self.witness.colors()
    }

    /// Why it needs them.
    pub fn witness(&self) -> &EdgeWitness<V> {
        &self.witness
    }

    /// Whether the two meet, so that [`color_count`](Self::color_count) is the chromatic index.
    pub fn is_optimal(&self) -> bool {
        self.color_count() == self.lower_bound()
    }

    /// The limit that kept them from meeting.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stop
    }
}
