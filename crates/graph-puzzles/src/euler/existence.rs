//! Euler's theorem: a trail exists if the edges are connected, and every vertex but the trail's two
//! ends has balanced degrees.

use petgraph::unionfind::UnionFind;
use search_core::{Budget, Stopped, Unsolved};

use crate::first_few::FirstFew;
use crate::graph::compact::Compact;
use crate::graph::pace::{BATCH, Pace, Watch};

/// The kind of trail that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal<V> {
    /// Any trail through all edges, open or closed.
    Path,
    /// One that ends where it began.
    Circuit,
    /// A path that starts at this vertex.
    PathFrom(V),
    /// A circuit that starts at this vertex.
    CircuitFrom(V),
}

impl<V> Goal<V> {
    pub(crate) fn is_closed(&self) -> bool {
        matches!(self, Self::Circuit | Self::CircuitFrom(_))
    }

    pub(super) fn into_start(self) -> Option<V> {
        match self {
            Self::Path | Self::Circuit => None,
            Self::PathFrom(start) | Self::CircuitFrom(start) => Some(start),
        }
    }
}

/// Why no trail meets a [`Goal`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason<V, E> {
    /// All the vertices of odd degree. A path allows two, and a circuit none.
    #[error("{} vertices have an odd degree: {}", .0.len(), FirstFew(.0))]
    OddVertices(Vec<V>),
    /// All the vertices with more edges out than in, or fewer. A path allows one with one more and
    /// one with one fewer, and a circuit none.
    #[error("{} vertices have unequal numbers of edges in and out: {}", .0.len(), FirstFew(.0))]
    Unbalanced(Vec<V>),
    /// No walk, even against the edges' directions, has both of these edges.
    #[error("the edges {0:?} and {1:?} aren't connected")]
    Disconnected(E, E),
    /// There are such trails, but none starts here.
    #[error("no trail through all edges starts at {0:?}")]
    WrongStart(V),
    /// The graph doesn't have this start.
    #[error("{0:?} is not a vertex of the graph")]
    UnknownStart(V),
}

impl Reason<usize, usize> {
    pub(super) fn named<V: Clone, E: Copy>(
        self,
        vertices: &[V],
        edges: impl FnOnce() -> Result<Vec<E>, Stopped>,
    ) -> Result<Reason<V, E>, Stopped> {
        let all =
            |indices: Vec<usize>| indices.into_iter().map(|it| vertices[it].clone()).collect();
        Ok(match self {
            Self::OddVertices(odd) => Reason::OddVertices(all(odd)),
            Self::Unbalanced(unbalanced) => Reason::Unbalanced(all(unbalanced)),
            Self::Disconnected(one, other) => {
                let edges = edges()?;
                Reason::Disconnected(edges[one], edges[other])
            }
            Self::WrongStart(start) => Reason::WrongStart(vertices[start].clone()),
            Self::UnknownStart(start) => Reason::UnknownStart(vertices[start].clone()),
        })
    }
}

/// The edges out of and into each vertex. If undirected, they are taken as they were given.
pub(crate) struct Degrees {
    counts: Vec<[u32; 2]>,
    is_directed: bool,
}

impl Degrees {
    pub fn of<P: Pace>(graph: &Compact, pace: &P) -> Result<Self, P::Stop> {
        let mut counts = vec![[0, 0]; graph.order];
        for batch in graph.ends.chunks(BATCH) {
            pace.step(batch.len())?;
            for &[from, to] in batch {
                counts[from as usize][0] += 1;
                counts[to as usize][1] += 1;
            }
        }
        Ok(Self { counts, is_directed: graph.is_directed })
    }

    /// The ends of edges at a vertex.
    pub fn total(&self, vertex: usize) -> usize {
        (self.counts[vertex][0] + self.counts[vertex][1]) as usize
    }

    /// How many trails must start at a vertex, and how many must end there. An undirected trail
    /// could do either, and counts as starting.
    pub fn excess(&self, vertex: usize) -> [u32; 2] {
        let [out, into] = self.counts[vertex];
        if self.is_directed {
            [out.saturating_sub(into), into.saturating_sub(out)]
        } else {
            [(out + into) % 2, 0]
        }
    }
}

/// Where the trails that meet a goal start and end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// A possible start. It means nothing if there are no edges.
    pub start: usize,
    /// Where a trail from there ends.
    pub end: usize,
    pub freedom: Freedom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Freedom {
    /// Every trail starts at `start`.
    Fixed,
    /// Trails start at either end.
    Reversible,
    /// They are closed, and start anywhere.
    Anywhere,
    /// They are closed, and where they start doesn't count, unless they are told apart by their vertices.
    Rotatable,
}

pub(crate) fn plan(
    graph: &Compact,
    is_closed: bool,
    start: Option<usize>,
    budget: &Budget,
) -> Result<Plan, Unsolved<Reason<usize, usize>>> {
    let Some((first, _)) = graph.pairs().next() else {
        return Ok(Plan { start: 0, end: 0, freedom: Freedom::Fixed });
    };
    let watch = &Watch::new(budget);
    let degrees = Degrees::of(graph, watch)?;
    let mut ends = Vec::from_iter((0..graph.order).filter(|&it| degrees.excess(it) != [0, 0]));
    let excess: u32 = ends.iter().flat_map(|&end| degrees.excess(end)).sum();
    if excess > if is_closed { 0 } else { 2 } {
        let why = if graph.is_directed { Reason::Unbalanced } else { Reason::OddVertices };
        return Err(Unsolved::Impossible(why(ends)));
    }
    if let Some(stray) = stray_edge(graph, &degrees, watch)? {
        return Err(Unsolved::Impossible(Reason::Disconnected(0, stray)));
    }

    ends.sort_by_key(|&end| (degrees.excess(end)[1], Some(end) != start));
    let plan = match (&ends[..], start) {
        (&[start, end], None) if !graph.is_directed => {
            Plan { start, end, freedom: Freedom::Reversible }
        }
        (&[start, end], _) => Plan { start, end, freedom: Freedom::Fixed },
        (_, Some(start)) => Plan { start, end: start, freedom: Freedom::Fixed },
        (_, None) if is_closed => Plan { start: first, end: first, freedom: Freedom::Rotatable },
        (_, None) => Plan { start: first, end: first, freedom: Freedom::Anywhere },
    };
    let wrong = start.filter(|&start| start != plan.start || degrees.total(start) == 0);
    wrong.map_or(Ok(plan), |start| Err(Unsolved::Impossible(Reason::WrongStart(start))))
}

/// An edge that isn't connected to the first.
fn stray_edge(
    graph: &Compact,
    degrees: &Degrees,
    watch: &Watch<'_>,
) -> Result<Option<usize>, Stopped> {
    let mut parts = (0..graph.order).filter(|&vertex| degrees.total(vertex) > 0).count();
    let mut sets = UnionFind::new(graph.order);
    for &[a, b] in &graph.ends {
        parts -= usize::from(sets.union(a, b));
        if parts == 1 {
            return Ok(None);
        }
        watch.step(1)?;
    }
    let home = sets.find(graph.ends[0][0]);
    for (edge, &[a, _]) in graph.ends.iter().enumerate() {
        if sets.find_mut(a) != home {
            return Ok(Some(edge));
        }
        watch.step(1)?;
    }
    Ok(None)
}
