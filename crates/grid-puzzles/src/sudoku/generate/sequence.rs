//! A generator's sequence: the puzzles of its attempts, in order, without repeats.
//!
//! Attempts don't depend on each other, so other threads can work on later ones ahead of time. A call
//! is charged for an attempt's nodes only once it is the first in line, so limits don't count work
//! that was done ahead.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use search_core::internal::{Random, WorkerPool};
use search_core::{Budget, Meter, Stopped, Unsolved};

use super::attempt::{Attempt, Stage};
use super::options::Unmet;
use super::plan::Plan;
use crate::backend::Backend;
use crate::sudoku::Sudoku;

/// The most attempts that are started together for each thread.
const LARGEST_BATCH: u64 = 256;
/// The nodes that each thread works for before they meet again.
const NODES_PER_TURN: u64 = 20_000;

#[derive(Clone, Debug)]
pub(super) struct Sequence {
    plan: Plan,
    seeds: Random,
    attempts: VecDeque<Attempt>,
    /// The number of attempts so far.
    started: u64,
    /// The attempts since the last puzzle that brought no new one.
    failures: u64,
    /// Of the puzzles so far.
    fingerprints: FxHashSet<u64>,
}

/// The terms of one call.
pub(super) struct Call<'a> {
    /// Has the caller's limits, and is ticked between steps.
    pub meter: Meter<'a>,
    /// Has all limits but that on nodes, so that even the smallest allowance gets a step done.
    pub work: &'a Budget,
    /// The nodes after which the call returns, or `u64::MAX` if it is no slice.
    pub slice: u64,
    /// The failures in a row at which it stops.
    pub attempts: u64,
    pub backend: Backend,
}

impl Sequence {
    pub fn new(plan: Plan) -> Self {
        // Mixed once more, or some seeds would share their attempts.
        let seeds = Random::new(Random::new(plan.request.seed).bits());
        let (attempts, fingerprints) = (VecDeque::new(), FxHashSet::default());
        Self { plan, seeds, attempts, started: 0, failures: 0, fingerprints }
    }

    pub fn best(&self) -> Option<Sudoku> {
        self.attempts.front()?.best()
    }

    /// The next puzzle, or `None` at the end of the slice.
    pub fn next(&mut self, call: &mut Call<'_>) -> Result<Option<Sudoku>, Unsolved<Unmet>> {
        let threads = if call.slice == u64::MAX { call.work.threads() } else { 1 };
        let mut meter = call.work.meter()?;
        meter.hold(self.fingerprints.len().saturating_mul(2 * size_of::<u64>()))?;
        loop {
            let Some(first) = self.attempts.front_mut() else {
                self.start_batch(threads as u64);
                continue;
            };
            if !first.is_over() {
                if call.meter.ticks() >= call.slice.max(1) {
                    return Ok(None);
                }
                if threads == 1 {
                    first.step(&self.plan, call.backend, &mut meter)?;
                } else {
                    self.take_turn(call, threads)?;
                }
            }
            let first = &mut self.attempts[0];
            call.meter.tick(std::mem::take(&mut first.nodes))?;
            let setbacks = match &mut first.stage {
                Stage::Unfillable => return Err(Unsolved::Impossible(Unmet::Unfillable)),
                Stage::Accepted(puzzle) if self.fingerprints.insert(fingerprint(puzzle)) => {
                    let puzzle = puzzle.clone();
                    self.attempts.pop_front();
                    self.failures = 0;
                    return Ok(Some(puzzle));
                }
                Stage::Accepted(_) | Stage::Rejected => 1,
                Stage::Lost => u64::MAX,
                Stage::Digging(_, test) | Stage::Auditing(_, _, test) => test.take_overtime(),
                Stage::Unstarted | Stage::Filling(_) | Stage::Caging(_) | Stage::Judging(..) => 0,
            };
            if first.is_over() {
                self.attempts.pop_front();
            }
            self.failures = self.failures.saturating_add(setbacks);
            if self.failures >= call.attempts.max(1) {
                self.failures = 0;
                return Err(Stopped::Attempts.into());
            }
        }
    }

    /// Batches grow with the demand so far, so that little is done in vain.
    fn start_batch(&mut self, threads: u64) {
        let most = if threads > 1 { LARGEST_BATCH } else { 1 };
        let count = (self.started / threads).clamp(1, most) * threads;
        self.attempts.extend((0..count).map(|_| Attempt::new(self.seeds.bits())));
        self.started += count;
    }

    /// Deals out the open attempts, so that each thread begins with one of the first.
    fn take_turn(&mut self, call: &Call<'_>, threads: usize) -> Result<(), Stopped> {
        let mut hands = Vec::from_iter((0..threads).map(|_| Vec::new()));
        for (index, attempt) in self.attempts.iter_mut().filter(|it| !it.is_over()).enumerate() {
            hands[index % threads].push(attempt);
        }
        let (plan, &Call { work, backend, .. }) = (&self.plan, call);
        WorkerPool::try_run(work, hands, |hand, _, _| {
            let mut meter = work.meter()?;
            for attempt in hand {
                while !attempt.is_over() && meter.ticks() < NODES_PER_TURN {
                    attempt.step(plan, backend, &mut meter)?;
                }
            }
            Ok(())
        })
    }
}

/// Two puzzles that share one are taken for the same, which costs only the second.
fn fingerprint(puzzle: &Sudoku) -> u64 {
    let rules =
        puzzle.shape().layout().rule_facts().fold(0, |print, it| Random::new(print ^ it).bits());
    puzzle.digits().chunks(8).fold(rules, |print, eight| {
        let word = eight.iter().fold(0, |word, &digit| word << 8 | u64::from(digit));
        Random::new(print ^ word).bits()
    })
}
