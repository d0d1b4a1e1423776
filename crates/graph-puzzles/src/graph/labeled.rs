//! A graph as a list of labeled pairs.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use indexmap::IndexSet;
use petgraph::{Directed, EdgeType, Graph, Undirected};

use super::labels::Labels;

/// A graph given as pairs of labels, of any type that can be hashed. It may have loops and parallel
/// edges. Answers name a vertex by its label, and an edge by its position among the pairs.
///
/// Errors hold labels too. So where labels are borrowed, as `&str` from a file's text is, an error
/// needs `.map_err(|error| error.to_string())` before `?` can make it a `Box<dyn Error>`.
///
/// ```
/// use graph_puzzles::{LabeledGraph, euler};
///
/// let flights = LabeledGraph::directed([("LIM", "BOG"), ("UIO", "LIM"), ("BOG", "UIO"), ("UIO", "GYE")]);
/// let trip = euler::path(&flights)?;
/// assert_eq!(trip.vertices(), ["UIO", "LIM", "BOG", "UIO", "GYE"]);
/// assert_eq!(trip.edges(), [1, 0, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LabeledGraph<L, Kind = Undirected> {
    pub(crate) labels: Labels<L>,
    pub(crate) ends: Vec<[usize; 2]>,
    kind: PhantomData<Kind>,
}

impl<L: Eq + Hash> LabeledGraph<L> {
    /// An edge between the two labels of each pair.
    pub fn undirected(pairs: impl IntoIterator<Item = (L, L)>) -> Self {
        Self::from_iter(pairs)
    }

    /// One edge between any two labels that share a group, however many they share. A label that is
    /// alone in its group is a vertex too, and one that is repeated makes no loop. The time grows
    /// with the square of each group's size.
    ///
    /// ```
    /// use graph_puzzles::LabeledGraph;
    ///
    /// let students = ["art law math", "law art", "music"];
    /// let conflicts = LabeledGraph::from_cliques(students.map(str::split_whitespace));
    /// assert_eq!((conflicts.vertices().len(), conflicts.edges().len()), (4, 3));
    /// ```
    pub fn from_cliques(groups: impl IntoIterator<Item = impl IntoIterator<Item = L>>) -> Self {
        let (mut labels, mut ends) = (IndexSet::new(), IndexSet::new());
        for group in groups {
            let mut members = Vec::from_iter(group.into_iter().map(|it| labels.insert_full(it).0));
            members.sort_unstable();
            members.dedup();
            for (rank, &b) in members.iter().enumerate() {
                ends.extend(members[..rank].iter().map(|&a| [a, b]));
            }
        }
        Self::from_parts(Labels::Listed(labels), Vec::from_iter(ends))
    }
}

impl<L: Eq + Hash> LabeledGraph<L, Directed> {
    /// An edge from the first label of each pair to the second.
    pub fn directed(pairs: impl IntoIterator<Item = (L, L)>) -> Self {
        Self::from_iter(pairs)
    }
}

impl<L: Eq + Hash, Kind> LabeledGraph<L, Kind> {
    /// Adds these vertices, unless they are already there. They need no edges.
    #[must_use]
    pub fn with_vertices(mut self, labels: impl IntoIterator<Item = L>) -> Self {
        self.labels.listed().extend(labels);
        self
    }
}

impl<L, Kind> LabeledGraph<L, Kind> {
    pub(crate) fn from_parts(labels: Labels<L>, ends: Vec<[usize; 2]>) -> Self {
        Self { labels, ends, kind: PhantomData }
    }

    /// The labels, in order of first appearance.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = &L> + Clone {
        (0..self.labels.len()).map(|vertex| &self.labels[vertex])
    }

    /// The pairs, in order.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (&L, &L)> + Clone {
        self.ends.iter().map(|&[a, b]| (&self.labels[a], &self.labels[b]))
    }

    /// The vertex of each loop.
    pub fn loops(&self) -> impl Iterator<Item = &L> + Clone {
        self.ends.iter().filter(|[a, b]| a == b).map(|&[a, _]| &self.labels[a])
    }

    /// Drops the loops and keeps their vertices. Later edges move up.
    #[must_use]
    pub fn without_loops(mut self) -> Self {
        self.ends.retain(|[a, b]| a != b);
        self
    }

    /// The same graph for petgraph, in the same order, with the labels as node weights.
    pub fn into_petgraph(self) -> Graph<L, (), Kind, usize>
    where
        Kind: EdgeType,
    {
        let mut graph = Graph::with_capacity(self.labels.len(), self.ends.len());
        for label in self.labels.into_vec() {
            graph.add_node(label);
        }
        for [a, b] in self.ends {
            graph.add_edge(a.into(), b.into(), ());
        }
        graph
    }
}

impl<L, Kind> Default for LabeledGraph<L, Kind> {
    fn default() -> Self {
        Self::from_parts(Labels::Listed(IndexSet::new()), Vec::new())
    }
}

impl<L: Eq + Hash, Kind> Extend<(L, L)> for LabeledGraph<L, Kind> {
    fn extend<I: IntoIterator<Item = (L, L)>>(&mut self, pairs: I) {
        let labels = self.labels.listed();
        let mut position = |label| labels.insert_full(label).0;
        self.ends.extend(pairs.into_iter().map(|(a, b)| [position(a), position(b)]));
    }
}

impl<L: Eq + Hash, Kind> FromIterator<(L, L)> for LabeledGraph<L, Kind> {
    fn from_iter<I: IntoIterator<Item = (L, L)>>(pairs: I) -> Self {
        let mut graph = Self::default();
        graph.extend(pairs);
        graph
    }
}

/// Graphs are equal if they list the same vertices and the same pairs, in the same order.
impl<L: PartialEq, Kind> PartialEq for LabeledGraph<L, Kind> {
    fn eq(&self, other: &Self) -> bool {
        self.vertices().eq(other.vertices()) && self.ends == other.ends
    }
}

impl<L: Eq, Kind> Eq for LabeledGraph<L, Kind> {}

impl<L: Hash, Kind> Hash for LabeledGraph<L, Kind> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.vertices().for_each(|label| label.hash(hasher));
        self.ends.hash(hasher);
    }
}

/// The form is `{"directed": false, "vertices": [labels], "edges": [[0, 1], …]}`, by position.
#[cfg(feature = "serde")]
mod stored {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{EdgeType, Hash, LabeledGraph};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "LabeledGraph", deny_unknown_fields)]
    struct Stored<L> {
        directed: bool,
        vertices: Vec<L>,
        edges: Vec<[usize; 2]>,
    }

    impl<L: Serialize, Kind: EdgeType> Serialize for LabeledGraph<L, Kind> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (vertices, edges) = (self.vertices().collect(), self.ends.clone());
            Stored { directed: Kind::is_directed(), vertices, edges }.serialize(serializer)
        }
    }

    impl<'de, L: Deserialize<'de> + Eq + Hash, Kind: EdgeType> Deserialize<'de>
        for LabeledGraph<L, Kind>
    {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Stored { directed, vertices, edges } = Stored::deserialize(deserializer)?;
            let order = vertices.len();
            let graph = Self { ends: edges, ..Self::default() }.with_vertices(vertices);
            if directed != Kind::is_directed() {
                Err(D::Error::custom("`directed` doesn't match the type of the graph"))
            } else if graph.labels.len() < order {
                Err(D::Error::custom("two vertices have the same label"))
            } else if let Some(end) = graph.ends.as_flattened().iter().find(|&&end| end >= order) {
                Err(D::Error::custom(format_args!("an edge names vertex {end} of {order}")))
            } else {
                Ok(graph)
            }
        }
    }
}
