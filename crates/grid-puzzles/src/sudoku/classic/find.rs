//! Finding solutions: the first few of many puzzles, or all of one.

use search_core::Stopped;
use search_core::internal::Budget;

use super::Grid;
use super::search::{Branch, Search};
use crate::backend::Backend;

/// The hardest known puzzles take a few thousand dead ends. One that takes more has a contradiction
/// that guessing keeps missing, and is better left to another engine.
const PATIENCE: u64 = 10_000;

/// The first solutions of a puzzle.
#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Found {
    grids: [Grid; 2],
    count: u8,
    is_final: bool,
}

impl Found {
    pub const NOTHING: Self = Self { grids: [[0; 81]; 2], count: 0, is_final: false };

    /// As many solutions as were wanted or exist, or `None` if the engine didn't get that far.
    pub fn solutions(&self) -> Option<&[Grid]> {
        self.is_final.then(|| &self.grids[..self.count.into()])
    }
}

/// Looks for one or two solutions of each puzzle, and puts them at the puzzle's index in `found`.
pub(in crate::sudoku) fn find<'a>(
    puzzles: impl IntoIterator<Item = (usize, &'a Grid)>,
    wanted: usize,
    found: &mut [Found],
    backend: Backend,
    budget: &Budget,
) -> Result<(), Stopped> {
    let (mut meter, mut puzzles) = (budget.meter()?, puzzles.into_iter());
    let mut search = Search::new(backend, PATIENCE);
    let mut guesses = 0;
    let outcome = loop {
        while search.has_room()
            && let Some((index, puzzle)) = puzzles.next()
        {
            found[index].is_final = true;
            search.start(index, &Branch::root(puzzle));
        }
        if search.is_done() {
            break Ok(());
        }
        if let Err(why) = meter.tick(guesses) {
            break Err(why);
        }
        guesses = search.step(|index, solved| {
            let found = &mut found[index];
            found.grids[usize::from(found.count)] = solved.grid();
            found.count += 1;
            usize::from(found.count) < wanted
        });
    };
    for index in search.unfinished() {
        found[index].is_final = false;
    }
    budget.record(search.stats());
    outcome
}

/// All solutions of one puzzle, on demand.
#[derive(Debug)]
pub(in crate::sudoku) struct Enumeration {
    search: Search,
    ready: Vec<Grid>,
}

impl Enumeration {
    pub fn new(puzzle: &Grid, backend: Backend) -> Self {
        let mut search = Search::new(backend, u64::MAX);
        search.start(0, &Branch::root(puzzle));
        Self { search, ready: Vec::new() }
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Grid>, Stopped> {
        let mut meter = budget.meter()?;
        while self.ready.is_empty() && !self.search.is_done() {
            let guesses = self.search.step(|_, solved| {
                self.ready.push(solved.grid());
                true
            });
            meter.tick(guesses)?;
        }
        Ok(self.ready.pop())
    }
}
