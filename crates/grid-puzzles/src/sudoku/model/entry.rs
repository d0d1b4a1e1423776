//! A digit in a cell.

use std::fmt;

use crate::Cell;

/// A digit in a cell: the choice of a [`Model`](crate::sudoku::Model), or a candidate in a
/// [step](crate::sudoku::logic::Step). Entries sort by their cells, and then by their digits.
///
/// ```
/// use grid_puzzles::sudoku::Entry;
///
/// assert_eq!(Entry::new((0, 1), 4).to_string(), "4 at row 1, column 2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Entry {
    cell: Cell,
    digit: u8,
}

impl Entry {
    /// That digit in that cell. Whatever takes an entry checks that it fits the grid.
    pub fn new(cell: impl Into<Cell>, digit: u8) -> Self {
        Self { cell: cell.into(), digit }
    }

    /// The cell.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The digit.
    pub fn digit(&self) -> u8 {
        self.digit
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.digit, self.cell)
    }
}
