//! Sliding tiles, such as the 15-puzzle, on a board of any shape and toward any goal.
//!
//! ```
//! use grid_puzzles::tiles::Puzzle;
//!
//! let puzzle = Puzzle::new("8 6 7 / 2 5 4 / 3 0 1".parse()?);
//! let solution = puzzle.solve()?;
//! assert_eq!(solution.len(), 31);
//! solution.verify(&puzzle)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Board`] is an arrangement of tiles, and a [`Puzzle`] is a board with a goal. Every [`Move`]
//! is named for the way that the blank goes. For many puzzles, keep a [`Solver`], so that they
//! share its tables.

mod board;
mod conflicts;
mod moves;
mod optimal;
mod puzzle;
mod quick;
mod reader;
mod solution;
mod solver;
mod text;

pub use board::{Board, BoardError};
pub use moves::Move;
pub use puzzle::{Puzzle, Reason};
pub use reader::{Reader, read};
pub use solution::{Flaw, Solution};
pub use solver::Solver;
pub use text::{ParseError, ParseErrorKind};
