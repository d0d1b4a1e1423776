//! The entry points: plain calls on a [`Problem`], and the [`Solver`] behind them.

use std::fmt;
use std::iter::FusedIterator;

use super::engine::Engine;
use super::listing::Listing;
use super::{Best, Session, conflict, counting, optimizing};
use crate::constraints::model::constraint::{Term, Test};
use crate::constraints::model::domain::MAX_VALUE;
use crate::constraints::{Problem, ProblemError, Solution, Sum};
use crate::internal::{Lazy, Settings};
use crate::{Exhausted, Integer, Stopped, TooLarge, Uniqueness, Unsolved};

/// Solving, on one thread and with no limit but the default on memory. The time can grow exponentially
/// with the number of variables, so give a [`Solver`] a limit if the problem may be hard.
impl Problem {
    /// A solution. If there are several, which one is unspecified. The [module](crate::constraints) has an
    /// example.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is none, or [`Unsolved::Stopped`] at the memory limit.
    pub fn solve(&self) -> Result<Solution<'_>, Unsolved> {
        Solver::new().solve(self)
    }

    /// The only solution, two different ones, or that there is none. [`Solver::over`] has an example.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn uniqueness(&self) -> Result<Uniqueness<Solution<'_>>, Stopped> {
        Solver::new().uniqueness(self)
    }

    /// The number of solutions. Parts of the problem that share no open variable are counted separately,
    /// each by visiting its solutions. The [module](crate::constraints) has an example.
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

    /// A solution with the least value of `objective`. The [module](crate::constraints) has an example.
    ///
    /// # Errors
    ///
    /// As for [`Solver::minimize`].
    pub fn minimize(&self, objective: impl Into<Sum>) -> Result<Best<'_>, Unsolved> {
        Solver::new().minimize(self, objective)
    }

    /// A solution with the greatest value of `objective`.
    ///
    /// # Errors
    ///
    /// As for [`Solver::minimize`].
    pub fn maximize(&self, objective: impl Into<Sum>) -> Result<Best<'_>, Unsolved> {
        Solver::new().maximize(self, objective)
    }

    /// If there is no solution, the [numbers](Self::constraint_count) of some constraints that have none
    /// together, and would have one without any of them. For k of n constraints it takes about k log n
    /// searches.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    ///
    /// ```
    /// let mut problem = search_core::constraints::Problem::new();
    /// let hours = problem.integers(3, 9..=17)?;
    /// problem.post(hours[0].less_than(hours[1]))?;
    /// problem.all_different(&hours)?;
    /// problem.post(hours[1].at_most(9))?;
    /// assert_eq!(problem.conflict()?, Some(vec![0, 2]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn conflict(&self) -> Result<Option<Vec<usize>>, Stopped> {
        Solver::new().conflict(self)
    }

    /// A [`Session`], for many questions under assumptions.
    pub fn session(&self) -> Session<'_> {
        Solver::new().session(self)
    }
}

/// Answers questions about a problem under limits, with a seed, or on several threads. The limits hold
/// while the problem is encoded, and inside its propagators.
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
    pub(super) settings: Settings,
    pub(super) seed: Option<u64>,
    chosen: Option<Vec<Sum>>,
}

impl Solver {
    crate::solver_settings!(
        "A count is then split, and for one solution or the best, differently tuned searches race."
    );

    /// Makes the search try values at random, so that different seeds tend to give different solutions.
    /// Which solution a seed gives may change in a later release.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Counts, lists and compares solutions by these variables only. A sum stands for all of its terms.
    ///
    /// ```
    /// use search_core::constraints::{Problem, Solver};
    /// use search_core::Uniqueness;
    ///
    /// let mut problem = Problem::new();
    /// let (a, b) = (problem.integer(0..=9)?, problem.integer(0..=9)?);
    /// problem.post((10 * a + b).at_least(95))?;
    /// assert!(matches!(problem.uniqueness()?, Uniqueness::Multiple(..)));
    /// assert!(matches!(Solver::new().over([a]).uniqueness(&problem)?, Uniqueness::Unique(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn over(mut self, variables: impl IntoIterator<Item = impl Into<Sum>>) -> Self {
        self.chosen = Some(variables.into_iter().map(Into::into).collect());
        self
    }

    /// See [`Problem::solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is no solution, or [`Unsolved::Stopped`] at a limit.
    pub fn solve<'a>(&mut self, problem: &'a Problem) -> Result<Solution<'a>, Unsolved> {
        self.optimize(problem, None, |_| {}).map(|best| best.solution)
    }

    /// See [`Problem::uniqueness`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn uniqueness<'a>(
        &mut self,
        problem: &'a Problem,
    ) -> Result<Uniqueness<Solution<'a>>, Stopped> {
        let mut session = self.session(problem);
        let answer = session.uniqueness(&[]);
        self.settings.stats = session.stats();
        Ok(match answer? {
            Uniqueness::Unique(only) => Uniqueness::Unique(only),
            Uniqueness::Multiple(one, other) => Uniqueness::Multiple(one, other),
            Uniqueness::Unsolvable(_) => Uniqueness::Unsolvable(Exhausted),
        })
    }

    /// See [`Problem::count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count(&mut self, problem: &Problem) -> Result<Integer, Stopped> {
        let chosen = self.chosen(problem)?;
        self.settings.metered(|meter| counting::count(problem, &chosen, meter))
    }

    /// See [`Problem::solutions`]. The limits cover the iterator's whole life.
    pub fn solutions<'a>(&self, problem: &'a Problem) -> Solutions<'a> {
        Solutions(self.settings.lazily(|budget| {
            let meter = &mut budget.meter()?;
            let mut engine = Engine::new(problem, self.seed, meter)?;
            let views = engine.views(&self.chosen(problem)?, meter)?;
            Ok(Some((Listing::new(&mut engine, views, &[]), engine)))
        }))
    }

    /// See [`Problem::minimize`]. If a limit stops it after the first solution, it returns the best so
    /// far, with a bound.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is no solution. [`Unsolved::Stopped`] at a limit before the first
    /// one, or if the objective could be beyond [`Problem::MAX_VALUE`].
    pub fn minimize<'a>(
        &mut self,
        problem: &'a Problem,
        objective: impl Into<Sum>,
    ) -> Result<Best<'a>, Unsolved> {
        self.minimize_with(problem, objective, |_| {})
    }

    /// Like [`minimize`](Self::minimize), and shows `report` each solution that is better than all before.
    ///
    /// # Errors
    ///
    /// As for [`minimize`](Self::minimize).
    pub fn minimize_with<'a>(
        &mut self,
        problem: &'a Problem,
        objective: impl Into<Sum>,
        report: impl FnMut(&Best<'a>) + Send,
    ) -> Result<Best<'a>, Unsolved> {
        self.optimize(problem, Some(&objective.into()), report)
    }

    /// Like [`minimize`](Self::minimize), for the greatest value.
    ///
    /// # Errors
    ///
    /// As for [`minimize`](Self::minimize).
    pub fn maximize<'a>(
        &mut self,
        problem: &'a Problem,
        objective: impl Into<Sum>,
    ) -> Result<Best<'a>, Unsolved> {
        let best = self.minimize(problem, -objective.into())?;
        Ok(Best { value: -best.value, bound: -best.bound, ..best })
    }

    /// See [`Problem::conflict`]. The limits cover all of its searches together.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn conflict(&mut self, problem: &Problem) -> Result<Option<Vec<usize>>, Stopped> {
        self.settings.metered(|meter| conflict::minimal(problem, meter))
    }

    /// A [`Session`] with this solver's limits, seed and chosen variables.
    pub fn session<'a>(&self, problem: &'a Problem) -> Session<'a> {
        Session { solver: self.clone(), problem, engine: None }
    }

    fn optimize<'a>(
        &mut self,
        problem: &'a Problem,
        objective: Option<&Sum>,
        mut report: impl FnMut(&Best<'a>) + Send,
    ) -> Result<Best<'a>, Unsolved> {
        let objective = objective.map(|it| problem.checked_sum(it)).transpose().map_err(refusal)?;
        if objective
            .iter()
            .map(|it| problem.bounds(it.parts()))
            .any(|(low, high)| high.max(-low) > MAX_VALUE.into())
        {
            return Err(refusal(ProblemError::ValueOutOfRange).into());
        }
        let seed = self.seed;
        self.settings.metered(|meter| {
            let mut engine = Engine::new(problem, seed, meter)?;
            let objective = objective.map(|it| engine.builder(meter).total(&it)).transpose()?;
            if objective.is_some() && problem.suggestions.is_empty() {
                engine.brancher.suggest_given_order();
            }
            let (best, outcome) = optimizing::minimize(engine, objective, meter, &mut report);
            best.ok_or(outcome.map_or_else(Unsolved::Stopped, |()| Unsolved::Impossible(Exhausted)))
        })
    }

    /// The terms by which solutions differ.
    pub(super) fn chosen(&self, problem: &Problem) -> Result<Vec<Term>, Stopped> {
        let Some(sums) = &self.chosen else {
            return Ok((0..problem.variables.len()).map(|it| Term::of(it, Test::Value)).collect());
        };
        let terms = sums.iter().flat_map(|sum| &sum.terms);
        terms
            .map(|&(_, it, test)| {
                problem.declaration(it).map(|_| Term::of(it.index, test)).map_err(refusal)
            })
            .collect()
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
fn refusal(error: ProblemError) -> Stopped {
    match error {
        ProblemError::ForeignVariable => Stopped::ForeignVariable,
        _ => TooLarge::at_least("the magnitude of the objective", MAX_VALUE.unsigned_abs()).into(),
    }
}

/// The iterator of [`Problem::solutions`]. At a limit it yields one [`Stopped`] and ends.
#[must_use = "iterators are lazy"]
pub struct Solutions<'a>(Lazy<(Listing, Engine<'a>)>);

impl<'a> Iterator for Solutions<'a> {
    type Item = Result<Solution<'a>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(|(listing, engine), budget| {
            Ok(listing.advance(engine, &mut budget.meter()?)?.then(|| engine.solution()))
        })
    }
}

impl FusedIterator for Solutions<'_> {}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
