//! Wings: n cells of a group with n + 1 candidates, and a tip with just two of those, x and z.
//!
//! The tip sees every x among the n cells. So either the tip is z, or it is x and they are left with
//! n digits, z among them. No cell that sees every z of the pattern can be z.

use search_core::internal::bits;

use crate::sudoku::logic::Technique;
use crate::sudoku::logic::board::{Board, is_pair, lowest};
use crate::sudoku::logic::step::words::digit_list;
use crate::sudoku::logic::techniques::{Outcome, Query, some, subsets};

/// In tenths of a rating.
const FOR_A_SIXTH_CELL: u8 = 3;

/// `SIZE` doesn't count the tip.
pub(in crate::sudoku::logic) fn find<const SIZE: usize>(
    board: &Board,
    query: &mut Query<'_, '_>,
) -> Outcome {
    of_size(board, SIZE, 0, query)
}

pub(in crate::sudoku::logic) fn find_large(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    match of_size(board, 4, 0, query)? {
        None => of_size(board, 5, FOR_A_SIXTH_CELL, query),
        found => Ok(found),
    }
}

fn of_size(board: &Board, size: usize, surcharge: u8, query: &mut Query<'_, '_>) -> Outcome {
    let (technique, geometry) = (query.technique, &board.geometry);
    let rating = technique.rating().plus(surcharge);
    if rating > query.ceiling {
        return Ok(None);
    }
    let tips =
        Vec::from_iter((0..board.candidates.len()).filter(|&it| is_pair(board.candidates[it])));
    for group in 0..geometry.groups.len() {
        let sets = board.candidates_in(group);
        let found = subsets::find(&sets, size, size + 1, query, |positions, digits, query| {
            let body = board.cells(group, positions);
            let is_xy = size == 2 && body.clone().all(|cell| is_pair(board.candidates[cell]));
            if is_xy != (technique == Technique::XyWing) {
                return None;
            }
            let holding =
                |digit: usize| board.cells(group, positions & board.places_in(group)[digit]);
            let fits = |&&tip: &&usize| {
                board.candidates[tip] & !digits == 0 && geometry.position(tip, group) == 0
            };
            tips.iter().filter(fits).find_map(|&tip| {
                let pair = board.candidates[tip];
                bits::ones(pair).find_map(|x| {
                    let z = lowest(pair ^ 1 << x);
                    holding(x).all(|cell| geometry.sees(cell, tip)).then_some(())?;
                    let removals = some(board.seeing_all(holding(z).chain([tip]), z))?;
                    let step = query.step(board).rated(rating);
                    let evidence = board.among(body.clone().chain([tip]), digits);
                    Some(step.given(evidence).removing(removals).because(|| {
                        format!(
                            "either {}, or it is {} and {} must hold {}",
                            board.claim((tip, z), true),
                            x + 1,
                            board.cell_list(body.clone(), "and"),
                            digit_list(digits ^ 1 << x, "and"),
                        )
                    }))
                })
            })
        })?;
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}
