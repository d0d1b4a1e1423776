//! Nested chains: under an assumption, other candidates are refuted by [nets](super::net) of their own,
//! until that gives a contradiction. The hardest known puzzles need this, and nothing deeper.

use search_core::Stopped;

use super::net::Net;
use super::proof::{Choice, Fact, Proof};
use crate::sudoku::logic::board::{Board, Candidate};
use crate::sudoku::logic::techniques::{Outcome, Query};
use crate::sudoku::logic::{Rating, Technique};

/// It takes the shortest of the first few proofs, and gives up after this many inferences.
const PROOFS: usize = 8;
const MOST_WORK: u64 = 3_000_000;

pub(in crate::sudoku::logic) fn find(
    board: &Board,
    rating: Rating,
    query: &mut Query<'_, '_>,
) -> Outcome {
    let mut assumptions = Vec::from_iter(board.all(u64::MAX).filter(|&it| !board.is_true(it)));
    assumptions.sort_by_key(|it| board.candidates[it.0].count_ones());
    let (mut net, mut found, end) =
        (Net::new(board, Technique::Trial), Vec::new(), query.meter.ticks() + MOST_WORK);
    for assumption in assumptions {
        if let Some(emptied) = contradict(&mut net, assumption, end, query)? {
            let proof = Proof::new(&net, 0, emptied);
            found.push((proof.length(), proof.step(query).rated(rating).because(|| proof.words())));
        }
        if found.len() == PROOFS || query.meter.ticks() > end {
            break;
        }
    }
    Ok(found.into_iter().min_by_key(|it| it.0).map(|it| it.1))
}

/// It gives up when the meter has passed `end`.
fn contradict(
    net: &mut Net<'_>,
    assumption: Candidate,
    end: u64,
    query: &mut Query<'_, '_>,
) -> Result<Option<Choice>, Stopped> {
    net.reset();
    let (board, mut outcome, mut has_progressed) = (net.board, net.assume(assumption), true);
    while std::mem::take(&mut has_progressed) {
        let mut state = net.state.clone();
        for inner @ (cell, digit) in board.all(u64::MAX) {
            query.meter.tick(1 + std::mem::take(&mut net.work))?;
            if outcome.is_err() || query.meter.ticks() > end {
                return Ok(outcome.err());
            }
            if (state.candidates[cell] & !state.forced[cell]) >> digit & 1 == 0 {
                continue;
            }
            let start = net.facts.len();
            let refutation = net.assume(inner).err().map(|emptied| {
                let proof = Proof::new(net, start, emptied);
                let words = format!("{} [{}]", board.claim(inner, false), proof.words());
                Fact::Nested { words, needs: proof.outer_premises(), length: proof.length() }
            });
            net.restore(&state, start);
            if let Some(fact) = refutation {
                (outcome, has_progressed) = (net.refute(inner, fact), true);
                state.clone_from(&net.state);
            }
        }
    }
    Ok(outcome.err())
}
