//! The entry points: plain calls on a [`Problem`], and the [`Solver`] behind them.

use std::iter::FusedIterator;

use super::strategy::CoverSearch;
use super::{Cover, Problem};
use crate::internal::{Lazy, Settings};
use crate::units::Job;
use crate::{Exhausted, Integer, Stopped, Unsolved};

/// Solving, on one thread and with no limit but the default on memory. The time can grow
/// exponentially with the number of items, but a forced choice costs only the options that it removes.
impl<I, O> Problem<I, O> {
    /// A cover. If there are several, which one is unspecified. The [module](super) has an example.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is none, or [`Unsolved::Stopped`] at the memory limit.
    pub fn solve(&self) -> Result<Cover<'_, I, O>, Unsolved> {
        Solver::new().solve(self)
    }

    /// The number of covers, found one by one. The [module](super) has an example.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn count(&self) -> Result<Integer, Stopped> {
        Solver::new().count(self)
    }

    /// Every cover once, each found when it is asked for, in an unspecified order. [`Solver`] has an
    /// example.
    pub fn solutions(&self) -> Solutions<'_, I, O> {
        Solver::new().solutions(self)
    }

    /// The count as a [`Job`], for [work units and checkpoints](crate::backtrack::units).
    ///
    /// `key` names the problem. A unit also has a hash of the items of each option, so a problem that
    /// is built otherwise, or in another order, refuses it.
    ///
    /// The job's tree is the same in every release. A node is a dead end if an open primary item has
    /// no option left. Otherwise its choices are the options left for one such item, in order: the
    /// first item with just one, or else the first with the fewest among the first 2,048.
    ///
    /// ```
    /// use search_core::{backtrack::units::Tally, cover::Problem};
    ///
    /// let mut pairs = Problem::new(0..10)?;
    /// for (a, b) in (0..10).flat_map(|b| (0..b).map(move |a| (a, b))) {
    ///     pairs.add((a, b), [a, b])?;
    /// }
    /// let mut job = pairs.job("ten people in pairs");
    /// let mut all = Tally::new(job.whole());
    /// for unit in job.split(&job.whole(), 7)? {
    ///     all.merge(&job.count(&unit)?)?;
    /// }
    /// assert_eq!(all.total()?, 945);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn job(&self, key: &str) -> Job<'static> {
        self.matrix.job(key)
    }
}

/// Finds, lists and counts covers under limits, or on several threads. Limits are checked
/// between choices, and a choice takes time in proportion to the size of the options that it removes.
///
/// ```
/// use search_core::Limits;
/// use search_core::cover::{Problem, Solver};
///
/// // The ways to pair up eight people.
/// let mut pairs = Problem::new(0..8)?;
/// for (a, b) in (0..8).flat_map(|b| (0..b).map(move |a| (a, b))) {
///     pairs.add((a, b), [a, b])?;
/// }
/// assert_eq!(Solver::new().limits(Limits::new().nodes(1000)).count(&pairs)?, 105);
/// assert_eq!(pairs.solutions().count(), 105);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
}

impl Solver {
    crate::solver_settings!("Counts run in parallel.");

    /// See [`Problem::solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is no cover, or [`Unsolved::Stopped`] at a limit.
    pub fn solve<'a, I, O>(
        &mut self,
        problem: &'a Problem<I, O>,
    ) -> Result<Cover<'a, I, O>, Unsolved> {
        let positions = self.settings.call(|budget| problem.matrix.search(budget)?.next(budget))?;
        Ok(Cover { problem, positions: positions.ok_or(Unsolved::Impossible(Exhausted))? })
    }

    /// See [`Problem::count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count<I, O>(&mut self, problem: &Problem<I, O>) -> Result<Integer, Stopped> {
        self.settings.call(|budget| problem.matrix.search(budget)?.count(budget))
    }

    /// See [`Problem::solutions`]. The limits cover the iterator's whole life.
    pub fn solutions<'a, I, O>(&self, problem: &'a Problem<I, O>) -> Solutions<'a, I, O> {
        Solutions {
            problem,
            search: self.settings.lazily(|budget| problem.matrix.search(budget).map(Some)),
        }
    }
}

/// The iterator of [`Problem::solutions`]. At a limit it yields one [`Stopped`] and ends.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions<'a, I, O> {
    problem: &'a Problem<I, O>,
    search: Lazy<CoverSearch>,
}

impl<'a, I, O> Iterator for Solutions<'a, I, O> {
    type Item = Result<Cover<'a, I, O>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(
            self.search
                .next(CoverSearch::next)?
                .map(|positions| Cover { problem: self.problem, positions }),
        )
    }
}

impl<I, O> FusedIterator for Solutions<'_, I, O> {}
