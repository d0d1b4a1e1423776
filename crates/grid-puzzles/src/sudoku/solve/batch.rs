//! Solving lists of puzzles.
//!
//! A list is cut into chunks, which the threads share. An easy classic puzzle takes hardly longer
//! to solve than a budget takes to set up, so the puzzles of a chunk first share one budget. Any
//! puzzle that is left unsolved is then retried with a budget of its own, so that no puzzle is
//! stopped because of its neighbors.

use search_core::internal::WorkerPool;
use search_core::{Budget, Integer, Stopped};

use super::classic::ClassicSearch;
use super::strategy::{self, FirstTwo};
use crate::sudoku::{Solver, Sudoku};

const LONGEST_CHUNK: usize = 512;
const CHUNKS_PER_THREAD: usize = 4;

pub(in crate::sudoku) fn find_each<T: Send, E: Send + From<Stopped>>(
    solver: &mut Solver,
    puzzles: &[Sudoku],
    wanted: usize,
    answer: impl Fn(&Sudoku, Result<FirstTwo, Stopped>) -> Result<T, E> + Sync,
) -> Vec<Result<T, E>> {
    let backend = solver.backend;
    in_chunks(solver, puzzles, LONGEST_CHUNK, |chunk, answers, list| {
        list.subcall(false, |shared| {
            let (mut search, mut meter) = (ClassicSearch::new(backend), shared.meter());
            for (puzzle, slot) in chunk.iter().zip(answers) {
                let found =
                    puzzle.as_classic().zip(meter.as_mut().ok()).and_then(|(grid, meter)| {
                        strategy::find_classic(grid, wanted, &mut search, meter).ok()?
                    });
                let alone = || {
                    list.subcall(false, |budget| strategy::find(puzzle, wanted, backend, budget))
                };
                *slot = answer(puzzle, found.map_or_else(alone, Ok));
            }
            shared.record(search.take_stats());
        });
    })
}

pub(in crate::sudoku) fn count_each(
    solver: &mut Solver,
    puzzles: &[Sudoku],
) -> Vec<Result<Integer, Stopped>> {
    if let [only] = puzzles {
        return vec![solver.count(only)];
    }
    let backend = solver.backend;
    let count = |puzzle: &Sudoku, list: &Budget, is_parallel| {
        list.subcall(is_parallel, |budget| strategy::count(puzzle, backend, budget))
    };
    // Threads share either the list or a puzzle. Both at once would run down each other's clocks.
    if puzzles.len() >= solver.settings.budget().threads() * CHUNKS_PER_THREAD {
        return in_chunks(solver, puzzles, 1, |one, answer, list| {
            answer[0] = count(&one[0], list, false);
        });
    }
    solver.settings.call(|list| {
        let counts = puzzles.iter().map(|puzzle| count(puzzle, list, list.threads() > 1));
        counts.inspect(|_| list.add_progress(1.0 / puzzles.len() as f64)).collect()
    })
}

fn in_chunks<T: Send, E: Send + From<Stopped>>(
    solver: &mut Solver,
    puzzles: &[Sudoku],
    longest: usize,
    answer: impl Fn(&[Sudoku], &mut [Result<T, E>], &Budget) + Sync,
) -> Vec<Result<T, E>> {
    let mut answers: Vec<_> = puzzles.iter().map(|_| Err(Stopped::Cancelled.into())).collect();
    solver.settings.call(|list| {
        // Chunks shrink toward the end, so that the threads finish together.
        let shares = if list.threads() == 1 { 1 } else { list.threads() * CHUNKS_PER_THREAD };
        let (mut chunks, mut left, mut slots) = (Vec::new(), puzzles, &mut answers[..]);
        while !left.is_empty() {
            let length =
                left.len().div_ceil(shares).clamp(longest.div_ceil(32), longest).min(left.len());
            chunks.extend(left.split_off(..length).zip(slots.split_off_mut(..length)));
        }
        WorkerPool::run(list, chunks, |(chunk, slots), _, _| {
            answer(chunk, slots, list);
            list.add_progress(chunk.len() as f64 / puzzles.len() as f64);
        });
    });
    answers
}
