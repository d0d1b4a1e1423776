//! What the two searches have in common: the parts of a tree, and how guessing has gone.

use super::{Board, Grid};

/// A part of a puzzle's tree.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub board: Board,
    /// The number of guesses that led here.
    pub depth: u16,
}

impl Branch {
    pub fn root(grid: &Grid) -> Self {
        Self { board: Board::new(grid), depth: 0 }
    }

    pub fn share(&self) -> f64 {
        share_at(self.depth)
    }
}

/// How much of a puzzle's tree a branch is, if each guess halves it.
pub(super) fn share_at(depth: u16) -> f64 {
    0.5_f64.powi(depth.into())
}

/// How one puzzle's branches have ended.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub dead_ends: u64,
    pub solutions: u64,
}

impl Tally {
    pub fn guesses_fail(self) -> bool {
        self.dead_ends > self.solutions
    }
}
