//! Hidden pairs, triples and quads: n digits with n places in a group between them fill those.

use crate::sudoku::logic::Step;
use crate::sudoku::logic::board::{Board, lowest};
use crate::sudoku::logic::step::builder::StepBuilder;
use crate::sudoku::logic::step::words::digit_list;
use crate::sudoku::logic::techniques::{Outcome, Query, some, subsets};

#[derive(Clone, Copy)]
struct Subset {
    group: usize,
    digits: u64,
    positions: u64,
}

pub(in crate::sudoku::logic) fn find<const SIZE: usize>(
    board: &Board,
    query: &mut Query<'_, '_>,
) -> Outcome {
    first(board, SIZE, query, |subset, step| {
        let removals = some(board.among(subset.cells(board), !subset.digits))?;
        Some(subset.grounds(board, step).removing(removals).because(|| subset.reason(board)))
    })
}

/// Another digit is then left with one place in the group.
pub(in crate::sudoku::logic) fn find_direct<const SIZE: usize>(
    board: &Board,
    query: &mut Query<'_, '_>,
) -> Outcome {
    first(board, SIZE, query, |subset, step| {
        let places = board.places_in(subset.group);
        let digit = places.iter().position(|&places| {
            places & subset.positions != 0 && (places & !subset.positions).is_power_of_two()
        })?;
        let cell = board.geometry.groups[subset.group][lowest(places[digit] & !subset.positions)];
        Some(subset.grounds(board, step).placing((cell, digit)).because(|| {
            format!("{}, which leaves {} one place there", subset.reason(board), digit + 1)
        }))
    })
}

fn first(
    board: &Board,
    size: usize,
    query: &mut Query<'_, '_>,
    judge: impl Fn(Subset, StepBuilder<'_>) -> Option<Step>,
) -> Outcome {
    let has_room = |&&group: &&usize| board.blanks[group].count_ones() as usize > size;
    for &group in board.geometry.full.iter().filter(has_room) {
        let places = board.places_in(group);
        let found = subsets::find(places, size, size, query, |digits, positions, query| {
            judge(Subset { group, digits, positions }, query.step(board))
        })?;
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

impl Subset {
    fn cells(self, board: &Board) -> impl Iterator<Item = usize> {
        board.cells(self.group, self.positions)
    }

    fn grounds<'a>(self, board: &Board, step: StepBuilder<'a>) -> StepBuilder<'a> {
        step.within([self.group]).given(board.among(self.cells(board), self.digits))
    }

    fn reason(self, board: &Board) -> String {
        let (digits, cells) =
            (digit_list(self.digits, "and"), board.cell_list(self.cells(board), "and"));
        format!("in {}, {digits} fit only in {cells}", board.name(self.group))
    }
}
