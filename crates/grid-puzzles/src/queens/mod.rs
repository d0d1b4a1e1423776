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

mod count;
mod model;
mod solve;
mod solver;
mod text;

pub use count::job::job;
pub use model::placement::{Flaw, Placement};
pub use model::puzzle::{Puzzle, PuzzleError, Reason};
pub use model::state::Model;
pub use solver::{Solutions, Solver, count, count_up_to_symmetry, solutions, solve};
pub use text::{ParseError, ParseErrorKind};
