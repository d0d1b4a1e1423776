//! Completing a partial board, depth first in batches.
//!
//! Each open row has a stack of boards that are about to get their queen in it. A full batch goes on
//! to the next row at once, so no stack ever holds two batches, and all of them fit in the cache.

use search_core::internal::{Meter, bits};
use search_core::{Stats, Stopped};

use super::kernel::{self, BATCH, Kernel, Row, Stack};
use crate::backend::Backend;

pub(super) struct Batches<'a> {
    size: usize,
    kernel: Kernel,
    meter: Meter<'a>,
    rows: Vec<Row>,
    stacks: Vec<Stack>,
    nodes: u64,
    found: u64,
}

impl<'a> Batches<'a> {
    pub fn new(size: usize, backend: Backend, meter: Meter<'a>) -> Self {
        let (kernel, stacks) = (kernel::of(backend), vec![Stack::EMPTY; size]);
        Self { size, kernel, meter, rows: Vec::new(), stacks, nodes: 0, found: 0 }
    }

    /// The completions of a board with these peaceful queens, each counted `weight` times.
    pub fn count(&mut self, queens: &[(usize, usize)], weight: u64) -> Result<u128, Stopped> {
        self.rows = open_rows(self.size, queens);
        (self.nodes, self.found) = (0, u64::from(self.rows.is_empty()));
        if let Some(first) = self.rows.first() {
            self.stacks[0].reset(first.allowed);
        }
        let outcome = (0..self.rows.len()).try_for_each(|level| self.reduce(level, 1));
        let found = u128::from(self.found) * u128::from(weight);
        self.meter.budget().record(Stats::from_counts(self.nodes, 0, found as u64));
        outcome.map(|()| found)
    }

    /// Works on a stack until it has fewer than `goal` boards.
    fn reduce(&mut self, level: usize, goal: usize) -> Result<(), Stopped> {
        let Some(&next_row) = self.rows.get(level + 1) else {
            // A board is kept only if it has a free square, and in the last row it has just one.
            self.found += std::mem::take(&mut self.stacks[level].len) as u64;
            return Ok(());
        };
        let row_after = self.rows.get(level + 2).copied().unwrap_or(Row { gap: 0, ..next_row });
        while self.stacks[level].len >= goal {
            let [boards, children, ..] = &mut self.stacks[level..] else { break };
            let nodes = boards.len.min(BATCH) as u64;
            (self.kernel)(boards, children, [next_row, row_after]);
            let is_full = children.len >= BATCH;
            self.nodes += nodes;
            self.meter.tick(nodes)?;
            if is_full {
                self.reduce(level + 1, BATCH)?;
            }
        }
        Ok(())
    }
}

/// A measure of the work to complete a board. Most of it lies about two thirds of the way down.
pub(super) fn effort(size: usize, queens: &[(usize, usize)]) -> u128 {
    let rows = open_rows(size, queens);
    rows[..rows.len() * 2 / 3].iter().map(|row| u128::from(row.allowed.count_ones())).product()
}

fn open_rows(size: usize, queens: &[(usize, usize)]) -> Vec<Row> {
    let open = (0..size).filter(|&row| queens.iter().all(|queen| queen.0 != row));
    let rows = open.scan(0, |previous, row| {
        let attacked = queens.iter().fold(0, |attacked, &(queen_row, column)| {
            let (queen, distance) = (1_u64 << column, row.abs_diff(queen_row));
            attacked | queen | queen << distance | queen >> distance
        });
        let gap = row - std::mem::replace(previous, row);
        Some(Row { allowed: (bits::first(size) & !attacked) as u32, gap: gap as u32 })
    });
    rows.collect()
}
