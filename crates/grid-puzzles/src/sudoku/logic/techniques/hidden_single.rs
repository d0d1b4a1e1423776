//! Hidden single: a digit has one place in a group. People see that sooner in a box than in a line.

use super::{Outcome, Query};
use crate::sudoku::logic::board::{Board, lowest};

/// In tenths of a rating.
const OUTSIDE_A_REGION: u8 = 3;

#[expect(clippy::unnecessary_wraps, reason = "all techniques have one signature")]
pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    let group = board.geometry.full.iter().find(|&&group| board.lone[group] != 0);
    Ok(group.map(|&group| {
        let (digit, name) = (lowest(board.lone[group]), board.name(group));
        let single = (board.geometry.groups[group][lowest(board.places_in(group)[digit])], digit);
        let surcharge = if name.is_region() { 0 } else { OUTSIDE_A_REGION };
        query
            .step(board)
            .rated(query.technique.rating().plus(surcharge))
            .within([group])
            .given([single])
            .placing(single)
            .because(|| format!("{} has one place in {name}", digit + 1))
    }))
}
