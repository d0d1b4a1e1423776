//! A square of a board.

use std::fmt;

/// A square of a board. Rows and columns count from 0, and from 1 when it is printed.
///
/// Wherever a cell is an argument, `(row, column)` will do.
///
/// ```
/// use grid_puzzles::Cell;
///
/// assert_eq!(Cell::from((0, 4)).to_string(), "row 1, column 5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell in that row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from the left.
    pub const fn column(self) -> usize {
        self.column
    }

    /// The cell at `index`, row by row, on a board of that many columns.
    pub(crate) const fn at(index: usize, columns: usize) -> Self {
        Self::new(index / columns, index % columns)
    }

    /// `r4c2`, as players write it.
    pub(crate) fn short(self) -> String {
        format!("r{}c{}", self.row as u128 + 1, self.column as u128 + 1)
    }

    /// The inverse of [`at`](Self::at), or `None` off the board.
    pub(crate) fn index(self, rows: usize, columns: usize) -> Option<usize> {
        (self.row < rows && self.column < columns).then(|| self.row * columns + self.column)
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, column): (usize, usize)) -> Self {
        Self::new(row, column)
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row as u128 + 1, self.column as u128 + 1)
    }
}
