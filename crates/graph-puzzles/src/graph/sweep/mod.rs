//! Finds an order of the vertices that keeps the frontier small, which is a heuristic for
//! pathwidth.
//!
//! The frontier consists of the unswept vertices that have a swept neighbor. The number of states
//! in dynamic programming along the order grows exponentially with it, as a [`Growth`] estimates.
//! Many [`greedy`] orders are tried, and the best is improved by [`sifting`]. This search gets a
//! small fraction of the estimated cost of the sweep, so it never dominates the running time.

mod cut;
mod greedy;
mod sifting;

use search_core::Stopped;

use super::neighbors::Neighbors;
use super::pace::{Pace, Watch};
use cut::{Cut, Estimate, Size};

/// The most effort for any order, in visits to an edge.
const MOST_EFFORT: f64 = 2e7;
/// The effort of a greedy order, for each vertex and edge.
const GREEDY_EFFORT: usize = 50;
/// The share of the effort that is for greedy orders. Sifting gets the rest.
const GREEDY_SHARE: f64 = 0.3;
/// Sifting ends after this many passes in a row that leave more than that share of the states.
const PATIENCE: usize = 2;
const STALLED: f64 = 0.995;

/// How the states of a sweep depend on its frontier.
#[derive(Clone, Copy)]
pub(crate) struct Growth {
    /// The factor for each vertex of the frontier.
    pub per_vertex: f64,
    /// The factor for each edge within it, which is below 1 if edges rule states out.
    pub per_edge: f64,
    /// The effort that is worth spending on the order, for each state so estimated.
    pub effort_per_state: f64,
}

/// An order of the vertices that have edges. Those must be connected.
pub(crate) struct Sweep {
    pub order: Vec<usize>,
    /// The frontier after each of them.
    sizes: Vec<Size>,
}

impl Sweep {
    /// A first order, in near-linear time.
    pub fn new(graph: &Neighbors, watch: &Watch<'_>) -> Result<Self, Stopped> {
        let start = connected(graph).min_by_key(|&vertex| graph[vertex].len());
        Self::along(graph, greedy::order(graph, start.as_slice(), watch)?, watch)
    }

    fn along(graph: &Neighbors, order: Vec<usize>, watch: &Watch<'_>) -> Result<Self, Stopped> {
        let (mut cut, mut sizes) = (Cut::new(graph), Vec::with_capacity(order.len()));
        for &vertex in &order {
            sizes.push(cut.toggle(vertex));
            watch.step(cut.take_effort())?;
        }
        Ok(Self { order, sizes })
    }

    /// The most vertices that take part in a step: its own, and the frontier after it.
    pub fn width(&self) -> usize {
        self.sizes.iter().map(|size| size.vertices + 1).max().unwrap_or(0)
    }

    /// The estimated states after each step.
    pub fn states(&self, growth: Growth) -> impl DoubleEndedIterator<Item = f64> {
        let estimate = Estimate::new(growth);
        self.sizes.iter().map(move |&size| estimate.states(size))
    }

    /// The effort that a search for a better order is worth.
    pub fn worth(&self, growth: Growth) -> f64 {
        (self.states(growth).sum::<f64>() * growth.effort_per_state).min(MOST_EFFORT)
    }

    /// Looks for an order with fewer states, for as long as that is worth it and up to `most_effort`.
    pub fn improve(
        &mut self,
        graph: &Neighbors,
        growth: Growth,
        most_effort: f64,
        watch: &Watch<'_>,
    ) -> Result<(), Stopped> {
        let estimate = Estimate::new(growth);
        let total = |sweep: &Self| sweep.sizes.iter().map(|&it| estimate.states(it)).sum::<f64>();
        let allowed = |states| most_effort.min(MOST_EFFORT).min(states * growth.effort_per_state);
        let (mut fewest, mut spent) = (total(self), 0.0);

        // The caller's own order is often a good one.
        let mut starts = Vec::from_iter(connected(graph));
        let mut candidate = starts.clone();
        starts.sort_by_key(|&vertex| graph[vertex].len());
        let mut seeds = greedy::seeds(graph, &starts);
        loop {
            let rival = Self::along(graph, candidate, watch)?;
            if total(&rival) < fewest {
                (fewest, *self) = (total(&rival), rival);
            }
            spent += (GREEDY_EFFORT * (graph.order() + graph.size())) as f64;
            if spent > GREEDY_SHARE * allowed(fewest) {
                break;
            }
            let Some(seed) = seeds.next() else { break };
            candidate = greedy::order(graph, &seed, watch)?;
        }

        let (mut left, mut stalls) = ((1.0 - GREEDY_SHARE) * allowed(fewest), 0);
        while left > 0.0 && stalls < PATIENCE {
            left -= sifting::pass(self, graph, &estimate, left, watch)?;
            let before = std::mem::replace(&mut fewest, total(self));
            stalls = if fewest > STALLED * before { stalls + 1 } else { 0 };
        }
        Ok(())
    }
}

fn connected(graph: &Neighbors) -> impl Iterator<Item = usize> {
    (0..graph.order()).filter(|&vertex| !graph[vertex].is_empty())
}
