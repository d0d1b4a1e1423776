//! One step of the sweep, which lists the frontiers that can follow a given one.

use super::frontier::{DOCKS, Frontier};
use crate::Cell;
use crate::knight::puzzle::{Puzzle, is_light};

/// The number of squares from one to the farthest that it can move to, both included.
fn window(board: &Puzzle) -> usize {
    2 * board.columns + 2
}

/// Whether nothing tells the two ends of a tour apart, so that one dock takes them both.
fn has_twin_ends(board: &Puzzle) -> bool {
    board.start.is_none() && !board.area().is_multiple_of(2)
}

/// The dock that a square moves to if the tour ends there, or `None` if it can't.
fn dock(board: &Puzzle, square: Cell) -> Option<u8> {
    if board.is_closed || board.is_on_inner_line(square) {
        return None;
    }
    let (is_first, first_is_light) =
        board.start.map_or((is_light(square), true), |start| (square == start, is_light(start)));
    let is_last = (is_light(square) == first_is_light) != board.area().is_multiple_of(2);
    if is_first { Some(DOCKS[0]) } else { is_last.then_some(DOCKS[1]) }
}

/// The frontier before any move.
pub(super) fn first_frontier(board: &Puzzle) -> Frontier {
    let squares = (0..window(board) as u8).fold(Frontier::FINISHED, Frontier::vacate);
    let last = if has_twin_ends(board) { DOCKS[0] } else { DOCKS[1] };
    if board.is_closed { squares } else { squares.with_path(DOCKS[0], last) }
}

/// One square's turn to pick its moves. A square's slot is its index modulo the window.
pub(super) struct Turn {
    slot: u8,
    /// The slots that it can move to.
    targets: Vec<u8>,
    /// The later squares that have fewer than two moves left to pick from after this turn.
    cornered: Vec<Cornered>,
    is_start: bool,
    /// Whether another square takes over the slot.
    has_successor: bool,
}

struct Cornered {
    slot: u8,
    moves_left: usize,
    dock: Option<u8>,
}

impl Turn {
    pub fn new(board: &Puzzle, square: Cell) -> Self {
        let index = square.row() * board.columns + square.column();
        let slot = |it: Cell| ((it.row() * board.columns + it.column()) % window(board)) as u8;
        let later = |from| board.jumps(from).filter(move |&to| to > square);
        let ahead = index + 1..board.area().min(index + window(board));
        let ahead = ahead.map(|index| Cell::at(index, board.columns)).map(|it| Cornered {
            slot: slot(it),
            moves_left: later(it).count(),
            dock: dock(board, it),
        });
        Self {
            slot: slot(square),
            targets: dock(board, square).into_iter().chain(later(square).map(slot)).collect(),
            cornered: ahead.filter(|it| it.moves_left < 2).collect(),
            is_start: board.start == Some(square),
            has_successor: index + window(board) < board.area(),
        }
    }

    /// Shows `reach` each frontier that can follow `before`.
    pub fn take(&self, before: Frontier, mut reach: impl FnMut(Frontier)) {
        let join = |frontier: Frontier, slot| frontier.join(self.slot, slot, !self.has_successor);
        let mut finish = |after: Frontier| {
            if self.is_viable(after) {
                reach(if self.has_successor { after.vacate(self.slot) } else { after });
            }
        };
        if before.needs(self.slot) == 0 {
            return finish(before);
        }
        for (place, &first) in self.targets.iter().enumerate() {
            let Some(after) = join(before, first) else { continue };
            if after.needs(self.slot) == 0 {
                finish(after);
            } else {
                let seconds = self.targets[place + 1..].iter();
                seconds.filter_map(|&second| join(after, second)).for_each(&mut finish);
            }
        }
    }

    /// Whether the start has docked in its turn, and each cornered square can still get its moves.
    fn is_viable(&self, after: Frontier) -> bool {
        let mut room = DOCKS.map(|dock| after.needs(dock));
        if self.is_start && room[0] > 0 {
            return false;
        }
        self.cornered.iter().all(|square| {
            match (after.needs(square.slot).saturating_sub(square.moves_left), square.dock) {
                (0, _) => true,
                (1, Some(dock)) => {
                    let room = &mut room[usize::from(dock - DOCKS[0])];
                    room.checked_sub(1).map(|less| *room = less).is_some()
                }
                _ => false,
            }
        })
    }
}
