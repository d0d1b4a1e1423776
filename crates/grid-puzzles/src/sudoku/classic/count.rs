//! Counting one puzzle's solutions by visiting them, on as many threads as the budget has.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use search_core::Stopped;
use search_core::internal::{Budget, Crew};

use super::search::{Halt, Search};

/// The solutions between two looks at what the threads share.
const SOLUTIONS_PER_LOOK: u64 = 1024;

/// The number of solutions that a search has left, or `cap` if there are more.
pub(in crate::sudoku) fn count_rest(
    search: Search,
    cap: u64,
    budget: &Budget,
) -> Result<u64, Stopped> {
    let total = AtomicU64::new(0);
    let outcome = Crew::try_run(budget, vec![search], |mut search, crew, give| {
        let mut meter = budget.meter()?;
        while !crew.is_halted() {
            if let Some(gift) = crew.is_hungry().then(|| search.split()).flatten() {
                give(gift);
            }
            let (share, missing) = (search.share_left(), cap.saturating_sub(total.load(Relaxed)));
            let halt = search.run(missing.min(SOLUTIONS_PER_LOOK), &mut meter);
            let stats = search.take_stats();
            budget.record(stats);
            budget.advance(share - search.share_left());
            if total.fetch_add(stats.solutions(), Relaxed) + stats.solutions() >= cap {
                crew.halt();
            }
            if halt? == Halt::Exhausted {
                break;
            }
        }
        Ok(())
    });
    let total = total.into_inner();
    if total >= cap { Ok(cap) } else { outcome.map(|()| total) }
}
