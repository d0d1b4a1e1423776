//! The entry points: plain calls on a [`Sudoku`], and the [`Solver`] behind them.

use search_core::internal::{Settings, WorkerPool};
use search_core::{Budget, Stopped};

use super::{Game, Grade, Hint, Pace, Reasoner, Rules, Step, Technique, Techniques};
use crate::sudoku::{Sudoku, UniquenessError};

/// Rating and explaining, with every technique and no limit but the default on memory. A
/// [`logic::Solver`](Solver) has more options.
impl Sudoku {
    /// How hard the puzzle is for a person: the rating of the hardest step that it takes.
    ///
    /// A classic 9×9 puzzle is rated in its [canonical](Self::canonical) form, so shuffling doesn't
    /// change its grade. That takes from a fraction of a millisecond to some tens for the hardest.
    /// A hard 25×25 puzzle can take minutes.
    ///
    /// # Errors
    ///
    /// If the puzzle doesn't have exactly one solution.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Sudoku, UniquenessError};
    ///
    /// let puzzle: Sudoku = "1... ..2. .3.. ...4".parse()?;
    /// assert_eq!(puzzle.rate()?.to_string(), "1.2 easy hidden single");
    ///
    /// let loose: Sudoku = "1... .... .... ....".parse()?;
    /// assert!(matches!(loose.rate(), Err(UniquenessError::Multiple(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(&self) -> Result<Grade, UniquenessError> {
        Solver::new().rate(self)
    }

    /// The steps from the clues to the solution, each the easiest at its turn.
    ///
    /// Among equal steps it takes the first in reading order, so in rare cases its hardest step is
    /// not quite what [`rate`](Self::rate) says. It takes a few times as long as rating does.
    ///
    /// # Errors
    ///
    /// If the puzzle doesn't have exactly one solution.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// let mut grid: Sudoku = "1... ..2. .3.. ...4".parse()?;
    /// for entry in grid.explain()?.iter().filter_map(|step| step.placement()) {
    ///     grid.set(entry.cell(), Some(entry.digit()))?;
    /// }
    /// assert_eq!(grid.to_string(), "1243342143122134");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&self) -> Result<Vec<Step>, UniquenessError> {
        Solver::new().explain(self)
    }
}

/// Rates, explains and gives hints under limits, or with only some of the techniques.
///
/// ```
/// use grid_puzzles::search_core::Limits;
/// use grid_puzzles::sudoku::Sudoku;
/// use grid_puzzles::sudoku::logic::{Solver, Technique};
///
/// let puzzle: Sudoku = "1... ..2. .3.. ...4".parse()?;
/// let mut solver =
///     Solver::new().allow([Technique::FullHouse]).limits(Limits::new().nodes(100_000));
/// assert_eq!(solver.rate(&puzzle)?.hardest(), Some(Technique::Trial));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    settings: Settings,
    rules: Rules,
}

impl Default for Solver {
    fn default() -> Self {
        Self { settings: Settings::default(), rules: Rules::ANY }
    }
}

impl Solver {
    search_core::solver_settings!("Lists are rated in parallel.");

    /// Uses only these techniques, and [trial](Technique::Trial) where they get no further.
    #[must_use]
    pub fn allow(mut self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        self.rules.techniques = Techniques::from_iter(techniques).with(Technique::Trial);
        self
    }

    /// See [`Sudoku::rate`].
    ///
    /// # Errors
    ///
    /// If the puzzle doesn't have exactly one solution, or at a limit.
    pub fn rate(&mut self, puzzle: &Sudoku) -> Result<Grade, UniquenessError> {
        self.settings.call(|budget| rate(puzzle, self.rules, budget))
    }

    /// [`rate`](Self::rate) for each puzzle, in order. Limits count per puzzle.
    pub fn rate_each(&mut self, puzzles: &[Sudoku]) -> Vec<Result<Grade, UniquenessError>> {
        let mut grades = vec![Err(Stopped::Cancelled.into()); puzzles.len()];
        self.settings.call(|list| {
            WorkerPool::run(
                list,
                puzzles.iter().zip(&mut grades).collect(),
                |(puzzle, grade), _, _| {
                    *grade = list.subcall(false, |budget| rate(puzzle, self.rules, budget));
                    list.add_progress(1.0 / puzzles.len() as f64);
                },
            );
        });
        grades
    }

    /// See [`Sudoku::explain`].
    ///
    /// # Errors
    ///
    /// If the puzzle doesn't have exactly one solution, or at a limit.
    pub fn explain(&mut self, puzzle: &Sudoku) -> Result<Vec<Step>, UniquenessError> {
        self.settings.call(|budget| {
            let solution = puzzle.only_solution(budget)?;
            Ok(budget.metered(|meter| -> Result<_, Stopped> {
                let mut reasoner =
                    Reasoner::new(puzzle.digits(), &solution, self.rules, Pace::Explaining, meter)?;
                std::iter::from_fn(|| reasoner.advance(meter).transpose()).collect()
            })?)
        })
    }

    /// See [`Game::new`].
    ///
    /// # Errors
    ///
    /// If the puzzle doesn't have exactly one solution, or at a limit.
    pub fn game(&mut self, puzzle: &Sudoku) -> Result<Game, UniquenessError> {
        let solution = self.settings.call(|budget| puzzle.only_solution(budget))?;
        Ok(Game::with_solution(puzzle.clone(), solution))
    }

    /// See [`Game::hint`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn hint(&mut self, game: &Game) -> Result<Hint, Stopped> {
        self.settings.metered(|meter| {
            if let Some(mistake) = game.mistakes().next() {
                return Ok(Hint::Mistake(mistake));
            }
            let step = game.reasoner(self.rules, meter)?.advance(meter)?;
            Ok(step.map_or(Hint::Solved, Hint::Step))
        })
    }
}

fn rate(puzzle: &Sudoku, rules: Rules, budget: &Budget) -> Result<Grade, UniquenessError> {
    let solution = puzzle.only_solution(budget)?;
    Ok(budget.metered(|meter| -> Result<_, Stopped> {
        let mut reasoner = Reasoner::for_rating(puzzle, &solution, rules, meter)?;
        while !reasoner.is_graded() && reasoner.advance(meter)?.is_some() {}
        Ok(reasoner.grade())
    })?)
}
