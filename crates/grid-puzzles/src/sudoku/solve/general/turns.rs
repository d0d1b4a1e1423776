//! The solutions of a puzzle on which plain backtracking has got lost.
//!
//! Local search ([`Repair`]) and clause learning ([`Encoding`]) take turns. The one fills sparse
//! grids, and the other solves tight ones and proves that there is nothing more.

use std::collections::HashSet;

use search_core::internal::Verdict;
use search_core::{Budget, Meter, Stats, Stopped};

use super::encoding::Encoding;
use crate::sudoku::solve::local::Repair;
use crate::sudoku::{Model, Sudoku};

/// The conflicts of the first turn.
const FIRST_TURN: u64 = 64;

#[derive(Debug)]
pub(in crate::sudoku) struct Rescue {
    root: Model,
    /// The solutions so far, which either engine might find again.
    found: HashSet<Sudoku>,
    repair: Repair,
    /// Built only when it is needed, as it is large for a sparse grid. A Latin square gets two.
    encodings: Vec<Encoding>,
    /// The length of a turn, in conflicts. It grows with each turn that finds nothing.
    turn: u64,
}

impl Rescue {
    /// The solutions of `puzzle`, apart from those that were `found`. Singles must not refute it.
    pub fn new(puzzle: &Sudoku, found: Vec<Sudoku>) -> Self {
        let root = Model::new(puzzle);
        let (repair, found) = (Repair::new(&root), HashSet::from_iter(found));
        Self { root, found, repair, encodings: Vec::new(), turn: FIRST_TURN }
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Sudoku>, Stopped> {
        // A hash table is at least half full.
        let (mut table, entry) =
            (budget.meter()?, 2 * size_of::<Sudoku>() + self.root.cells().len());
        table.hold(self.found.len().saturating_mul(entry))?;
        let next = self.search(budget)?;
        self.found.extend(next.clone());
        Ok(next)
    }

    fn search(&mut self, budget: &Budget) -> Result<Option<Sudoku>, Stopped> {
        // Each encoding's meter holds its memory, also during the other turns.
        let (mut meters, mut repairs) = ([budget.meter()?, budget.meter()?], budget.meter()?);
        loop {
            let repaired = self.repair.run(self.turn, &mut repairs)?;
            if let Some(grid) = repaired.filter(|grid| !self.found.contains(grid)) {
                budget.record(Stats::from_counts(0, 0, 1));
                self.encodings.iter_mut().for_each(|encoding| encoding.forbid(&grid));
                return Ok(Some(grid));
            }
            if self.encodings.is_empty() {
                self.encodings = self.encode(&mut meters)?;
            }
            for _ in 0..self.encodings.len() {
                self.encodings.rotate_left(1);
                meters[..self.encodings.len()].rotate_left(1);
                let [current, others @ ..] = &mut self.encodings[..] else { break };
                match current.solve(self.turn, &mut meters[0])? {
                    Verdict::Satisfiable => {
                        let grid = current.take_solution(&self.root);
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

    fn encode(&self, [first, second]: &mut [Meter<'_>; 2]) -> Result<Vec<Encoding>, Stopped> {
        let plain = Encoding::new(&self.root, &self.found, first)?;
        let is_latin = self.root.shape().layout().is_latin();
        Ok(if is_latin { vec![plain.guided(second)?, plain] } else { vec![plain] })
    }
}
