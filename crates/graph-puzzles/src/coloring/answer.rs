//! Colorings in the caller's ids, their check, and the reasons why there may be none.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use search_core::Stopped;

use super::Witness;
use super::heuristics::first_fit::NONE;
use super::names::Names;
use crate::AnyGraph;

/// A color for each vertex, or in a result of [`fit`](super::fit) for some of them.
///
/// ```
/// use graph_puzzles::{LabeledGraph, coloring};
///
/// let borders = LabeledGraph::undirected([("Chile", "Peru"), ("Peru", "Ecuador")]);
/// let map = coloring::greedy(&borders)?;
/// assert_eq!(map.color(&"Chile"), map.color(&"Ecuador"));
/// assert_eq!(map.classes()[&map.color(&"Peru").unwrap()], [&"Peru"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Coloring<V> {
    pub(super) names: Arc<Names<V>>,
    pub(super) colors: Vec<Option<usize>>,
}

impl<V> Coloring<V> {
    /// From the engines' colors, which are renumbered to leave no gaps.
    pub(super) fn new(names: &Arc<Names<V>>, colors: &[u32]) -> Self {
        let used = || colors.iter().filter(|&&color| color != NONE).map(|&color| color as usize);
        let mut numbers = vec![None; used().max().map_or(0, |highest| highest + 1)];
        used().for_each(|color| numbers[color] = Some(0));
        numbers.iter_mut().flatten().enumerate().for_each(|(rank, number)| *number = rank);
        let colors = colors.iter().map(|&color| *numbers.get(color as usize)?).collect();
        Self { names: Arc::clone(names), colors }
    }

    /// Each colored vertex with its color, in the graph's order.
    pub fn iter(&self) -> impl Iterator<Item = (&V, usize)> + Clone {
        self.names
            .ids
            .iter()
            .zip(&self.colors)
            .filter_map(|(vertex, &color)| Some((vertex, color?)))
    }

    /// The vertices that have no color.
    pub fn uncolored(&self) -> impl Iterator<Item = &V> + Clone {
        self.names
            .ids
            .iter()
            .zip(&self.colors)
            .filter(|(_, color)| color.is_none())
            .map(|(vertex, _)| vertex)
    }

    /// Each color that is used, with its vertices in the graph's order.
    pub fn classes(&self) -> BTreeMap<usize, Vec<&V>> {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        self.iter().for_each(|(vertex, color)| classes.entry(color).or_default().push(vertex));
        classes
    }

    /// The number of different colors. Unless a [`Puzzle`](super::Puzzle) named them, they are those
    /// from 0 up to this number. It takes a pass over the vertices.
    pub fn color_count(&self) -> usize {
        let mut used = BTreeSet::<usize>::new();
        used.extend(self.colors.iter().flatten());
        used.len()
    }
}

impl<V: Clone + Eq + Hash> Coloring<V> {
    /// The color of a vertex, or `None` if it has none or is not in the graph.
    pub fn color(&self, vertex: &V) -> Option<usize> {
        self.colors[self.names.position(vertex)?]
    }

    /// Checks that no edge of `graph` joins equal colors, and then that every vertex has a color.
    ///
    /// # Errors
    ///
    /// The first edge or vertex that is wrong.
    pub fn verify(&self, graph: impl AnyGraph<Vertex = V>) -> Result<(), Flaw<V>> {
        let ids = Vec::from_iter(graph.vertex_ids());
        let colors = Vec::from_iter(ids.iter().map(|id| self.color(id)));
        let is_clash =
            |&([a, b], _): &([usize; 2], _)| colors[a].is_some() && colors[a] == colors[b];
        if let Some(([a, b], _)) = graph.edge_list().find(is_clash) {
            return Err(Flaw::Clash(ids[a].clone(), ids[b].clone()));
        }
        let bare = colors.iter().position(Option::is_none);
        bare.map_or(Ok(()), |vertex| Err(Flaw::Uncolored(ids[vertex].clone())))
    }
}

/// A coloring from elsewhere, to be verified. Of a vertex that comes twice, the last color counts.
impl<V: Eq + Hash> FromIterator<(V, usize)> for Coloring<V> {
    fn from_iter<I: IntoIterator<Item = (V, usize)>>(pairs: I) -> Self {
        let pairs = indexmap::IndexMap::<_, _>::from_iter(pairs);
        let (ids, colors) = pairs.into_iter().map(|(vertex, color)| (vertex, Some(color))).unzip();
        Self { names: Names::new(ids), colors }
    }
}

impl<V: fmt::Debug> fmt::Debug for Coloring<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<V: PartialEq> PartialEq for Coloring<V> {
    fn eq(&self, other: &Self) -> bool {
        self.colors == other.colors && self.names.ids == other.names.ids
    }
}

impl<V: Eq> Eq for Coloring<V> {}

impl<V> Hash for Coloring<V> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.colors.hash(hasher);
    }
}

/// The form is `[[vertex, color], …]`, with `null` for no color.
#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Coloring, Hash, Names};

    impl<V: Serialize> Serialize for Coloring<V> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.names.ids.iter().zip(&self.colors))
        }
    }

    impl<'de, V: Deserialize<'de> + Eq + Hash> Deserialize<'de> for Coloring<V> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let pairs = Vec::<(V, Option<usize>)>::deserialize(deserializer)?;
            let mut seen = std::collections::HashSet::new();
            if let Some(entry) = pairs.iter().position(|(vertex, _)| !seen.insert(vertex)) {
                return Err(D::Error::custom(format_args!("entry {entry} repeats a vertex")));
            }
            let (ids, colors) = pairs.into_iter().unzip();
            Ok(Self { names: Names::new(ids), colors })
        }
    }
}

/// The result of [`minimize`](super::minimize): a coloring, and a bound on how few colors could do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Best<V> {
    pub(super) coloring: Coloring<V>,
    pub(super) color_count: usize,
    pub(super) witness: Witness<V>,
    pub(super) stop: Option<Stopped>,
}

impl<V> Best<V> {
    /// The coloring with the fewest colors that was found.
    pub fn coloring(&self) -> &Coloring<V> {
        &self.coloring
    }

    /// The same, by value.
    pub fn into_coloring(self) -> Coloring<V> {
        self.coloring
    }

    /// Its number of colors.
    pub fn color_count(&self) -> usize {
        self.color_count
    }

    /// A number of colors that every coloring needs.
    pub fn lower_bound(&self) -> usize {
        self.witness.colors()
    }

    /// Why it needs them.
    pub fn witness(&self) -> &Witness<V> {
        &self.witness
    }

    /// Whether the two meet, so that [`color_count`](Self::color_count) is the chromatic number.
    pub fn is_optimal(&self) -> bool {
        self.color_count() == self.lower_bound()
    }

    /// The limit that kept them from meeting.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stop
    }
}

/// Why there is no coloring.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason<V> {
    /// This vertex is its own neighbor.
    #[error("the vertex {0:?} has a loop")]
    Loop(V),
    /// The graph needs more colors than were allowed.
    #[error("{0}")]
    TooFewColors(Witness<V>),
    /// These neighbors are given the same color.
    #[error("the neighbors {0:?} and {1:?} are given the same color")]
    Clash(V, V),
    /// A [`Puzzle`](super::Puzzle) allows this vertex no color at all.
    #[error("the vertex {0:?} has no color left")]
    NoColorLeft(V),
    /// Every way to color a [`Puzzle`](super::Puzzle)'s other vertices fails. If the graph itself
    /// needs more colors and a short search shows that, the reason is `TooFewColors` instead.
    #[error("every way to color the other vertices fails")]
    Exhausted,
    /// This vertex of a [`Puzzle`](super::Puzzle) is larger than the capacity of each of its colors.
    #[error("the vertex {0:?} is too large for each of its colors")]
    Oversized(V),
    /// The vertices of a [`Puzzle`](super::Puzzle) are larger than its colors' capacities, all together.
    #[error("the sizes add up to {size}, but the capacities only to {capacity}")]
    OverCapacity {
        /// The sum of the sizes.
        size: u64,
        /// The sum of the capacities.
        capacity: u64,
    },
}

/// Why a coloring is wrong. See [`Coloring::verify`] and [`Coloring::verify_for`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw<V> {
    /// These neighbors have the same color.
    #[error("the neighbors {0:?} and {1:?} have the same color")]
    Clash(V, V),
    /// This vertex has no color.
    #[error("the vertex {0:?} has no color")]
    Uncolored(V),
    /// This vertex has a color that its puzzle doesn't allow.
    #[error("the vertex {0:?} has a color that is not allowed")]
    NotAllowed(V),
    /// This color's load is more than its capacity.
    #[error("the color {0} is over its capacity")]
    Overloaded(usize),
}
