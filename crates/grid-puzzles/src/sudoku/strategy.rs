//! The one place that picks an engine for a puzzle.

use search_core::internal::Budget;
use search_core::{Integer, Stopped};

use super::classic::{self, Found};
use super::portfolio::Portfolio;
use super::{Sudoku, symmetry};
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
    if wanted == 1
        && let Some(grid) = symmetry::pattern(puzzle)
    {
        return budget.meter().map(|_| [Some(grid), None]);
    }
    let (mut search, mut found) = (Portfolio::new(puzzle), [None, None]);
    found[..wanted].iter_mut().try_for_each(|slot| search.next(budget).map(|grid| *slot = grid))?;
    Ok(found)
}

pub(super) fn count(
    puzzle: &Sudoku,
    backend: Backend,
    budget: &Budget,
) -> Result<Integer, Stopped> {
    let (puzzle, images) = symmetry::reduce(puzzle);
    let count = match puzzle.as_classic() {
        Some(_) => count_up_to(&puzzle, u64::MAX, backend, budget)?.into(),
        None => Portfolio::new(&puzzle).count(budget)?,
    };
    Ok(count * images)
}

pub(super) fn count_up_to(
    puzzle: &Sudoku,
    cap: u64,
    backend: Backend,
    budget: &Budget,
) -> Result<u64, Stopped> {
    let Some(grid) = puzzle.as_classic() else {
        let mut search = Portfolio::new(puzzle);
        let mut solutions = (0..cap).map_while(|_| search.next(budget).transpose());
        return solutions.try_fold(0, |count, solution| solution.map(|_| count + 1));
    };
    // Finding is the more robust search, so it settles all but the counts that need counting.
    let found =
        find(puzzle, cap.clamp(1, 2) as usize, backend, budget)?.iter().flatten().count() as u64;
    if found < 2 || cap <= 2 {
        Ok(found.min(cap))
    } else {
        classic::count(grid, cap, backend, budget)
    }
}

/// All solutions of a puzzle, on demand.
#[derive(Debug)]
pub(super) enum Enumeration {
    Unstarted(Sudoku, Backend),
    Few(FirstTwo),
    Classic(Box<classic::Enumeration>),
    General(Box<Portfolio>),
}

impl Enumeration {
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Sudoku>, Stopped> {
        match self {
            Self::Unstarted(puzzle, backend) => {
                *self = match puzzle.as_classic() {
                    None => Self::General(Portfolio::new(puzzle).into()),
                    Some(grid) => match find(puzzle, 2, *backend, budget)? {
                        found @ [_, None] => Self::Few(found),
                        _ => Self::Classic(classic::Enumeration::new(grid, *backend).into()),
                    },
                };
                self.next(budget)
            }
            Self::Few(found) => Ok(found.iter_mut().find_map(Option::take)),
            Self::Classic(search) => Ok(search.next(budget)?.as_ref().map(Sudoku::from_classic)),
            Self::General(search) => search.next(budget),
        }
    }
}
