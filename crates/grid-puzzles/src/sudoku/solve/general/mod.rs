//! The portfolio for puzzles of any shape.
//!
//! Plain backtracking runs first, and continues for as long as it keeps finding solutions. After
//! too many dead ends, the [`Fallback`] takes over.

pub(in crate::sudoku) mod chooser;
pub(in crate::sudoku) mod encoding;
mod fallback;
mod matching;

use std::task::Poll;

use search_core::backtrack::tree::InPlace;
use search_core::{Backtrack, Budget, Integer, Stopped};

use crate::sudoku::{FewestCandidates, Model, Sudoku};
use fallback::Fallback;

/// The dead ends after which backtracking counts as lost, and how many more each solution earns it.
const PATIENCE: u64 = 100;
const PATIENCE_PER_SOLUTION: u64 = 200;
/// With this many solutions, backtracking is the best engine for the rest.
const MANY: usize = 1000;
/// Clause learning slows down with each solution, so a count goes back to backtracking in the end.
const TOO_MANY_TO_FORBID: usize = 20_000;

#[derive(Debug)]
pub(in crate::sudoku) struct Portfolio {
    puzzle: Sudoku,
    plain: Backtrack<InPlace<Model, FewestCandidates>>,
    stage: Stage,
}

#[derive(Debug)]
enum Stage {
    /// Backtracking has found these solutions, and may yet get lost.
    OnTrial(Vec<Sudoku>),
    /// Backtracking does all the rest.
    Settled,
    FellBack(Box<Fallback>),
}

impl Portfolio {
    pub fn new(puzzle: &Sudoku) -> Self {
        let plain = Backtrack::new_with(Model::new(puzzle), FewestCandidates);
        Self { puzzle: puzzle.clone(), plain, stage: Stage::OnTrial(Vec::new()) }
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Sudoku>, Stopped> {
        match &mut self.stage {
            Stage::OnTrial(found) => {
                let patience = PATIENCE + PATIENCE_PER_SOLUTION * found.len() as u64;
                let Poll::Ready(next) = self.plain.poll_solution(patience, budget)? else {
                    let fallback = Fallback::new(&self.puzzle, std::mem::take(found));
                    self.stage = Stage::FellBack(fallback.into());
                    return self.next(budget);
                };
                let next = next.map(Model::grid);
                found.extend(next.clone());
                if found.len() == MANY {
                    self.stage = Stage::Settled;
                }
                Ok(next)
            }
            Stage::Settled => Ok(self.plain.next_solution_within(budget)?.map(Model::grid)),
            Stage::FellBack(fallback) => fallback.next(budget),
        }
    }

    pub fn count(mut self, budget: &Budget) -> Result<Integer, Stopped> {
        for count in 0..TOO_MANY_TO_FORBID {
            if matches!(self.stage, Stage::Settled) {
                break;
            }
            if self.next(budget)?.is_none() {
                budget.add_progress(1.0);
                return Ok(count.into());
            }
        }
        // It goes on where it was, and counts the solutions that it found before.
        self.stage = Stage::Settled;
        self.plain.count_within(budget)
    }
}
