//! The solutions of a puzzle of any shape, from whichever engine finds them.
//!
//! Plain backtracking goes first, and goes on for as long as it keeps finding solutions. If it gets
//! lost, local search ([`Repair`]) and clause learning ([`Encoding`]) take turns. The one fills
//! sparse grids, and the other solves tight ones and proves that there is nothing more.

use std::collections::HashSet;

use search_core::backtrack::InPlace;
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
        while self.found.len() < MANY {
            if self.next(budget)?.is_none() {
                return Ok(self.found.len().into());
            }
        }
        self.plain.count_within(budget)
    }

    fn is_settled(&self) -> bool {
        self.rescue.is_none() && self.found.len() >= MANY
    }
}

#[derive(Debug)]
struct Rescue {
    repair: Repair,
    /// Built only when it is needed, as it is large for a sparse grid.
    encoding: Option<Encoding>,
    /// The length of a turn, in conflicts. It grows until something is found.
    turn: u64,
}

impl Rescue {
    fn new(root: &Model) -> Self {
        Self { repair: Repair::new(root), encoding: None, turn: 64 }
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
            let meter = &mut budget.meter()?;
            let repaired = self.repair.run(self.turn, meter)?.filter(|grid| !found.contains(grid));
            if let Some(grid) = repaired {
                self.encoding.iter_mut().for_each(|encoding| encoding.forbid(&grid));
                return Ok(Some(grid));
            }
            let encoding = match &mut self.encoding {
                Some(encoding) => encoding,
                None => self.encoding.insert(Encoding::new(root, found, meter)?),
            };
            match encoding.solve(self.turn, meter)? {
                Verdict::Satisfiable => return Ok(Some(encoding.take_solution(root))),
                Verdict::Unsatisfiable => return Ok(None),
                Verdict::Unknown => self.turn = self.turn.saturating_add(self.turn / 2),
            }
        }
    }
}
