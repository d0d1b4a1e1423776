//! Which propagators an event wakes, and the queue of those that wait to run.
//!
//! A linear propagator's slack is updated here at each change of a bound, and the propagator is woken
//! only if that leaves it something to prune.

use std::collections::VecDeque;

use super::IntId;
use crate::learn::Literal;

/// Cheap propagators reach their fixpoint before a costly one runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::constraints) enum Priority {
    Cheap,
    Costly,
}

#[derive(Clone, Debug)]
struct Entry {
    slack: i64,
    /// It has nothing to do while its slack is at least this.
    threshold: i64,
    priority: Priority,
    is_queued: bool,
}

/// The propagators that watch one bound.
#[derive(Clone, Debug, Default)]
struct Watchers {
    /// Each with the weight by which a rise of the bound lowers its slack.
    linear: Vec<(u32, i64)>,
    on_change: Vec<u32>,
    on_fix: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
struct Queue {
    entries: Vec<Entry>,
    waiting: [VecDeque<u32>; 2],
}

impl Queue {
    #[inline]
    fn wake(&mut self, propagator: u32) {
        let entry = &mut self.entries[propagator as usize];
        if !std::mem::replace(&mut entry.is_queued, true) {
            self.waiting[entry.priority as usize].push_back(propagator);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(in crate::constraints) struct Agenda {
    queue: Queue,
    watchers: Vec<Watchers>,
    /// For each literal, the triggers that fire when it becomes true.
    triggers_of: Vec<Vec<u32>>,
    /// For each trigger, its propagators.
    triggers: Vec<Vec<u32>>,
    subscriptions: usize,
}

impl Agenda {
    pub(super) fn add_variable(&mut self) {
        self.watchers.extend([Watchers::default(), Watchers::default()]);
    }

    /// Adds a propagator, which waits for its first run.
    pub fn add(&mut self, priority: Priority) -> u32 {
        self.queue.entries.push(Entry { slack: 0, threshold: 0, priority, is_queued: false });
        let propagator = self.queue.entries.len() as u32 - 1;
        self.queue.wake(propagator);
        propagator
    }

    pub fn watch_sum(
        &mut self,
        propagator: u32,
        terms: impl Iterator<Item = (i64, IntId)>,
        slack: i64,
        threshold: i64,
    ) {
        let entry = &mut self.queue.entries[propagator as usize];
        (entry.slack, entry.threshold) = (slack, threshold);
        for (weight, int) in terms {
            self.watchers[int.index()].linear.push((propagator, weight));
            self.subscriptions += 1;
        }
    }

    /// Wakes the propagator when the lower bound rises.
    pub fn watch_min(&mut self, propagator: u32, int: IntId) {
        self.watchers[int.index()].on_change.push(propagator);
        self.subscriptions += 1;
    }

    pub fn watch_bounds(&mut self, propagator: u32, int: IntId) {
        self.watch_min(propagator, int);
        self.watch_min(propagator, -int);
    }

    pub fn watch_fix(&mut self, propagator: u32, int: IntId) {
        [int, -int].into_iter().for_each(|it| self.watchers[it.index()].on_fix.push(propagator));
        self.subscriptions += 2;
    }

    /// Adds a trigger that fires when any of the literals becomes true.
    pub fn add_trigger(&mut self, literals: impl IntoIterator<Item = Literal>) -> u32 {
        for literal in literals {
            self.triggers_of.resize(self.triggers_of.len().max(literal.index() + 1), Vec::new());
            self.triggers_of[literal.index()].push(self.triggers.len() as u32);
            self.subscriptions += 1;
        }
        self.triggers.push(Vec::new());
        self.triggers.len() as u32 - 1
    }

    pub fn watch_trigger(&mut self, propagator: u32, trigger: u32) {
        self.triggers[trigger as usize].push(propagator);
        self.subscriptions += 1;
    }

    /// Has these propagators run first, in this order, and some perhaps several times.
    pub fn run_first(&mut self, propagators: impl DoubleEndedIterator<Item = u32>) {
        propagators.rev().for_each(|it| self.queue.waiting[0].push_front(it));
    }

    #[inline]
    pub fn slack(&self, propagator: u32) -> i64 {
        self.queue.entries[propagator as usize].slack
    }

    #[inline]
    pub(super) fn raised(&mut self, int: IntId, by: i64, is_fixed: bool) {
        let (Watchers { linear, on_change, on_fix }, queue) =
            (&self.watchers[int.index()], &mut self.queue);
        for &(propagator, weight) in linear {
            let entry = &mut queue.entries[propagator as usize];
            entry.slack -= weight * by;
            if entry.slack < entry.threshold {
                queue.wake(propagator);
            }
        }
        on_change
            .iter()
            .chain(if is_fixed { &on_fix[..] } else { &[] })
            .for_each(|&it| queue.wake(it));
    }

    #[inline]
    pub(super) fn lowered(&mut self, int: IntId, by: i64) {
        for &(propagator, weight) in &self.watchers[int.index()].linear {
            self.queue.entries[propagator as usize].slack += weight * by;
        }
    }

    #[inline]
    pub(super) fn assigned(&mut self, literal: Literal) {
        for &trigger in self.triggers_of.get(literal.index()).into_iter().flatten() {
            self.triggers[trigger as usize].iter().for_each(|&it| self.queue.wake(it));
        }
    }

    pub fn wake(&mut self, propagator: u32) {
        self.queue.wake(propagator);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        let propagator = self.queue.waiting.iter_mut().find_map(VecDeque::pop_front)?;
        self.queue.entries[propagator as usize].is_queued = false;
        Some(propagator)
    }

    /// With an allowance for the propagators' own lists, which have an item for each subscription.
    pub fn bytes(&self) -> usize {
        64 * self.subscriptions
            + 128 * self.queue.entries.len()
            + size_of_val(&self.watchers[..])
            + size_of_val(&self.triggers_of[..])
    }
}
