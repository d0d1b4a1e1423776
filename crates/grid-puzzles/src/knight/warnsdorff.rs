//! Warnsdorff's rule, the default order of moves for a [`Model`](super::Model).

use std::cmp::Reverse;

use search_core::Choose;

use super::{Model, Puzzle};
use crate::Cell;

/// Warnsdorff's rule: move first to the square with the fewest [exits](Model::exits). Of two such
/// squares, the one farther from the board's center comes first.
///
/// On a roomy board it mostly finds an open tour without taking a move back. Where it goes wrong, as
/// on narrow boards and for closed tours, the search may never recover: set a limit, or use
/// [`Puzzle::solve`](super::Puzzle::solve).
///
/// ```
/// use grid_puzzles::knight::{Model, Puzzle, Tour, Warnsdorff};
/// use grid_puzzles::search_core::Backtrack;
///
/// let mut search = Backtrack::new_with(Model::new(&Puzzle::new(8, 8)?), Warnsdorff);
/// let tour = Tour::new(search.solve()?.path().iter().copied())?;
/// assert_eq!(search.stats().nodes(), 63);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Warnsdorff;

impl Choose<Model> for Warnsdorff {
    type Cursor = std::iter::Flatten<std::array::IntoIter<Option<Cell>, 8>>;

    fn start(&self, board: &Model) -> Self::Cursor {
        let Puzzle { rows, columns, .. } = board.puzzle();
        ranked(board, [rows - 1, columns - 1]).into_iter().flatten()
    }

    fn next(&self, _: &Model, untried: &mut Self::Cursor) -> Option<Cell> {
        untried.next()
    }
}

/// The moves by their exits, and then the farthest from `focus` first. That is a row and a column in
/// half squares, so that it can lie between squares.
pub(super) fn ranked(board: &Model, focus: [usize; 2]) -> [Option<Cell>; 8] {
    let offset = |line: usize, focus| ((2 * line).abs_diff(focus) as u64).pow(2);
    let mut ranks = [None; 8];
    for (rank, square) in ranks.iter_mut().zip(board.exits(board.knight())) {
        let remoteness = offset(square.row(), focus[0]) + offset(square.column(), focus[1]);
        *rank = Some((board.exits(square).count(), Reverse(remoteness), square));
    }
    ranks.sort_unstable();
    ranks.map(|rank| rank.map(|(.., square)| square))
}
