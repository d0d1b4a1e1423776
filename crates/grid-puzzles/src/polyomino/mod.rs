//! Tiling a board of any form with polyominoes, by [exact cover](search_core::cover).
//!
//! ```
//! use grid_puzzles::polyomino::{Puzzle, Region};
//!
//! let puzzle = Puzzle::new(Region::rectangle(3, 20)?, Region::pentominoes());
//! let tiling = puzzle.solve()?;
//! tiling.verify(&puzzle)?;
//! println!("{tiling}");
//! assert_eq!(puzzle.count()?, 8);
//! assert_eq!(puzzle.solutions().count(), 8);
//! assert_eq!(puzzle.count_up_to_symmetry()?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod classes;
mod coloring;
mod grid;
mod placements;
mod puzzle;
mod region;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod text;
mod tiling;

pub use coloring::Shading;
pub use puzzle::{Puzzle, Reason, Supply};
pub use region::Region;
pub use solver::{Solutions, Solver};
pub use text::{ParseError, ParseErrorKind};
pub use tiling::{Flaw, Tiling};
