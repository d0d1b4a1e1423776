//! A game in progress: what the player has written.

pub(super) mod hint;

use search_core::internal::bits;
use search_core::{Meter, Stopped};

use super::{Hint, Mistake, Pace, Reasoner, Rules, Solver, Step};
use crate::Cell;
use crate::sudoku::model::digits;
use crate::sudoku::{Digits, Entry, GridError, Sudoku, UniquenessError};

/// A puzzle, with the digits and pencil marks that a player has written in it.
///
/// Pencil marks are the player's notes, and may be incomplete. So a missing mark eliminates nothing
/// unless you [say so](Self::set_marks_complete). A candidate that is [ruled out](Self::rule_out)
/// is always eliminated. With the `serde` feature, a game can be saved and loaded. The saved
/// form has the solution, so keep it from players who might peek.
///
/// ```
/// use grid_puzzles::sudoku::logic::{Game, Hint};
///
/// let mut game = Game::new(&"1... ..2. .3.. ...4".parse()?)?;
/// game.set((0, 1), Some(4))?;
/// assert_eq!(game.hint()?.to_string(), "The 4 at row 1, column 2 is wrong.");
///
/// game.set((0, 1), None)?;
/// while let Hint::Step(step) = game.hint()? {
///     game.apply(&step)?;
/// }
/// assert!(game.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    puzzle: Sudoku,
    solution: Sudoku,
    grid: Sudoku,
    marks: Vec<u64>,
    ruled_out: Vec<u64>,
    are_marks_complete: bool,
}

impl Game {
    /// A game with only the clues. It costs one test of uniqueness, which [`Solver::game`] can
    /// limit. [`Game`] has an example.
    ///
    /// # Errors
    ///
    /// If the puzzle doesn't have exactly one solution.
    pub fn new(puzzle: &Sudoku) -> Result<Self, UniquenessError> {
        Solver::new().game(puzzle)
    }

    pub(super) fn with_solution(puzzle: Sudoku, solution: Sudoku) -> Self {
        let none = vec![0; puzzle.digits().len()];
        let (grid, marks) = (puzzle.clone(), none.clone());
        Self { puzzle, solution, grid, marks, ruled_out: none, are_marks_complete: false }
    }

    /// The clues.
    pub fn puzzle(&self) -> &Sudoku {
        &self.puzzle
    }

    /// The clues and the player's digits.
    pub fn grid(&self) -> &Sudoku {
        &self.grid
    }

    /// The only solution.
    pub fn solution(&self) -> &Sudoku {
        &self.solution
    }

    /// Whether every cell has its right digit.
    pub fn is_solved(&self) -> bool {
        self.grid == self.solution
    }

    /// Writes a digit, right or wrong, or erases it. Marks stay as they are, so erasing undoes it.
    ///
    /// # Errors
    ///
    /// If the cell is a clue or off the grid, or the digit is out of range.
    pub fn set(&mut self, cell: impl Into<Cell>, digit: Option<u8>) -> Result<(), MoveError> {
        let cell = cell.into();
        self.check(cell, digit)?;
        Ok(self.grid.set(cell, digit)?)
    }

    /// A cell's pencil marks. There are none off the grid.
    pub fn marks(&self, cell: impl Into<Cell>) -> Digits {
        Digits(self.puzzle.shape().index(cell.into()).map_or(0, |index| self.marks[index]))
    }

    /// Replaces a cell's pencil marks. A digit that is marked is no longer ruled out.
    ///
    /// # Errors
    ///
    /// As for [`set`](Self::set).
    pub fn set_marks(
        &mut self,
        cell: impl Into<Cell>,
        marks: impl IntoIterator<Item = u8>,
    ) -> Result<(), MoveError> {
        let (index, marks) = self.check(cell.into(), marks)?;
        self.marks[index] = marks;
        self.ruled_out[index] &= !marks;
        Ok(())
    }

    /// Adds a pencil mark, or erases it if it is there.
    ///
    /// # Errors
    ///
    /// As for [`set`](Self::set).
    pub fn toggle_mark(&mut self, cell: impl Into<Cell>, digit: u8) -> Result<(), MoveError> {
        let cell = cell.into();
        let (index, digit) = self.check(cell, [digit])?;
        self.set_marks(cell, Digits(self.marks[index] ^ digit))
    }

    /// Whether a missing mark is an elimination.
    pub fn are_marks_complete(&self) -> bool {
        self.are_marks_complete
    }

    /// Says whether the marks of a cell are all that the player thinks possible there. Even then, a
    /// cell with no marks counts as not yet marked. The default is `false`.
    pub fn set_marks_complete(&mut self, are_complete: bool) {
        self.are_marks_complete = are_complete;
    }

    /// Notes that a cell can't hold a digit, rightly or wrongly, and erases that mark.
    ///
    /// # Errors
    ///
    /// As for [`set`](Self::set).
    pub fn rule_out(&mut self, cell: impl Into<Cell>, digit: u8) -> Result<(), MoveError> {
        let (index, digit) = self.check(cell.into(), [digit])?;
        self.ruled_out[index] |= digit;
        self.marks[index] &= !digit;
        Ok(())
    }

    /// The digits that are [ruled out](Self::rule_out) in a cell. Marking one takes that back.
    pub fn ruled_out(&self, cell: impl Into<Cell>) -> Digits {
        Digits(self.puzzle.shape().index(cell.into()).map_or(0, |index| self.ruled_out[index]))
    }

    /// The digits of a blank cell that neither clash nor are eliminated. Hints start from these.
    pub fn candidates(&self, cell: impl Into<Cell>) -> Digits {
        let cell = cell.into();
        let eliminated = self.puzzle.shape().index(cell).map_or(0, |index| self.eliminated(index));
        Digits(self.grid.candidates(cell).0 & !eliminated)
    }

    /// What contradicts the solution, in reading order, whether or not it
    /// [clashes](Sudoku::clashes) yet.
    pub fn mistakes(&self) -> impl Iterator<Item = Mistake> {
        self.puzzle.shape().cells().enumerate().filter_map(|(index, cell)| {
            let right = self.solution.digits()[index];
            match self.grid.digits()[index] {
                0 => (self.eliminated(index) & digits::bit(right) != 0)
                    .then(|| Mistake::WrongElimination(Entry::new(cell, right))),
                written => {
                    (written != right).then(|| Mistake::WrongDigit(Entry::new(cell, written)))
                }
            }
        })
    }

    /// The first mistake, or else the easiest step. On a 9×9 grid it takes from microseconds to a
    /// few milliseconds, and up to a tenth of a second for a nested chain. [`Solver::hint`] takes limits and a choice of techniques. [`Game`] has an
    /// example.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn hint(&self) -> Result<Hint, Stopped> {
        Solver::new().hint(self)
    }

    /// Writes a step's digit or rules out its candidates, so that the next hint goes on from there.
    ///
    /// # Errors
    ///
    /// If the step doesn't fit the grid or contradicts the solution, as one for another puzzle may.
    /// Nothing is changed then.
    pub fn apply(&mut self, step: &Step) -> Result<(), MoveError> {
        let placed = step.placement.iter().map(|entry| (entry, true));
        for (entry, is_right) in placed.chain(step.removals.iter().map(|entry| (entry, false))) {
            self.check(entry.cell(), [entry.digit()])?;
            if (self.solution.get(entry.cell()) == Some(entry.digit())) != is_right {
                return Err(MoveError::WrongStep(entry.cell()));
            }
        }
        step.removals.iter().try_for_each(|entry| self.rule_out(entry.cell(), entry.digit()))?;
        step.placement.iter().try_for_each(|entry| self.set(entry.cell(), Some(entry.digit())))
    }

    /// A reasoner that starts from the player's digits and eliminations, which must all be right.
    pub(super) fn reasoner(
        &self,
        rules: Rules,
        meter: &mut Meter<'_>,
    ) -> Result<Reasoner, Stopped> {
        let mut reasoner =
            Reasoner::new(self.grid.digits(), &self.solution, rules, Pace::Explaining, meter)?;
        for cell in 0..self.marks.len() {
            for digit in bits::ones(reasoner.board.candidates[cell] & self.eliminated(cell)) {
                reasoner.board.remove((cell, digit));
            }
        }
        Ok(reasoner)
    }

    /// The digits that the player has ruled out in a cell, or has left out of complete marks.
    fn eliminated(&self, index: usize) -> u64 {
        let is_marked = self.are_marks_complete && self.marks[index] != 0;
        self.ruled_out[index] | if is_marked { !self.marks[index] } else { 0 }
    }

    /// The index of a cell that may be written in, and the set of digits.
    fn check(
        &self,
        cell: Cell,
        digits: impl IntoIterator<Item = u8>,
    ) -> Result<(usize, u64), MoveError> {
        let (shape, mut set) = (self.puzzle.shape(), 0);
        let index = shape.index(cell).ok_or(GridError::OffGrid(cell))?;
        if self.puzzle.digits()[index] != 0 {
            return Err(MoveError::Clue(cell));
        }
        for digit in digits {
            if !(1..=shape.side()).contains(&digit.into()) {
                return Err(GridError::Digit { cell, digit, side: shape.side() }.into());
            }
            set |= digits::bit(digit);
        }
        Ok((index, set))
    }
}

/// Why a move can't be made in a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell holds a clue.
    #[error("{0} holds a clue")]
    Clue(Cell),
    /// A step contradicts the solution at this cell.
    #[error("the step is for another puzzle: it is wrong at {0}")]
    WrongStep(Cell),
    /// There is no such cell or digit.
    #[error(transparent)]
    Grid(#[from] GridError),
}
