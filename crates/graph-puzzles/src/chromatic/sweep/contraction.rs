//! Deletion and contraction, in which all subproblems with the same frontier partition are merged.
//!
//! Each step removes one vertex with its edges. Each edge is deleted or contracted, and a
//! contraction changes the term's sign. Contracting two adjacent vertices would make a loop, whose
//! term is zero, so those terms are skipped.

use search_core::internal::bits;
use search_core::{Budget, Integer, Meter, Stopped};

use super::frontier::{self, Step};
use super::partition::{MOST_WORDS, Partition, SLOTS};
use super::weights::{Factor, Layout};
use super::{Plan, Rule, run};
use crate::chromatic::Polynomial;
use crate::graph::sweep::Growth;

/// On a planar graph the states are noncrossing partitions. Of scattered vertices those are a
/// Catalan number, about 4ⁿ, and of a path a Motzkin number, about 3ⁿ.
pub(in crate::chromatic) const GROWTH: Growth =
    Growth { per_vertex: 4.0, per_edge: 0.75, effort_per_state: 0.1 };

/// The chromatic polynomial.
pub(in crate::chromatic) fn polynomial(
    plan: &Plan<'_>,
    share: f64,
    meter: &mut Meter<'_>,
) -> Result<Polynomial, Stopped> {
    // A weight counts forests: sets of the edges so far, with at most one for each vertex.
    let choices = plan.graph.iter().map(|neighbors| (neighbors.len() as f64 + 1.0).log2()).sum();
    let (mut terms, mut edges) = (1, 0.0_f64);
    let layout = |later_neighbors: u32| {
        (terms, edges) = (terms + 1, edges + f64::from(later_neighbors));
        Layout::new(terms, edges.min(choices))
    };
    let magnitudes = sweep(plan, None, layout, share, meter.budget())?;
    let degree = magnitudes.len() - 1;
    let signed = |(power, it): (usize, Integer)| if (degree - power) % 2 == 0 { it } else { -it };
    Ok(Polynomial::new(magnitudes.into_iter().enumerate().map(signed)))
}

/// Its value at `colors`.
pub(in crate::chromatic) fn count(
    plan: &Plan<'_>,
    colors: u32,
    share: f64,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let mut bits = 0.0;
    let layout = |later_neighbors: u32| {
        bits += (f64::from(colors) + f64::from(later_neighbors).exp2()).log2();
        Layout::new(1, bits)
    };
    Ok(sweep(plan, Some(colors), layout, share, meter.budget())?.into_iter().sum())
}

/// `layout` gives the room that is needed after one more vertex, from its later neighbors.
fn sweep(
    Plan { graph, sweep }: &Plan<'_>,
    colors: Option<u32>,
    mut layout: impl FnMut(u32) -> Layout,
    share: f64,
    budget: &Budget,
) -> Result<Vec<Integer>, Stopped> {
    /// Nearly every sweep that can finish fits in this many, which makes it much quicker.
    const FEW_WORDS: usize = 2;
    let steps = frontier::steps(graph, sweep, SLOTS)?.map(|it| (layout(it.later.count_ones()), it));
    if sweep.width() <= 8 * FEW_WORDS {
        let steps = steps.map(|(room, step)| (Contraction::<FEW_WORDS> { step, colors }, room));
        run(steps, sweep.states(GROWTH), share, budget)
    } else {
        let steps = steps.map(|(room, step)| (Contraction::<MOST_WORDS> { step, colors }, room));
        run(steps, sweep.states(GROWTH), share, budget)
    }
}

struct Contraction<const WORDS: usize> {
    step: Step,
    /// Without a number, the weights are polynomials in −x, so that no term is negative.
    colors: Option<u32>,
}

/// Some slots that are contracted into one, and the slots that they are joined to.
#[derive(Clone, Copy, Default)]
struct Block {
    slots: u32,
    neighbors: u32,
}

impl<const WORDS: usize> Rule for Contraction<WORDS> {
    type State = Partition<WORDS>;

    #[inline]
    fn expand(
        &self,
        state: &Partition<WORDS>,
        lead: &mut impl FnMut(Partition<WORDS>, Factor) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let Step { slot, later, neighbors, .. } = &self.step;
        let block = |slots: u64| Block {
            slots: slots as u32,
            neighbors: bits::ones(slots).fold(0, |all, it| all | neighbors[it]) as u32,
        };
        let (mut ends, mut count) = ([Block::default(); SLOTS], 0_u8);
        for slots in state.blocks_of(*later) {
            ends[usize::from(count)] = block(slots);
            count += 1;
        }
        let (ends, own) = (&ends[..count.into()], block(state.block_of(*slot) ^ 1 << slot));
        let rest = state.with_block(1 << slot);
        if own.slots != 0 {
            return self.contract(&rest, own, ends, 1, lead);
        }
        // Alone, the vertex is worth x. Contracting just one of its edges leads to the same state.
        let factor = match self.colors {
            Some(colors) => Factor::of(i64::from(colors) - i64::from(count)),
            None => Factor::x_plus(i64::from(count)),
        };
        lead(rest, factor)?;
        for (index, &first) in ends.iter().enumerate() {
            self.contract_more(&rest, first, &ends[index + 1..], self.flipped(1), lead)?;
        }
        Ok(())
    }
}

impl<const WORDS: usize> Contraction<WORDS> {
    fn flipped(&self, sign: i64) -> i64 {
        if self.colors.is_some() { -sign } else { sign }
    }

    /// Leads to the state with `merged`, and to those in which it takes in any of the `ends`.
    fn contract(
        &self,
        state: &Partition<WORDS>,
        merged: Block,
        ends: &[Block],
        sign: i64,
        lead: &mut impl FnMut(Partition<WORDS>, Factor) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        lead(state.with_block(merged.slots.into()), Factor::of(sign))?;
        self.contract_more(state, merged, ends, sign, lead)
    }

    #[inline]
    fn contract_more(
        &self,
        state: &Partition<WORDS>,
        merged: Block,
        ends: &[Block],
        sign: i64,
        lead: &mut impl FnMut(Partition<WORDS>, Factor) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        for (index, end) in
            ends.iter().enumerate().filter(|(_, end)| end.slots & merged.neighbors == 0)
        {
            let merged = Block {
                slots: merged.slots | end.slots,
                neighbors: merged.neighbors | end.neighbors,
            };
            self.contract(state, merged, &ends[index + 1..], self.flipped(sign), lead)?;
        }
        Ok(())
    }
}
