//! Completing a partial board, depth first in batches.
//!
//! Each open row has a stack of boards that are about to get their queen in it. A full batch goes on
//! to the next row at once, so no stack ever holds two batches, and all of them fit in the cache.

use search_core::{Meter, Stats, Stopped};

use super::kernel::{self, BATCH, Kernel, Row, Stack};
use super::partial::Partial;
use crate::backend::Backend;

pub(super) struct Batches {
    kernel: Kernel,
    rows: Vec<Row>,
    stacks: Vec<Stack>,
    nodes: u64,
    found: u64,
}

impl Batches {
    /// An engine for boards with at most that many open rows.
    pub fn new(rows: usize, backend: Backend) -> Self {
        let (kernel, stacks) = (kernel::of(backend), vec![Stack::EMPTY; rows]);
        Self { kernel, rows: Vec::new(), stacks, nodes: 0, found: 0 }
    }

    /// The completions of a board whose next queen is in one of `columns`, each counted `weight`
    /// times. After a stop, the engine is of no more use.
    pub fn count(
        &mut self,
        board: &Partial,
        columns: u32,
        weight: u64,
        meter: &mut Meter<'_>,
    ) -> Result<u128, Stopped> {
        self.rows.clear();
        self.rows.extend(board.open_rows().scan(0, |previous, (row, allowed)| {
            Some(Row { allowed, gap: (row - std::mem::replace(previous, row)) as u32 })
        }));
        (self.nodes, self.found) = (0, u64::from(self.rows.is_empty()));
        if let Some(first) = self.rows.first() {
            self.stacks[0].reset(first.allowed & columns);
        }
        let outcome = (0..self.rows.len()).try_for_each(|level| self.reduce(level, 1, meter));
        let found = u128::from(self.found) * u128::from(weight);
        meter.budget().record(Stats::from_counts(self.nodes, 0, found as u64));
        outcome.map(|()| found)
    }

    /// Works on a stack until it has fewer than `goal` boards.
    fn reduce(&mut self, level: usize, goal: usize, meter: &mut Meter<'_>) -> Result<(), Stopped> {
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
            meter.tick(nodes)?;
            if is_full {
                self.reduce(level + 1, BATCH, meter)?;
            }
        }
        Ok(())
    }
}
