//! Setting a variant: drawing rules that hold in a full grid.
//!
//! Lines and marks are [drawn](marks) first, and the puzzle's clues are then dug as usual. A killer has no
//! clues, and its [`cages`] are split until logic solves it. Seeded puzzles depend on every draw here.

pub(super) mod cages;
pub(super) mod marks;

use crate::Cell;

/// The cells that share a side with this one.
fn beside(cell: usize, side: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / side, cell % side);
    let around = [
        (row.wrapping_sub(1), column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
        (row + 1, column),
    ];
    around.into_iter().filter_map(move |it| Cell::from(it).index(side, side))
}
