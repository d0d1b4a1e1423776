//! Naked pairs, triples and quads: n cells of a group with n candidates between them use those up.

use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::step::words::digit_list;
use crate::sudoku::logic::techniques::{Outcome, Query, some, subsets};

pub(in crate::sudoku::logic) fn find<const SIZE: usize>(
    board: &Board,
    query: &mut Query<'_, '_>,
) -> Outcome {
    for (group, &blanks) in board.blanks.iter().enumerate() {
        if blanks.count_ones() as usize <= SIZE {
            continue;
        }
        let sets = board.candidates_in(group);
        let found = subsets::find(&sets, SIZE, SIZE, query, |positions, digits, query| {
            let removals = some(board.among(board.cells(group, blanks & !positions), digits))?;
            let cells = board.cells(group, positions);
            let step = query.step(board).within([group]);
            Some(step.given(board.among(cells.clone(), digits)).removing(removals).because(|| {
                let (cells, digits) = (board.cell_list(cells, "and"), digit_list(digits, "and"));
                format!("in {}, {cells} must hold {digits}", board.name(group))
            }))
        })?;
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}
