//! The best solution so far, as any number of walkers see it.
//!
//! Solutions are ranked by cost and then by position, so the answer doesn't depend on which thread
//! finds what first. Each walker prunes against its own copy of the record's cost. A stale copy
//! only prunes less, and the record itself is compared under its lock.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use super::Best;
use crate::backtrack::place::Position;
use crate::backtrack::tree::Tree;
use crate::backtrack::walker::{Goal, Halt, Walker};
use crate::internal::lock;

pub(super) struct Record<S, K> {
    pub best: Best<S, K>,
    pub position: Position,
}

/// What all walkers share.
pub(super) struct Contest<S, K, C, B> {
    cost: C,
    lower_bound: B,
    record: Mutex<Option<Record<S, K>>>,
    /// Changes with the record, so that a walker can tell without the lock.
    version: AtomicU64,
}

impl<S, K, C, B> Contest<S, K, C, B> {
    pub fn new(cost: C, lower_bound: B) -> Self {
        Self { cost, lower_bound, record: Mutex::new(None), version: AtomicU64::new(0) }
    }

    pub fn record(&self) -> MutexGuard<'_, Option<Record<S, K>>> {
        lock(&self.record)
    }
}

/// One walker's view of the contest.
pub(super) struct Entrant<'a, S, K, C, B> {
    contest: &'a Contest<S, K, C, B>,
    version: u64,
    to_beat: Option<K>,
    /// Whether the record is later in search order than this walker.
    wins_ties: bool,
}

impl<'a, S: Clone, K: Ord + Clone, C: Fn(&S) -> K, B: Fn(&S) -> K> Entrant<'a, S, K, C, B> {
    pub fn new(contest: &'a Contest<S, K, C, B>, walker: &Walker<impl Tree<State = S>>) -> Self {
        let mut entrant = Self { contest, version: 0, to_beat: None, wins_ties: true };
        entrant.catch_up(Halt::Pause, walker);
        entrant
    }

    /// Enters the solution that the walker halted at, if any, and learns of the current record.
    pub fn catch_up(&mut self, halt: Halt, walker: &Walker<impl Tree<State = S>>) {
        if halt == Halt::Solution {
            self.submit(walker);
        }
        if self.interrupts() || self.wins_ties {
            let record = self.contest.record();
            self.version = self.contest.version.load(Relaxed);
            self.to_beat = record.as_ref().map(|record| record.best.cost.clone());
            self.wins_ties = record.as_ref().is_some_and(|it| walker.position() < it.position);
        }
    }

    fn submit(&self, walker: &Walker<impl Tree<State = S>>) {
        let cost = (self.contest.cost)(&walker.state);
        if self.loses_with(&cost) {
            return;
        }
        let position = walker.position();
        let mut record = self.contest.record();
        if record.as_ref().is_none_or(|it| (&cost, &position) < (&it.best.cost, &it.position)) {
            *record = Some(Record { best: Best { state: walker.state.clone(), cost }, position });
            self.contest.version.fetch_add(1, Relaxed);
        }
    }

    #[inline]
    fn loses_with(&self, cost: &K) -> bool {
        self.to_beat.as_ref().is_some_and(|to_beat| match cost.cmp(to_beat) {
            Ordering::Less => false,
            Ordering::Equal => !self.wins_ties,
            Ordering::Greater => true,
        })
    }
}

impl<S: Clone, K: Ord + Clone, C: Fn(&S) -> K, B: Fn(&S) -> K> Goal<S> for Entrant<'_, S, K, C, B> {
    #[inline]
    fn is_hopeless(&mut self, state: &S) -> bool {
        self.to_beat.is_some() && self.loses_with(&(self.contest.lower_bound)(state))
    }

    #[inline]
    fn interrupts(&self) -> bool {
        self.contest.version.load(Relaxed) != self.version
    }
}
