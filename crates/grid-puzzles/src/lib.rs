//! Exact solvers for puzzles on a board. They are fast, their answers can be checked, and every
//! search can be stopped.
//!
//! ```
//! use grid_puzzles::{queens, sudoku::Sudoku};
//!
//! let puzzle: Sudoku =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! println!("{:#}", puzzle.solve()?);
//!
//! assert_eq!(queens::count(8)?, 92);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each puzzle has plain calls with good defaults, and a `Solver` for [limits](search_core::Limits)
//! and threads. Vector code is chosen at run time.
//!
//! The [`guide`] walks through each topic, and has the source of the example programs.
//!
//! # Features
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `rayon` | yes | each `Solver`'s `parallel` |
//! | `f-puzzles` | no | variant Sudokus in the JSON of f-puzzles |
//! | `serde` | no | `Serialize` and `Deserialize` for cells; Sudokus with their shapes, games, steps and ratings; and all other puzzles with their solutions; reading validates |

mod backend;
mod cell;
pub mod cube;
mod distances;
#[path = "../guide/mod.rs"]
pub mod guide;
pub mod knight;
pub mod latin;
mod matching;
pub mod polyomino;
pub mod queens;
pub mod sudoku;
pub mod svg;
mod text;
pub mod tiles;

#[doc(hidden)]
pub use backend::Backend;
pub use cell::Cell;
pub use search_core;
