//! Sudoku as text.
//!
//! Reading has four steps: [`container`] finds the text of the puzzles, [`line`] cuts a line into cells,
//! [`block`] decides which lines make a grid, and [`row`] decides which digit each cell means.
//! Each step refuses rather than guesses where a wrong guess would give another puzzle.

mod block;
mod container;
mod display;
mod error;
#[cfg(feature = "f-puzzles")]
mod f_puzzles;
mod format;
mod frame;
mod line;
mod reader;
mod row;
mod symbols;
pub mod variant;

pub use error::{ParseError, ParseErrorKind};
pub use format::{Format, read};
pub use reader::Reader;
pub use symbols::Symbols;
