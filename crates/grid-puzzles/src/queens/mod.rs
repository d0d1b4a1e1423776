//! n queens on an n×n board, so that none attacks another.
//!
//! ```
//! use grid_puzzles::queens;
//!
//! let placement = queens::solve(1_000_000)?;
//! placement.verify()?;
//! assert_eq!(queens::count(8)?, 92);
//! assert_eq!(queens::count_up_to_symmetry(8)?, 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Puzzle`] has given queens and blocked squares, and a [`Model`] is for searches of your own.
//! [`job`] is for counts that take days.

mod completion;
mod counter;
mod enumeration;
mod model;
mod partial;
mod pattern;
mod placement;
mod puzzle;
mod rim;
mod solver;
mod squares;
mod swapper;
mod text;
mod units;
mod vacancy;

pub use model::Model;
pub use placement::{Flaw, Placement};
pub use puzzle::{Puzzle, PuzzleError, Reason};
pub use solver::{Solutions, Solver, count, count_up_to_symmetry, solutions, solve};
pub use text::{ParseError, ParseErrorKind};
pub use units::job;
