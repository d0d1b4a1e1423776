//! Searches for a knight's path through a small block, with a condition on where it ends.
//!
//! Warnsdorff's rule either finds a path at once or backtracks for a very long time, depending on
//! how it breaks ties. So the search restarts often, with a different tie-break each time. The
//! restarts grow longer, so that one of them eventually exhausts a block that has no path.
//!
//! No block is larger than 13×13, and nothing here is random. There are therefore finitely many
//! searches, and the tests run all of them under a node limit.

use search_core::{Backtrack, Limits, Meter, Stopped};

use super::puzzle::is_light;
use super::{Model, Puzzle, warnsdorff};
use crate::Cell;

/// A prime that is larger than any side, so that the attempts' focuses go all over the block.
const FOCUS_STEP: usize = 37;
const MORE_NODES_PER_ATTEMPT: usize = 16;

/// A path through every square of `block`, from its start to a square that `may_end` accepts.
pub(super) fn path(
    block: &Puzzle,
    may_end: impl Fn(Cell) -> bool,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let board = Model::new(block);
    let ends_light = is_light(board.knight()) != block.area().is_multiple_of(2);
    let ends = Vec::from_iter(block.squares().filter(|&square| {
        is_light(square) == ends_light && !block.is_on_inner_line(square) && may_end(square)
    }));
    let mut attempt = 0;
    loop {
        let focus = Cell::at(attempt * FOCUS_STEP % block.area(), block.columns);
        let focus = [2 * focus.row(), 2 * focus.column()];
        let moves = |board: &Model| warnsdorff::ranked(board, focus).into_iter().flatten();
        let mut search = Backtrack::new(board.clone(), moves)
            .prune(is_out_of_step)
            .prune(|board| is_hopeless(board, &ends))
            .limits(
                Limits::new().nodes((2 * block.area() + MORE_NODES_PER_ATTEMPT * attempt) as u64),
            );
        let found = search.next_solution().map(|found| found.map(|board| board.path().to_vec()));
        meter.tick(search.stats().nodes())?;
        if let Ok(path) = found {
            return Ok(path);
        }
        attempt += 1;
    }
}

/// On four lines, a tour alternates between outer and inner ones, and changes step just halfway.
fn is_out_of_step(board: &Model) -> bool {
    let (block, visited) = (board.puzzle(), board.path().len());
    let should_be_inner = visited.is_multiple_of(2) == (visited <= block.area() / 2);
    (block.rows == 4) != (block.columns == 4)
        && block.is_on_inner_line(board.knight()) != should_be_inner
}

/// Whether the path can't be finished on one of `ends`. A square with one way in and no way on has
/// to be the last, and only one square can be.
fn is_hopeless(board: &Model, ends: &[Cell]) -> bool {
    let (block, knight) = (board.puzzle(), board.knight());
    if board.path().len() == block.area() {
        return !ends.contains(&knight);
    }
    let is_last = |&square: &Cell| {
        block.jumps(square).filter(|&next| next == knight || board.is_free(next)).nth(1).is_none()
    };
    let mut last = block.squares().filter(|&square| board.is_free(square)).filter(is_last);
    match (last.next(), last.next()) {
        (None, _) => !ends.iter().any(|&end| board.is_free(end)),
        (Some(square), None) => !ends.contains(&square),
        (Some(_), Some(_)) => true,
    }
}
