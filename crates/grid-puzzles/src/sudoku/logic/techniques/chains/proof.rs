//! The facts of a [net](super::net) that its contradiction rests on, as links and as words.

use smallvec::SmallVec;

use super::net::Net;
use crate::sudoku::logic::Group;
use crate::sudoku::logic::board::{Board, Candidate};
use crate::sudoku::logic::step::builder::StepBuilder;
use crate::sudoku::logic::step::words::list;
use crate::sudoku::logic::techniques::Query;

/// Options of which one must be true.
#[derive(Clone, Copy)]
pub(super) enum Choice {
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

    fn group(self) -> Option<usize> {
        if let Self::Place { group, .. } = self { Some(group) } else { None }
    }
}

pub(super) enum Fact {
    /// A candidate is true, as the last option of this choice, or by assumption.
    True(Candidate, Option<Choice>),
    /// A relation has ruled out some candidates, since it `needs` these to be true and they are false.
    Rule { relation: usize, needs: Vec<Candidate> },
    /// A candidate has led to a contradiction of its own, by these words and since these are false.
    Nested { words: String, needs: Vec<Candidate>, length: usize },
}

pub(super) struct Proof<'n, 'a> {
    net: &'n Net<'a>,
    emptied: Choice,
    /// The indices of the facts, in order. The first is the assumption.
    facts: Vec<usize>,
    /// The false candidates that they rest on, each as often as it is used.
    premises: Vec<Candidate>,
}

impl<'n, 'a> Proof<'n, 'a> {
    /// Walks back from the contradiction to the assumption, which is the fact at `start`.
    pub fn new(net: &'n Net<'a>, start: usize, emptied: Choice) -> Self {
        let mut proof = Self { net, emptied, facts: Vec::new(), premises: Vec::new() };
        let (mut is_needed, mut needs) = (vec![false; net.facts.len()], emptied.options(net.board));
        is_needed[start] = true;
        for index in (start..net.facts.len()).rev() {
            needs.iter().for_each(|&off| is_needed[net.cause(off)] = true);
            proof.premises.extend(needs.drain(..));
            if is_needed[index] {
                proof.facts.push(index);
                needs = proof.needs(index);
            }
        }
        proof.facts.reverse();
        proof
    }

    fn needs(&self, fact: usize) -> SmallVec<[Candidate; 9]> {
        match &self.net.facts[fact] {
            &Fact::True(on, choice) => choice
                .iter()
                .flat_map(|it| it.options(self.net.board))
                .filter(|&it| it != on)
                .collect(),
            Fact::Rule { needs, .. } | Fact::Nested { needs, .. } => needs[..].into(),
        }
    }

    fn truth(&self, fact: usize) -> Option<Candidate> {
        if let Fact::True(on, _) = self.net.facts[fact] { Some(on) } else { None }
    }

    /// The inferences, with those of nested proofs.
    pub fn length(&self) -> usize {
        let own = |&it: &usize| {
            if let Fact::Nested { length, .. } = self.net.facts[it] { length } else { 1 }
        };
        self.facts[1..].iter().map(own).sum::<usize>() + self.premises.len()
    }

    /// The premises that were false before its assumption.
    pub fn outer_premises(&self) -> Vec<Candidate> {
        self.premises.iter().copied().filter(|&it| self.net.cause(it) < self.facts[0]).collect()
    }

    /// The step that removes the assumption.
    pub fn step(&self, query: &Query<'_, '_>) -> StepBuilder<'a> {
        let (net, ends) = (self.net, self.emptied.options(self.net.board));
        let step = query.step(net.board).removing(self.truth(self.facts[0]));
        if !query.explains {
            return step;
        }
        let weak = |off| self.truth(net.cause(off)).map(|on| (on, off, false));
        let (mut links, mut groups) =
            (Vec::new(), Vec::from_iter(self.emptied.group().map(|it| net.board.name(it))));
        for &fact in &self.facts {
            match net.facts[fact] {
                Fact::True(on, choice) => {
                    let needs = self.needs(fact).into_iter().rev();
                    links.extend(
                        needs.flat_map(|off| weak(off).into_iter().chain([(off, on, true)])),
                    );
                    groups.extend(choice.and_then(Choice::group).map(|it| net.board.name(it)));
                }
                Fact::Rule { relation, .. } => groups.extend(self.rule(relation)),
                Fact::Nested { .. } => {}
            }
        }
        links.extend(ends.iter().rev().filter_map(|&off| weak(off)));
        let truths = self.facts[1..].iter().filter_map(|&it| self.truth(it));
        step.naming(groups).given(truths.chain(ends)).linking(links)
    }

    fn rule(&self, relation: usize) -> Option<Group> {
        let layout = self.net.board.shape().layout();
        let relation = &layout.relations[relation];
        relation.rule.map(|it| Group::of_rule(it, &relation.cells, layout))
    }

    /// `if …, then …`, with the reason for each inference.
    pub fn words(&self) -> String {
        let (net, board) = (self.net, self.net.board);
        let mut claims = self.facts.iter().map(|&fact| match &net.facts[fact] {
            &Fact::True(on, None) => board.claim(on, true),
            &Fact::True(on, Some(choice)) => {
                let why = board.last_option(choice.group());
                format!("{} ({why}{})", board.claim(on, true), self.after(&self.needs(fact)))
            }
            &Fact::Rule { relation, .. } => {
                let mut gone =
                    Vec::from_iter(self.premises.iter().filter(|&&it| net.cause(it) == fact));
                gone.sort_unstable();
                gone.dedup();
                let gone =
                    gone.into_iter().map(|it| format!("{} in {}", it.1 + 1, board.cell_name(it.0)));
                format!("{} rules out {}", list(self.rule(relation), "and"), list(gone, "and"))
            }
            Fact::Nested { words, .. } => words.clone(),
        });
        let end = match self.emptied {
            Choice::Cell(cell) => format!("{} has no digit left", board.cell_name(cell)),
            Choice::Place { group, digit } => {
                format!("{} has no place in {}", digit + 1, board.name(group))
            }
        };
        let assumption = claims.next().unwrap_or_default();
        let end = end + &self.after(&self.emptied.options(board));
        format!("if {assumption}, then {}", list(claims.chain([end]), "and"))
    }

    /// Names the cells whose digits have ruled out some candidates.
    fn after(&self, premises: &[Candidate]) -> String {
        let mut causes = Vec::from_iter(premises.iter().map(|&it| self.net.cause(it)));
        causes.sort_unstable();
        causes.dedup();
        let cells = self
            .net
            .board
            .cell_list(causes.into_iter().filter_map(|it| Some(self.truth(it)?.0)), "and");
        if cells.is_empty() { cells } else { format!(" after {cells}") }
    }
}
