//! The local searches for an [`Objective`], and their turns.

use search_core::{Budget, Meter, Stopped};

use super::annealing::Annealing;
use super::eviction::Eviction;
use super::{Incumbent, Objective};
use crate::coloring::completion::puzzle::Puzzle;
use crate::coloring::completion::{Outcome, engines::reduction};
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
    /// Whether it is unknown if all vertices can be colored without a clash.
    is_colorability_open: bool,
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
            is_colorability_open: !objective.is_about_loads() && puzzle.plain_reason().is_none(),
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
        if self.is_colorability_open && !best.is_optimal() {
            self.try_plain_coloring(best)?;
        }
        if let Some((_, colors)) = best.found.as_ref().filter(|_| best.cost() != annealed) {
            self.annealing = Annealing::new(puzzle, objective, colors, seed, &mut self.tables)?;
        }
        self.work = LONGEST_TURN.min(work + work / 2);
        Ok(work)
    }

    /// Asks the engines for plain colorings, which are much the strongest where the colors just suffice.
    fn try_plain_coloring(&mut self, best: &mut Incumbent) -> Result<(), Stopped> {
        let Self { puzzle, objective, work, .. } = *self;
        self.seed = self.seed.wrapping_add(1);
        let options = Options { seed: self.seed, is_logged: false, effort: work / 8 };
        let outcome = reduction::solve(puzzle, options, self.tables.budget())?;
        self.is_colorability_open = outcome.is_none();
        match outcome {
            Some(Outcome::Solved(colors)) => {
                self.annealing =
                    Annealing::new(puzzle, objective, &colors, self.seed, &mut self.tables)?;
            }
            Some(Outcome::Impossible(_)) => {
                best.lower_bound =
                    (0..puzzle.order()).map(|it| objective.weight(it)).min().unwrap_or(0);
            }
            None => {}
        }
        Ok(())
    }
}
