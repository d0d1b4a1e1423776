//! Branch and bound.
//!
//! Solutions are ranked by cost and then by position, so the answer doesn't depend on which thread
//! finds what first. Each walker prunes against its own copy of the record's cost. A stale copy
//! only prunes less, and the record itself is compared under its lock.

use std::cmp::Ordering;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use super::observer::Observer;
use super::place::Position;
use super::tree::Tree;
use super::walker::{Goal, Halt, Walker};
use crate::control::crew::lock;
use crate::control::meter::Budget;
use crate::{Backtrack, Exhausted, Limits, Stats, Unsolved};

impl<T: Tree<State: Clone>, O: Observer<T::State, T::Choice>> Backtrack<T, O> {
    /// Turns the search into one for the solution of least `cost`. The search starts over.
    ///
    /// `lower_bound` must never exceed the cost of any solution at or below its state. The closer
    /// it comes, the more is pruned. To maximize, wrap both in [`Reverse`](std::cmp::Reverse).
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// // The fewest coins that make 63. A state is (what is owed, coins used).
    /// let pay = |&(owed, used): &(i32, u32)| [25, 21, 10, 1].map(|coin| (owed - coin, used + 1));
    /// let best = Backtrack::from_fn((63, 0), pay, |&(owed, _)| owed == 0)
    ///     .prune(|&(owed, _)| owed < 0)
    ///     .minimize(|&(_, used)| used, |&(owed, used)| used + (owed as u32).div_ceil(25))
    ///     .solve()?;
    /// assert_eq!(*best.cost(), 3);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn minimize<K, C, B>(mut self, cost: C, lower_bound: B) -> Minimize<T, K, C, B, O>
    where
        K: Ord + Clone,
        C: Fn(&T::State) -> K,
        B: Fn(&T::State) -> K,
    {
        self.restart();
        let root = &self.walker.state;
        let root_bound = (!self.tree.is_dead_end(root)).then(|| lower_bound(root));
        let record = Mutex::new(None);
        let contest = Contest { cost, lower_bound, record, version: AtomicU64::new(0) };
        Minimize { search: self, contest, root_bound }
    }
}

/// A solution with its cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Best<S, K> {
    state: S,
    cost: K,
}

impl<S, K> Best<S, K> {
    /// The solution.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Its cost.
    pub fn cost(&self) -> &K {
        &self.cost
    }

    /// The solution, by value.
    pub fn into_state(self) -> S {
        self.state
    }
}

/// A search for the best solution. See [`Backtrack::minimize`].
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Minimize<T: Tree, K, C, B, O = ()> {
    search: Backtrack<T, O>,
    contest: Contest<T::State, K, C, B>,
    root_bound: Option<K>,
}

impl<T, K, C, B, O> Minimize<T, K, C, B, O>
where
    T: Tree<State: Clone>,
    K: Ord + Clone,
    C: Fn(&T::State) -> K,
    B: Fn(&T::State) -> K,
    O: Observer<T::State, T::Choice>,
{
    /// The solution of least cost. A tie goes to the first in search order.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if the tree holds no solution, and [`Unsolved::Stopped`] at a limit.
    /// Then take the [`best`](Self::best) so far, or call again to go on.
    pub fn solve(&mut self) -> Result<Best<T::State, K>, Unsolved> {
        self.solve_within(&self.search.budget())
    }

    /// [`solve`](Self::solve) as part of a larger call, under that call's budget.
    #[doc(hidden)]
    pub fn solve_within(&mut self, budget: &Budget) -> Result<Best<T::State, K>, Unsolved> {
        let mut meter = budget.meter()?;
        let mut entrant = Entrant::new(&self.contest, &self.search.walker);
        while !self.search.is_finished() {
            let halt = self.search.advance(&mut entrant, &mut meter)?;
            entrant.catch_up(halt, &self.search.walker);
        }
        self.best().ok_or(Unsolved::Impossible(Exhausted))
    }

    /// The best solution found so far.
    pub fn best(&self) -> Option<Best<T::State, K>> {
        self.contest.record().as_ref().map(|record| record.best.clone())
    }

    /// A cost that no solution is below: the root's bound, and the least cost once the search has
    /// finished. `None` if it is known that there is no solution.
    pub fn lower_bound(&self) -> Option<K> {
        if self.search.is_finished() {
            self.best().map(|best| best.cost)
        } else {
            self.root_bound.clone()
        }
    }

    /// Sets the limits of each later call. The search keeps its place and its best solution.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.search.limits = limits;
        self
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }
}

#[cfg(feature = "rayon")]
impl<T, K, C, B> Minimize<T, K, C, B>
where
    T: Tree<State: Clone + Send> + Sync,
    K: Ord + Clone + Send,
    C: Fn(&T::State) -> K + Sync,
    B: Fn(&T::State) -> K + Sync,
{
    /// The same answer as [`solve`](Self::solve), found on the current rayon pool.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn par_solve(&mut self) -> Result<Best<T::State, K>, Unsolved> {
        let (contest, budget) = (&self.contest, self.search.budget().parallel(true));
        self.search.par_run(&budget, |task| {
            let mut entrant = Entrant::new(contest, &task.walker);
            while let Some(halt) = task.advance(&mut entrant)? {
                entrant.catch_up(halt, &task.walker);
            }
            Ok(())
        })?;
        self.best().ok_or(Unsolved::Impossible(Exhausted))
    }
}

impl<T: Tree, K, C, B, O> fmt::Debug for Minimize<T, K, C, B, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minimize").field("search", &self.search).finish_non_exhaustive()
    }
}

struct Record<S, K> {
    best: Best<S, K>,
    position: Position,
}

/// What all walkers share.
struct Contest<S, K, C, B> {
    cost: C,
    lower_bound: B,
    record: Mutex<Option<Record<S, K>>>,
    /// Changes with the record, so that a walker can tell without the lock.
    version: AtomicU64,
}

impl<S, K, C, B> Contest<S, K, C, B> {
    fn record(&self) -> MutexGuard<'_, Option<Record<S, K>>> {
        lock(&self.record)
    }
}

/// One walker's view of the contest.
struct Entrant<'a, S, K, C, B> {
    contest: &'a Contest<S, K, C, B>,
    version: u64,
    to_beat: Option<K>,
    /// Whether the record is later in search order than this walker.
    wins_ties: bool,
}

impl<'a, S: Clone, K: Ord + Clone, C: Fn(&S) -> K, B: Fn(&S) -> K> Entrant<'a, S, K, C, B> {
    fn new(contest: &'a Contest<S, K, C, B>, walker: &Walker<impl Tree<State = S>>) -> Self {
        let mut entrant = Self { contest, version: 0, to_beat: None, wins_ties: true };
        entrant.catch_up(Halt::Pause, walker);
        entrant
    }

    /// Enters the solution that the walker halted at, if any, and learns of the current record.
    fn catch_up(&mut self, halt: Halt, walker: &Walker<impl Tree<State = S>>) {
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
