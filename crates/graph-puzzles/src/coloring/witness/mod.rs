//! Evidence that a graph needs some number of colors.

mod check;
mod mycielski;
#[cfg(feature = "serde")]
mod stored;

use std::fmt;

use crate::first_few::FirstFew;
pub use check::WitnessFlaw;
pub use mycielski::Mycielski;

/// Why a graph needs some number of colors.
///
/// With the `serde` feature it is stored as `{"clique": [vertices]}`, `{"odd_cycle": [vertices]}`,
/// `{"mycielski": {"clique_size": 2, "layers": [1], "vertices": […]}}` or `{"exhausted": 3}`.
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
    /// A search showed that this many colors are too few.
    Exhausted(usize),
}

impl<V> Witness<V> {
    /// The number of colors that it shows to be needed.
    pub fn colors(&self) -> usize {
        match self {
            Self::Clique(vertices) => vertices.len(),
            Self::OddCycle(_) => 3,
            Self::Mycielski(graph) => graph.clique_size + graph.layers.len(),
            Self::Exhausted(too_few) => too_few.saturating_add(1),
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
        }
    }
}

impl<V: fmt::Debug> fmt::Display for Witness<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, vertices) = match self {
            Self::Clique(vertices) => ("a clique", vertices),
            Self::OddCycle(vertices) => ("an odd cycle", vertices),
            Self::Mycielski(graph) => ("a Mycielski subgraph", &graph.vertices),
            Self::Exhausted(too_few) => {
                return write!(f, "every way to use {too_few} colors fails");
            }
        };
        write!(f, "{what} needs {} colors: {}", self.colors(), FirstFew(vertices))
    }
}
