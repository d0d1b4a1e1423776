//! The longest chain, by branch and bound on the tiles to leave out. See [`Remainder`].

use std::cell::Cell;
use std::hash::Hash;

use search_core::{Backtrack, Budget, Limits, Meter, Stopped, Unsolved};

use super::Chain;
use super::remainder::{Bundles, Remainder};
use super::set::Set;
use crate::euler::steps::{Step, Steps};
use crate::euler::{existence, hierholzer};
use crate::graph::compact::Compact;
use crate::graph::pace::{Pace, Watch};

/// Up to this many tiles, no limit stops the linear work of laying a chain. So there always is one.
const ALWAYS_ANSWERED: usize = 10_000;
/// The most memory that it takes for a tile or a pip.
const BYTES_EACH: usize = 80;

/// The result of [`longest_chain`](super::longest_chain).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Longest<P> {
    chain: Chain<P>,
    upper_bound: usize,
    stop: Option<Stopped>,
}

impl<P> Longest<P> {
    /// The longest chain that was found.
    pub fn chain(&self) -> &Chain<P> {
        &self.chain
    }

    /// The same, by value.
    pub fn into_chain(self) -> Chain<P> {
        self.chain
    }

    /// A length that no chain exceeds.
    pub fn upper_bound(&self) -> usize {
        self.upper_bound
    }

    /// Whether it is proved that no chain is longer.
    pub fn is_optimal(&self) -> bool {
        self.stop.is_none()
    }

    /// The limit that kept the search from that proof.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stop
    }
}

pub(super) fn search<P: Eq + Hash>(
    tiles: impl IntoIterator<Item = (P, P)>,
    budget: &Budget,
) -> Result<Longest<P>, Stopped> {
    let mut tiles = tiles.into_iter();
    let first = Vec::from_iter(tiles.by_ref().take(ALWAYS_ANSWERED + 1));
    let unlimited = Budget::new(&Limits::new());
    let laying = if first.len() > ALWAYS_ANSWERED { budget } else { &unlimited };

    let mut tables = laying.meter()?;
    let Set { graph, pips } = Set::new(first.into_iter().chain(tiles), BYTES_EACH, &mut tables)?;
    let trails = hierholzer::fewest_trails(graph.clone(), &mut tables)?;
    let best = trails.into_iter().max_by_key(|trail| trail.steps.len()).unwrap_or_default();
    let mut bounds = Bounds { best, upper: graph.ends.len() };
    let stop = bounds.close(&graph, budget, laying).err();
    let stop = stop.filter(|_| bounds.best.steps.len() < bounds.upper);
    Ok(Longest { chain: Chain::new(bounds.best, &pips), upper_bound: bounds.upper, stop })
}

struct Bounds {
    best: Steps,
    upper: usize,
}

impl Bounds {
    /// Makes them meet. The search is under `budget`, and the linear work around it under `laying`.
    fn close(&mut self, graph: &Compact, budget: &Budget, laying: &Budget) -> Result<(), Stopped> {
        let watch = &Watch::new(laying);
        let bundles = Bundles::of(graph, watch)?;
        let root = Remainder::new(graph, &bundles, watch)?;
        self.upper = root.upper_bound(watch)?.max(self.best.steps.len());

        // A node is a pass over the graph, so a stop can come within it. All the rest is then pruned.
        let (to_beat, node_watch) = (Cell::new(self.best.steps.len()), &Watch::new(budget));
        let is_hopeless =
            |rest: &Remainder<'_>| rest.upper_bound(node_watch).unwrap_or(0) <= to_beat.get();
        let mut search = Backtrack::new(root, Remainder::repairs).prune(is_hopeless);
        while to_beat.get() < self.upper {
            if let Some(rest) = search.next_solution_within(budget)? {
                self.best = lay(graph, &rest.largest_component(watch)?, &mut laying.meter()?)?;
                to_beat.set(self.best.steps.len());
            } else {
                budget.check()?;
                self.upper = to_beat.get();
            }
        }
        Ok(())
    }
}

/// A trail through these edges, which have one.
fn lay(graph: &Compact, edges: &[u32], meter: &mut Meter<'_>) -> Result<Steps, Stopped> {
    let watch = Watch::new(meter.budget());
    let ends = watch.collect(edges.len(), edges.iter().map(|&edge| graph.ends[edge as usize]))?;
    let part = Compact { ends, ..*graph };
    let plan = Unsolved::optional(existence::plan(&part, false, None, meter.budget()))?;
    let mut trail = hierholzer::trail(part, plan.map_or(0, |plan| plan.start), meter)?;
    for step in &mut trail.steps {
        *step = Step::new(edges[step.edge()] as usize, step.is_backward(), step.to());
        watch.step(1)?;
    }
    Ok(trail)
}
