//! The results of a call that has no solution to return.

use std::fmt;

/// Why there is no solution to return: none exists, or the search didn't get that far.
///
/// ```
/// use search_core::{Backtrack, Limits, Stopped, Unsolved};
///
/// let endless = Backtrack::from_fn(0_u64, |n| [n + 2], |n| n % 2 == 1);
/// match endless.limits(Limits::new().nodes(1000)).solve() {
///     Ok(odd) => unreachable!("{odd} is even"),
///     Err(Unsolved::Impossible(why)) => unreachable!("nothing was proved: {why}"),
///     Err(Unsolved::Stopped(why)) => assert_eq!(why, Stopped::Nodes),
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Unsolved<Why = Exhausted> {
    /// It is proved that there is no solution, for this reason.
    #[error("no solution: {0}")]
    Impossible(Why),
    /// There may or may not be a solution.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl<Why> Unsolved<Why> {
    /// Turns "impossible" into `None`, for callers that don't need the reason.
    ///
    /// # Errors
    ///
    /// The stop, if there was one.
    ///
    /// ```
    /// use search_core::{Backtrack, Unsolved};
    ///
    /// let found = Backtrack::from_fn(1, |_| None, |&n| n == 2).solve();
    /// assert_eq!(Unsolved::optional(found), Ok(None));
    /// ```
    pub fn optional<T>(outcome: Result<T, Self>) -> Result<Option<T>, Stopped> {
        match outcome {
            Ok(solution) => Ok(Some(solution)),
            Err(Self::Impossible(_)) => Ok(None),
            Err(Self::Stopped(why)) => Err(why),
        }
    }
}

/// Whether a puzzle has exactly one solution, with the evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Uniqueness<T, Why = Exhausted> {
    /// This is the only solution.
    Unique(T),
    /// These are two different solutions. There may be more.
    Multiple(T, T),
    /// There is no solution, for this reason.
    Unsolvable(Why),
}

/// The plainest proof that there is no solution: the search tried everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the search tried every possibility")]
pub struct Exhausted;

/// The limit, or the fault in the input, that kept a call from its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// See [`Limits::nodes`](crate::Limits::nodes).
    #[error("stopped at the node limit")]
    Nodes,
    /// See [`Limits::time`](crate::Limits::time).
    #[error("stopped at the time limit")]
    Time,
    /// See [`Limits::memory`](crate::Limits::memory).
    #[error("stopped at the memory limit")]
    Memory,
    /// See [`Limits::cancel_flag`](crate::Limits::cancel_flag) and
    /// [`Limits::cancel_when`](crate::Limits::cancel_when).
    #[error("stopped by the caller")]
    Cancelled,
    /// A generator made as many attempts as it may, and none gave a new puzzle.
    #[error("ran out of attempts")]
    Attempts,
    /// The input is past a documented size, so the work never began. Trying again won't help.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A [path search](crate::path) met a cost that it can't work with. Trying again won't help.
    #[error(transparent)]
    BadCost(#[from] BadCost),
    /// A [path search](crate::path) asked for a state's moves a second time, and the one that it
    /// had taken was gone. Or a backward search listed a move that the forward one doesn't have.
    #[error("a move on the path is not among the moves of its state")]
    MissingMove,
    /// A question about a [constraint problem](crate::constraints) names a variable of another problem.
    #[error("a variable belongs to another problem")]
    ForeignVariable,
}

/// What is wrong with a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum BadCost {
    /// A move costs less than zero.
    #[error("a move has a negative cost")]
    NegativeMove,
    /// A move costs NaN.
    #[error("a move has a cost that is not a number")]
    NanMove,
    /// An estimate is less than zero.
    #[error("an estimate is negative")]
    NegativeEstimate,
    /// An estimate is NaN.
    #[error("an estimate is not a number")]
    NanEstimate,
    /// The answer depends on a path whose cost is too large for its type.
    #[error("the cost of a path is too large for its type")]
    Overflow,
}

/// An input past a documented size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TooLarge {
    what: &'static str,
    size: u64,
    max: u64,
}

impl TooLarge {
    /// Compares a size with its limit. `what` names the size, as in "the number of queens".
    ///
    /// # Errors
    ///
    /// If `size` is above `max`.
    #[inline]
    pub fn check(what: &'static str, size: usize, max: usize) -> Result<(), Self> {
        if size > max { Err(Self { what, size: size as u64, max: max as u64 }) } else { Ok(()) }
    }

    /// The refusal of a size that is only known to be above `max`.
    pub(crate) fn at_least(what: &'static str, max: u64) -> Self {
        Self { what, size: max + 1, max }
    }

    /// The size that was asked for.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The largest size allowed.
    pub fn max(&self) -> u64 {
        self.max
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}, but can be at most {}", self.what, self.size, self.max)
    }
}

impl std::error::Error for TooLarge {}

impl<Why> From<TooLarge> for Unsolved<Why> {
    fn from(refusal: TooLarge) -> Self {
        Self::Stopped(refusal.into())
    }
}
