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
//! | `all-puzzles` | yes | the features of the next three rows |
//! | `sudoku` | yes | solving, counting, reading and writing Sudokus, their variants and Latin squares |
//! | `sudoku-logic` | yes | `sudoku`, with its hints, ratings, games, generator and pictures |
//! | `cube`, `knight`, `polyomino`, `queens`, `tiles` | yes | the module of that name, with its pictures |
//! | `rayon` | yes | each `Solver`'s `parallel` |
//! | `f-puzzles` | no | variant Sudokus in the JSON of f-puzzles |
//! | `serde` | no | `Serialize` and `Deserialize` for cells; Sudokus with their shapes, games, steps and ratings; and all other puzzles with their solutions; reading validates |
//!
//! For a shorter build, set `default-features = false` and name the puzzles that you use.

// The puzzles share some helpers, and no puzzle needs them all.
#![cfg_attr(not(feature = "all-puzzles"), allow(dead_code, unused_imports, unused_macros))]

mod backend;
mod cell;
#[cfg(feature = "cube")]
pub mod cube;
mod distances;
#[path = "../guide/mod.rs"]
pub mod guide;
#[cfg(feature = "knight")]
pub mod knight;
#[cfg(feature = "sudoku")]
pub mod latin;
mod matching;
#[cfg(feature = "polyomino")]
pub mod polyomino;
#[cfg(feature = "queens")]
pub mod queens;
#[cfg(feature = "sudoku")]
pub mod sudoku;
pub mod svg;
mod text;
#[cfg(feature = "tiles")]
pub mod tiles;

#[doc(hidden)]
pub use backend::Backend;
pub use cell::Cell;
pub use search_core;
