//! Sudoku of any shape up to 64×64: reading, solving, proving unique and counting.
//!
//! ```
//! use grid_puzzles::sudoku::{Sudoku, Uniqueness};
//!
//! let puzzle: Sudoku = "
//!     8 . . | . . . | . . .
//!     . . 3 | 6 . . | . . .
//!     . 7 . | . 9 . | 2 . .
//!     ------+-------+------
//!     . 5 . | . . 7 | . . .
//!     . . . | . 4 5 | 7 . .
//!     . . . | 1 . . | . 3 .
//!     ------+-------+------
//!     . . 1 | . . . | . 6 8
//!     . . 8 | 5 . . | . 1 .
//!     . 9 . | . . . | 4 . .
//! ".parse()?;
//!
//! let grid = puzzle.solve()?;
//! grid.verify(&puzzle)?;
//! println!("{grid:#}");
//! assert_eq!(puzzle.uniqueness()?, Uniqueness::Unique(grid));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | solve, count or list solutions | the methods of [`Sudoku`] |
//! | set limits, use all cores, or solve a list | [`Solver`] |
//! | make puzzles | [`generate`] |
//! | rate, explain or play one | [`logic`] |
//! | read a file, or say how text is meant | [`read`], [`Format`] |
//! | play another size, a jigsaw, diagonals or windows | [`Shape`] |
//! | add a rule or a strategy of your own | [`Model`] |

mod batch;
mod canonical;
mod check;
mod chooser;
mod classic;
mod counting;
mod digits;
mod encoding;
mod entry;
pub mod generate;
mod graph;
mod grid;
mod layout;
pub mod logic;
mod matching;
mod model;
mod portfolio;
mod repair;
mod rescue;
mod shape;
mod shuffle;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod strategy;
mod symmetry;
mod text;
mod unique;
mod units;

pub use check::{Clash, Flaw, Reason};
pub use chooser::FewestCandidates;
pub use digits::{Digits, DigitsIter};
pub use entry::Entry;
pub use grid::{GridError, Sudoku};
pub use model::Model;
pub use shape::{Shape, ShapeError};
pub use solver::{Solutions, Solver, Uniqueness};
pub use text::{Format, ParseError, ParseErrorKind, Reader, Symbols, read};
pub use unique::UniquenessError;
