//! The tuned engine for classic 9×9 puzzles.
//!
//! A [`board`] is nine [`vector`]s, one for each place in a box, with a lane for each box. So it fits
//! in registers, and [`propagate`] and [`guess`] work on all cells at once without a branch. The
//! [`stack`] over a puzzle's tree is written once, and compiled into a [`kernel`] for each back end
//! ([`packed`], `x86`). A [`search`] drives one under the limits.

mod board;
mod count;
mod guess;
mod kernel;
mod packed;
mod propagate;
mod search;
mod spare;
mod stack;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(in crate::sudoku) use count::count_rest;
pub(in crate::sudoku) use search::{ClassicSearch, Halt};
pub(in crate::sudoku) use spare::Question;

/// The digits of a grid, row by row, with 0 for a blank.
pub(in crate::sudoku) type Grid = [u8; 81];

/// A set of digits has bit 0 for the digit 1.
const ALL_DIGITS: u16 = 0x1ff;
