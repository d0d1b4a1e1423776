//! The bivalue universal grave: a board on which each blank has two candidates, and each digit has
//! two places in each group that lacks it.
//!
//! Taking the other candidate everywhere would turn one solution into a second. So on a board that
//! is a grave but for a few candidates, one of those is true.

use search_core::internal::bits;

use super::{Outcome, Query, some};
use crate::sudoku::logic::board::{Board, Candidate};
use crate::sudoku::logic::step::words::list;

/// With more than these, nobody would see the pattern.
const MOST_EXTRAS: usize = 4;

#[expect(clippy::unnecessary_wraps, reason = "all techniques have one signature")]
pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    Ok(extras(board).and_then(|extras| {
        let step = query.step(board).given(extras.iter().copied());
        let step = if let [only] = extras[..] {
            step.placing(only)
        } else {
            let is_shared = |it: &_| extras[1..].iter().all(|&extra| board.are_rivals(extra, *it));
            let removals = some(board.rivals(extras[0]).filter(is_shared))?;
            step.rated(query.technique.rating().plus(1)).removing(removals)
        };
        Some(step.because(|| {
            let claims = list(extras.iter().map(|&extra| board.claim(extra, true)), "or");
            format!("unless {claims}, every blank has two candidates, which allows two solutions")
        }))
    }))
}

/// The candidates without which the board would be a grave.
fn extras(board: &Board) -> Option<Vec<Candidate>> {
    let (geometry, mut extras) = (&board.geometry, Vec::new());
    for (cell, &digits) in board.candidates.iter().enumerate().filter(|it| it.1.count_ones() > 2) {
        let is_spare = |&digit: &usize| {
            let mut groups = geometry.slots[cell].iter().filter(|slot| geometry.is_full(slot.0));
            groups.all(|slot| board.places_in(slot.0)[digit].count_ones() > 2)
        };
        extras.extend(bits::ones(digits).filter(is_spare).map(|digit| (cell, digit)));
        if extras.len() > MOST_EXTRAS {
            return None;
        }
    }
    let mut grave = board.clone();
    some(&extras)?.into_iter().for_each(|&extra| grave.remove(extra));
    let has_two = |(&left, &before): (&u64, &u64)| before == 0 || left.count_ones() == 2;
    // The swap could bring both places of a digit into a group that held neither.
    let can_swap = |group| {
        let mut places = grave.places_in(group).iter().zip(board.places_in(group));
        if geometry.is_full(group) {
            places.all(has_two)
        } else {
            places.all(|it| it.0.count_ones() < 2)
        }
    };
    let is_grave = grave.candidates.iter().zip(&board.candidates).all(has_two)
        && (0..geometry.groups.len()).all(can_swap);
    is_grave.then_some(extras)
}
