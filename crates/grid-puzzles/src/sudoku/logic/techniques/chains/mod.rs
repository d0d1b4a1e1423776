//! The techniques that follow strong and weak links from one candidate to another.

pub(in crate::sudoku::logic) mod alternating;
pub(in crate::sudoku::logic) mod coloring;
pub(super) mod nested;
pub(in crate::sudoku::logic) mod net;
mod proof;
pub(in crate::sudoku::logic) mod turbot;
