//! Latin squares, up to order 64: each digit once in every row and column.
//!
//! A Latin square is a [`Sudoku`] whose boxes are its rows, so it is completed, proved unique, listed,
//! counted and verified by the same calls, and by the same [`Solver`](crate::sudoku::Solver).
//!
//! ```
//! use grid_puzzles::latin;
//!
//! let square = latin::format().parse("1 . .\n. . 1\n. 3 .")?;
//! assert!(square.solve().is_err());
//!
//! let square = latin::format().parse("1 . .\n. . 1\n. . 2")?;
//! assert_eq!(square.solve()?.to_string(), "123231312");
//!
//! assert_eq!(latin::empty(5)?.count()?, 161_280);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::sudoku::{Format, Shape, ShapeError, Sudoku};

/// The shape of the Latin squares of that order.
///
/// # Errors
///
/// If the order is 0 or above 64.
pub fn shape(order: usize) -> Result<Shape, ShapeError> {
    Shape::boxes(1, order)
}

/// The square with no digits. Its count takes milliseconds up to order 6, and minutes for 7.
///
/// # Errors
///
/// As for [`shape`].
pub fn empty(order: usize) -> Result<Sudoku, ShapeError> {
    shape(order).map(Sudoku::empty)
}

/// The format that reads each grid as a Latin square, of whatever order it has. Below order 4, a
/// square needs a line per row.
pub fn format() -> Format {
    Format::boxless()
}
