//! The engines' own copy of a graph: vertices and edges are numbers without gaps.

use petgraph::EdgeType;
use search_core::TooLarge;

use super::any::{self, AnyGraph};
use super::lists::Lists;
use super::pace::Pace;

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
        let vertices = Vec::from_iter(graph.vertex_ids().take(MAX_SIZE + 1));
        TooLarge::check("the number of vertices", vertices.len(), MAX_SIZE)?;
        let (mut ends, mut edges) = (Vec::with_capacity(graph.size_hint().min(MAX_SIZE)), 0);
        graph.edge_list().for_each(|([a, b], _)| {
            edges += 1;
            if edges <= MAX_SIZE {
                ends.push([a as u32, b as u32]);
            }
        });
        TooLarge::check("the number of edges", edges, MAX_SIZE)?;
        ends.shrink_to_fit();
        Ok((Self { order: vertices.len(), ends, is_directed: G::Kind::is_directed() }, vertices))
    }

    /// The ends of each edge, as indices.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone {
        self.ends.iter().map(|&[a, b]| (a as usize, b as usize))
    }

    /// Each edge with its ends, in batches that are short enough to go between two looks at the limits.
    pub fn batches(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = (usize, (usize, usize))>> + Clone {
        const LENGTH: usize = 4096;
        self.ends.chunks(LENGTH).enumerate().map(|(batch, ends)| {
            ends.iter()
                .enumerate()
                .map(move |(at, &[a, b])| (batch * LENGTH + at, (a as usize, b as usize)))
        })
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

/// The caller's id of each of a graph's `count` edges.
pub(crate) fn edge_ids<G: AnyGraph>(graph: G, count: usize) -> Vec<G::Edge> {
    let mut ids = Vec::with_capacity(count);
    ids.extend(graph.edge_list().map(|(_, id)| id));
    ids
}
