//! The incumbent of a branch and bound: the best solution so far, shared by all threads.
//!
//! Solutions are ranked by cost and then by their position in the tree, so the answer doesn't
//! depend on which thread finds what first. Each thread prunes against its own copy of the
//! incumbent's cost. A stale copy only prunes less, because a new solution is compared under the
//! lock.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use super::Best;
use crate::backtrack::tree::Tree;
use crate::backtrack::walker::place::Position;
use crate::backtrack::walker::{Goal, Halt, Walker};
use crate::internal::lock;

pub(super) struct Record<S, K> {
    pub best: Best<S, K>,
    pub position: Position,
}

/// What all walkers share.
pub(super) struct Incumbent<S, K, C, B> {
    cost: C,
    lower_bound: B,
    record: Mutex<Option<Record<S, K>>>,
    /// Changes with the record, so that a walker can tell without the lock.
    version: AtomicU64,
}

impl<S, K, C, B> Incumbent<S, K, C, B> {
    pub fn new(cost: C, lower_bound: B) -> Self {
        Self { cost, lower_bound, record: Mutex::new(None), version: AtomicU64::new(0) }
    }

    pub fn record(&self) -> MutexGuard<'_, Option<Record<S, K>>> {
        lock(&self.record)
    }
}

/// One walker's view of the incumbent.
pub(super) struct IncumbentView<'a, S, K, C, B> {
    incumbent: &'a Incumbent<S, K, C, B>,
    version: u64,
    to_beat: Option<K>,
    /// Whether the record is later in search order than this walker.
    wins_ties: bool,
}

impl<'a, S: Clone, K: Ord + Clone, C: Fn(&S) -> K, B: Fn(&S) -> K> IncumbentView<'a, S, K, C, B> {
    pub fn new(
        incumbent: &'a Incumbent<S, K, C, B>,
        walker: &Walker<impl Tree<State = S>>,
    ) -> Self {
        let mut view = Self { incumbent, version: 0, to_beat: None, wins_ties: true };
        view.catch_up(Halt::Pause, walker);
        view
    }

    /// Enters the solution that the walker halted at, if any, and learns of the current record.
    pub fn catch_up(&mut self, halt: Halt, walker: &Walker<impl Tree<State = S>>) {
        if halt == Halt::Solution {
            self.submit(walker);
        }
        if self.interrupts() || self.wins_ties {
            let record = self.incumbent.record();
            self.version = self.incumbent.version.load(Relaxed);
            self.to_beat = record.as_ref().map(|record| record.best.cost.clone());
            self.wins_ties = record.as_ref().is_some_and(|it| walker.position() < it.position);
        }
    }

    fn submit(&self, walker: &Walker<impl Tree<State = S>>) {
        let cost = (self.incumbent.cost)(&walker.state);
        if self.loses_with(&cost) {
            return;
        }
        let position = walker.position();
        let mut record = self.incumbent.record();
        if record.as_ref().is_none_or(|it| (&cost, &position) < (&it.best.cost, &it.position)) {
            *record = Some(Record { best: Best { state: walker.state.clone(), cost }, position });
            self.incumbent.version.fetch_add(1, Relaxed);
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

impl<S: Clone, K: Ord + Clone, C: Fn(&S) -> K, B: Fn(&S) -> K> Goal<S>
    for IncumbentView<'_, S, K, C, B>
{
    #[inline]
    fn is_hopeless(&mut self, state: &S) -> bool {
        self.to_beat.is_some() && self.loses_with(&(self.incumbent.lower_bound)(state))
    }

    #[inline]
    fn interrupts(&self) -> bool {
        self.incumbent.version.load(Relaxed) != self.version
    }
}
