//! Requiring a unique solution, and testing whether every clue is needed for it.

use search_core::{Budget, Stopped};

use super::strategy;
use crate::backend::Backend;
use crate::sudoku::{Reason, Solver, Sudoku};

impl Sudoku {
    /// Whether the puzzle has exactly one solution, and would have more without any one clue. It
    /// costs a search for each clue, which [`Solver::is_minimal`] can limit.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// assert!("1... ..2. .3.. ...4".parse::<Sudoku>()?.is_minimal()?);
    /// assert!(!"12.. ..2. .3.. ...4".parse::<Sudoku>()?.is_minimal()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_minimal(&self) -> Result<bool, Stopped> {
        Solver::new().is_minimal(self)
    }

    pub(in crate::sudoku) fn only_solution(
        &self,
        budget: &Budget,
    ) -> Result<Self, UniquenessError> {
        match strategy::find(self, 2, Backend::default(), budget)? {
            [Some(only), None] => Ok(only),
            [Some(one), Some(other)] => Err(UniquenessError::Multiple(Box::new([one, other]))),
            [None, _] => Err(UniquenessError::Unsolvable(Reason::of(self))),
        }
    }
}

impl Solver {
    /// See [`Sudoku::is_minimal`]. The limits cover all of its searches together.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn is_minimal(&mut self, puzzle: &Sudoku) -> Result<bool, Stopped> {
        self.settings.call(|budget| {
            let count = |puzzle: &Sudoku| strategy::count_up_to(puzzle, 2, self.backend, budget);
            if count(puzzle)? != 1 {
                return Ok(false);
            }
            for clue in (0..puzzle.digits().len()).filter(|&cell| puzzle.digits()[cell] != 0) {
                if count(&puzzle.with_digit(clue, 0))? == 1 {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}

/// Why a job that needs a puzzle with exactly one solution has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum UniquenessError {
    /// The puzzle has no solution, for this reason.
    #[error("the puzzle has no solution: {0}")]
    Unsolvable(Reason),
    /// The puzzle has these two solutions, and maybe more.
    #[error("the puzzle has more than one solution")]
    Multiple(Box<[Sudoku; 2]>),
    /// The job met a limit.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}
