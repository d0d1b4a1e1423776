//! The parallel entry points: counting, and finding the first solution or any solution.

pub(crate) mod task;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::parallel::task::Task;
use super::tree::Tree;
use super::walker::place::{EVERY_CHOICE, Place, Position};
use super::walker::{Goal, Halt};
use crate::internal::lock;
use crate::{Backtrack, Exhausted, Integer, Stopped, Unsolved};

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
        let budget = self.budget().parallel(true);
        self.count_in_tasks(&budget)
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
    /// assert_eq!(search.par_solve()?, 4100);
    /// assert_eq!(search.par_solve_any()? % 100, 0);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn par_solve(&mut self) -> Result<T::State, Unsolved> {
        self.par_find(Wanted::First)
    }

    /// Whichever solution a thread finds first. It may differ from run to run.
    /// [`par_solve`](Self::par_solve) has an example.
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
        let budget = self.budget().parallel(true);
        let outcome = self.par_run(&budget, |task| race.run(task, wanted));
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
            task.pool.halt();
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
