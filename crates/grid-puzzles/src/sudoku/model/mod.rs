//! What a puzzle is: its shape, its digits, and the checks that need no search.
//!
//! Everything else in `sudoku` depends on this module, which depends only on `rules`.

pub(super) mod check;
pub(super) mod digits;
pub(super) mod entry;
mod graph;
pub(super) mod grid;
pub(super) mod layout;
pub(super) mod problem;
pub(super) mod ruled;
pub(super) mod shape;
pub(super) mod state;
#[cfg(feature = "serde")]
pub(super) mod stored;
