//! Boards as SVG images. Each picture prints as a whole document, which can be saved or put into HTML.
//!
//! ```
//! use grid_puzzles::queens;
//! use grid_puzzles::svg::QueensPicture;
//!
//! let svg = QueensPicture::from(&queens::solve(8)?).caption("8 queens").to_string();
//! assert!(svg.starts_with("<svg") && svg.ends_with("</svg>\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Markup in a caption stays text. The look of the pictures may change between releases.

mod canvas;
#[cfg(feature = "sudoku-logic")]
mod keypad;
#[cfg(feature = "queens")]
mod queens;
#[cfg(feature = "sudoku-logic")]
mod rules;
#[cfg(feature = "sudoku-logic")]
mod step;
#[cfg(feature = "sudoku-logic")]
mod sudoku;
#[cfg(feature = "knight")]
mod tour;

#[cfg(feature = "queens")]
pub use queens::QueensPicture;
#[cfg(feature = "sudoku-logic")]
pub use sudoku::SudokuPicture;
#[cfg(feature = "knight")]
pub use tour::TourPicture;
