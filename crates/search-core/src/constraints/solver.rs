//! The entry points: plain calls on a [`Problem`], and the [`Solver`] behind them.

use std::iter::FusedIterator;

use super::domains::Domains;
use super::network::{MostConstrained, Network};
use super::{Problem, Solution};
use crate::backtrack::tree::InPlace;
use crate::internal::{Budget, Lazy, Settings};
use crate::{Backtrack, Exhausted, Integer, Stopped, Unsolved};

type Search<'a> = Backtrack<InPlace<Network<'a>, MostConstrained>>;

/// Solving, on one thread and with no limit but the default on memory. The time can grow
/// exponentially with the number of variables.
impl Problem {
    /// A solution. If there are several, which one is unspecified.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is none, or [`Unsolved::Stopped`] at the memory limit.
    pub fn solve(&self) -> Result<Solution<'_>, Unsolved> {
        Solver::new().solve(self)
    }

    /// The number of solutions.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn count(&self) -> Result<Integer, Stopped> {
        Solver::new().count(self)
    }

    /// Every solution once, each found when it is asked for, in an unspecified order.
    pub fn solutions(&self) -> Solutions<'_> {
        Solver::new().solutions(self)
    }

    fn search(&self, budget: &Budget) -> Result<Search<'_>, Stopped> {
        let sizes = self.variables.iter().map(|&(_, size)| size);
        // Each value can be logged on the trail once.
        budget.meter()?.hold(sizes.clone().map(|size| size.div_ceil(64) * 24).sum())?;
        Ok(Backtrack::new_with(
            Network::new(Domains::new(sizes), &self.constraints),
            MostConstrained,
        ))
    }

    fn next<'a>(
        &'a self,
        search: &mut Search<'a>,
        budget: &Budget,
    ) -> Result<Option<Solution<'a>>, Stopped> {
        Ok(search
            .next_solution_within(budget)?
            .map(|it| Solution { problem: self, values: it.values() }))
    }
}

/// Finds, lists and counts a problem's solutions under limits, or on several threads. A limit is
/// checked between choices, and not while one is propagated.
///
/// ```
/// use search_core::constraints::{Problem, Solver};
/// use search_core::{Limits, Stopped};
///
/// let mut problem = Problem::new();
/// let seats: [_; 20] = problem.variables(0..20)?;
/// problem.all_different(seats)?;
/// let mut solver = Solver::new().limits(Limits::new().nodes(1000));
/// assert!(solver.solve(&problem).is_ok());
/// assert_eq!(solver.count(&problem), Err(Stopped::Nodes));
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
    /// [`Unsolved::Impossible`] if there is no solution, or [`Unsolved::Stopped`] at a limit.
    pub fn solve<'a>(&mut self, problem: &'a Problem) -> Result<Solution<'a>, Unsolved> {
        let found =
            self.settings.call(|budget| problem.next(&mut problem.search(budget)?, budget))?;
        found.ok_or(Unsolved::Impossible(Exhausted))
    }

    /// See [`Problem::count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count(&mut self, problem: &Problem) -> Result<Integer, Stopped> {
        self.settings.call(|budget| problem.search(budget)?.count_within(budget))
    }

    /// See [`Problem::solutions`]. The limits cover the iterator's whole life.
    pub fn solutions<'a>(&self, problem: &'a Problem) -> Solutions<'a> {
        Solutions {
            problem,
            search: self.settings.lazily(|budget| problem.search(budget).map(Some)),
        }
    }
}

/// The iterator of [`Problem::solutions`]. At a limit it yields one [`Stopped`] and ends.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions<'a> {
    problem: &'a Problem,
    search: Lazy<Search<'a>>,
}

impl<'a> Iterator for Solutions<'a> {
    type Item = Result<Solution<'a>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.search.next(|search, budget| self.problem.next(search, budget))
    }
}

impl FusedIterator for Solutions<'_> {}
