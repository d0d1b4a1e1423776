//! Testing a user's propagator against enumeration.

use std::ops::RangeInclusive;

use crate::constraints::{Problem, Propagator};
use crate::internal::Random;
use crate::{Stopped, TooLarge, Unsolved};

const MAX_COMBINATIONS: usize = 1 << 20;
const TRIALS: usize = 500;

/// What [`check_propagator`] has found.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PropagatorFault {
    /// The constraint allows these values, but its propagator has ruled them out.
    #[error("the propagator has ruled out the solution {0:?}")]
    LostSolution(Vec<i64>),
    /// The ranges are too large to enumerate.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Tests that a propagator loses no solution of its own [`holds`](Propagator::holds), for variables with
/// these ranges. It propagates hundreds of random sets of values, and lists all solutions, which also
/// tests what the engine learns from it. [`Propagator`] has an example.
///
/// # Errors
///
/// A solution that was lost, or a refusal if the ranges have more than 2²⁰ combinations.
pub fn check_propagator(
    ranges: &[RangeInclusive<i64>],
    propagator: impl Propagator + 'static,
) -> Result<(), PropagatorFault> {
    let combinations = ranges.iter().fold(1, |all: usize, it| all.saturating_mul(it.size_hint().0));
    TooLarge::check("the number of combinations", combinations, MAX_COMBINATIONS)
        .map_err(Stopped::from)?;
    let mut solutions =
        ranges.iter().fold(vec![Vec::new(); combinations.min(1)], |starts, range| {
            starts
                .iter()
                .flat_map(|start| range.clone().map(move |it| [&start[..], &[it]].concat()))
                .collect()
        });
    solutions.retain(|values| propagator.holds(values));

    let (mut problem, too_wide) = (Problem::new(), |_| {
        Stopped::from(TooLarge::at_least("a value", Problem::MAX_VALUE.unsigned_abs()))
    });
    let variables = ranges
        .iter()
        .map(|it| problem.integer(it.clone()))
        .collect::<Result<Vec<_>, _>>()
        .map_err(too_wide)?;
    problem.custom(variables.clone(), propagator).map_err(too_wide)?;
    let (mut session, mut random) = (problem.session(), Random::new(0));
    for trial in 0..TRIALS.min(solutions.len() * TRIALS) {
        // Some of the values that one solution doesn't have are taken away.
        let kept = &solutions[random.index(solutions.len())];
        let others = (0..ranges.len()).flat_map(|at| {
            ranges[at].clone().filter(move |&it| it != kept[at]).map(move |it| (at, it))
        });
        let removals = Vec::from_iter(
            others.filter(|_| random.index(8) < trial % 9).map(|(at, it)| !variables[at].is(it)),
        );
        let left = Unsolved::optional(session.propagate(&removals))?;
        if !left.is_some_and(|left| {
            variables.iter().zip(kept).all(|(&it, &value)| left.of(it).any(|it| it == value))
        }) {
            return Err(PropagatorFault::LostSolution(kept.clone()));
        }
    }
    let found = problem
        .solutions()
        .map(|it| it.map(|it| it.values))
        .collect::<Result<std::collections::HashSet<_>, _>>()?;
    solutions
        .into_iter()
        .find(|it| !found.contains(it))
        .map_or(Ok(()), |it| Err(PropagatorFault::LostSolution(it)))
}
