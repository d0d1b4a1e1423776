//! Nishio, forcing chains and forcing nets: assume a candidate, and follow it to a contradiction.
//!
//! A true candidate rules out its rivals, and the last option of a cell or of a group's digit is
//! true. Nishio does that for one digit. Forcing chains follow only what had two options to begin
//! with, so they branch only at the end. A net has no such bounds, and applies a variant's rules too.

use search_core::internal::bits;
use smallvec::SmallVec;

use super::proof::{Choice, Fact, Proof};
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::board::{Board, Candidate, is_pair, lowest};
use crate::sudoku::logic::techniques::{Outcome, Query};
use crate::sudoku::model::layout::Layout;
use crate::sudoku::rules::filter::Filter;

pub(super) struct Net<'a> {
    pub board: &'a Board,
    layout: &'a Layout,
    technique: Technique,
    pub state: State,
    /// What has been found, in order.
    pub facts: Vec<Fact>,
    /// How many of the facts have been followed.
    followed: usize,
    /// For each candidate that has become false, the index of the fact that ruled it out.
    causes: Vec<usize>,
    changed_relations: Vec<usize>,
    filter: Filter,
    /// The facts so far under all assumptions, with the filter's work.
    pub work: u64,
}

/// What an assumption changes.
#[derive(Clone)]
pub(super) struct State {
    pub candidates: Vec<u64>,
    places: Vec<u64>,
    /// For each cell, the digits that have become true.
    pub forced: Vec<u64>,
}

pub(in crate::sudoku::logic) fn find(board: &Board, query: &mut Query<'_, '_>) -> Outcome {
    let (mut net, mut best) = (Net::new(board, query.technique), None);
    let digits = if query.technique == Technique::Nishio { query.digits } else { u64::MAX };
    for assumption in board.all(digits).filter(|&candidate| !board.is_true(candidate)) {
        net.reset();
        let emptied = net.assume(assumption).err();
        query.meter.tick(std::mem::take(&mut net.work) + board.side() as u64)?;
        let Some(proof) = emptied.map(|emptied| Proof::new(&net, 0, emptied)) else { continue };
        let rating = query.technique.rating().for_length(proof.length());
        if rating <= query.ceiling
            && query.keep(proof.step(query).rated(rating).because(|| proof.words()), &mut best)
        {
            break;
        }
    }
    Ok(best)
}

impl<'a> Net<'a> {
    pub fn new(board: &'a Board, technique: Technique) -> Self {
        let (candidates, places) = (board.candidates.clone(), board.places.clone());
        let (forced, causes) =
            (vec![0; candidates.len()], vec![0; candidates.len() * board.side()]);
        Self {
            board,
            layout: board.shape().layout(),
            technique,
            state: State { candidates, places, forced },
            facts: Vec::new(),
            followed: 0,
            causes,
            changed_relations: Vec::new(),
            filter: Filter::new(board.side()),
            work: 0,
        }
    }

    /// Goes back to the board.
    pub fn reset(&mut self) {
        self.state.candidates.copy_from_slice(&self.board.candidates);
        self.state.places.copy_from_slice(&self.board.places);
        self.state.forced.fill(0);
        self.forget(0);
    }

    /// Goes back to an earlier state, which had that many facts.
    pub fn restore(&mut self, state: &State, facts: usize) {
        self.state.candidates.copy_from_slice(&state.candidates);
        self.state.places.copy_from_slice(&state.places);
        self.state.forced.copy_from_slice(&state.forced);
        self.forget(facts);
    }

    fn forget(&mut self, kept: usize) {
        self.facts.truncate(kept);
        self.followed = kept;
        self.changed_relations.clear();
    }

    pub fn cause(&self, (cell, digit): Candidate) -> usize {
        self.causes[cell * self.board.side() + digit]
    }

    /// Fails with the choice that has no option left.
    pub fn assume(&mut self, assumption: Candidate) -> Result<(), Choice> {
        self.force(assumption, None);
        self.follow()
    }

    /// Adds a fact that rules out a candidate, and follows it.
    pub fn refute(&mut self, candidate: Candidate, fact: Fact) -> Result<(), Choice> {
        self.facts.push(fact);
        self.rule_out(candidate, self.facts.len() - 1)?;
        self.follow()
    }

    fn follow(&mut self) -> Result<(), Choice> {
        let board = self.board;
        loop {
            let next = self.followed;
            let Some(fact) = self.facts.get(next) else {
                let Some(relation) = self.changed_relations.pop() else { return Ok(()) };
                self.apply(relation)?;
                continue;
            };
            (self.followed, self.work) = (next + 1, self.work + 1);
            let Fact::True((cell, digit), _) = *fact else { continue };
            if self.technique != Technique::Nishio {
                let others = self.state.candidates[cell] & !(1 << digit);
                bits::ones(others).try_for_each(|other| self.rule_out((cell, other), next))?;
            }
            for &(group, position) in &board.geometry.slots[cell] {
                let others = self.state.places[group * board.side() + digit] & !position;
                board
                    .cells(group, others)
                    .try_for_each(|peer| self.rule_out((peer, digit), next))?;
            }
        }
    }

    fn apply(&mut self, number: usize) -> Result<(), Choice> {
        let (board, left) = (self.board, &self.state.candidates);
        let relation = &self.layout.relations[number];
        let digits = |cell| if left[cell] == 0 { board.digits(cell) } else { left[cell] } as u16;
        let mut sets = SmallVec::<[_; 16]>::from_iter(relation.indices().map(digits));
        self.filter.narrow(relation, &mut sets);
        self.work += self.filter.work() as u64 / 32;
        let removals = relation
            .indices()
            .zip(sets)
            .flat_map(|(cell, set)| board.among([cell], left[cell] & !u64::from(set)));
        let removals = Vec::from_iter(removals);
        if !removals.is_empty() {
            let gone = relation.indices().flat_map(|cell| board.among([cell], !left[cell]));
            self.facts.push(Fact::Rule { relation: number, needs: gone.collect() });
        }
        let cause = self.facts.len() - 1;
        removals.into_iter().try_for_each(|it| self.rule_out(it, cause))
    }

    /// `cause` is the index of a fact. Fails with a choice that this leaves no option.
    fn rule_out(&mut self, (cell, digit): Candidate, cause: usize) -> Result<(), Choice> {
        let (board, side) = (self.board, self.board.side());
        let is_static = self.technique == Technique::ForcingChains;
        let forces = |left: u64, before| left.is_power_of_two() && (!is_static || is_pair(before));
        self.causes[cell * side + digit] = cause;
        if self.technique != Technique::Nishio {
            self.state.candidates[cell] &= !(1 << digit);
            let (left, choice) = (self.state.candidates[cell], Choice::Cell(cell));
            if left == 0 {
                return Err(choice);
            } else if forces(left, board.candidates[cell]) {
                self.force((cell, lowest(left)), Some(choice));
            }
            for relation in self.layout.relations_of(cell).filter(|_| !is_static) {
                if !self.changed_relations.contains(&relation) {
                    self.changed_relations.push(relation);
                }
            }
        }
        for &(group, position) in &board.geometry.slots[cell] {
            self.state.places[group * side + digit] &= !position;
            let (left, choice) =
                (self.state.places[group * side + digit], Choice::Place { group, digit });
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
        if self.state.forced[cell] >> digit & 1 == 0 {
            self.state.forced[cell] |= 1 << digit;
            self.facts.push(Fact::True((cell, digit), choice));
        }
    }
}
