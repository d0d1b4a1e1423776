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

mod board;
mod counter;
mod pattern;
mod placement;
mod solver;

pub use board::Board;
pub use placement::{Flaw, Placement};
pub use solver::{Solutions, Solver, count, count_up_to_symmetry, solutions, solve};
