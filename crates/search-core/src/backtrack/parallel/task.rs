//! Sharing a search among threads by splitting it on demand.
//!
//! Each task searches one [`Place`] on its own copy of the root. When a thread is idle, a task
//! hands over its untried choices nearest to the root, whose subtrees are the largest. Whatever a
//! task leaves undone is returned to the search, so no node is lost or visited twice, however the
//! call ends.

use std::sync::Mutex;

use crate::backtrack::tree::Tree;
use crate::backtrack::walker::place::Place;
use crate::backtrack::walker::{Count, Goal, Halt, Walker};
use crate::control::budget::{Budget, Meter};
use crate::internal::{WorkerPool, lock};
use crate::{Backtrack, Integer, Stats, Stopped};

impl<T: Tree<State: Clone + Send> + Sync> Backtrack<T> {
    pub(in crate::backtrack) fn count_in_tasks(
        &mut self,
        budget: &Budget,
    ) -> Result<Integer, Stopped> {
        self.par_run(budget, |task| {
            while task.advance(&mut Count)?.is_some() {}
            Ok(())
        })?;
        Ok(self.stats().solutions.into())
    }

    /// Calls `work` on tasks that together cover what is left of the tree.
    pub(in crate::backtrack) fn par_run(
        &mut self,
        budget: &Budget,
        work: impl Fn(&mut Task<'_, T>) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        if let Some(place) = self.walker.park(&self.tree) {
            self.pending.push_front(place);
        }
        let (tree, root) = (&self.tree, &self.walker.state);
        let tasks = self.pending.drain(..).map(|place| (root.clone(), place)).collect();
        let report = Mutex::new((Ok(()), Stats::default(), Vec::new()));

        WorkerPool::run(budget, tasks, |(root, place), pool, give| {
            let mut walker = Walker::new(root);
            let (outcome, left) = match budget.meter() {
                Ok(meter) => {
                    walker.resume(tree, place);
                    let mut task = Task { walker, tree, meter, pool, give };
                    let outcome = work(&mut task);
                    walker = task.walker;
                    (outcome, walker.place())
                }
                Err(why) => (Err(why), Some(place)),
            };
            if outcome.is_err() {
                pool.halt();
            }
            let (overall, stats, leftovers) = &mut *lock(&report);
            *overall = overall.and(outcome);
            *stats += walker.stats;
            leftovers.extend(left);
        });

        let (outcome, stats, leftovers) = &mut *lock(&report);
        self.walker.stats += *stats;
        budget.record(*stats);
        leftovers.sort_by_cached_key(Place::position);
        self.pending.extend(leftovers.drain(..));
        if self.is_finished() {
            budget.add_progress(1.0);
        }
        *outcome
    }
}

/// One thread's share of a parallel search.
pub(in crate::backtrack) struct Task<'a, T: Tree> {
    pub walker: Walker<T>,
    tree: &'a T,
    meter: Meter<'a>,
    pub pool: &'a WorkerPool,
    give: &'a dyn Fn((T::State, Place)),
}

impl<T: Tree<State: Clone>> Task<'_, T> {
    /// Searches up to a solution or a pause, or returns `None` when the task should end.
    pub fn advance(&mut self, goal: &mut impl Goal<T::State>) -> Result<Option<Halt>, Stopped> {
        if self.pool.is_halted() {
            return Ok(None);
        }
        if self.pool.has_idle_thread() && self.walker.can_afford_survey(1) {
            self.walker.survey(self.tree, |place, widths, root| {
                if let Some(gift) = place.split(widths) {
                    (self.give)((root.clone(), gift));
                }
            });
        }
        let mut goal = InPool { goal, pool: self.pool };
        let halt = self.walker.advance(self.tree, &mut (), &mut goal, &mut self.meter)?;
        Ok((halt != Halt::Idle).then_some(halt))
    }
}

/// A goal that also pauses when the pool wants something.
struct InPool<'a, G> {
    goal: &'a mut G,
    pool: &'a WorkerPool,
}

impl<S, G: Goal<S>> Goal<S> for InPool<'_, G> {
    const STOPS_AT_SOLUTIONS: bool = G::STOPS_AT_SOLUTIONS;

    #[inline]
    fn is_hopeless(&mut self, state: &S) -> bool {
        self.goal.is_hopeless(state)
    }

    #[inline]
    fn interrupts(&self) -> bool {
        self.pool.has_idle_thread() || self.pool.is_halted() || self.goal.interrupts()
    }
}
