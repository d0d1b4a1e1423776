//! Many questions about one problem, under changing assumptions.

use std::fmt;
use std::task::Poll;

use super::Solver;
use super::branching::Mode;
use super::engine::Engine;
use super::listing::Listing;
use crate::constraints::compile::Encoding;
use crate::constraints::model::constraint::{Term, Test};
use crate::constraints::model::domain::Domain;
use crate::constraints::{Bool, Int, Problem, Solution, Variable};
use crate::learn::{Literal, Verdict};
use crate::{Budget, Meter, Stats, Stopped, Uniqueness, Unsolved};

/// Answers questions about one problem under assumptions. It builds its engine once, and keeps what it
/// learns, so a generator can try thousands of sets of clues. Limits count per call, and calls run on one
/// thread.
///
/// ```
/// use search_core::constraints::Problem;
/// use search_core::{Uniqueness, Unsolved};
///
/// let mut problem = Problem::new();
/// let digits = problem.integers(3, 1..=9)?;
/// problem.all_different(&digits)?;
/// problem.post((digits[0] + digits[1] + digits[2]).equals(7))?;
///
/// let mut session = problem.session();
/// assert_eq!(Vec::from_iter(session.feasible_values(&[])?.of(digits[0])), [1, 2, 4]);
/// assert!(matches!(session.uniqueness(&[digits[0].is(1), digits[1].is(4)])?, Uniqueness::Unique(_)));
///
/// let clues = [digits[0].is(4), digits[1].is(1), digits[2].is(4)];
/// let Err(Unsolved::Impossible(failed)) = session.solve(&clues) else { panic!() };
/// assert_eq!(failed.positions(), [0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Session<'a> {
    pub(super) solver: Solver,
    pub(super) problem: &'a Problem,
    pub(super) engine: Option<Engine<'a>>,
}

/// The problem has no solution in which these assumptions all hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the assumptions at the positions {0:?} can't all hold")]
pub struct FailedAssumptions(Vec<usize>);

impl FailedAssumptions {
    /// Their positions in the list, in order. There may be none if the problem itself has no solution.
    pub fn positions(&self) -> &[usize] {
        &self.0
    }
}

/// A set of values for each variable of a problem. [`Session`] has an example.
#[derive(Clone, Debug)]
pub struct Candidates<'a> {
    problem: &'a Problem,
    domains: Vec<Domain>,
}

impl<'a> Candidates<'a> {
    /// An integer's values, in order. One of another problem has none.
    pub fn of(&self, variable: Int) -> impl Iterator<Item = i64> {
        let is_own = self.problem.declaration(variable.0).is_ok();
        self.domains.get(variable.0.index).filter(|_| is_own).into_iter().flat_map(Domain::values)
    }

    /// A typed variable's values, in the order of its list.
    pub fn of_typed<T: 'static>(&self, variable: Variable<T>) -> impl Iterator<Item = &'a T> {
        self.of(variable.position()).filter_map(move |at| self.problem.typed_value(variable, at))
    }

    /// Whether a condition is true or false for all values, or `None` if that isn't so.
    pub fn truth(&self, condition: Bool) -> Option<bool> {
        let term = self.problem.condition(condition).ok()?;
        let holds = match (term.variable().map(|it| &self.domains[it]), term.source.test) {
            (Some(domain), Test::AtLeast(value)) => {
                (domain.min() >= value || domain.max() < value).then(|| domain.min() >= value)
            }
            (Some(domain), Test::Equal(value)) => {
                (domain.size() == 1 || !domain.contains(value)).then(|| domain.contains(value))
            }
            _ => Some(false),
        };
        holds.map(|it| it != condition.is_negated)
    }
}

impl<'a> Session<'a> {
    /// A solution in which all assumptions hold.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with some assumptions that conflict, or [`Unsolved::Stopped`] at a limit.
    pub fn solve(
        &mut self,
        assumptions: &[Bool],
    ) -> Result<Solution<'a>, Unsolved<FailedAssumptions>> {
        self.ask(assumptions, |engine, literals, _, meter| {
            satisfy(engine, literals, meter).map(|()| engine.solution())
        })
    }

    /// The only solution in which all assumptions hold, or two that differ in the solver's
    /// [chosen variables](Solver::over).
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn uniqueness(
        &mut self,
        assumptions: &[Bool],
    ) -> Result<Uniqueness<Solution<'a>, FailedAssumptions>, Stopped> {
        self.ask(assumptions, |engine, literals, chosen, meter| {
            let views = engine.views(chosen, meter)?;
            let mut listing = Listing::new(engine, views, literals);
            if listing.count(1, engine, meter)? == 0 {
                return Ok(Uniqueness::Unsolvable(FailedAssumptions(
                    engine.failed_assumptions(literals),
                )));
            }
            let first = engine.solution();
            Ok(match listing.count(1, engine, meter)? {
                0 => Uniqueness::Unique(first),
                _ => Uniqueness::Multiple(first, engine.solution()),
            })
        })
    }

    /// The values that are left after propagating the assumptions, with no search. They include those of
    /// every solution. What earlier calls have learned may remove more.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if propagation alone finds a conflict, or [`Unsolved::Stopped`] at a limit.
    pub fn propagate(
        &mut self,
        assumptions: &[Bool],
    ) -> Result<Candidates<'a>, Unsolved<FailedAssumptions>> {
        self.ask(assumptions, |engine, literals, _, meter| propagate(engine, literals, meter))
    }

    /// The values that occur in some solution in which all assumptions hold. It takes up to a search for
    /// each of them, so [choose the variables](Solver::over) if some have very many. The others get the
    /// values that propagation leaves.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn feasible_values(
        &mut self,
        assumptions: &[Bool],
    ) -> Result<Candidates<'a>, Unsolved<FailedAssumptions>> {
        self.ask(assumptions, |engine, literals, chosen, meter| {
            let mut feasible = satisfy(engine, literals, meter)
                .and_then(|()| propagate(engine, literals, meter))?;
            let variables = Vec::from_iter(chosen.iter().filter_map(|it| it.variable()));
            // The values that no solution has had so far.
            let mut unseen = feasible.domains.clone();
            for &variable in &variables {
                while let Some(&(low, high)) = unseen[variable].ranges().last() {
                    let (term, mut builder) =
                        (Term::of(variable, Test::Value), engine.builder(meter));
                    let range = if low == high {
                        [term.is(low.into()); 2]
                    } else {
                        [term.is_at_least(low.into()), term.is_at_least((high + 1).into()).not()]
                    };
                    let range = [builder.literal(range[0])?, builder.literal(range[1])?];
                    if engine.is_satisfiable(&[literals, &range].concat(), meter)? {
                        let values = engine.solution().values;
                        variables.iter().for_each(|&it| unseen[it].remove(values[it]));
                    } else {
                        let outside =
                            [(i128::MIN, i128::from(low) - 1), (i128::from(high) + 1, i128::MAX)];
                        for domains in [&mut unseen, &mut feasible.domains] {
                            domains[variable] = domains[variable]
                                .intersection(&Domain::of_ranges(outside.into_iter()));
                        }
                    }
                }
            }
            Ok(feasible)
        })
    }

    /// Searches for up to that many `conflicts` within a budget of your own, in place of the solver's limits.
    /// Another call goes on with what it has learned, so it can take turns with other engines.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at one of the budget's limits.
    pub fn poll(
        &mut self,
        assumptions: &[Bool],
        conflicts: u64,
        budget: &Budget,
    ) -> Result<Poll<Option<Solution<'a>>>, Stopped> {
        budget.metered(|meter| {
            let (engine, literals) =
                prepare(&mut self.engine, self.problem, self.solver.seed, assumptions, meter)?;
            Ok(match engine.search(&literals, conflicts, meter)? {
                Verdict::Satisfiable => Poll::Ready(Some(engine.solution())),
                Verdict::Unsatisfiable => Poll::Ready(None),
                Verdict::Unknown => Poll::Pending,
            })
        })
    }

    /// The work of the last call, also if it was stopped.
    pub fn stats(&self) -> Stats {
        self.solver.stats()
    }

    /// Runs a question on the engine, with the assumptions' literals and the chosen variables.
    fn ask<T, E: From<Stopped>>(
        &mut self,
        assumptions: &[Bool],
        question: impl FnOnce(&mut Engine<'a>, &[Literal], &[Term], &mut Meter<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let Self { solver, problem, engine: kept } = self;
        let (chosen, seed) = (solver.chosen(problem)?, solver.seed);
        solver.settings.metered(|meter| {
            let (engine, literals) = prepare(kept, problem, seed, assumptions, meter)?;
            question(engine, &literals, &chosen, meter)
        })
    }
}

/// The engine at its root, and the assumptions' literals.
fn prepare<'e, 'a>(
    kept: &'e mut Option<Engine<'a>>,
    problem: &'a Problem,
    seed: Option<u64>,
    assumptions: &[Bool],
    meter: &mut Meter<'_>,
) -> Result<(&'e mut Engine<'a>, Vec<Literal>), Stopped> {
    let conditions = assumptions.iter().map(|&it| problem.condition(it));
    let conditions =
        conditions.collect::<Result<Vec<_>, _>>().map_err(|_| Stopped::ForeignVariable)?;
    // A stop while literals are added could leave them half linked, so the engine is then rebuilt.
    let mut engine = kept.take().map_or_else(|| Engine::new(problem, seed, meter), Ok)?;
    let mut builder = engine.builder(meter);
    let literals =
        conditions.into_iter().map(|it| builder.literal(it)).collect::<Result<_, _>>()?;
    engine.brancher.mode = Mode::Free;
    Ok((kept.insert(engine), literals))
}

fn satisfy(
    engine: &mut Engine<'_>,
    assumptions: &[Literal],
    meter: &mut Meter<'_>,
) -> Result<(), Unsolved<FailedAssumptions>> {
    if engine.is_satisfiable(assumptions, meter)? {
        return Ok(());
    }
    Err(Unsolved::Impossible(FailedAssumptions(engine.failed_assumptions(assumptions))))
}

fn propagate<'a>(
    engine: &mut Engine<'a>,
    assumptions: &[Literal],
    meter: &mut Meter<'_>,
) -> Result<Candidates<'a>, Unsolved<FailedAssumptions>> {
    engine.brancher.mode = Mode::PropagateOnly;
    let outcome = satisfy(engine, assumptions, meter);
    engine.brancher.mode = Mode::Free;
    outcome?;
    let Encoding { problem, clauses, network, .. } = &engine.encoding;
    let domains = engine.brancher.all.views.iter().map(|it| it.domain(&network.bounds, clauses));
    let domains = Vec::from_iter(
        domains.enumerate().map(|(at, it)| it.intersection(&engine.encoding.values_left(at))),
    );
    Ok(Candidates { problem, domains })
}

impl fmt::Debug for Session<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("problem", self.problem).finish_non_exhaustive()
    }
}
