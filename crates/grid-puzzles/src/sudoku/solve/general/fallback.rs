//! The engines for a puzzle on which plain backtracking has met too many dead ends.
//!
//! [`LocalSearch`] and clause learning ([`Encoding`]) run in turn. Local search fills sparse grids.
//! Clause learning solves tight ones, and can prove that there is no further solution.

use std::collections::HashSet;
use std::task::Poll;

use search_core::internal::take_turns;
use search_core::learn::Verdict;
use search_core::{Budget, Stats, Stopped};

use super::encoding::Encoding;
use crate::sudoku::solve::local::LocalSearch;
use crate::sudoku::{Model, Sudoku};

/// The conflicts of the first turn.
const FIRST_TURN: u64 = 64;

#[derive(Debug)]
pub(in crate::sudoku) struct Fallback {
    root: Model,
    /// The solutions so far, which either engine might find again.
    found: HashSet<Sudoku>,
    local_search: LocalSearch,
    /// Built only when it is needed, as it is large for a sparse grid. A Latin square gets two.
    encodings: Vec<Encoding>,
    /// The length of a turn, in conflicts. It grows with each turn that finds nothing.
    turn: u64,
}

impl Fallback {
    /// The solutions of `puzzle`, apart from those that were `found`. Singles must not refute it.
    pub fn new(puzzle: &Sudoku, found: Vec<Sudoku>) -> Self {
        let root = Model::new(puzzle);
        let (local_search, found) = (LocalSearch::new(&root), HashSet::from_iter(found));
        Self { root, found, local_search, encodings: Vec::new(), turn: FIRST_TURN }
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
        let Self { root, found, local_search, encodings, turn } = self;
        // Each encoding's meter holds its memory, also during the other engines' turns.
        let mut meters = [budget.meter()?, budget.meter()?, budget.meter()?];
        let engines = 2 + usize::from(root.shape().layout().is_latin());
        let (finder, solution) = take_turns(engines, turn, |engine, conflicts| {
            let meter = &mut meters[engine];
            if engine == 0 {
                let grid = local_search.run(conflicts, meter)?.filter(|grid| !found.contains(grid));
                budget.record(Stats::from_counts(0, 0, grid.is_some().into()));
                return Ok(grid.map_or(Poll::Pending, |grid| Poll::Ready((0, Some(grid)))));
            }
            if encodings.is_empty() {
                let plain = Encoding::new(root, &*found, meter)?;
                let guided = (engines == 3).then(|| plain.guided(&mut meters[2])).transpose()?;
                encodings.extend([Some(plain), guided].into_iter().flatten());
            }
            let encoding = &mut encodings[engine - 1];
            Ok(match encoding.solve(conflicts, &mut meters[engine])? {
                Verdict::Satisfiable => Poll::Ready((engine, Some(encoding.take_solution(root)))),
                Verdict::Unsatisfiable => Poll::Ready((engine, None)),
                Verdict::Unknown => Poll::Pending,
            })
        })?;
        for (_, other) in (1..).zip(encodings).filter(|it| it.0 != finder) {
            solution.iter().for_each(|grid| other.forbid(grid));
        }
        Ok(solution)
    }
}
