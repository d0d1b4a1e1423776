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
//! | play killers, thermometers and other variants | [`Rule`], [`variant`] |
//! | add a rule or a strategy of your own | [`Sudoku::to_problem`], [`Model`] |

mod count;
#[cfg(feature = "sudoku-logic")]
pub mod generate;
#[cfg(feature = "sudoku-logic")]
pub mod logic;
mod model;
mod rules;
mod solve;
mod text;
mod transform;

pub use model::check::{BrokenRule, Clash, Flaw, Reason};
pub use model::digits::{Digits, DigitsIter};
pub use model::entry::Entry;
pub use model::grid::{GridError, Sudoku};
pub use model::ruled::RuleFault;
pub use model::shape::{Shape, ShapeError};
pub use model::state::Model;
pub use rules::names::ParseNameError;
pub use rules::rule::{Rule, RuleKind};
pub use solve::general::chooser::FewestCandidates;
pub use solve::setting::Redundancy;
pub use solve::solver::{Solutions, Solver, Uniqueness};
pub use solve::unique::UniquenessError;
pub use text::{Format, ParseError, ParseErrorKind, Reader, Symbols, read, variant};
