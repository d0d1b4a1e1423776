//! A trail in the caller's ids, and its check.

use std::fmt;

use petgraph::EdgeType;

use super::steps::Steps;
use crate::AnyGraph;
use crate::graph::pace::Pace;

/// A walk that repeats no edge. It prints as its vertices.
///
/// ```
/// use graph_puzzles::{LabeledGraph, euler};
///
/// let graph = LabeledGraph::undirected([('a', 'b'), ('b', 'b'), ('b', 'a')]);
/// let trail = euler::circuit(&graph)?;
/// assert_eq!((trail.vertices(), trail.edges()), (&['a', 'b', 'b', 'a'][..], &[0, 1, 2][..]));
/// trail.verify(&graph)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Trail<V, E> {
    vertices: Vec<V>,
    edges: Vec<E>,
}

impl<V, E> Trail<V, E> {
    pub(super) fn new<P: Pace>(
        steps: &Steps,
        vertices: &[V],
        edges: &[E],
        pace: &P,
    ) -> Result<Self, P::Stop>
    where
        V: Clone,
        E: Copy,
    {
        let Steps { start, steps } = steps;
        let first = steps.first().map(|_| vertices[*start].clone());
        let mut trail = Self { vertices: Vec::from_iter(first), edges: Vec::new() };
        pace.map_into(&mut trail.vertices, steps, |step| vertices[step.to()].clone())?;
        pace.map_into(&mut trail.edges, steps, |step| edges[step.edge()])?;
        Ok(trail)
    }

    /// The vertices in order: one more than there are edges, or none if there is no edge.
    pub fn vertices(&self) -> &[V] {
        &self.vertices
    }

    /// The edges in order. Edge i leads from vertex i to vertex i + 1.
    pub fn edges(&self) -> &[E] {
        &self.edges
    }

    /// Whether it ends where it began.
    pub fn is_closed(&self) -> bool
    where
        V: PartialEq,
    {
        self.vertices.first() == self.vertices.last()
    }

    /// Checks that this trail uses every edge of `graph` once, by sorting them.
    ///
    /// # Errors
    ///
    /// A step that no unused edge makes, or an edge that is left.
    pub fn verify<G: AnyGraph<Vertex = V, Edge = E>>(&self, graph: G) -> Result<(), Flaw<E>>
    where
        V: Eq + std::hash::Hash,
        E: Ord + Copy,
    {
        Self::verify_cover(std::slice::from_ref(self), graph)
    }

    /// Like [`verify`](Self::verify), for trails that share the edges among them.
    ///
    /// # Errors
    ///
    /// As for [`verify`](Self::verify).
    #[expect(clippy::needless_bitwise_bool, reason = "see the comment")]
    pub fn verify_cover<G: AnyGraph<Vertex = V, Edge = E>>(
        trails: &[Self],
        graph: G,
    ) -> Result<(), Flaw<E>>
    where
        V: Eq + std::hash::Hash,
        E: Ord + Copy,
    {
        let (vertices, mut edges) =
            (Vec::from_iter(graph.vertex_ids()), Vec::with_capacity(graph.size_hint()));
        edges.extend(graph.edge_list().map(|(ends, id)| (id, ends.map(|it| it as u32))));
        edges.sort_unstable_by_key(|it| it.0);
        // The steps are numbered through all trails, and then sorted like the edges.
        let (mut steps, mut firsts, mut first) =
            (Vec::with_capacity(edges.len()), Vec::new(), 0_u32);
        for trail in trails {
            steps.extend(trail.edges.iter().copied().zip(first..));
            firsts.push(first);
            first += trail.edges.len() as u32;
        }
        steps.sort_unstable_by_key(|it| it.0);

        let (mut next, mut missed) = (0, None);
        for (at, &(id, step)) in steps.iter().enumerate() {
            let is_repeat = at > 0 && steps[at - 1].0 == id;
            next -= usize::from(is_repeat);
            while let Some(&(skipped, _)) = edges.get(next).filter(|it| it.0 < id) {
                (missed, next) = (missed.or(Some(skipped)), next + 1);
            }
            let &(_, ends) = edges.get(next).filter(|it| it.0 == id).ok_or(Flaw::WrongEnds(id))?;
            let trail = firsts.partition_point(|&first| first <= step) - 1;
            let beside = &trails[trail].vertices[(step - firsts[trail]) as usize..][..2];
            let [a, b] = ends.map(|it| &vertices[it as usize]);
            // A branch on the direction would be mispredicted half the time.
            let joins = |a: &V, b: &V| (*a == beside[0]) & (*b == beside[1]);
            if !(joins(a, b) | (!G::Kind::is_directed() & joins(b, a))) {
                return Err(Flaw::WrongEnds(id));
            }
            if is_repeat {
                return Err(Flaw::Repeated(id));
            }
            next += 1;
        }
        missed.or(edges.get(next).map(|it| it.0)).map_or(Ok(()), |id| Err(Flaw::Missed(id)))
    }
}

impl<V: fmt::Display, E> fmt::Display for Trail<V, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_vertices(&self.vertices, f)
    }
}

pub(crate) fn write_vertices(
    vertices: &[impl fmt::Display],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut vertices = vertices.iter().enumerate();
    vertices
        .try_for_each(|(index, vertex)| write!(f, "{}{vertex}", if index == 0 { "" } else { " " }))
}

#[cfg(feature = "serde")]
impl<'de, V: serde::Deserialize<'de>, E: serde::Deserialize<'de>> serde::Deserialize<'de>
    for Trail<V, E>
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Trail", deny_unknown_fields)]
        struct Stored<V, E> {
            vertices: Vec<V>,
            edges: Vec<E>,
        }

        let Stored { vertices, edges } = Stored::deserialize(deserializer)?;
        if vertices.len() != edges.len() + usize::from(!edges.is_empty()) {
            return Err(serde::de::Error::custom(
                "a trail needs a vertex on either side of each edge",
            ));
        }
        Ok(Self { vertices, edges })
    }
}

/// Why a trail isn't one through all of a graph's edges. See [`Trail::verify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw<E> {
    /// The graph has no such edge between the vertices where the trail takes it.
    #[error("the edge {0:?} doesn't join the vertices beside it")]
    WrongEnds(E),
    /// This edge is used twice.
    #[error("the edge {0:?} is used twice")]
    Repeated(E),
    /// This edge is not used.
    #[error("the edge {0:?} is not used")]
    Missed(E),
}
