//! Counts tours by sweeping the board along its longer side.
//!
//! Each square in turn picks the moves to later squares that give it two in all. What the moves so
//! far mean for the rest is a *frontier*, and all ways to reach the same one are counted together.
//!
//! An open tour is counted as a cycle, closed by a path outside of the board. Its two ends are the
//! *docks*, and each takes one move from a square that the tour can end on.

mod frontier;
mod turn;

use search_core::sweep::{Layer, Layout};
use search_core::{Budget, Integer, Stopped, TooLarge};

use super::Puzzle;
use crate::Cell;
use frontier::WIDEST;
use turn::Turn;

/// Fewer than 2¹⁶ frontiers lead to any one, so a count gains fewer than 16 bits at a square.
const BITS_PER_SQUARE: usize = 16;

pub(super) fn tours(puzzle: &Puzzle, budget: &Budget) -> Result<Integer, Stopped> {
    if puzzle.check().is_err() {
        return Ok(Integer::ZERO);
    }
    if puzzle.area() == 1 {
        return Ok(1.into());
    }
    let board = upright(puzzle);
    TooLarge::check("the shorter side of a board to count on", board.columns, WIDEST)?;

    let (mut layer, mut bits) = (Layer::first(turn::first_frontier(&board), budget)?, 0);
    for square in board.squares() {
        bits = bits.max(layer.largest_bits() + BITS_PER_SQUARE);
        layer.advance(&Turn::new(&board, square), Layout::new(1, bits as f64))?;
        budget.add_progress(1.0 / board.area() as f64);
    }
    let directions = if board.is_closed || board.start.is_some() { 1 } else { 2 };
    // Every square has its two moves by now, and only a cycle through all could close.
    Ok(layer.terms().into_iter().sum::<Integer>() * directions)
}

/// The same puzzle with no more columns than rows, and its start in the upper half, where it narrows
/// the sweep sooner.
fn upright(puzzle: &Puzzle) -> Puzzle {
    let mut board = puzzle.clone();
    if board.columns > board.rows {
        (board.rows, board.columns) = (board.columns, board.rows);
        board.start = board.start.map(|start| Cell::new(start.column(), start.row()));
    }
    let raised = |it: Cell| Cell::new(it.row().min(board.rows - 1 - it.row()), it.column());
    Puzzle { start: board.start.filter(|_| !board.is_closed).map(raised), ..board }
}
