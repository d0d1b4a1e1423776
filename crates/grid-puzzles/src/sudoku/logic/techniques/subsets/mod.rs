//! The search behind subsets, fish and wings: a few sets whose union is small.

pub(in crate::sudoku::logic) mod fish;
pub(in crate::sudoku::logic) mod hidden;
pub(in crate::sudoku::logic) mod naked;
pub(in crate::sudoku::logic) mod wing;

use search_core::internal::bits;

use super::{Outcome, Query};
use crate::sudoku::logic::Step;
use crate::sudoku::logic::board::lowest;

/// Offers each choice of `size` sets whose union has just `span` members, as the indices and the
/// union, until `judge` makes a step of one. Sets of fewer than two members are left to the singles.
pub(super) fn find(
    sets: &[u64],
    size: usize,
    span: usize,
    query: &mut Query<'_, '_>,
    judge: impl Fn(u64, u64, &Query<'_, '_>) -> Option<Step>,
) -> Outcome {
    let fits = |set: u64| (2..=span).contains(&(set.count_ones() as usize));
    let eligible = sets.iter().rfold(0, |eligible, &set| eligible << 1 | u64::from(fits(set)));
    SubsetSearch { sets, span, judge: &judge }.extend(0, 0, eligible, size, query)
}

type Judge<'a> = dyn Fn(u64, u64, &Query<'_, '_>) -> Option<Step> + 'a;

struct SubsetSearch<'a> {
    sets: &'a [u64],
    span: usize,
    judge: &'a Judge<'a>,
}

impl SubsetSearch<'_> {
    /// `options` are the later sets that still fit with `union`.
    fn extend(
        &self,
        chosen: u64,
        union: u64,
        mut options: u64,
        missing: usize,
        query: &mut Query<'_, '_>,
    ) -> Outcome {
        if missing == 0 {
            let is_tight = union.count_ones() as usize == self.span;
            return Ok(is_tight.then(|| (self.judge)(chosen, union, query)).flatten());
        }
        while options.count_ones() as usize >= missing {
            query.meter.tick(1)?;
            let next = lowest(options);
            options &= options - 1;
            let union = union | self.sets[next];
            let fits = |&it: &usize| (union | self.sets[it]).count_ones() as usize <= self.span;
            let rest = bits::ones(options).filter(fits).fold(0, |rest, it| rest | 1 << it);
            if let Some(step) = self.extend(chosen | 1 << next, union, rest, missing - 1, query)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }
}
