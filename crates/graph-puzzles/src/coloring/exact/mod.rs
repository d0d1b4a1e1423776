//! The exact search, which closes the gap between a coloring and a lower bound.
//!
//! Heuristics give the first [`Bounds`], and then a [`portfolio`] of engines takes over.

mod attempt;
mod bounds;
mod classes;
mod encoding;
mod engine;
mod evict;
mod kernel;
mod portfolio;
mod subgraphs;
mod tabu;

use search_core::{Budget, Stopped, Unsolved};

use super::{Witness, heuristic};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;
pub(super) use bounds::Bounds;
use portfolio::Portfolio;
use subgraphs::cliques::Cliques;

/// The work of a short search: a few tenths of a second.
const BRIEF: u64 = 50_000_000;

/// Makes the bounds meet, and shows `report` each improvement.
pub(super) fn minimize(
    graph: &Neighbors,
    bounds: &mut Bounds,
    budget: &Budget,
    report: &mut dyn FnMut(&Bounds),
) -> Result<(), Stopped> {
    search(graph, bounds, None, u64::MAX, budget, report)
}

/// A coloring with at most that many `colors`, which has no gaps.
pub(super) fn decide(
    graph: &Neighbors,
    colors: usize,
    budget: &Budget,
) -> Result<Vec<u32>, Unsolved<Witness<usize>>> {
    let mut bounds = Bounds::trivial(graph.order());
    search(graph, &mut bounds, Some(colors), u64::MAX, budget, &mut |_| {})?;
    if bounds.upper <= colors {
        Ok(bounds.colors)
    } else {
        Err(Unsolved::Impossible(bounds.witness))
    }
}

/// The best witness that a short search finds, which tries only to rule out `wanted` colors if that
/// is given. A limit only makes it shorter.
pub(crate) fn brief_bound(
    graph: &Neighbors,
    wanted: Option<usize>,
    budget: &Budget,
) -> Witness<usize> {
    let mut bounds = Bounds::trivial(graph.order());
    _ = search(graph, &mut bounds, wanted, BRIEF, budget, &mut |_| {});
    bounds.witness
}

/// Searches until the bounds meet, or until they say whether `wanted` colors suffice. It gives
/// up once its rounds add up to `effort`.
fn search(
    graph: &Neighbors,
    bounds: &mut Bounds,
    wanted: Option<usize>,
    effort: u64,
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
    Portfolio::new(graph, wanted, cliques, budget).run(bounds, effort, report)
}
