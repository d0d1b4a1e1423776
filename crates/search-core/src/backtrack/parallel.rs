//! Searching on all threads.
//!
//! Each task walks one [`Place`] on its own copy of the root. When a thread is idle, a task gives
//! away choices from the top of its stack, where the subtrees are largest. Whatever a task leaves
//! undone goes back to the search, so nothing is lost or visited twice, however the call ends.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::place::{EVERY_CHOICE, Place, Position};
use super::walker::{Count, Goal, Halt, Walker};
use crate::control::crew::Crew;
use crate::control::meter::Meter;
use crate::problem::tree::Tree;
use crate::{Backtrack, Exhausted, Integer, Stats, Stopped, Unsolved};

/// Searching on the current rayon pool. These methods resume after a stop as the others do, and the
/// two kinds can take turns. They panic if the choices don't depend on the state alone, which
/// [`check_laws`](Self::check_laws) tests.
impl<T: Tree<State: Clone + Send> + Sync> Backtrack<T> {
    /// The same answer as [`count`](Self::count).
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// let mut stairs = Backtrack::from_fn(0, |&stair| [stair + 1, stair + 2], |&stair| stair == 25)
    ///     .prune(|&stair| stair > 25);
    /// assert_eq!(stairs.par_count()?, 121_393);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn par_count(&mut self) -> Result<Integer, Stopped> {
        self.par_run(|task| {
            while task.advance(&mut Count)?.is_some() {}
            Ok(())
        })?;
        Ok(self.stats().solutions.into())
    }

    /// The same answer as [`solve`](Self::solve): the first solution in search order.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// let mut search = Backtrack::from_fn(1, |n| [2 * n, 2 * n + 1], |n| n % 100 == 0)
    ///     .prune(|&n| n > 10_000);
    /// assert_eq!(search.par_solve()?, 8200);
    /// assert_eq!(search.par_solve_any()? % 100, 0);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn par_solve(&mut self) -> Result<T::State, Unsolved> {
        self.par_find(Wanted::First)
    }

    /// Whichever solution a thread finds first. It may differ from run to run.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn par_solve_any(&mut self) -> Result<T::State, Unsolved> {
        self.par_find(Wanted::Any)
    }

    fn par_find(&mut self, wanted: Wanted) -> Result<T::State, Unsolved> {
        self.rewind_to_first();
        let race = Race { leader: Mutex::new(None), version: AtomicU64::new(0) };
        let outcome = self.par_run(|task| race.run(task, wanted));
        let leader = lock(&race.leader).take();
        if leader.is_none() || wanted == Wanted::First {
            outcome?;
        }
        let (position, solution) = leader.ok_or(Unsolved::Impossible(Exhausted))?;

        // Every finder left its solution unvisited. Only this one has now been handed out.
        let is_leader =
            |place: &&mut Place| place.untried.is_none() && place.position() == position;
        if let Some(place) = self.pending.iter_mut().find(is_leader) {
            place.untried = Some(EVERY_CHOICE);
        }
        self.walker.stats.solutions += 1;
        Ok(solution)
    }

    /// Calls `work` on tasks that together cover what is left of the tree.
    pub(super) fn par_run(
        &mut self,
        work: impl Fn(&mut Task<'_, T>) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        self.park();
        let (budget, tree, root) = (self.budget(), &self.tree, &self.walker.state);
        let tasks = self.pending.drain(..).map(|place| (root.clone(), place)).collect();
        let report = Mutex::new((Ok(()), Stats::default(), Vec::new()));

        Crew::run(tasks, |(root, place), crew, give| {
            let mut walker = Walker::new(root);
            let (outcome, left) = match budget.meter() {
                Ok(meter) => {
                    walker.resume(tree, place);
                    let mut task = Task { walker, tree, meter, crew, give };
                    let outcome = work(&mut task);
                    walker = task.walker;
                    (outcome, walker.park(tree))
                }
                Err(why) => (Err(why), Some(place)),
            };
            if outcome.is_err() {
                crew.halt();
            }
            let (overall, stats, leftovers) = &mut *lock(&report);
            *overall = overall.and(outcome);
            *stats += walker.stats;
            leftovers.extend(left);
        });

        let (outcome, stats, leftovers) = &mut *lock(&report);
        self.walker.stats += *stats;
        leftovers.sort_by_cached_key(Place::position);
        self.pending.extend(leftovers.drain(..));
        if self.is_finished() {
            budget.advance(1.0);
        }
        *outcome
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One thread's share of a parallel search.
pub(super) struct Task<'a, T: Tree> {
    pub walker: Walker<T>,
    tree: &'a T,
    meter: Meter<'a>,
    crew: &'a Crew,
    give: &'a dyn Fn((T::State, Place)),
}

impl<T: Tree<State: Clone>> Task<'_, T> {
    /// Searches up to a solution or a pause, or returns `None` when the task should end.
    pub fn advance(&mut self, goal: &mut impl Goal<T::State>) -> Result<Option<Halt>, Stopped> {
        if self.crew.is_halted() {
            return Ok(None);
        }
        if self.crew.is_hungry() && self.walker.can_afford_survey(1) {
            self.walker.survey(self.tree, |place, widths, root| {
                if let Some(gift) = place.split(widths) {
                    (self.give)((root.clone(), gift));
                }
            });
        }
        let mut goal = InCrew { goal, crew: self.crew };
        let halt = self.walker.advance(self.tree, &mut (), &mut goal, &mut self.meter)?;
        Ok((halt != Halt::Idle).then_some(halt))
    }
}

/// A goal that also pauses when the crew wants something.
struct InCrew<'a, G> {
    goal: &'a mut G,
    crew: &'a Crew,
}

impl<S, G: Goal<S>> Goal<S> for InCrew<'_, G> {
    const STOPS_AT_SOLUTIONS: bool = G::STOPS_AT_SOLUTIONS;

    #[inline]
    fn is_hopeless(&mut self, state: &S) -> bool {
        self.goal.is_hopeless(state)
    }

    #[inline]
    fn interrupts(&self) -> bool {
        self.crew.is_hungry() || self.crew.is_halted() || self.goal.interrupts()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    First,
    Any,
}

/// The earliest solution found so far.
struct Race<S> {
    leader: Mutex<Option<(Position, S)>>,
    /// Changes with the leader, so that a task can tell without the lock.
    version: AtomicU64,
}

impl<S: Clone> Race<S> {
    /// Searches until the task finds a solution, or lies wholly behind one.
    fn run(
        &self,
        task: &mut Task<'_, impl Tree<State = S>>,
        wanted: Wanted,
    ) -> Result<(), Stopped> {
        let is_behind = |leader: &Option<(Position, S)>, position: &Position| {
            leader.as_ref().is_some_and(|(leading, _)| leading < position)
        };
        let mut runner = Runner { version: &self.version, seen: 0 };
        loop {
            if Goal::<S>::interrupts(&runner) {
                let leader = lock(&self.leader);
                runner.seen = self.version.load(Relaxed);
                if is_behind(&leader, &task.walker.position()) {
                    return Ok(());
                }
            }
            match task.advance(&mut runner)? {
                Some(Halt::Solution) => break,
                Some(_) => {}
                None => return Ok(()),
            }
        }
        task.walker.retract_solution();
        let (position, mut leader) = (task.walker.position(), lock(&self.leader));
        if !is_behind(&leader, &position) {
            *leader = Some((position, task.walker.state.clone()));
            self.version.fetch_add(1, Relaxed);
        }
        if wanted == Wanted::Any {
            task.crew.halt();
        }
        Ok(())
    }
}

/// Looks for a solution, and pauses when the leader changes.
struct Runner<'a> {
    version: &'a AtomicU64,
    seen: u64,
}

impl<S> Goal<S> for Runner<'_> {
    #[inline]
    fn interrupts(&self) -> bool {
        self.version.load(Relaxed) != self.seen
    }
}
