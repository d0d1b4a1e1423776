//! Counting one puzzle's solutions by visiting them, on as many threads as the budget has.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use search_core::internal::WorkerPool;
use search_core::{Budget, Stopped};

use super::search::{ClassicSearch, Halt};

/// The solutions between two looks at what the threads share.
const SOLUTIONS_PER_LOOK: u64 = 1024;

/// The number of solutions that a search has left, or `cap` if there are more.
pub(in crate::sudoku) fn count_rest(
    search: ClassicSearch,
    cap: u64,
    budget: &Budget,
) -> Result<u64, Stopped> {
    let total = AtomicU64::new(0);
    let outcome = WorkerPool::try_run(budget, vec![search], |mut search, pool, give| {
        let mut meter = budget.meter()?;
        while !pool.is_halted() {
            if let Some(gift) = pool.has_idle_thread().then(|| search.split()).flatten() {
                give(gift);
            }
            let missing = cap.saturating_sub(total.load(Relaxed));
            let halt = search.run(missing.min(SOLUTIONS_PER_LOOK), &mut meter);
            let stats = search.take_stats();
            budget.record(stats);
            budget.add_progress(stats.solutions() as f64 / cap as f64);
            if total.fetch_add(stats.solutions(), Relaxed) + stats.solutions() >= cap {
                pool.halt();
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

#[cfg(test)]
mod tests {
    use search_core::{Backtrack, Limits};

    use super::*;
    use crate::backend::Backend;
    use crate::sudoku::{FewestCandidates, Model, Sudoku};

    #[test]
    fn threads_visit_each_solution_once() {
        let text =
            "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..........";
        let puzzle: Sudoku = text.parse().unwrap();
        let expected = Backtrack::new_with(Model::new(&puzzle), FewestCandidates).count().unwrap();
        assert!(expected > 4 * SOLUTIONS_PER_LOOK);
        let mut search = ClassicSearch::new(Backend::default());
        search.start(puzzle.as_classic().unwrap());
        let budget = Budget::new(&Limits::new()).parallel(true);
        assert_eq!(expected, count_rest(search, u64::MAX, &budget).unwrap());
    }
}
