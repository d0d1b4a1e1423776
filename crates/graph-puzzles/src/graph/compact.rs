//! The engines' own copy of a graph: vertices and edges are numbers without gaps.

use petgraph::EdgeType;
use search_core::{Meter, Stopped, TooLarge};

use super::any::{self, AnyGraph};
use super::lists::Lists;
use super::pace::{Pace, Watch, collect_in_batches};

/// Leaves room in a `u32` for both ends of every edge, and for edges that an engine adds.
pub(crate) const MAX_SIZE: usize = 1 << 29;

#[derive(Clone, Debug)]
pub(crate) struct Compact {
    /// The number of vertices.
    pub order: usize,
    pub ends: Vec<[u32; 2]>,
    pub is_directed: bool,
}

impl Compact {
    /// The copy, and the caller's id of each vertex.
    pub fn of<G: AnyGraph>(graph: G) -> Result<(Self, Vec<G::Vertex>), TooLarge> {
        Self::copy(graph, |_, _| Ok(()))
    }

    /// Like [`of`](Self::of), under limits. For each vertex and each edge it holds `bytes_each`,
    /// which is what the call needs in all its tables that are as large as the graph.
    pub fn within<G: AnyGraph>(
        graph: G,
        bytes_each: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(Self, Vec<G::Vertex>), Stopped> {
        let watch = Watch::new(meter.budget());
        Self::copy(graph, |copied, size| {
            meter.hold(size.saturating_mul(bytes_each))?;
            watch.step(copied)
        })
    }

    /// Asks `may_go_on` between batches, with the items just copied and all that are known of.
    fn copy<G: AnyGraph, E: From<TooLarge>>(
        graph: G,
        mut may_go_on: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(Self, Vec<G::Vertex>), E> {
        let ids = graph.vertex_ids();
        let vertices = gather("the number of vertices", ids.size_hint().0, ids, &mut may_go_on)?;
        let order = vertices.len();
        let edges = graph.edge_list().map(|(ends, _)| ends.map(|end| end as u32));
        let ends = gather("the number of edges", graph.size_hint(), edges, |copied, size| {
            may_go_on(copied, order + size)
        })?;
        Ok((Self { order, ends, is_directed: G::Kind::is_directed() }, vertices))
    }

    /// The ends of each edge, as indices.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone {
        self.ends.iter().map(|&[a, b]| (a as usize, b as usize))
    }

    /// The vertex of the first loop.
    pub fn first_loop(&self) -> Option<usize> {
        self.pairs().find(|(a, b)| a == b).map(|(vertex, _)| vertex)
    }

    /// The edges, in runs of parallel ones. Each run is in the caller's order.
    pub fn bundles<P: Pace>(&self, pace: &P) -> Result<Lists<u32>, P::Stop> {
        let key = |edge: u32| any::key(self.is_directed, self.ends[edge as usize]);
        // A radix sort, by the second end and then by the first.
        let mut edges = Vec::from_iter(0..self.ends.len() as u32);
        for end in [1, 0] {
            let keyed = edges.iter().map(|&edge| (key(edge)[end] as usize, edge));
            edges = Lists::paced(self.order, keyed, pace)?.items;
        }
        let mut lengths = Vec::new();
        for run in edges.chunk_by(|&a, &b| key(a) == key(b)) {
            lengths.push(run.len());
            pace.step(run.len())?;
        }
        Ok(Lists::cut(edges, lengths))
    }
}

/// Collects up to [`MAX_SIZE`] items, of which there are at least `expected`. `what` names their
/// number. Between batches it asks `may_go_on`, with the items just taken and all that are known of.
pub(crate) fn gather<T, E: From<TooLarge>>(
    what: &'static str,
    expected: usize,
    items: impl Iterator<Item = T>,
    mut may_go_on: impl FnMut(usize, usize) -> Result<(), E>,
) -> Result<Vec<T>, E> {
    TooLarge::check(what, expected, MAX_SIZE)?;
    may_go_on(0, expected)?;
    let mut all = collect_in_batches(expected, items, |taken, size| {
        TooLarge::check(what, size, MAX_SIZE)?;
        may_go_on(taken, size)
    })?;
    all.shrink_to_fit();
    Ok(all)
}

/// The caller's id of each of a graph's `count` edges.
pub(crate) fn edge_ids<G: AnyGraph, P: Pace>(
    graph: G,
    count: usize,
    pace: &P,
) -> Result<Vec<G::Edge>, P::Stop> {
    pace.collect(count, graph.edge_list().map(|(_, id)| id))
}
