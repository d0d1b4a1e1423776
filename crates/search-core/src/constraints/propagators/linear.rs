//! A linear inequality: a sum of positive multiples of variables is at most a limit.
//!
//! Its *slack* is the limit less the sum of the lower bounds. No term can rise by more than that. An
//! explanation is built only on demand, and uses the weakest bounds that still give the inference.

use std::ops::{Add, Div, Mul, Rem, Sub};

use crate::constraints::variables::{Bounds, Context, FALSE, IntId, Outcome, Reason};
use crate::learn::Literal;

/// `i64` where no sum can overflow it, and otherwise `i128`.
pub(in crate::constraints) trait Number:
    Copy
    + Ord
    + From<i64>
    + TryInto<i64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
{
    /// For a number that isn't negative.
    #[inline]
    fn saturated(self) -> i64 {
        self.try_into().unwrap_or(i64::MAX)
    }
}

impl Number for i64 {}
impl Number for i128 {}

#[derive(Clone, Copy, Debug)]
struct Summand<N> {
    weight: N,
    int: IntId,
    /// The weight times the variable's first range.
    reach: N,
}

#[derive(Clone, Debug)]
pub(in crate::constraints) struct Inequality<N> {
    /// By falling reach.
    terms: Box<[Summand<N>]>,
    limit: N,
}

impl<N: Number> Inequality<N> {
    /// No variable may come twice.
    pub fn new(terms: impl Iterator<Item = (N, IntId)>, limit: N, bounds: &Bounds) -> Self {
        let summand = |(weight, int): (N, IntId)| Summand {
            weight,
            int,
            reach: weight * (bounds.max(int) - bounds.min(int)).into(),
        };
        let mut terms = Box::from_iter(terms.map(summand));
        terms.sort_by_key(|it| std::cmp::Reverse(it.reach));
        Self { terms, limit }
    }

    pub fn slack(&self, bounds: &Bounds) -> N {
        self.terms
            .iter()
            .fold(self.limit, |slack, it| slack - it.weight * bounds.min(it.int).into())
    }

    /// With this much slack there is nothing to prune.
    pub fn threshold(&self) -> N {
        self.terms.first().map_or(0.into(), |it| it.reach)
    }

    #[inline]
    pub fn propagate(&self, propagator: u32, slack: N, context: &mut Context<'_>) -> Outcome {
        let (time, one) = (context.time(), N::from(1));
        let reason =
            |term, excess: N| Reason::Linear { propagator, term, time, excess: excess.saturated() };
        if slack < 0.into() {
            return context.set_for(FALSE, reason(u32::MAX, N::from(-1) - slack));
        }
        for (term, &Summand { weight, int, .. }) in
            (0..).zip(&self.terms).take_while(|it| it.1.reach > slack)
        {
            let min = context.min(int);
            if weight * (context.max(int) - min).into() > slack {
                let (rise, rest) = if weight == one {
                    (slack, 0.into())
                } else if weight > slack {
                    (0.into(), slack)
                } else {
                    (slack / weight, slack % weight)
                };
                context.set_min_for(
                    -int,
                    -(min + rise.saturated()),
                    reason(term, weight - one - rest),
                )?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn explain(
        &self,
        pruned: u32,
        time: u32,
        excess: i64,
        bounds: &Bounds,
        literals: &mut Vec<Literal>,
    ) {
        let mut excess = N::from(excess);
        for (term, &Summand { weight, int, .. }) in self.terms.iter().enumerate().rev() {
            let bound = bounds.bound_at(int, time);
            let risen = weight * (bound.value - bounds.root_min(int)).into();
            if term as u32 == pruned {
                continue;
            }
            if risen <= excess {
                excess = excess - risen;
            } else if weight > excess {
                literals.push(!bound.literal);
            } else {
                let (literal, value) =
                    bounds.weakened(bound.literal, bound.value - (excess / weight).saturated());
                excess = excess - weight * (bound.value - value).into();
                literals.push(!literal);
            }
        }
    }
}
