//! Evidence that a graph needs some number of colors.

mod check;
mod mycielski;
mod refutation;
#[cfg(feature = "serde")]
mod stored;
mod weights;

use std::fmt;

use crate::first_few::FirstFew;
pub use check::WitnessFlaw;
pub use mycielski::Mycielski;
pub(super) use refutation::Additions;
pub use refutation::Refutation;
pub use weights::Weights;
pub(super) use weights::{Case, MOST_WEIGHTED};

/// Why a graph needs some number of colors.
///
/// With the `serde` feature it is stored as `{"clique": [vertices]}`, `{"odd_cycle": [vertices]}`,
/// `{"mycielski": {"clique_size": 2, "layers": [1], "vertices": […]}}`, `{"exhausted": 3}`,
/// `{"refutation": {…}}` or `{"weights": {…}}`.
///
/// ```
/// use graph_puzzles::classic;
/// use graph_puzzles::coloring::{self, Witness};
///
/// let graph = classic::mycielski(7)?;
/// let best = coloring::minimize(&graph)?;
/// assert!(matches!(best.witness(), Witness::Mycielski(_)));
/// assert_eq!(best.witness().colors(), 7);
/// best.witness().verify(&graph)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Witness<V> {
    /// Vertices that are all neighbors of each other.
    Clique(Vec<V>),
    /// An odd number of vertices, each a neighbor of the next, and the last of the first.
    OddCycle(Vec<V>),
    /// A subgraph that needs more colors than its largest clique.
    Mycielski(Mycielski<V>),
    /// A search showed that this many colors are too few. It is the one kind that can't be checked, and a
    /// solver that is asked for [`evidence`](super::Solver::evidence) never returns it.
    Exhausted(usize),
    /// A subgraph, and a logged proof that too few colors fail on it.
    Refutation(Refutation<V>),
    /// A subgraph with vertex weights that too few colors can't carry.
    Weights(Weights<V>),
}

impl<V> Witness<V> {
    /// The number of colors that it shows to be needed.
    pub fn colors(&self) -> usize {
        match self {
            Self::Clique(vertices) => vertices.len(),
            Self::OddCycle(_) => 3,
            Self::Mycielski(graph) => graph.clique_size + graph.layers.len(),
            Self::Exhausted(too_few)
            | Self::Refutation(Refutation { too_few, .. })
            | Self::Weights(Weights { too_few, .. }) => too_few.saturating_add(1),
        }
    }

    /// The vertices of the subgraph that needs those colors, unless it is an exhausted search.
    pub fn vertices(&self) -> Option<&[V]> {
        match self {
            Self::Clique(vertices)
            | Self::OddCycle(vertices)
            | Self::Mycielski(Mycielski { vertices, .. })
            | Self::Refutation(Refutation { vertices, .. })
            | Self::Weights(Weights { vertices, .. }) => Some(vertices),
            Self::Exhausted(_) => None,
        }
    }
}

impl Witness<usize> {
    /// The same witness, with `names[vertex]` for each vertex.
    pub(super) fn named<V: Clone>(&self, names: &[V]) -> Witness<V> {
        let all = |vertices: &[usize]| vertices.iter().map(|&it| names[it].clone()).collect();
        match self {
            Self::Clique(vertices) => Witness::Clique(all(vertices)),
            Self::OddCycle(vertices) => Witness::OddCycle(all(vertices)),
            Self::Mycielski(graph) => Witness::Mycielski(Mycielski {
                clique_size: graph.clique_size,
                layers: graph.layers.clone(),
                vertices: all(&graph.vertices),
            }),
            Self::Exhausted(too_few) => Witness::Exhausted(*too_few),
            Self::Refutation(proof) => {
                let Refutation { too_few, vertices, additions, steps } = proof.clone();
                Witness::Refutation(Refutation {
                    too_few,
                    vertices: all(&vertices),
                    additions,
                    steps,
                })
            }
            Self::Weights(proof) => {
                let Weights { too_few, vertices, weights, heaviest, cases } = proof.clone();
                Witness::Weights(Weights {
                    too_few,
                    vertices: all(&vertices),
                    weights,
                    heaviest,
                    cases,
                })
            }
        }
    }
}

impl<V: fmt::Debug> fmt::Display for Witness<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, vertices) = match self {
            Self::Clique(vertices) => ("a clique", vertices),
            Self::OddCycle(vertices) => ("an odd cycle", vertices),
            Self::Mycielski(graph) => ("a Mycielski subgraph", &graph.vertices),
            Self::Refutation(Refutation { vertices, .. })
            | Self::Weights(Weights { vertices, .. }) => ("a subgraph", vertices),
            Self::Exhausted(too_few) => {
                return write!(f, "every way to use {too_few} colors fails");
            }
        };
        write!(f, "{what} needs {} colors: {}", self.colors(), FirstFew(vertices))
    }
}
