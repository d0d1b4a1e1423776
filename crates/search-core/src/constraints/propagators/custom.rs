//! Users' propagators. The reason for an inference is whatever the propagator has read before it, so a
//! propagator that prunes correctly can't explain wrongly.

use std::fmt;
use std::sync::Arc;

use super::different::remove_at_bound;
use crate::constraints::model::domain::MAX_VALUE;
use crate::constraints::variables::{Context, IntId, Outcome, Values, literal_of};
use crate::{Meter, Stopped};

/// A constraint of your own, for [`Problem::custom`](crate::constraints::Problem::custom).
///
/// [`holds`](Self::holds) alone defines it. [`propagate`](Self::propagate) only makes the search faster,
/// and [`check_propagator`](crate::constraints::check_propagator) tests that it loses no solution. Both
/// must depend on their arguments alone.
///
/// ```
/// use search_core::constraints::{Contradiction, Domains, Problem, Propagator, check_propagator};
///
/// /// Each value is at least twice the one before.
/// struct Doubling;
///
/// impl Propagator for Doubling {
///     fn holds(&self, values: &[i64]) -> bool {
///         values.windows(2).all(|pair| pair[1] >= 2 * pair[0])
///     }
///
///     fn propagate(&self, domains: &mut Domains<'_>) -> Result<(), Contradiction> {
///         for at in 1..domains.len() {
///             domains.forget_reads();
///             let least = 2 * domains.min(at - 1);
///             domains.set_min(at, least)?;
///         }
///         Ok(())
///     }
/// }
///
/// check_propagator(&[1..=9, 1..=9, 1..=9], Doubling)?;
/// let mut problem = Problem::new();
/// let steps = problem.integers(30, 1..=1 << 40)?;
/// problem.custom(steps.clone(), Doubling)?;
/// assert_eq!(problem.minimize(steps[29])?.value(), 1 << 29);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Propagator: Send + Sync {
    /// Whether the constraint allows these values of its variables.
    fn holds(&self, values: &[i64]) -> bool;

    /// Removes values that are in no solution. It runs whenever one of the variables changes.
    ///
    /// # Errors
    ///
    /// If the constraint can't hold any more.
    fn propagate(&self, domains: &mut Domains<'_>) -> Result<(), Contradiction> {
        _ = domains;
        Ok(())
    }
}

/// A [`Propagator`]'s variables have no values left that satisfy it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the constraint can't hold")]
pub struct Contradiction;

/// The values that a [`Propagator`]'s variables have left. A variable is named by its position, and one
/// beyond [`len`](Self::len) panics.
///
/// The engine learns from what the propagator has read before each change, and learns more the less that
/// is. A variable of more than 4,096 values loses a value only while that is its least or its greatest.
pub struct Domains<'a> {
    context: Context<'a>,
    scope: &'a [(IntId, Option<Values>)],
    /// The first failure. Nothing changes after it.
    outcome: Outcome,
}

#[expect(clippy::missing_errors_doc, reason = "each fails if it leaves a variable no value")]
impl Domains<'_> {
    /// The number of variables.
    pub fn len(&self) -> usize {
        self.scope.len()
    }

    /// Whether there is no variable.
    pub fn is_empty(&self) -> bool {
        self.scope.is_empty()
    }

    /// A lower bound of a variable.
    pub fn min(&mut self, variable: usize) -> i64 {
        let int = self.scope[variable].0;
        self.context.because_min(int).min(int)
    }

    /// An upper bound of a variable.
    pub fn max(&mut self, variable: usize) -> i64 {
        let int = self.scope[variable].0;
        self.context.because_min(-int).max(int)
    }

    /// A variable's value, if it has only one left.
    pub fn value(&mut self, variable: usize) -> Option<i64> {
        let int = self.scope[variable].0;
        (self.context.min(int) == self.context.max(int))
            .then(|| self.context.because_fixed(int).min(int))
    }

    /// Whether a variable may still take a value.
    pub fn contains(&mut self, variable: usize, value: i64) -> bool {
        let ((int, values), value, context) =
            (&self.scope[variable], clamped(value), &mut self.context);
        match values.as_ref().map(|it| literal_of(it, value)) {
            Some(equal) if context.clauses.is_false(equal) => context.because(!equal),
            _ if value < context.min(*int) => context.because_at_least(*int, value + 1),
            _ if value > context.max(*int) => context.because_at_least(-*int, 1 - value),
            _ => return true,
        };
        false
    }

    /// Promises that what has been read so far plays no part in the changes that follow.
    pub fn forget_reads(&mut self) {
        self.context.begin();
    }

    /// Removes the values below `min`.
    pub fn set_min(&mut self, variable: usize, min: i64) -> Result<(), Contradiction> {
        let int = self.scope[variable].0;
        self.change(|context| context.set_min(int, clamped(min)))
    }

    /// Removes the values above `max`.
    pub fn set_max(&mut self, variable: usize, max: i64) -> Result<(), Contradiction> {
        let int = self.scope[variable].0;
        self.change(|context| context.set_min(-int, -clamped(max)))
    }

    /// Removes one value.
    pub fn remove(&mut self, variable: usize, value: i64) -> Result<(), Contradiction> {
        let (int, values) = &self.scope[variable];
        self.change(|context| match values {
            Some(values) => context.set(!literal_of(values, value)),
            None => remove_at_bound(context, *int, clamped(value)),
        })
    }

    fn change(
        &mut self,
        change: impl FnOnce(&mut Context<'_>) -> Outcome,
    ) -> Result<(), Contradiction> {
        self.outcome = self.outcome.and_then(|()| change(&mut self.context));
        self.outcome.map_err(|_| Contradiction)
    }
}

impl fmt::Debug for Domains<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.scope.iter().map(|it| self.context.min(it.0)..=self.context.max(it.0)))
            .finish()
    }
}

fn clamped(value: i64) -> i64 {
    value.clamp(-MAX_VALUE - 1, MAX_VALUE + 1)
}

#[derive(Clone)]
pub(in crate::constraints) struct Custom {
    scope: Vec<(IntId, Option<Values>)>,
    propagator: Arc<dyn Propagator>,
    values: Vec<i64>,
}

impl Custom {
    pub fn new(scope: Vec<(IntId, Option<Values>)>, propagator: Arc<dyn Propagator>) -> Self {
        Self { values: Vec::with_capacity(scope.len()), scope, propagator }
    }

    pub fn propagate(
        &mut self,
        context: &mut Context<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Outcome, Stopped> {
        // Nothing says how long the user's code takes.
        meter.tick(1)?;
        let mut domains =
            Domains { context: context.reborrow(), scope: &self.scope, outcome: Ok(()) };
        if self.propagator.propagate(&mut domains).is_err() || domains.outcome.is_err() {
            return Ok(domains.outcome.and_then(|()| domains.context.fail()));
        }
        domains.forget_reads();
        self.values.clear();
        self.values.extend((0..domains.len()).map_while(|at| domains.value(at)));
        let is_broken = self.values.len() == domains.len() && !self.propagator.holds(&self.values);
        Ok(if is_broken { domains.context.fail() } else { Ok(()) })
    }
}
