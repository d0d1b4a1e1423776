//! The bound of the current pass of IDA*, and the bound for the next one.

use crate::BadCost;
use crate::path::Cost;
use crate::path::cost::checked_estimate;

/// What one pass allows, and what it has cut off.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pass<C> {
    pub bound: C,
    /// The least total above the bound.
    pub next_bound: Option<C>,
    pub has_overflowed: bool,
}

impl<C: Cost> Pass<C> {
    pub fn new(bound: C) -> Self {
        Self { bound, next_bound: None, has_overflowed: false }
    }

    #[inline]
    pub fn add(&mut self, one: C, other: C) -> Option<C> {
        let sum = one.plus(other);
        if sum.is_none() {
            self.has_overflowed = true;
        }
        sum
    }

    /// Whether a state is within the bound. If not, it may set the next one.
    #[inline]
    pub fn admits(&mut self, spent: C, estimate: C) -> Result<bool, BadCost> {
        let Some(total) = checked_estimate(estimate)?.and_then(|left| self.add(spent, left)) else {
            return Ok(false);
        };
        if total <= self.bound {
            return Ok(true);
        }
        if self.next_bound.is_none_or(|least| total < least) {
            self.next_bound = Some(total);
        }
        Ok(false)
    }
}
