//! The exact search, which closes the gap between a coloring and a lower bound.
//!
//! Heuristics give the first [`Bounds`], and then a [`portfolio`] of engines takes over.

mod attempt;
mod bounds;
mod encoding;
mod engine;
mod evict;
mod fractional;
mod kernel;
mod portfolio;
mod subgraphs;
mod tabu;

use search_core::{Budget, Stopped, Unsolved};

use super::{Witness, heuristics::heuristic, heuristics::start};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;
pub(super) use bounds::Bounds;
use portfolio::Portfolio;
use subgraphs::cliques::Cliques;
pub(super) use subgraphs::cliques::large_clique;
pub(super) use subgraphs::cover::cover_edges;

/// The work of a short search: a few tenths of a second.
const BRIEF: u64 = 50_000_000;

/// What a caller can choose besides limits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    pub seed: u64,
    /// Whether the engines log their proofs.
    pub is_logged: bool,
    /// The search gives up once its rounds add up to this much work.
    pub effort: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, is_logged: false, effort: u64::MAX }
    }
}

/// Makes the bounds meet, and shows `report` each improvement.
pub(super) fn minimize(
    graph: &Neighbors,
    bounds: &mut Bounds,
    options: Options,
    budget: &Budget,
    report: &mut dyn FnMut(&Bounds),
) -> Result<(), Stopped> {
    search(graph, bounds, None, options, budget, report)
}

/// A coloring with at most that many `colors`, which has no gaps. Running out of effort is [`Stopped::Attempts`].
pub(super) fn decide(
    graph: &Neighbors,
    colors: usize,
    start: Option<&[Option<usize>]>,
    options: Options,
    budget: &Budget,
) -> Result<Vec<u32>, Unsolved<Witness<usize>>> {
    let mut bounds = Bounds::trivial(graph.order());
    if let Some(start) = start {
        bounds.start_from(start::repaired(graph, start, &Watch::new(budget))?, &mut |_| {});
    }
    if bounds.upper > colors || start.is_none() {
        search(graph, &mut bounds, Some(colors), options, budget, &mut |_| {})?;
    }
    if bounds.upper <= colors {
        Ok(bounds.colors)
    } else if bounds.witness.colors() > colors {
        Err(Unsolved::Impossible(bounds.witness))
    } else {
        Err(Stopped::Attempts.into())
    }
}

/// Whether a short search rules out that many `colors`.
pub(crate) fn is_plainly_too_few(graph: &Neighbors, colors: usize, budget: &Budget) -> bool {
    brief_bound(graph, Some(colors), Options::default(), budget).colors() > colors
}

/// The best witness that a short search finds, which tries only to rule out `wanted` colors if that
/// is given. A limit only makes it shorter.
pub(super) fn brief_bound(
    graph: &Neighbors,
    wanted: Option<usize>,
    options: Options,
    budget: &Budget,
) -> Witness<usize> {
    let mut bounds = Bounds::trivial(graph.order());
    _ = search(
        graph,
        &mut bounds,
        wanted,
        Options { effort: BRIEF, ..options },
        budget,
        &mut |_| {},
    );
    bounds.witness
}

/// Searches until the bounds meet, or until they say whether `wanted` colors suffice.
fn search(
    graph: &Neighbors,
    bounds: &mut Bounds,
    wanted: Option<usize>,
    options: Options,
    budget: &Budget,
    report: &mut dyn FnMut(&Bounds),
) -> Result<(), Stopped> {
    let watch = &Watch::new(budget);
    let mut colors = heuristic::dsatur(graph, watch)?;
    for _ in 0..heuristic::RECOLORINGS {
        bounds.offer_coloring(colors.clone(), report);
        colors = heuristic::recolored(graph, &colors, watch)?;
    }
    bounds.offer_coloring(colors, report);
    if bounds.gap(wanted).is_empty() {
        return Ok(());
    }
    let cliques = Cliques::new(graph, watch)?;
    bounds.offer_witness(Witness::Clique(cliques.best.clone()), report);
    if bounds.gap(None).contains(&2)
        && let Some(cycle) = subgraphs::odd_cycle::find(graph, watch)?
    {
        bounds.offer_witness(Witness::OddCycle(cycle), report);
    }
    Portfolio::new(graph, wanted, options, cliques, budget).run(bounds, report)
}
