//! The search of one puzzle, which can pause at any solution and obeys the limits.

use std::mem::take;

use search_core::{Meter, Stats, Stopped};

use super::Grid;
use super::board::Spot;
use super::kernel::Kernel;
use super::stack::BoardStack;
use crate::backend::Backend;

/// The hardest known puzzles take a few thousand dead ends. One that takes more has a contradiction
/// that guessing keeps missing, and is better left to another engine.
const PATIENCE: u64 = 10_000;

/// Why a search has paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sudoku) enum Halt {
    /// It has just found the last of the solutions that were asked for.
    Found,
    /// There are no more.
    Exhausted,
    /// It has gone for long without one. It can go on all the same.
    Lost,
}

/// It is some kilobytes large, so it is made where it will stay, and then [started](Self::start).
#[derive(Debug)]
pub(in crate::sudoku) struct ClassicSearch {
    kernel: &'static Kernel,
    walk: BoardStack,
    /// Guesses are ticked before the next turn, so that no stop costs an answer that is at hand.
    unticked: u64,
}

impl ClassicSearch {
    #[inline]
    pub fn new(backend: Backend) -> Self {
        Self { kernel: Kernel::of(backend), walk: BoardStack::new(), unticked: 0 }
    }

    /// Drops whatever is left of an earlier puzzle.
    #[inline]
    pub fn start(&mut self, puzzle: &Grid) {
        self.start_without(puzzle, None);
    }

    /// Searches for solutions that differ from a known one in this cell. Guesses follow the known
    /// one, as another is usually near it.
    pub(super) fn start_on_rivals(&mut self, puzzle: &Grid, known: &Grid, cell: usize) {
        self.walk.guide = *known;
        self.start_without(puzzle, Some((Spot::of(cell), 1 << (known[cell] - 1))));
    }

    #[inline]
    fn start_without(&mut self, puzzle: &Grid, excluded: Option<(Spot, u16)>) {
        if self.walk.slots.is_empty() {
            self.walk.grow();
        }
        (self.kernel.start)(&mut self.walk.slots[0].board, puzzle, excluded);
        (self.walk.slots[0].depth, self.walk.slots[0].fate, self.walk.height) = (0, None, 1);
        self.walk.is_thorough = false;
    }

    /// Searches for that many more solutions.
    #[inline]
    pub fn run(&mut self, more: u64, meter: &mut Meter<'_>) -> Result<Halt, Stopped> {
        let wanted = self.walk.solutions.saturating_add(more);
        let mut lost_at = self.walk.dead_ends + PATIENCE;
        loop {
            if self.walk.solutions == wanted {
                return Ok(Halt::Found);
            } else if self.walk.height == 0 {
                return Ok(Halt::Exhausted);
            } else if self.walk.dead_ends > lost_at {
                return Ok(Halt::Lost);
            }
            meter.tick(take(&mut self.unticked))?;
            let (guesses, solutions) = (self.walk.guesses, self.walk.solutions);
            (self.kernel.advance)(&mut self.walk, wanted);
            self.unticked = self.walk.guesses - guesses;
            if self.walk.solutions > solutions {
                lost_at = self.walk.dead_ends + PATIENCE;
            }
        }
    }

    /// Searches for the next solution with no limits, and says whether there is one.
    pub(super) fn has_solution(&mut self) -> bool {
        let wanted = self.walk.solutions + 1;
        while self.walk.height > 0 && self.walk.solutions < wanted {
            (self.kernel.advance)(&mut self.walk, wanted);
        }
        self.walk.solutions == wanted
    }

    /// The solution that was just [found](Halt::Found).
    #[inline]
    pub fn solution(&self) -> Grid {
        let mut grid = [0; 81];
        (self.kernel.write)(&self.walk.slots[self.walk.height].board, &mut grid);
        grid
    }

    /// The work since this was last called.
    #[inline]
    pub fn take_stats(&mut self) -> Stats {
        let BoardStack { guesses, dead_ends, solutions, .. } = &mut self.walk;
        Stats::from_counts(take(guesses), take(dead_ends), take(solutions))
    }

    /// How much of the puzzle's tree is left, if each guess halves it.
    pub fn share_left(&self) -> f64 {
        self.walk.slots[..self.walk.height].iter().map(|it| 0.5_f64.powi(it.depth.into())).sum()
    }

    /// Gives up the branch that has waited longest, which is likely the largest, unless it is the last.
    pub(super) fn split(&mut self) -> Option<Self> {
        (self.walk.height > 1).then(|| {
            let mut gift = Self { kernel: self.kernel, walk: BoardStack::new(), unticked: 0 };
            gift.walk.slots.push(self.walk.slots.remove(0));
            (gift.walk.height, self.walk.height) = (1, self.walk.height - 1);
            gift
        })
    }
}
