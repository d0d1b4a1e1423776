//! Locked candidates: if a digit's places in one group all lie in another, it has no other place
//! there. That is pointing if the first group is a box or a region, and claiming if it isn't.

use search_core::internal::bits;

use super::{Outcome, Query};
use crate::sudoku::logic::Step;
use crate::sudoku::logic::board::{Board, Candidate, lowest};

#[derive(Clone, Copy)]
struct Lock {
    digit: usize,
    /// The group whose places for the digit all lie in the cover.
    base: usize,
    cover: usize,
    /// The positions in the cover that lose the digit.
    outside: u64,
}

pub(in crate::sudoku::logic) fn find<const POINTS: bool>(
    board: &Board,
    query: &mut Query<'_, '_>,
) -> Outcome {
    first(board, POINTS, query, |lock, query| {
        let step = query.step(board).within([lock.base, lock.cover]).given(lock.evidence(board));
        let removals = board.among(board.cells(lock.cover, lock.outside), 1 << lock.digit);
        Some(step.removing(removals).because(|| lock.reason(board)))
    })
}

/// The digit is then left with one place in a group of the same kind as the first.
pub(in crate::sudoku::logic) fn find_direct<const POINTS: bool>(
    board: &Board,
    query: &mut Query<'_, '_>,
) -> Outcome {
    let geometry = &board.geometry;
    first(board, POINTS, query, |lock, query| {
        let slots = board.cells(lock.cover, lock.outside).flat_map(|cell| &geometry.slots[cell]);
        let mut siblings = slots.map(|slot| slot.0).filter(|&group| {
            geometry.is_full(group) && board.name(group).is_like(board.name(lock.base))
        });
        siblings.find_map(|group| {
            let mut left = board
                .cells(group, board.places_in(group)[lock.digit])
                .filter(|&cell| geometry.position(cell, lock.cover) & lock.outside == 0);
            let single = (left.next().filter(|_| left.next().is_none())?, lock.digit);
            let step = query.step(board).within([lock.base, lock.cover, group]);
            Some(step.given(lock.evidence(board)).placing(single).because(|| {
                format!(
                    "{}, which leaves it one place in {}",
                    lock.reason(board),
                    board.name(group)
                )
            }))
        })
    })
}

fn first(
    board: &Board,
    points: bool,
    query: &mut Query<'_, '_>,
    judge: impl Fn(Lock, &Query<'_, '_>) -> Option<Step>,
) -> Outcome {
    let geometry = &board.geometry;
    for &base in geometry.full.iter().filter(|&&base| board.name(base).is_region() == points) {
        query.meter.tick(1)?;
        for digit in bits::ones(query.digits) {
            let places = board.places_in(base)[digit];
            if places == 0 || places.is_power_of_two() {
                continue;
            }
            let anchor = geometry.groups[base][lowest(places)];
            for &(cover, _) in geometry.slots[anchor].iter().filter(|slot| slot.0 != base) {
                let outside = board.cells(base, places).try_fold(
                    board.places_in(cover)[digit],
                    |left, cell| {
                        let position = geometry.position(cell, cover);
                        (position != 0).then_some(left & !position)
                    },
                );
                if let Some(outside @ 1..) = outside
                    && let Some(step) = judge(Lock { digit, base, cover, outside }, query)
                {
                    return Ok(Some(step));
                }
            }
        }
    }
    Ok(None)
}

impl Lock {
    fn evidence(self, board: &Board) -> impl Iterator<Item = Candidate> {
        board.among(board.geometry.groups[self.base].iter().copied(), 1 << self.digit)
    }

    fn reason(self, board: &Board) -> String {
        let (base, cover) = (board.name(self.base), board.name(self.cover));
        format!("in {base}, {} fits only in {cover}", self.digit + 1)
    }
}
