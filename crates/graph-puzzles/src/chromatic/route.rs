//! The one place that picks an engine for a part of a graph, and plans its sweep.

use std::borrow::Cow;

use search_core::Stopped;

use super::reduce;
use super::sweep::{Plan, classes, colors, contraction};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;
use crate::graph::sweep::{Growth, Sweep};

/// A sweep this narrow is quicker than any further reduction.
const NARROW: usize = 6;
/// Past about this much work, a sweep has no hope.
const HOPELESS: f64 = 3e11;
/// The measured work for a state of the dense sweep, over that for one of the sparse sweep.
const CLASSES_COST: f64 = 27.0;
/// The growth of contraction on any graph. Its own [`contraction::GROWTH`] tells the orders of one
/// graph apart better, but expects too much of the edges of a dense one.
const ANY_CONTRACTION: Growth = Growth { per_vertex: 3.0, per_edge: 1.0, ..contraction::GROWTH };

/// The way to the polynomial of a graph that no clique cuts.
pub(super) enum Route<'a> {
    Contraction(Plan<'a>),
    /// The parts of which the graph is the join.
    Join(Vec<Vec<usize>>),
    /// A plan for the complement.
    Classes(Plan<'a>),
    /// No sweep is likely to finish. Contraction has the best chance.
    Hopeless(Plan<'a>),
}

impl<'a> Route<'a> {
    /// Starts from a first `sweep` of the graph.
    pub fn of(
        graph: &'a Neighbors,
        mut sweep: Sweep,
        may_join: bool,
        watch: &Watch<'_>,
    ) -> Result<Self, Stopped> {
        let (mut effort, mut dense) = (f64::INFINITY, None);
        if sweep.width() > NARROW {
            let parts = reduce::joined_parts(graph, watch)?;
            if parts.len() > 1 && may_join {
                return Ok(Self::Join(parts));
            }
            // A narrow sweep of the complement allows each vertex only so many edges there.
            let order = graph.order() as u64;
            let missing = order * (order - 1) / 2 - graph.size() as u64;
            if parts.len() == 1 && missing <= classes::SLOTS as u64 * order {
                let complement = graph.complement(watch)?;
                let mut rival = Sweep::new(&complement, watch)?;
                // The order that loses is worth no more than the one that wins.
                effort = rival.worth(classes::GROWTH).min(sweep.worth(contraction::GROWTH));
                rival.improve(&complement, classes::GROWTH, effort, watch)?;
                dense = Some(Plan { graph: Cow::Owned(complement), sweep: rival });
            }
        }
        sweep.improve(graph, contraction::GROWTH, effort, watch)?;

        let by_contraction: f64 = sweep.states(ANY_CONTRACTION).sum();
        let is_better = |plan: &Plan<'_>| {
            let by_classes = CLASSES_COST * plan.sweep.states(classes::GROWTH).sum::<f64>();
            by_classes < by_contraction.min(HOPELESS)
        };
        let sparse = Plan { graph: Cow::Borrowed(graph), sweep };
        Ok(match dense.filter(is_better) {
            Some(dense) => Self::Classes(dense),
            None if by_contraction < HOPELESS => Self::Contraction(sparse),
            None => Self::Hopeless(sparse),
        })
    }
}

/// Whether a sweep over the patterns of that few `colors` beats the other routes. It may improve a
/// first `sweep` of the graph for that.
pub(super) fn suits_few_colors(
    graph: &Neighbors,
    sweep: &mut Sweep,
    colors: u32,
    watch: &Watch<'_>,
) -> Result<bool, Stopped> {
    // With an average degree up to 4, contraction meets fewer states than four colors do.
    let is_sparse = graph.size() <= 2 * graph.order();
    if colors > 3 && (is_sparse || colors as usize > sweep.width() / 2) {
        return Ok(false);
    }
    sweep.improve(graph, colors::growth(colors), f64::INFINITY, watch)?;
    // The colorings of the frontier, up to renaming the colors.
    let patterns = (1..=sweep.width() as u32)
        .map(|vertex| f64::from(colors) / f64::from(if vertex <= colors { vertex } else { 1 }));
    Ok(sweep.width() <= colors::SLOTS && patterns.product::<f64>() <= HOPELESS)
}
