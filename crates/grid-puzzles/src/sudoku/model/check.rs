//! Checking a grid against the rules by comparing cells in pairs, with no help from the solvers.

use std::fmt;

use crate::Cell;
use crate::sudoku::{Entry, Sudoku};

impl Sudoku {
    /// Every pair of cells that share a group and a digit, in reading order.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// let board: Sudoku = "1..1 .1.. .... ....".parse()?;
    /// let clashes: Vec<_> = board.clashes().collect();
    /// assert_eq!(clashes.len(), 2);
    /// assert_eq!(clashes[0].to_string(), "1 is both at row 1, column 1 and at row 1, column 4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clashes(&self) -> impl Iterator<Item = Clash> {
        let (layout, digits) = (self.shape().layout(), self.digits());
        let clues = digits.iter().enumerate().filter(|&(_, &digit)| digit != 0);
        clues.flat_map(move |(cell, &digit)| {
            let rivals =
                layout.later_peers(cell).into_iter().filter(move |&peer| digits[peer] == digit);
            rivals.map(move |rival| Clash {
                cells: [cell, rival].map(|index| Cell::at(index, layout.side)),
                digit,
            })
        })
    }

    /// Checks that this grid solves `puzzle`: it is full, keeps the clues, and breaks no rule.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// let puzzle: Sudoku = "1... ..2. .3.. ...4".parse()?;
    /// puzzle.solve()?.verify(&puzzle)?;
    /// assert!(puzzle.verify(&puzzle).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, puzzle: &Self) -> Result<(), Flaw> {
        if self.shape() != puzzle.shape() {
            return Err(Flaw::OtherShape);
        }
        for cell in self.shape().cells() {
            let digit = self.get(cell).ok_or(Flaw::Blank(cell))?;
            if puzzle.get(cell).is_some_and(|clue| clue != digit) {
                return Err(Flaw::ChangedClue(cell));
            }
        }
        let flaw = self.clashes().next().map(Flaw::Clash);
        flaw.or_else(|| self.first_disallowed().map(Flaw::NotAllowed)).map_or(Ok(()), Err)
    }

    fn first_disallowed(&self) -> Option<Entry> {
        let mut entries = self.shape().cells().filter_map(|it| Some(Entry::new(it, self.get(it)?)));
        entries.find(|it| !self.shape().allowed_digits(it.cell()).contains(it.digit()))
    }
}

/// Two cells of one group with the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clash {
    pub(in crate::sudoku) cells: [Cell; 2],
    pub(in crate::sudoku) digit: u8,
}

impl Clash {
    /// The cells, in reading order.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    /// The digit that both have.
    pub fn digit(&self) -> u8 {
        self.digit
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is both at {} and at {}", self.digit, self.cells[0], self.cells[1])
    }
}

/// Why a grid doesn't solve a puzzle. See [`Sudoku::verify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The two have different shapes.
    #[error("the grid doesn't have the puzzle's shape")]
    OtherShape,
    /// This cell has no digit.
    #[error("{0} is blank")]
    Blank(Cell),
    /// This cell doesn't have the puzzle's clue.
    #[error("the clue at {0} was changed")]
    ChangedClue(Cell),
    /// Two digits clash.
    #[error("{0}")]
    Clash(Clash),
    /// The shape doesn't [allow](crate::sudoku::Shape::with_allowed_digits) this digit in this cell.
    #[error("{0} is not allowed")]
    NotAllowed(Entry),
}

/// Why a puzzle has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// Two clues clash.
    #[error("{0}")]
    Clash(Clash),
    /// The shape doesn't [allow](crate::sudoku::Shape::with_allowed_digits) this digit in this cell.
    #[error("{0} is not allowed")]
    NotAllowed(Entry),
    /// No clues clash, but every way to fill the blanks fails.
    #[error("no clues clash, but every way to fill the blanks fails")]
    Exhausted,
}

impl Reason {
    /// The plainest reason for a puzzle that is known to have no solution.
    pub(in crate::sudoku) fn of(puzzle: &Sudoku) -> Self {
        let clash = puzzle.clashes().next().map(Self::Clash);
        clash.or_else(|| puzzle.first_disallowed().map(Self::NotAllowed)).unwrap_or(Self::Exhausted)
    }
}
