//! Builds a step. The evidence and the sentence are recorded only when an explanation is wanted.

use crate::sudoku::logic::board::{Board, Candidate};
use crate::sudoku::logic::{Group, Link, Rating, Step, Technique};

#[must_use]
pub(in crate::sudoku::logic) struct StepBuilder<'a> {
    board: &'a Board,
    step: Step,
    explains: bool,
}

impl<'a> StepBuilder<'a> {
    pub fn new(board: &'a Board, technique: Technique, explains: bool) -> Self {
        let step = Step {
            technique,
            rating: technique.rating(),
            groups: Vec::new(),
            evidence: Vec::new(),
            links: Vec::new(),
            placement: None,
            removals: Vec::new(),
            reason: String::new(),
        };
        Self { board, step, explains }
    }

    pub fn rated(mut self, rating: Rating) -> Self {
        self.step.rating = rating;
        self
    }

    /// The groups that the pattern lies in.
    pub fn within(self, groups: impl IntoIterator<Item = usize>) -> Self {
        let board = self.board;
        self.naming(groups.into_iter().map(|group| board.name(group)))
    }

    pub fn naming(mut self, groups: impl IntoIterator<Item = Group>) -> Self {
        if self.explains {
            for group in groups {
                self.step.groups.extend((!self.step.groups.contains(&group)).then_some(group));
            }
        }
        self
    }

    /// The candidates that make the pattern.
    pub fn given(mut self, evidence: impl IntoIterator<Item = Candidate>) -> Self {
        if self.explains {
            for entry in evidence.into_iter().map(|candidate| self.board.entry(candidate)) {
                if !self.step.evidence.contains(&entry) {
                    self.step.evidence.push(entry);
                }
            }
        }
        self
    }

    /// Each link is a premise, a consequence, and whether it is strong.
    pub fn linking(
        mut self,
        links: impl IntoIterator<Item = (Candidate, Candidate, bool)>,
    ) -> Self {
        if self.explains {
            self.step.links.extend(links.into_iter().map(|(from, to, is_strong)| Link {
                from: self.board.entry(from),
                to: self.board.entry(to),
                is_strong,
            }));
        }
        self
    }

    pub fn placing(mut self, candidate: Candidate) -> Self {
        self.step.placement = Some(self.board.entry(candidate));
        self
    }

    pub fn removing(mut self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        self.step.removals.extend(candidates.into_iter().map(|it| self.board.entry(it)));
        self.step.removals.sort_unstable();
        self.step.removals.dedup();
        self
    }

    /// Finishes the step. The reason stands between the technique's name and ", so".
    pub fn because(mut self, reason: impl FnOnce() -> String) -> Step {
        if self.explains {
            self.step.reason = reason();
        }
        self.step
    }
}
