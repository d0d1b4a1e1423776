//! Finding solutions: the first few of many puzzles, or all of one.

use search_core::internal::Budget;
use search_core::{Stats, Stopped};

use super::branch::{Branch, Tally};
use super::kernel::{Fate, Kernel};
use super::search::Search;
use super::{Grid, guess};
use crate::backend::Backend;

/// The hardest known puzzles take a few thousand dead ends. One that takes more has a contradiction
/// that guessing keeps missing, and is better left to another engine.
const PATIENCE: u64 = 10_000;

/// After this many dead ends, a lone puzzle has enough branches to fill the lanes.
const SOLO_PATIENCE: u64 = 8;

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

    /// Says whether more are wanted.
    #[inline]
    fn add(&mut self, grid: &Grid, wanted: usize) -> bool {
        self.grids[usize::from(self.count)] = *grid;
        self.count += 1;
        usize::from(self.count) < wanted
    }
}

/// Looks for one or two solutions of a puzzle: on one board at first, as most puzzles need no more.
pub(in crate::sudoku) fn find_one(
    puzzle: &Grid,
    wanted: usize,
    backend: Backend,
    budget: &Budget,
) -> Result<Found, Stopped> {
    let (mut meter, settle) = (budget.meter()?, Kernel::new(backend).settle);
    let mut found = Found { is_final: true, ..Found::NOTHING };
    let (mut branch, mut waiting) = (Branch::root(puzzle), Vec::new());
    let (mut guesses, mut tally) = (0, Tally::default());
    let outcome = loop {
        let fate = settle(&mut branch.board);
        if fate == Fate::Stuck
            && let Some((cell, digit)) = guess::split(&mut branch.board, tally.guesses_fail())
        {
            (branch.depth, guesses) = (branch.depth + 1, guesses + 1);
            waiting.reserve(8);
            waiting.push(branch.clone());
            branch.board[cell] = digit;
            match meter.tick(1) {
                Ok(()) => continue,
                stop => break stop,
            }
        }
        tally.solutions += u64::from(fate == Fate::Solved);
        tally.dead_ends += u64::from(fate != Fate::Solved);
        if fate == Fate::Solved && !found.add(&branch.board.to_grid(), wanted) {
            break Ok(());
        }
        if tally.dead_ends >= SOLO_PATIENCE {
            let mut search = Search::new(backend, PATIENCE);
            search.take_over(waiting, tally);
            break run(
                &mut search,
                [].into_iter(),
                wanted,
                std::slice::from_mut(&mut found),
                budget,
            );
        }
        let Some(next) = waiting.pop() else { break Ok(()) };
        branch = next;
    };
    budget.record(Stats::from_counts(guesses, tally.dead_ends, tally.solutions));
    outcome.map(|()| found)
}

/// Looks for one or two solutions of each puzzle, and puts them at the puzzle's index in `found`.
pub(in crate::sudoku) fn find_each<'a>(
    puzzles: impl Iterator<Item = (usize, &'a Grid)>,
    wanted: usize,
    found: &mut [Found],
    backend: Backend,
    budget: &Budget,
) -> Result<(), Stopped> {
    run(&mut Search::new(backend, PATIENCE), puzzles, wanted, found, budget)
}

fn run<'a>(
    search: &mut Search,
    mut puzzles: impl Iterator<Item = (usize, &'a Grid)>,
    wanted: usize,
    found: &mut [Found],
    budget: &Budget,
) -> Result<(), Stopped> {
    let (mut meter, mut guesses) = (budget.meter()?, 0);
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
        guesses = search.step(|index, solved| found[index].add(&solved.grid(), wanted));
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
