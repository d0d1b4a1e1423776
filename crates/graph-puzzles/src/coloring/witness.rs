//! Evidence that a graph needs some number of colors, and its check.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::Hash;

use crate::AnyGraph;
use crate::euler::existence::FirstFew;

/// Why a graph needs some number of colors.
///
/// ```
/// use graph_puzzles::classic;
/// use graph_puzzles::coloring::{self, Witness};
///
/// let graph = classic::mycielski(7)?;
/// let best = coloring::minimize(&graph)?;
/// assert!(matches!(best.witness(), Witness::Mycielski(_)));
/// assert_eq!((best.witness().colors(), best.witness().verify(&graph)), (7, Some(true)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

/// A clique that has been extended by Mycielski's construction, once for each of its
/// [`layers`](Self::layers).
///
/// One step copies the graph so far into some layers. A copy is joined to the copies of its
/// neighbors in the layer before, where the graph itself comes before the first. A new vertex is then
/// joined to the whole last layer. With one layer that is the classic construction. By a theorem of
/// Stiebitz, every step needs one more color, whatever its number of layers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mycielski<V> {
    pub(super) clique: usize,
    pub(super) layers: Vec<usize>,
    pub(super) vertices: Vec<V>,
}

impl<V> Mycielski<V> {
    /// The size of the clique.
    pub fn clique_size(&self) -> usize {
        self.clique
    }

    /// The number of layers of each step.
    pub fn layers(&self) -> &[usize] {
        &self.layers
    }

    /// The clique, and then for each step its layers and its new vertex. A vertex may serve twice.
    pub fn vertices(&self) -> &[V] {
        &self.vertices
    }

    fn edges(&self) -> Vec<(usize, usize)> {
        let (mut order, mut edges) = (self.clique, pairs(self.clique));
        for &layers in &self.layers {
            let both_ways = Vec::from_iter(edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
            for before in (0..layers).map(|layer| layer * order) {
                edges.extend(both_ways.iter().map(|(a, b)| (before + a, before + order + b)));
            }
            edges.extend((0..order).map(|copy| (layers * order + copy, (layers + 1) * order)));
            order = (layers + 1) * order + 1;
        }
        edges
    }
}

fn pairs(count: usize) -> Vec<(usize, usize)> {
    (0..count).flat_map(|b| (0..b).map(move |a| (a, b))).collect()
}

impl<V> Witness<V> {
    /// The number of colors that it shows to be needed.
    pub fn colors(&self) -> usize {
        match self {
            Self::Clique(vertices) => vertices.len(),
            Self::OddCycle(_) => 3,
            Self::Mycielski(graph) => graph.clique + graph.layers.len(),
            Self::Exhausted(too_few) => too_few.saturating_add(1),
        }
    }

    /// Whether `graph` has every edge that the witness claims, or `None` for an exhausted search,
    /// which only another search can check.
    pub fn verify(&self, graph: impl AnyGraph<Vertex = V>) -> Option<bool>
    where
        V: Eq + Hash,
    {
        let (vertices, edges) = match self {
            Self::Clique(vertices) => (vertices, pairs(vertices.len())),
            Self::OddCycle(ring) if ring.len() % 2 == 0 => return Some(false),
            Self::OddCycle(ring) => {
                (ring, (0..ring.len()).map(|it| (it, (it + 1) % ring.len())).collect())
            }
            Self::Mycielski(graph) => (&graph.vertices, graph.edges()),
            Self::Exhausted(_) => return None,
        };
        let positions: HashMap<V, usize> = graph.vertex_ids().zip(0..).collect();
        let Some(at) =
            vertices.iter().map(|it| positions.get(it).copied()).collect::<Option<Vec<_>>>()
        else {
            return Some(false);
        };
        let mut missing = HashSet::<_>::from_iter(
            edges.iter().map(|&(a, b)| (at[a].min(at[b]), at[a].max(at[b]))),
        );
        graph.visit_edges(|[a, b], _| _ = missing.remove(&(a.min(b), a.max(b))));
        Some(missing.is_empty())
    }

    pub(super) fn map<W>(&self, name: impl Fn(&V) -> W) -> Witness<W> {
        let all = |vertices: &[V]| vertices.iter().map(&name).collect();
        match self {
            Self::Clique(vertices) => Witness::Clique(all(vertices)),
            Self::OddCycle(vertices) => Witness::OddCycle(all(vertices)),
            Self::Mycielski(Mycielski { clique, layers, vertices }) => {
                Witness::Mycielski(Mycielski {
                    clique: *clique,
                    layers: layers.clone(),
                    vertices: all(vertices),
                })
            }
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
