//! Trial: where nothing else works, the cell with the fewest candidates gets the solution's digit.
//! An explanation gives a [nested chain](nested) instead if it finds one. Ratings don't depend on that.
//!
//! The earlier the other techniques give out, the harder a puzzle is. The hardest known ones leave
//! about three candidates per cell, which comes to a rating of about 11.

use super::chains::nested;
use super::{Outcome, Query};
use crate::sudoku::logic::Rating;
use crate::sudoku::logic::board::Board;

/// A rating starts at two candidates per cell, and gains a tenth for each sixteenth above that.
const TENTHS_PER_CANDIDATE: usize = 16;
const FREE_CANDIDATES: usize = 2;

pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    let left: usize = board.candidates.iter().map(|digits| digits.count_ones() as usize).sum();
    let tenths = (TENTHS_PER_CANDIDATE * left / board.candidates.len())
        .saturating_sub(TENTHS_PER_CANDIDATE * FREE_CANDIDATES);
    let lowest = query.technique.rating();
    let rating = lowest.plus(tenths.min((Rating::HIGHEST.0 - lowest.0).into()) as u8);

    if query.explains
        && let Some(step) = nested::find(board, rating, query)?
    {
        return Ok(Some(step));
    }
    let truths = board.all(u64::MAX).filter(|&candidate| board.is_true(candidate));
    Ok(truths.min_by_key(|&(cell, _)| board.candidates[cell].count_ones()).map(|truth| {
        let step = query.step(board).rated(rating).given(board.among([truth.0], u64::MAX));
        step.placing(truth).because(|| {
            format!("every other digit in {} fails after a search", board.cell_name(truth.0))
        })
    }))
}
