//! Counting one puzzle's solutions, on as many threads as the budget has.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use search_core::Stopped;
use search_core::internal::{Budget, Crew, Meter};

use super::Grid;
use super::branch::Branch;
use super::search::Search;
use crate::backend::Backend;

/// The rounds between two looks at what the threads share, and the looks between two reports.
const ROUNDS_PER_LOOK: usize = 16;
const LOOKS_PER_REPORT: u64 = 256;

/// The number of solutions, or `cap` if there are more.
pub(in crate::sudoku) fn count(
    puzzle: &Grid,
    cap: u64,
    backend: Backend,
    budget: &Budget,
) -> Result<u64, Stopped> {
    let total = AtomicU64::new(0);
    let outcome = Crew::try_run(budget, vec![Branch::root(puzzle)], |branch, crew, give| {
        let mut search = Search::new(backend, u64::MAX);
        search.start(0, &branch);
        let outcome =
            Task { total: &total, cap, crew, give }.run(&mut search, &mut budget.meter()?);
        budget.record(search.stats());
        outcome
    });
    let total = total.into_inner();
    if total >= cap { Ok(cap) } else { outcome.map(|()| total) }
}

struct Task<'a> {
    total: &'a AtomicU64,
    cap: u64,
    crew: &'a Crew,
    give: &'a dyn Fn(Branch),
}

impl Task<'_> {
    fn run(&self, search: &mut Search, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let budget = meter.budget();
        let (mut share, mut looks) = (search.share_left(), 0);
        while !search.is_done() && !self.crew.is_halted() {
            let (mut guesses, mut found) = (0, 0);
            for _ in 0..ROUNDS_PER_LOOK {
                guesses += search.step(|_, _| {
                    found += 1;
                    true
                });
                if search.is_done() || found >= self.cap {
                    break;
                }
            }
            if self.total.fetch_add(found, Relaxed) + found >= self.cap {
                self.crew.halt();
            }
            looks += 1;
            if self.crew.is_hungry()
                && let Some(gift) = search.split()
            {
                share -= gift.share();
                (self.give)(gift);
            }
            if budget.reports_progress() && (looks % LOOKS_PER_REPORT == 0 || search.is_done()) {
                let before = std::mem::replace(&mut share, search.share_left());
                budget.advance(before - share);
            }
            if !search.is_done() {
                meter.tick(guesses)?;
            }
        }
        Ok(())
    }
}
