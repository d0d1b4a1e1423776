//! The solutions of a puzzle of any shape, from whichever engine finds them.
//!
//! Plain backtracking goes first, and goes on for as long as it keeps finding solutions. If it gets
//! lost, local search ([`Repair`]) and clause learning ([`Encoding`]) take turns. The one fills
//! sparse grids, and the other solves tight ones and proves that there is nothing more.

use std::collections::HashSet;

use search_core::backtrack::tree::InPlace;
use search_core::internal::{Budget, Verdict};
use search_core::{Backtrack, Integer, Stopped};

use super::encoding::Encoding;
use super::repair::Repair;
use super::{FewestCandidates, Model, Sudoku};

/// The dead ends after which backtracking counts as lost, and how many more each solution earns it.
const PATIENCE: u64 = 100;
const PATIENCE_PER_SOLUTION: u64 = 200;
/// With this many solutions, backtracking is the best engine for the rest.
const MANY: usize = 1000;
/// Clause learning slows down with each solution, so a count goes back to backtracking in the end.
const TOO_MANY_TO_FORBID: usize = 20_000;

#[derive(Debug)]
pub(super) struct Portfolio {
    root: Model,
    plain: Backtrack<InPlace<Model, FewestCandidates>>,
    /// The solutions so far, as long as another engine might find them again.
    found: HashSet<Sudoku>,
    rescue: Option<Rescue>,
}

impl Portfolio {
    pub fn new(puzzle: &Sudoku) -> Self {
        let root = Model::new(puzzle);
        let plain = Backtrack::new_with(root.clone(), FewestCandidates);
        Self { root, plain, found: HashSet::new(), rescue: None }
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Sudoku>, Stopped> {
        if self.is_settled() {
            return Ok(self.plain.next_solution_within(budget)?.map(Model::grid));
        }
        let patience = PATIENCE + PATIENCE_PER_SOLUTION * self.found.len() as u64;
        let next = match &mut self.rescue {
            Some(rescue) => rescue.next(&self.root, &self.found, budget)?,
            None => match self.plain.next_solution_soon(patience, budget)? {
                Some(model) => model.map(Model::grid),
                None => self.rescue.insert(Rescue::new(&self.root)).next(
                    &self.root,
                    &self.found,
                    budget,
                )?,
            },
        };
        self.found.extend(next.clone());
        Ok(next)
    }

    pub fn count(mut self, budget: &Budget) -> Result<Integer, Stopped> {
        while !self.is_settled() && self.found.len() < TOO_MANY_TO_FORBID {
            if self.next(budget)?.is_none() {
                return Ok(self.found.len().into());
            }
        }
        self.plain.count_within(budget)
    }

    pub fn count_up_to(mut self, cap: u64, budget: &Budget) -> Result<u64, Stopped> {
        let mut solutions = (0..cap).map_while(|_| self.next(budget).transpose());
        solutions.try_fold(0, |count, solution| solution.map(|_| count + 1))
    }

    fn is_settled(&self) -> bool {
        self.rescue.is_none() && self.found.len() >= MANY
    }
}

#[derive(Debug)]
struct Rescue {
    repair: Repair,
    /// Built only when it is needed, as it is large for a sparse grid. A Latin square gets two.
    encodings: Vec<Encoding>,
    /// The length of a turn, in conflicts. It grows until something is found.
    turn: u64,
}

impl Rescue {
    fn new(root: &Model) -> Self {
        Self { repair: Repair::new(root), encodings: Vec::new(), turn: 64 }
    }

    fn next(
        &mut self,
        root: &Model,
        found: &HashSet<Sudoku>,
        budget: &Budget,
    ) -> Result<Option<Sudoku>, Stopped> {
        let mut table = budget.meter()?;
        table.hold(found.len().saturating_mul(2 * size_of::<Sudoku>() + root.cells().len()))?;
        loop {
            let repaired = self.repair.run(self.turn, &mut budget.meter()?)?;
            if let Some(grid) = repaired.filter(|grid| !found.contains(grid)) {
                self.encodings.iter_mut().for_each(|encoding| encoding.forbid(&grid));
                return Ok(Some(grid));
            }
            if self.encodings.is_empty() {
                let (plain, layout) =
                    (Encoding::new(root, found, &mut budget.meter()?)?, root.shape().layout());
                self.encodings.extend(layout.is_latin().then(|| plain.guided()));
                self.encodings.push(plain);
            }
            for _ in 0..self.encodings.len() {
                self.encodings.rotate_left(1);
                let [current, others @ ..] = &mut self.encodings[..] else { break };
                match current.solve(self.turn, &mut budget.meter()?)? {
                    Verdict::Satisfiable => {
                        let grid = current.take_solution(root);
                        others.iter_mut().for_each(|other| other.forbid(&grid));
                        return Ok(Some(grid));
                    }
                    Verdict::Unsatisfiable => return Ok(None),
                    Verdict::Unknown => {}
                }
            }
            self.turn = self.turn.saturating_add(self.turn / 2);
        }
    }
}
