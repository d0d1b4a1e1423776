//! Nishio, forcing chains and forcing nets: assume a candidate, and follow it to a contradiction.
//!
//! A true candidate rules out its rivals, and the last option of a cell or of a group's digit is
//! true. Nishio does that for one digit. Forcing chains follow only what had two options to begin
//! with, so they branch only at the end. A net has no such bounds. The length counts what the
//! contradiction rests on.

use search_core::internal::bits;
use smallvec::SmallVec;

use crate::sudoku::logic::board::{Board, Candidate, is_pair, lowest};
use crate::sudoku::logic::step::words::list;
use crate::sudoku::logic::techniques::{Outcome, Query};
use crate::sudoku::logic::{Step, Technique};

/// Options of which one must be true.
#[derive(Clone, Copy)]
enum Choice {
    Cell(usize),
    Place { group: usize, digit: usize },
}

impl Choice {
    fn options(self, board: &Board) -> SmallVec<[Candidate; 9]> {
        match self {
            Self::Cell(cell) => board.among([cell], u64::MAX).collect(),
            Self::Place { group, digit } => board
                .cells(group, board.places_in(group)[digit])
                .map(|cell| (cell, digit))
                .collect(),
        }
    }

    /// Says that it has no option left.
    fn as_empty(self, board: &Board) -> String {
        match self {
            Self::Cell(cell) => format!("{} has no digit left", board.cell_name(cell)),
            Self::Place { group, digit } => {
                format!("{} has no place in {}", digit + 1, board.name(group))
            }
        }
    }
}

struct Net<'a> {
    board: &'a Board,
    technique: Technique,
    candidates: Vec<u64>,
    places: Vec<u64>,
    /// What has become true, in order, with the choice that forced it.
    truths: Vec<(Candidate, Option<Choice>)>,
    /// For each cell, the digits that are among the truths.
    forced: Vec<u64>,
    /// For each candidate that has become false, the index of the truth that ruled it out.
    causes: Vec<usize>,
}

pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    let (mut net, mut best) = (Net::new(board, query.technique), None);
    let digits = if query.technique == Technique::Nishio { query.digits } else { u64::MAX };
    for assumption in board.all(digits).filter(|&candidate| !board.is_true(candidate)) {
        let emptied = net.follow(assumption).err();
        query.meter.tick((net.truths.len() + board.side()) as u64)?;
        if let Some(step) = emptied.and_then(|emptied| net.judge(emptied, query))
            && query.keep(step, &mut best)
        {
            break;
        }
    }
    Ok(best)
}

impl<'a> Net<'a> {
    fn new(board: &'a Board, technique: Technique) -> Self {
        let (candidates, places) = (board.candidates.clone(), board.places.clone());
        let (forced, causes) =
            (vec![0; candidates.len()], vec![0; candidates.len() * board.side()]);
        Self { board, technique, candidates, places, truths: Vec::new(), forced, causes }
    }

    /// Fails with the choice that has no option left.
    fn follow(&mut self, assumption: Candidate) -> Result<(), Choice> {
        let board = self.board;
        self.candidates.copy_from_slice(&board.candidates);
        self.places.copy_from_slice(&board.places);
        self.truths.drain(..).for_each(|((cell, _), _)| self.forced[cell] = 0);
        self.force(assumption, None);
        let mut next = 0;
        while let Some(&((cell, digit), _)) = self.truths.get(next) {
            if self.technique != Technique::Nishio {
                let others = self.candidates[cell] & !(1 << digit);
                bits::ones(others).try_for_each(|other| self.rule_out((cell, other), next))?;
            }
            for &(group, position) in &board.geometry.slots[cell] {
                let others = self.places[group * board.side() + digit] & !position;
                board
                    .cells(group, others)
                    .try_for_each(|peer| self.rule_out((peer, digit), next))?;
            }
            next += 1;
        }
        Ok(())
    }

    /// `cause` is the index of a truth. Fails with a choice that this leaves no option.
    fn rule_out(&mut self, (cell, digit): Candidate, cause: usize) -> Result<(), Choice> {
        let (board, side) = (self.board, self.board.side());
        let is_static = self.technique == Technique::ForcingChains;
        let forces = |left: u64, before| left.is_power_of_two() && (!is_static || is_pair(before));
        self.causes[cell * side + digit] = cause;
        if self.technique != Technique::Nishio {
            self.candidates[cell] &= !(1 << digit);
            let (left, choice) = (self.candidates[cell], Choice::Cell(cell));
            if left == 0 {
                return Err(choice);
            } else if forces(left, board.candidates[cell]) {
                self.force((cell, lowest(left)), Some(choice));
            }
        }
        for &(group, position) in &board.geometry.slots[cell] {
            self.places[group * side + digit] &= !position;
            let (left, choice) =
                (self.places[group * side + digit], Choice::Place { group, digit });
            if !board.geometry.is_full(group) {
                continue;
            }
            if left == 0 {
                return Err(choice);
            } else if forces(left, board.places_in(group)[digit]) {
                self.force((board.geometry.groups[group][lowest(left)], digit), Some(choice));
            }
        }
        Ok(())
    }

    fn force(&mut self, (cell, digit): Candidate, choice: Option<Choice>) {
        if self.forced[cell] >> digit & 1 == 0 {
            self.forced[cell] |= 1 << digit;
            self.truths.push(((cell, digit), choice));
        }
    }

    fn judge(&self, emptied: Choice, query: &Query<'_, '_>) -> Option<Step> {
        let board = self.board;
        let cause = |(cell, digit): Candidate| self.causes[cell * board.side() + digit];
        let weak = |off| (self.truths[cause(off)].0, off, false);

        // Walk back from the contradiction, through the truths that it needs.
        let (mut is_needed, mut links, mut needed) =
            (vec![false; self.truths.len()], vec![], vec![]);
        for off in emptied.options(board) {
            is_needed[cause(off)] = true;
            links.push(weak(off));
        }
        for (index, &(on, choice)) in self.truths.iter().enumerate().rev() {
            if let Some(choice) = choice.filter(|_| is_needed[index]) {
                needed.push(on);
                for off in choice.options(board).into_iter().filter(|&off| off != on) {
                    is_needed[cause(off)] = true;
                    links.extend([(off, on, true), weak(off)]);
                }
            }
        }
        needed.reverse();
        let length = needed.len() + links.iter().filter(|link| !link.2).count();
        let rating =
            Some(self.technique.rating().for_length(length)).filter(|&it| it <= query.ceiling)?;

        let assumption = self.truths[0].0;
        let group = match emptied {
            Choice::Cell(_) => None,
            Choice::Place { group, .. } => Some(group),
        };
        let step = query.step(board).rated(rating).within(group).removing([assumption]);
        let evidence = needed.iter().copied().chain(emptied.options(board));
        Some(step.given(evidence).linking(links.into_iter().rev()).because(|| {
            let claims =
                needed.iter().map(|&on| board.claim(on, true)).chain([emptied.as_empty(board)]);
            format!("if {}, then {}", board.claim(assumption, true), list(claims, "and"))
        }))
    }
}
