//! Full house: a group's last blank takes its last digit.

use super::{Outcome, Query};
use crate::sudoku::logic::board::{Board, lowest};

#[expect(clippy::unnecessary_wraps, reason = "all techniques have one signature")]
pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    let group = board.geometry.full.iter().find(|&&group| board.blanks[group].is_power_of_two());
    Ok(group.map(|&group| {
        let cell = board.geometry.groups[group][lowest(board.blanks[group])];
        let last = (cell, lowest(board.candidates[cell]));
        let step = query.step(board).within([group]).given([last]).placing(last);
        step.because(|| format!("{} lacks only {}", board.name(group), last.1 + 1))
    }))
}
