//! The one place that picks an engine for a puzzle.

use search_core::backtrack::InPlace;
use search_core::internal::Budget;
use search_core::{Backtrack, Integer, Stopped};

use super::classic::{self, Found};
use super::{FewestCandidates, Model, Sudoku};
use crate::backend::Backend;

/// As many solutions as were wanted or exist, in order.
pub(super) type FirstTwo = [Option<Sudoku>; 2];

/// Finds one or two solutions.
#[inline]
pub(super) fn find(
    puzzle: &Sudoku,
    wanted: usize,
    backend: Backend,
    budget: &Budget,
) -> Result<FirstTwo, Stopped> {
    if let Some(grid) = puzzle.as_classic()
        && let Some(solutions) = first_two(&classic::find_one(grid, wanted, backend, budget)?)
    {
        return Ok(solutions);
    }
    find_in_general(puzzle, wanted, budget)
}

/// What the tuned engine found, unless it didn't finish.
#[inline]
pub(super) fn first_two(found: &Found) -> Option<FirstTwo> {
    let grids = found.solutions()?;
    Some([grids.first().map(Sudoku::from_classic), grids.get(1).map(Sudoku::from_classic)])
}

fn find_in_general(puzzle: &Sudoku, wanted: usize, budget: &Budget) -> Result<FirstTwo, Stopped> {
    let (mut search, mut found) = (plain_search(puzzle), [None, None]);
    let outcome = found[..wanted].iter_mut().try_for_each(|slot| {
        search.next_solution_within(budget).map(|model| *slot = model.map(Model::grid))
    });
    budget.record(search.stats());
    outcome.map(|()| found)
}

pub(super) fn count(
    puzzle: &Sudoku,
    backend: Backend,
    budget: &Budget,
) -> Result<Integer, Stopped> {
    if puzzle.as_classic().is_some() {
        return count_up_to(puzzle, u64::MAX, backend, budget).map(Integer::from);
    }
    let mut search = plain_search(puzzle);
    let count = search.count_within(budget);
    budget.record(search.stats());
    count
}

pub(super) fn count_up_to(
    puzzle: &Sudoku,
    cap: u64,
    backend: Backend,
    budget: &Budget,
) -> Result<u64, Stopped> {
    // Finding is the more robust search, so it settles all but the counts that need counting.
    let found = find(puzzle, cap.clamp(1, 2) as usize, backend, budget)?;
    let found = found.iter().flatten().count() as u64;
    if found < 2 || cap <= 2 {
        return Ok(found.min(cap));
    }
    if let Some(grid) = puzzle.as_classic() {
        return classic::count(grid, cap, backend, budget);
    }
    let mut search = plain_search(puzzle);
    let outcome = loop {
        match search.next_solution_within(budget).map(|model| model.is_some()) {
            Ok(true) if search.stats().solutions() < cap => {}
            outcome => break outcome,
        }
    };
    budget.record(search.stats());
    outcome.map(|_| search.stats().solutions())
}

type PlainSearch = Backtrack<InPlace<Model, FewestCandidates>>;

fn plain_search(puzzle: &Sudoku) -> PlainSearch {
    Backtrack::new_with(Model::new(puzzle), FewestCandidates)
}

/// All solutions of a puzzle, on demand.
#[derive(Debug)]
pub(super) enum Enumeration {
    Unstarted(Sudoku, Backend),
    Few(FirstTwo),
    Classic(Box<classic::Enumeration>),
    Plain(Box<PlainSearch>),
}

impl Enumeration {
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Sudoku>, Stopped> {
        match self {
            Self::Unstarted(puzzle, backend) => {
                *self = match (find(puzzle, 2, *backend, budget)?, puzzle.as_classic()) {
                    (found @ [_, None], _) => Self::Few(found),
                    (_, Some(grid)) => {
                        Self::Classic(classic::Enumeration::new(grid, *backend).into())
                    }
                    (_, None) => Self::Plain(plain_search(puzzle).into()),
                };
                self.next(budget)
            }
            Self::Few(found) => Ok(found.iter_mut().find_map(Option::take)),
            Self::Classic(search) => Ok(search.next(budget)?.as_ref().map(Sudoku::from_classic)),
            Self::Plain(search) => Ok(search.next_solution_within(budget)?.map(Model::grid)),
        }
    }
}
