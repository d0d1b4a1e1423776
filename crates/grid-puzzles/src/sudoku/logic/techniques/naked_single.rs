//! Naked single: a cell has one candidate.

use super::{Outcome, Query};
use crate::sudoku::logic::board::{Board, lowest};

#[expect(clippy::unnecessary_wraps, reason = "all techniques have one signature")]
pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    let cell = board.candidates.iter().position(|digits| digits.is_power_of_two());
    Ok(cell.map(|cell| {
        let single = (cell, lowest(board.candidates[cell]));
        let step = query.step(board).given([single]).placing(single);
        step.because(|| format!("every other digit is ruled out in {}", board.cell_name(cell)))
    }))
}
