//! The frontier of a set of swept vertices, updated one vertex at a time, with an estimate of its
//! number of states.

use super::Growth;
use crate::graph::neighbors::Neighbors;

/// No sweep gets past a frontier of this many vertices, so larger ones are all alike.
const WIDEST: usize = 64;
/// Past this many for each vertex, edges mostly rule out states that others already have.
const TELLING_EDGES: usize = 2;

/// The vertices of a frontier, and the edges among them.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub vertices: usize,
    edges: usize,
}

pub(super) struct Cut<'a> {
    graph: &'a Neighbors,
    is_swept: Vec<bool>,
    is_in_frontier: Vec<bool>,
    swept_neighbors: Vec<u32>,
    size: Size,
    effort: usize,
}

impl<'a> Cut<'a> {
    /// Nothing is swept.
    pub fn new(graph: &'a Neighbors) -> Self {
        Self {
            graph,
            is_swept: vec![false; graph.order()],
            is_in_frontier: vec![false; graph.order()],
            swept_neighbors: vec![0; graph.order()],
            size: Size::default(),
            effort: 0,
        }
    }

    /// Sweeps a vertex, or takes that back.
    pub fn toggle(&mut self, vertex: usize) -> Size {
        self.is_swept[vertex] ^= true;
        let change = if self.is_swept[vertex] { 1 } else { -1 };
        self.update(vertex);
        for neighbor in self.graph.of_vertex(vertex) {
            let count = &mut self.swept_neighbors[neighbor];
            *count = count.wrapping_add_signed(change);
            self.update(neighbor);
        }
        self.effort += self.graph[vertex].len();
        self.size
    }

    /// The edges that were visited since the last call.
    pub fn take_effort(&mut self) -> usize {
        std::mem::take(&mut self.effort)
    }

    #[inline]
    fn update(&mut self, vertex: usize) {
        let belongs = !self.is_swept[vertex] && self.swept_neighbors[vertex] > 0;
        if belongs == std::mem::replace(&mut self.is_in_frontier[vertex], belongs) {
            return;
        }
        let own = self.graph.of_vertex(vertex).filter(|&it| self.is_in_frontier[it]).count();
        let Size { vertices, edges } = self.size;
        self.size = if belongs {
            Size { vertices: vertices + 1, edges: edges + own }
        } else {
            Size { vertices: vertices - 1, edges: edges - own }
        };
        self.effort += self.graph[vertex].len();
    }
}

/// The powers of a [`Growth`]'s factors.
pub(super) struct Estimate {
    by_vertices: [f64; WIDEST + 1],
    by_edges: [f64; TELLING_EDGES * WIDEST + 1],
}

impl Estimate {
    pub fn new(growth: Growth) -> Self {
        fn powers<const N: usize>(base: f64) -> [f64; N] {
            let mut powers = [1.0; N];
            (1..N).for_each(|exponent| powers[exponent] = base * powers[exponent - 1]);
            powers
        }
        Self { by_vertices: powers(growth.per_vertex), by_edges: powers(growth.per_edge) }
    }

    #[inline]
    pub fn states(&self, size: Size) -> f64 {
        let vertices = size.vertices.min(WIDEST);
        self.by_vertices[vertices] * self.by_edges[size.edges.min(TELLING_EDGES * vertices)]
    }
}
