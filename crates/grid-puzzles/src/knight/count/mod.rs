//! Counts tours by sweeping the board along its longer side.
//!
//! Each square in turn picks the moves to later squares that give it two in all. What the moves so
//! far mean for the rest is a *frontier*, and all ways to reach the same one are counted together.
//!
//! An open tour is counted as a cycle, closed by a path outside of the board. Its two ends are the
//! *docks*, and each takes one move from a square that the tour can end on.

mod frontier;
mod layer;
mod turn;

use search_core::{Integer, Meter, Stopped, TooLarge};

use super::Puzzle;
use crate::Cell;
use frontier::WIDEST;
use layer::Layer;
use turn::Turn;

pub(super) fn tours(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Integer, Stopped> {
    if puzzle.check().is_err() {
        return Ok(Integer::ZERO);
    }
    if puzzle.area() == 1 {
        return Ok(1.into());
    }
    let board = upright(puzzle);
    TooLarge::check("the shorter side of a board to count on", board.columns, WIDEST)?;

    let mut layer = Layer::of(turn::first_frontier(&board));
    for square in board.squares() {
        layer = layer.advance(&Turn::new(&board, square), meter)?;
        meter.budget().add_progress(1.0 / board.area() as f64);
    }
    let directions = if board.is_closed || board.start.is_some() { 1 } else { 2 };
    // Every square has its two moves by now, and only a cycle through all could close.
    Ok(layer.total() * directions)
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
