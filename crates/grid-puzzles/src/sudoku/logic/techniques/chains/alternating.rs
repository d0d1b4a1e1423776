//! Chains in which strong and weak links alternate, starting and ending with a strong one.
//!
//! If the first candidate is false the last is true, so whatever clashes with both is false. If the
//! two clash with each other, the chain is a loop, and the same holds for each of its weak links.
//! A breadth-first search from each candidate finds the shortest.

use crate::sudoku::logic::board::{Board, Candidate, is_pair, lowest};
use crate::sudoku::logic::step::words::list;
use crate::sudoku::logic::techniques::{Outcome, Query, some};
use crate::sudoku::logic::{Rating, Step, Technique};

/// A strong link that the search has reached.
#[derive(Clone, Copy)]
struct Reached {
    off: Candidate,
    on: Candidate,
    /// The index of the link before it.
    parent: usize,
    /// The number of candidates in the chain so far.
    length: usize,
}

/// What the searches know of a candidate. Each marks with its own number, so nothing needs clearing.
#[derive(Clone, Copy, Default)]
struct Marks {
    rivals_start: u32,
    visited: u32,
}

pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    let (technique, side, mut best) = (query.technique, board.side(), None);
    let index = |(cell, digit): Candidate| cell * side + digit;
    let strong = |off: Candidate| {
        let in_cell = (technique != Technique::XChain && is_pair(board.candidates[off.0]))
            .then(|| (off.0, lowest(board.candidates[off.0] ^ 1 << off.1)));
        let in_groups = (technique != Technique::XyChain).then(|| board.partners(off));
        in_cell.into_iter().chain(in_groups.into_iter().flatten())
    };
    let digits = if technique == Technique::XChain { query.digits } else { u64::MAX };
    let mut marks = vec![Marks::default(); side * board.candidates.len()];
    let mut queue = Vec::new();
    for (mark, start) in (1..).zip(board.all(digits).filter(|&it| strong(it).next().is_some())) {
        board.rivals(start).for_each(|rival| marks[index(rival)].rivals_start = mark);
        marks[index(start)].visited = mark;
        queue.clear();
        queue.extend(strong(start).map(|on| Reached { off: start, on, parent: 0, length: 2 }));
        let mut next = 0;
        while let Some(&Reached { on, length, .. }) = queue.get(next) {
            if rating(technique, length, true) > query.ceiling {
                break;
            }
            let mut is_useful = false;
            for off in board.rivals(on).filter(|it| technique != Technique::XChain || it.1 == on.1)
            {
                let Marks { rivals_start, visited } = &mut marks[index(off)];
                is_useful |= *rivals_start == mark || off == start;
                if std::mem::replace(visited, mark) != mark {
                    queue.extend(strong(off).map(|on| Reached {
                        off,
                        on,
                        parent: next,
                        length: length + 2,
                    }));
                }
            }
            if is_useful
                && length > 2
                && let Some(step) = judge(board, query, &trace(&queue, next))
                && query.keep(step, &mut best)
            {
                return Ok(best);
            }
            next += 1;
        }
        query.meter.tick(next as u64)?;
    }
    Ok(best)
}

/// A loop is easier than an open chain of its length, and only as a loop is an XY-chain easier than
/// other chains.
fn rating(technique: Technique, length: usize, is_loop: bool) -> Rating {
    let base =
        if technique == Technique::XyChain && !is_loop { Technique::Chain } else { technique };
    base.rating().for_length(if is_loop { length - 2 } else { length })
}

fn trace(queue: &[Reached], last: usize) -> Vec<Candidate> {
    let parent = |link: &Reached| (link.length > 2).then(|| queue[link.parent]);
    let links = std::iter::successors(Some(queue[last]), parent);
    let mut chain = Vec::from_iter(links.flat_map(|link| [link.on, link.off]));
    chain.reverse();
    chain
}

/// The group in which a strong link's two ends are a digit's only places, unless they share a cell.
fn group_of(board: &Board, link: &[Candidate]) -> Option<usize> {
    let (geometry, (cell, digit), other) = (&board.geometry, link[0], link[1].0);
    let is_link = |&group: &usize| {
        geometry.is_full(group)
            && geometry.position(other, group) != 0
            && is_pair(board.places_in(group)[digit])
    };
    geometry.slots[cell].iter().map(|slot| slot.0).filter(|_| cell != other).find(is_link)
}

fn judge(board: &Board, query: &Query<'_, '_>, chain: &[Candidate]) -> Option<Step> {
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let is_loop = board.are_rivals(first, last);
    let rating =
        Some(rating(query.technique, chain.len(), is_loop)).filter(|&it| it <= query.ceiling)?;
    // A chain that meets itself has a shorter one inside.
    if (1..chain.len()).any(|end| chain[..end].contains(&chain[end])) {
        return None;
    }
    let weak_links = chain[1..].chunks_exact(2).filter(|_| is_loop).map(|link| (link[0], link[1]));
    let removals = some(weak_links.chain([(first, last)]).flat_map(|(one, other)| {
        board.rivals(one).filter(move |&rival| board.are_rivals(rival, other))
    }))?;
    let links = chain.windows(2).enumerate().map(|(index, it)| (it[0], it[1], index % 2 == 0));
    let links = links.chain(is_loop.then_some((last, first, false)));
    let step = query.step(board).rated(rating).given(chain.iter().copied()).linking(links);
    let step = step.within(chain.chunks(2).filter_map(|link| group_of(board, link)));
    Some(step.removing(removals).because(|| {
        let consequences = chain.chunks(2).map(|link| {
            format!("{} ({})", board.claim(link[1], true), board.last_option(group_of(board, link)))
        });
        let ending = if is_loop { ", which closes a loop" } else { "" };
        format!("if {}, then {}{ending}", board.claim(first, false), list(consequences, "and"))
    }))
}
