//! Fish: if a digit's places in n rows lie in n columns, those rows take the digit of each of those
//! columns. The same holds with rows and columns swapped.

use search_core::internal::bits;
use smallvec::SmallVec;

use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::step::words::list;
use crate::sudoku::logic::techniques::{Outcome, Query, some, subsets};

pub(in crate::sudoku::logic) fn find<const SIZE: usize>(
    board: &Board,
    query: &mut Query<'_, '_>,
) -> Outcome {
    let side = board.side();
    let directions = [(0, "rows", side, "columns"), (side, "columns", 0, "rows")];
    for digit in bits::ones(query.digits) {
        for (first_base, base_kind, first_cover, cover_kind) in directions {
            let places = |group| board.places_in(group)[digit];
            let sets =
                SmallVec::<[u64; 16]>::from_iter((first_base..first_base + side).map(places));
            let found = subsets::find(&sets, SIZE, SIZE, query, |bases, covers, query| {
                let cover_groups = || bits::ones(covers).map(|line| first_cover + line);
                let in_covers = |lines| {
                    let cells =
                        cover_groups().flat_map(move |it| board.cells(it, places(it) & lines));
                    cells.map(move |cell| (cell, digit))
                };
                let step = query.step(board).removing(some(in_covers(!bases))?);
                let groups = bits::ones(bases).map(|line| first_base + line).chain(cover_groups());
                Some(step.within(groups).given(in_covers(bases)).because(|| {
                    let [bases, covers] = [bases, covers]
                        .map(|lines| list(bits::ones(lines).map(|it| it + 1), "and"));
                    format!(
                        "in {base_kind} {bases}, {} fits only in {cover_kind} {covers}",
                        digit + 1
                    )
                }))
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
    }
    Ok(None)
}
