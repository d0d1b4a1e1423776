//! Knight's tours: a knight visits every square of a board once.
//!
//! ```
//! use grid_puzzles::knight::{Puzzle, Reason};
//! use grid_puzzles::search_core::Unsolved;
//!
//! let puzzle = Puzzle::new(99, 101)?.with_start((40, 2))?;
//! puzzle.solve()?.verify_for(&puzzle)?;
//!
//! assert_eq!(puzzle.closed(true).solve(), Err(Unsolved::Impossible(Reason::OddSquares)));
//! assert_eq!(Puzzle::new(6, 6)?.closed(true).count()?, 9862);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Model`] and [`Warnsdorff`]'s rule are for searches of your own.

mod block;
mod construct;
mod count;
mod enumeration;
mod existence;
mod model;
mod puzzle;
mod solver;
mod text;
mod tour;
mod warnsdorff;

pub use existence::Reason;
pub use model::Model;
pub use puzzle::{Puzzle, PuzzleError};
pub use solver::{Solutions, Solver};
pub use text::{ParseError, ParseErrorKind};
pub use tour::{Flaw, Tour};
pub use warnsdorff::Warnsdorff;
