//! Maximum clique search, in memory that is linear in the number of edges.
//!
//! Every clique lies among the later neighbors of its first vertex in a degeneracy order, and a
//! vertex has few of those. The search makes passes over the vertices, and allows each unfinished
//! vertex more work in each pass.

use search_core::{Meter, Stopped};

use crate::coloring::exact::engine::{Engine, Finding};
use crate::coloring::exact::subgraphs::bitgraph::{BitGraph, Progress};
use crate::coloring::{Witness, heuristics::degeneracy};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The first clique is the best that grows from one of this many vertices.
const GREEDY_STARTS: usize = 16;
/// The work for each vertex in the first pass.
const FIRST_ALLOWANCE: u64 = 100_000;

/// The largest clique that turns up within that much `work`.
pub(in crate::coloring) fn large_clique(
    graph: &Neighbors,
    work: u64,
    meter: &mut Meter<'_>,
) -> Result<Vec<usize>, Stopped> {
    let mut cliques = Cliques::new(graph, &Watch::new(meter.budget()))?;
    cliques.run(graph, work, meter).map(|_| cliques.best)
}

pub(in crate::coloring::exact) struct Cliques {
    pub best: Vec<usize>,
    ranks: Vec<usize>,
    /// The vertices of this pass, and those that need another.
    waiting: Vec<usize>,
    unfinished: Vec<usize>,
    allowance: u64,
    /// The work that was done beyond what was asked for.
    debt: u64,
}

impl Cliques {
    /// Starts with a greedy clique.
    pub fn new(graph: &Neighbors, watch: &Watch<'_>) -> Result<Self, Stopped> {
        let waiting = Vec::from_iter(degeneracy::order(graph, watch)?.into_iter().map(|it| it.0));
        let mut ranks = vec![0; graph.order()];
        waiting.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex] = rank);
        let mut best = Vec::new();
        for &first in waiting.iter().rev().take(GREEDY_STARTS) {
            let (mut clique, mut candidates) =
                (vec![first], Vec::from_iter(graph.of_vertex(first)));
            candidates.sort_unstable_by_key(|&vertex| ranks[vertex]);
            while clique.len() + candidates.len() > best.len()
                && let Some(next) = candidates.pop()
            {
                clique.push(next);
                watch.step(candidates.len())?;
                candidates.retain(|&other| graph.are_joined(next, other));
            }
            best = if clique.len() > best.len() { clique } else { best };
        }
        best.sort_unstable();
        let unfinished = Vec::new();
        Ok(Self { best, ranks, waiting, unfinished, allowance: FIRST_ALLOWANCE, debt: 0 })
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.unfinished.is_empty()
    }

    /// Returns the work that it took.
    fn search_from(
        &mut self,
        first: usize,
        graph: &Neighbors,
        watch: &Watch<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<u64, Stopped> {
        let mut later =
            Vec::from_iter(graph.of_vertex(first).filter(|&it| self.ranks[it] > self.ranks[first]));
        if later.len() < self.best.len() {
            return meter.tick(1).map(|()| 20 + graph[first].len() as u64);
        }
        let around = graph.induced(&later, watch)?;
        let mut order = Vec::from_iter(0..later.len());
        order.sort_by_key(|&vertex| std::cmp::Reverse(around[vertex].len()));
        let mut places = vec![0; later.len()];
        order.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place);
        let mut search = BitGraph::new(vec![1; later.len()], |place| {
            around.of_vertex(order[place]).map(|it| places[it])
        });
        later = order.iter().map(|&vertex| later[vertex]).collect();

        let set_up = 500 + 10 * (later.len() as u64).pow(2);
        let mut left = self.allowance + set_up;
        loop {
            match search.advance(self.best.len() as u64, &mut left, meter)? {
                Progress::Found => {
                    self.best = search.clique.iter().map(|&it| later[it]).chain([first]).collect();
                }
                progress => {
                    self.unfinished.extend(matches!(progress, Progress::Paused).then_some(first));
                    self.best.sort_unstable();
                    return Ok(self.allowance + 2 * set_up - left);
                }
            }
        }
    }
}

impl Engine for Cliques {
    fn run(
        &mut self,
        graph: &Neighbors,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding>, Stopped> {
        let (before, watch) = (self.best.len(), Watch::new(meter.budget()));
        while self.debt < work && !self.is_done() {
            if let Some(first) = self.waiting.pop() {
                self.debt += self.search_from(first, graph, &watch, meter)?;
            } else {
                self.waiting.extend(self.unfinished.drain(..).rev());
                self.allowance = self.allowance.saturating_mul(4).min(u64::MAX / 4);
            }
        }
        self.debt = self.debt.saturating_sub(work);
        Ok((self.best.len() > before).then(|| Finding::Bound(Witness::Clique(self.best.clone()))))
    }

    fn bytes(&self) -> usize {
        3 * size_of_val(&self.ranks[..])
    }
}
