//! Rubik's cube, solved in at most 20 moves.
//!
//! ```
//! use grid_puzzles::cube::Cube;
//!
//! let cube: Cube = "B' L D2 F R' U L2 B D' F2 R U'".parse()?;
//! let solution = cube.solve()?;
//! assert!(solution.len() <= 20);
//! solution.verify(&cube)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Cube`] is read from a scramble or from its facelets. A [`Move`] turns one [`Face`], and a
//! half turn is one move. A [`Solver`] takes limits, and another number of moves.

mod facelets;
mod geometry;
mod moves;
mod pieces;
mod reader;
mod scramble;
mod solution;
mod solver;
mod text;
mod two_phase;

pub use facelets::{ColorError, Cube};
pub use moves::{Face, Move};
pub use pieces::Reason;
pub use reader::{Reader, read};
pub use solution::{Flaw, Solution};
pub use solver::Solver;
pub use text::{ParseError, ParseErrorKind};
