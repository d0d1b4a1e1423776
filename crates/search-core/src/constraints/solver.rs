//! The entry points: plain calls on a [`Problem`], and the [`Solver`] behind them.

use std::iter::FusedIterator;

use super::network::{MostConstrained, Network};
use super::{Problem, Solution};
use crate::backtrack::search::within::{EngineSearch, engine_search};
use crate::control::budget::Budget;
use crate::internal::{Lazy, Settings};
use crate::{Exhausted, Integer, Stopped, Unsolved};

type Search<'a> = EngineSearch<Network<'a>, MostConstrained>;

/// Solving, on one thread and with no limit but the default on memory. The time can grow
/// exponentially with the number of variables, and each choice looks at all of them.
impl Problem {
    /// A solution. If there are several, which one is unspecified. The [module](super) has an
    /// example.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is none, or [`Unsolved::Stopped`] at the memory limit.
    pub fn solve(&self) -> Result<Solution<'_>, Unsolved> {
        Solver::new().solve(self)
    }

    /// The number of solutions, found one by one. The [module](super) has an example.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn count(&self) -> Result<Integer, Stopped> {
        Solver::new().count(self)
    }

    /// Every solution once, each found when it is asked for, in an unspecified order.
    ///
    /// ```
    /// let mut problem = search_core::constraints::Problem::new();
    /// let dice = problem.variables::<_, 2>(1..=6)?;
    /// problem.sum(dice, 11)?;
    /// for throw in problem.solutions() {
    ///     assert!(throw?[dice[0]] >= 5);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&self) -> Solutions<'_> {
        Solver::new().solutions(self)
    }

    fn search(&self, budget: &Budget) -> Result<Search<'_>, Stopped> {
        let sizes = self.variables.iter().map(|&(_, size)| size);
        Ok(engine_search(Network::new(sizes, &self.constraints, budget)?, MostConstrained))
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
/// checked between choices, and also while one is propagated.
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
