//! Counts colorings with few colors. A state is a partition of the frontier into blocks of equal
//! color, so it has at most as many blocks as there are colors.
//!
//! The steps run in reverse order. A vertex then enters the frontier while all of its earlier
//! neighbors are still there, and leaves as soon as its last neighbor has entered.

use search_core::internal::bits;
use search_core::{Integer, Meter, Stopped};

use super::partition::{self, MOST_WORDS, Partition};
use super::weights::{Factor, Layout};
use super::{Plan, Rule, frontier, run};
use crate::graph::pace::{Pace, Watch};
use crate::graph::sweep::Growth;

pub(in crate::chromatic) const SLOTS: usize = partition::SLOTS;

/// Each vertex has one of the colors, and an edge rules one out. More than four add few patterns.
pub(in crate::chromatic) fn growth(colors: u32) -> Growth {
    let per_vertex = f64::from(colors.clamp(3, 4));
    Growth { per_vertex, per_edge: 1.0 - 1.0 / per_vertex, effort_per_state: 0.05 }
}

/// The number of colorings.
pub(in crate::chromatic) fn count(
    Plan { graph, sweep }: &Plan<'_>,
    colors: u32,
    share: f64,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let steps = frontier::steps(graph, sweep, SLOTS)?.map(|step| Paint {
        colors,
        slot: step.slot,
        painted: step.used ^ 1 << step.slot,
        neighbors: step.later,
        leaving: step.new,
    });
    let steps = Watch::new(meter.budget()).collect(graph.order(), steps)?;
    let layout = |place: usize| Layout::new(1, (place + 1) as f64 * f64::from(colors).log2());
    let steps = steps.into_iter().rev().enumerate().map(|(place, step)| (step, layout(place)));
    Ok(run(steps, sweep.states(growth(colors)).rev(), share, meter.budget())?.into_iter().sum())
}

struct Paint {
    colors: u32,
    slot: usize,
    painted: u64,
    neighbors: u64,
    leaving: u64,
}

impl Rule for Paint {
    type State = Partition<MOST_WORDS>;

    #[inline]
    fn expand(
        &self,
        state: &Self::State,
        lead: &mut impl FnMut(Self::State, Factor) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let rest = bits::ones(self.leaving).fold(*state, Partition::without);
        // Colors that the frontier doesn't keep all lead to the same state.
        let mut fresh = i64::from(self.colors);
        for block in state.blocks_of(self.painted) {
            let with_vertex = (block | 1 << self.slot) & !self.leaving;
            if block & self.neighbors != 0 {
                fresh -= 1;
            } else if with_vertex.count_ones() > 1 && with_vertex >> self.slot & 1 == 1 {
                fresh -= 1;
                lead(rest.with_block(with_vertex), Factor::of(1))?;
            }
        }
        if fresh > 0 { lead(rest, Factor::of(fresh)) } else { Ok(()) }
    }
}
