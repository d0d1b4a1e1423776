//! The techniques that follow strong and weak links from one candidate to another.

pub(in crate::sudoku::logic) mod alternating;
pub(in crate::sudoku::logic) mod coloring;
pub(in crate::sudoku::logic) mod net;
pub(in crate::sudoku::logic) mod turbot;
