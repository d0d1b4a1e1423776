//! The portfolio for puzzles with rules beyond groups.
//!
//! A depth-first [`search`] on sets of digits does most of the work. When it finds no solution for a while,
//! the learning engine gets turns too, on the puzzle's constraint problem without the solutions so far.

mod clues;
mod lanes;
mod lookahead;
mod propagation;
mod search;
mod sums;
mod tables;

use std::collections::BTreeSet;
use std::task::Poll;

use search_core::constraints::{Int, Problem};
use search_core::internal::take_turns;
use search_core::{Budget, Stats, Stopped};

use crate::sudoku::model::problem::problem;
use crate::sudoku::{Shape, Sudoku};
use search::MaskSearch;

/// The dead ends of the search before the learning engine is set up, which takes a part of that time.
const PATIENCE: u64 = 5000;
/// The dead ends of the search for each conflict of the learning engine. Cages teach that little.
const SHARE: u64 = 50;
const CAGED_SHARE: u64 = 300;
/// The conflicts of the learning engine's first turn.
const FIRST_TURN: u64 = 100;
/// With this many solutions, the search is the best engine for the rest.
const MANY: usize = 1000;

#[derive(Clone, Debug)]
pub(in crate::sudoku) struct VariantPortfolio {
    shape: Shape,
    root: Vec<u64>,
    search: MaskSearch,
    /// Up to [`MANY`] solutions, which the search must skip if it meets them again.
    found: BTreeSet<Vec<u8>>,
    turn: u64,
    is_exhausted: bool,
}

impl VariantPortfolio {
    /// The solutions within these candidates. The side must be at most 16.
    pub fn new(shape: &Shape, candidates: impl Iterator<Item = u64>) -> Self {
        let root = Vec::from_iter(candidates);
        let (search, found) = (MaskSearch::new(shape, &root), BTreeSet::new());
        Self { shape: shape.clone(), root, search, found, turn: FIRST_TURN, is_exhausted: false }
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Sudoku>, Stopped> {
        loop {
            if let Poll::Ready(next) = self.poll(u64::MAX, budget)? {
                return Ok(next);
            }
        }
    }

    /// Like [`next`](Self::next), but it gives up after that many turns.
    pub fn poll(&mut self, turns: u64, budget: &Budget) -> Result<Poll<Option<Sudoku>>, Stopped> {
        let patience = if self.found.len() < MANY { PATIENCE } else { u64::MAX };
        let mut next =
            if self.is_exhausted { Poll::Ready(None) } else { self.search(patience, budget)? };
        if next.is_pending() {
            next = self.race(turns, budget)?;
        }
        Ok(next.map(|digits| {
            self.is_exhausted = digits.is_none();
            budget.record(Stats::from_counts(0, 0, digits.is_some().into()));
            self.found.extend(digits.as_ref().filter(|_| self.found.len() < MANY).cloned());
            digits.map(|it| Sudoku::from_parts(self.shape.clone(), it))
        }))
    }

    fn search(
        &mut self,
        dead_ends: u64,
        budget: &Budget,
    ) -> Result<Poll<Option<Vec<u8>>>, Stopped> {
        loop {
            match self.search.poll(dead_ends, budget)? {
                Poll::Ready(Some(digits)) if self.found.contains(&digits) => {}
                next => return Ok(next),
            }
        }
    }

    fn race(&mut self, mut turns: u64, budget: &Budget) -> Result<Poll<Option<Vec<u8>>>, Stopped> {
        let Some((problem, cells)) = self.problem() else { return self.search(u64::MAX, budget) };
        let (mut session, mut turn) = (problem.session(), self.turn);
        let share = if self.search.has_cages() { CAGED_SHARE } else { SHARE };
        let next = take_turns(2, &mut turn, |engine, conflicts| {
            let next = if engine == 0 {
                let digits = |it: &search_core::constraints::Solution<'_>| {
                    Vec::from_iter(cells.iter().map(|&cell| it[cell].unsigned_abs() as u8))
                };
                session.poll(&[], conflicts, budget)?.map(|it| it.as_ref().map(digits))
            } else {
                self.search(conflicts.saturating_mul(share), budget)?
            };
            turns -= 1;
            Ok(if next.is_ready() || turns == 0 { Poll::Ready(next) } else { Poll::Pending })
        })?;
        self.turn = turn;
        Ok(next)
    }

    fn problem(&self) -> Option<(Problem, Vec<Int>)> {
        let (mut problem, cells) = problem(self.shape.layout(), self.root.iter().copied()).ok()?;
        for digits in &self.found {
            problem.clause(cells.iter().zip(digits).map(|(cell, &it)| !cell.is(it.into()))).ok()?;
        }
        Some((problem, cells))
    }
}
