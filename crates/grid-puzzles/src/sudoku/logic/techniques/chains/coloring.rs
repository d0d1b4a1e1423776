//! Coloring: along a digit's strong links, its places are true and false by turns.
//!
//! That splits connected places into two colors, of which exactly one is true. A color that sees
//! itself is false, and so is any other place that sees both.

use search_core::internal::bits;

use crate::sudoku::logic::Step;
use crate::sudoku::logic::board::{Board, Candidate};
use crate::sudoku::logic::techniques::{Outcome, Query, some};

pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    for digit in bits::ones(query.digits) {
        let mut is_colored = vec![false; board.candidates.len()];
        for seed in board.all(1 << digit) {
            if std::mem::replace(&mut is_colored[seed.0], true) {
                continue;
            }
            let (mut colors, mut links) = ([Vec::new(), Vec::new()], Vec::new());
            let mut waiting = vec![(seed, 0)];
            while let Some((place, color)) = waiting.pop() {
                query.meter.tick(1)?;
                colors[color].push(place.0);
                for partner in board.partners(place) {
                    if !std::mem::replace(&mut is_colored[partner.0], true) {
                        waiting.push((partner, 1 - color));
                        links.push((place, partner, true));
                    }
                }
            }
            if links.len() > 1
                && let Some(step) = judge(board, query, digit, &colors, links)
            {
                return Ok(Some(step));
            }
        }
    }
    Ok(None)
}

fn judge(
    board: &Board,
    query: &Query<'_, '_>,
    digit: usize,
    colors: &[Vec<usize>; 2],
    links: Vec<(Candidate, Candidate, bool)>,
) -> Option<Step> {
    let sees = |cell, color: &[usize]| color.iter().any(|&other| board.geometry.sees(cell, other));
    let places = |color: &[usize]| Vec::from_iter(color.iter().map(|&cell| (cell, digit)));
    let clashing = colors.iter().find(|color| color.iter().any(|&cell| sees(cell, color)));
    let sees_both = |&(cell, _): &Candidate| colors.iter().all(|color| sees(cell, color));
    let removals = some(match clashing {
        Some(color) => places(color),
        None => board.all(1 << digit).filter(sees_both).collect(),
    })?;
    let kept = colors.iter().filter(|&color| Some(color) != clashing);
    let step = query.step(board).given(kept.flat_map(|color| places(color))).linking(links);
    Some(step.removing(removals).because(|| {
        let [one, other] = colors.each_ref().map(|it| board.cell_list(it.iter().copied(), "and"));
        let clash = if clashing.is_some() { ", and one of those sets clashes" } else { "" };
        format!("{} is either in {one} or in {other}{clash}", digit + 1)
    }))
}
