//! The local searches for an [`Objective`], and their turns.

use search_core::{Budget, Meter, Stopped};

use super::annealing::Annealing;
use super::eviction::Eviction;
use super::{Incumbent, Objective};
use crate::coloring::completion::puzzle::Puzzle;
use crate::coloring::completion::{Outcome, reduction};
use crate::coloring::exact::Options;

/// The work of a turn grows from this to that.
const FIRST_TURN: u64 = 100_000;
const LONGEST_TURN: u64 = 100_000_000;

pub(super) struct Heuristics<'a, V> {
    puzzle: &'a Puzzle<V>,
    objective: &'a Objective,
    annealing: Annealing<'a, V>,
    /// Only for an objective about loads.
    eviction: Option<Eviction<'a, V>>,
    /// Whether to look for a fresh proper coloring of all vertices.
    may_restart: bool,
    work: u64,
    seed: u64,
    tables: Meter<'a>,
}

impl<'a, V: Clone> Heuristics<'a, V> {
    pub fn new(
        puzzle: &'a Puzzle<V>,
        objective: &'a Objective,
        start: &[usize],
        seed: u64,
        budget: &'a Budget,
    ) -> Result<Self, Stopped> {
        let mut tables = budget.meter()?;
        Ok(Self {
            puzzle,
            objective,
            annealing: Annealing::new(puzzle, objective, start, seed, &mut tables)?,
            eviction: objective.is_about_loads().then(|| Eviction::new(puzzle, start, seed)),
            may_restart: puzzle.plain_reason().is_none(),
            work: FIRST_TURN,
            seed,
            tables,
        })
    }

    /// Gives each search a turn, and returns the work of one.
    pub fn run(&mut self, best: &mut Incumbent) -> Result<u64, Stopped> {
        let Self { puzzle, objective, work, seed, .. } = *self;
        let budget = self.tables.budget();
        budget.metered(|meter| self.annealing.run(work, best, meter))?;
        let annealed = best.cost();
        if let Some(eviction) = &mut self.eviction {
            budget.metered(|meter| {
                eviction.run(work, matches!(objective, Objective::HighestLoad), best, meter)
            })?;
        }
        if self.may_restart && !best.is_optimal() {
            self.restart(best)?;
        }
        if let Some((_, colors)) = best.found.as_ref().filter(|_| best.cost() != annealed) {
            self.annealing = Annealing::new(puzzle, objective, colors, seed, &mut self.tables)?;
        }
        self.work = LONGEST_TURN.min(work + work / 2);
        Ok(work)
    }

    /// Anneals briefly from a new coloring. With few colors to spare, the colorings lie in clusters that no
    /// Kempe chain joins. With too few, this finds that out.
    fn restart(&mut self, best: &mut Incumbent) -> Result<(), Stopped> {
        let Self { puzzle, objective, work, .. } = *self;
        let budget = self.tables.budget();
        self.seed = self.seed.wrapping_add(1);
        let options = Options { seed: self.seed, is_logged: false, effort: work / 8 };
        match reduction::solve(&puzzle.without_capacities(), options, budget)? {
            Some(Outcome::Solved(colors)) => budget.metered(|meter| {
                Annealing::new(puzzle, objective, &colors, options.seed, meter)?
                    .cooling_in(work)
                    .run(work, best, meter)
            })?,
            Some(Outcome::Impossible(_)) => {
                self.may_restart = false;
                best.lower_bound =
                    (0..puzzle.order()).map(|it| objective.weight(it)).min().unwrap_or(0);
            }
            None => {}
        }
        Ok(())
    }
}
