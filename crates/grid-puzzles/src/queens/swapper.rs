//! Local search for a completion: swap the columns of two queens unless that makes things worse.

use search_core::internal::{Meter, Random};
use search_core::{Stats, Stopped};

use super::vacancy::Vacancy;
use crate::Cell;

/// A queen in each open row and column. Swapping two queens' columns keeps it so.
pub(super) struct Swapper<'a> {
    vacancy: &'a Vacancy,
    pub queens: Vec<Cell>,
    /// The queens on each diagonal.
    counts: Vec<u32>,
    /// The pairs of queens that attack each other, and the queens on blocked squares.
    faults: u64,
    /// The queens that may have a fault.
    suspects: Vec<usize>,
    random: Random,
}

impl<'a> Swapper<'a> {
    pub fn new(vacancy: &'a Vacancy) -> Self {
        let (mut random, mut columns) = (Random::new(0), vacancy.columns.clone());
        random.shuffle(&mut columns);
        let queens = Vec::from_iter(
            vacancy.rows.iter().zip(columns).map(|(&row, column)| Cell::new(row, column)),
        );
        let counts = vacancy.is_taken.iter().map(|&is_taken| is_taken.into()).collect();
        let mut swapper = Self { vacancy, queens, counts, faults: 0, suspects: Vec::new(), random };
        (0..swapper.queens.len()).for_each(|index| swapper.put(swapper.queens[index]));
        swapper
    }

    fn faults_at(&self, square: Cell) -> u64 {
        let attackers = self.vacancy.diagonals(square).map(|line| u64::from(self.counts[line]));
        attackers[0] + attackers[1] + u64::from(self.vacancy.puzzle.blocked.contains(&square))
    }

    fn has_fault(&self, queen: usize) -> bool {
        // Its own two diagonals don't count.
        self.faults_at(self.queens[queen]) > 2
    }

    fn put(&mut self, square: Cell) {
        self.faults += self.faults_at(square);
        self.vacancy.diagonals(square).into_iter().for_each(|line| self.counts[line] += 1);
    }

    fn lift(&mut self, square: Cell) {
        self.vacancy.diagonals(square).into_iter().for_each(|line| self.counts[line] -= 1);
        self.faults -= self.faults_at(square);
    }

    fn swap(&mut self, a: usize, b: usize) {
        let (one, other) = (self.queens[a], self.queens[b]);
        (self.queens[a], self.queens[b]) =
            (Cell::new(one.row(), other.column()), Cell::new(other.row(), one.column()));
        self.lift(one);
        self.lift(other);
        self.put(self.queens[a]);
        self.put(self.queens[b]);
    }

    /// Tries that many swaps, and says whether the board is finished.
    pub fn run(&mut self, swaps: u64, meter: &mut Meter<'_>) -> Result<bool, Stopped> {
        let (count, before) = (self.queens.len(), meter.ticks());
        while self.faults > 0 && meter.ticks() - before < swaps {
            let Some(queen) = self.suspects.pop() else {
                self.suspects = (0..count).filter(|&index| self.has_fault(index)).collect();
                continue;
            };
            for _ in 0..if self.has_fault(queen) { count.min(64) } else { 0 } {
                let (other, faults) = (self.random.index(count), self.faults);
                meter.tick(1)?;
                if other != queen {
                    self.swap(queen, other);
                    if self.faults <= faults {
                        break;
                    }
                    self.swap(queen, other);
                }
            }
        }
        meter.budget().record(Stats::from_counts(
            meter.ticks() - before,
            0,
            (self.faults == 0).into(),
        ));
        Ok(self.faults == 0)
    }
}
