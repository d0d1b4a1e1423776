//! Local search for a completion, after Sosič and Gu.
//!
//! Each open row in turn tries a few random open columns, and takes one where its queen is not
//! attacked if it finds one. That leaves few attacked queens, even on a huge board. Each of those
//! then swaps columns with random other queens, unless the swap adds attacks.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use search_core::internal::Random;
use search_core::{Budget, Meter, Stats, Stopped};

use super::residual::{self, Residual};
use crate::Cell;

/// The most columns that a row tries at first. On an empty board it takes about three.
const FIRST_TRIES: usize = 128;

/// A queen in each open row and column. Queens are numbered as the open rows are.
pub struct LocalSearch<'a> {
    residual: &'a Residual<'a>,
    columns: Vec<u32>,
    /// The queens on each diagonal, given ones included.
    counts: Vec<u32>,
    /// The pairs of queens that attack each other, and the queens on blocked squares.
    faults: u64,
    /// Each fault involves one of these queens.
    suspects: VecDeque<u32>,
    is_suspect: FixedBitSet,
    random: Random,
    meter: Meter<'a>,
}

impl<'a> LocalSearch<'a> {
    pub fn new(residual: &'a Residual<'a>, budget: &'a Budget) -> Result<Self, Stopped> {
        let (count, mut meter) = (residual.rows.len(), budget.meter()?);
        meter.hold((residual.diagonal_count() + 2 * count) * size_of::<u32>() + count / 8)?;
        let mut search = Self {
            residual,
            columns: residual.columns.clone(),
            counts: vec![0; residual.diagonal_count()],
            faults: 0,
            suspects: VecDeque::new(),
            is_suspect: FixedBitSet::with_capacity(count),
            random: Random::new(0),
            meter,
        };
        for queen in residual.puzzle.queens() {
            search.meter.tick(1)?;
            search.put(queen);
        }
        (0..count).try_for_each(|queen| search.place(queen))?;
        Ok(search)
    }

    /// Tries up to that many swaps, and says whether the board is finished.
    pub fn run(&mut self, swaps: u64) -> Result<bool, Stopped> {
        for _ in 0..swaps {
            let Some(queen) = self.suspects.pop_front().map(|queen| queen as usize) else { break };
            self.is_suspect.remove(queen);
            self.meter.tick(1)?;
            let (other, faults) = (self.random.index(self.columns.len()), self.faults);
            if other != queen && self.has_fault(queen) {
                self.swap(queen, other);
                if self.faults <= faults {
                    self.examine(other);
                } else {
                    self.swap(queen, other);
                }
            }
            self.examine(queen);
        }
        Ok(self.faults == 0)
    }

    /// The square of each queen.
    pub fn queens(&self) -> impl Iterator<Item = Cell> {
        (0..self.columns.len()).map(|queen| self.square(queen))
    }

    fn square(&self, queen: usize) -> Cell {
        residual::square(self.residual.rows[queen], self.columns[queen])
    }

    /// Gives the first queen that is not on the board one of the columns that are left.
    fn place(&mut self, queen: usize) -> Result<(), Stopped> {
        let left = self.columns.len() - queen;
        for _ in 0..left.min(FIRST_TRIES) {
            self.meter.tick(1)?;
            self.columns.swap(queen, queen + self.random.index(left));
            if self.faults_at(self.square(queen)) == 0 {
                break;
            }
        }
        self.put(self.square(queen));
        self.examine(queen);
        Ok(())
    }

    /// The faults that one more queen would add on a square.
    fn faults_at(&self, square: Cell) -> u64 {
        let attackers = self.residual.diagonals(square).map(|line| u64::from(self.counts[line]));
        attackers[0] + attackers[1] + u64::from(self.residual.puzzle.blocked.contains(&square))
    }

    fn has_fault(&self, queen: usize) -> bool {
        // It is on its two diagonals itself.
        self.faults_at(self.square(queen)) > 2
    }

    /// Makes a queen a suspect if it has a fault.
    fn examine(&mut self, queen: usize) {
        if self.has_fault(queen) && !self.is_suspect.put(queen) {
            self.suspects.push_back(queen as u32);
        }
    }

    fn put(&mut self, square: Cell) {
        self.faults += self.faults_at(square);
        self.residual.diagonals(square).into_iter().for_each(|line| self.counts[line] += 1);
    }

    fn lift(&mut self, square: Cell) {
        self.residual.diagonals(square).into_iter().for_each(|line| self.counts[line] -= 1);
        self.faults -= self.faults_at(square);
    }

    fn swap(&mut self, one: usize, other: usize) {
        self.lift(self.square(one));
        self.lift(self.square(other));
        self.columns.swap(one, other);
        self.put(self.square(one));
        self.put(self.square(other));
    }
}

/// The work counts however the search ends.
impl Drop for LocalSearch<'_> {
    fn drop(&mut self) {
        self.meter.budget().record(Stats::from_counts(self.meter.ticks(), 0, 0));
    }
}
