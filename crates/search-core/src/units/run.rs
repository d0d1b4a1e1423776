//! Counting the missing nodes of a tally, on any number of threads.
//!
//! Each task works through one range of nodes from its start, and records its progress in the
//! shared tally. The tally is therefore exact at every moment, and can be saved while the threads
//! keep working. When a thread is idle, a task hands over the end of its range.

use std::mem;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::route::{Counted, PauseSignal, Route, Source};
use super::stretch::{Mark, Step};
use super::{Error, Tally};
use crate::control::budget::{Budget, Meter};
use crate::internal::{WorkerPool, lock};
use crate::{Integer, Limits};

/// With checkpoints, a count that can't pause takes about this share of the unit at a time.
const GRAIN: f64 = 1.0 / 256.0;

pub(super) struct Run<'a> {
    source: &'a dyn Source,
    tally: Mutex<&'a mut Tally>,
    /// For the engines. They know only their own part, so they report no progress.
    pub budget: Budget,
    /// For progress, and for the threads that tasks run on.
    overall: Budget,
    /// The unit's share of the tree.
    share: f64,
    is_saved: bool,
    /// Changes whenever the tasks should look up from their work.
    pause_requests: AtomicU32,
    failure: Mutex<Option<Error>>,
}

impl<'a> Run<'a> {
    pub fn new(
        source: &'a dyn Source,
        tally: &'a mut Tally,
        limits: &Limits,
        is_parallel: bool,
        is_saved: bool,
    ) -> Self {
        let share = tally.unit.nodes.share().max(f64::EPSILON);
        let overall = Budget::new(limits).parallel(is_parallel && !source.is_parallel_inside());
        Self {
            source,
            budget: Budget::new(&limits.without_progress()).parallel(is_parallel),
            overall: overall.resuming_at(1.0 - tally.missing.share() / share),
            tally: Mutex::new(tally),
            share,
            is_saved,
            pause_requests: AtomicU32::new(0),
            failure: Mutex::new(None),
        }
    }

    pub fn count(&self) -> Result<(), Error> {
        let missing = self.snapshot().missing;
        let stretches = missing.iter().map(|it| (it.start.clone(), it.end.clone())).collect();
        WorkerPool::run(&self.overall, stretches, |(start, end), pool, give| {
            if !pool.is_halted()
                && let Err(error) = self.work(start, end, pool, give)
            {
                pool.halt();
                self.fail(error);
            }
            self.request_pause();
        });
        // A limit that strikes at the very last node takes nothing from the answer.
        let is_complete = lock(&self.tally).missing.is_empty();
        lock(&self.failure).take().filter(|_| !is_complete).map_or(Ok(()), Err)?;
        self.overall.add_progress(1.0);
        Ok(())
    }

    /// Asks the tasks to book what they have done.
    pub fn request_pause(&self) {
        self.pause_requests.fetch_add(1, Relaxed);
    }

    pub fn snapshot(&self) -> Tally {
        lock(&self.tally).clone()
    }

    /// Ends the run with this error, unless it has one already.
    pub fn fail(&self, error: Error) {
        lock(&self.failure).get_or_insert(error);
        self.budget.cancel();
    }

    fn work(
        &self,
        start: Mark,
        end: Mark,
        pool: &WorkerPool,
        give: &dyn Fn((Mark, Mark)),
    ) -> Result<(), Error> {
        let meter = self.budget.meter()?;
        let mut route =
            Route::new(self.source, if self.is_saved { GRAIN * self.share } else { 1.0 });
        route.visit([&end, &start])?;
        let mut task = Task { route, meter, start, end, shared: 0, found: Integer::ZERO };

        let reports = self.overall.reports_progress();
        let (mut answered, mut looked_up_at) = (self.pause_requests.load(Relaxed), 0);
        let mut outcome = Ok(());
        while outcome.is_ok() && !task.is_done() && !pool.is_halted() {
            let depth = task.route.path().len() as u64;
            let has_rung =
                mem::replace(&mut answered, self.pause_requests.load(Relaxed)) != answered;
            // Looking up costs a pass over the path, so in a deep tree it has to be rare.
            if has_rung || task.meter.ticks() - looked_up_at >= depth / 32 {
                looked_up_at = task.meter.ticks();
                if self.is_saved || reports {
                    self.book(&mut task);
                }
                while let Some(gift) = pool.has_idle_thread().then(|| task.split()).flatten() {
                    give(gift);
                }
            }
            outcome = task.step(&PauseSignal {
                pause_requests: &self.pause_requests,
                answered,
                pool,
                reports,
                depth,
            })?;
        }
        self.book(&mut task);
        Ok(outcome?)
    }

    fn book(&self, task: &mut Task<'_>) {
        let start = mem::replace(&mut task.start, task.route.mark());
        if start < task.start {
            let mut tally = lock(&self.tally);
            tally.missing.remove(&start, &task.start);
            tally.count += mem::take(&mut task.found);
            drop(tally);
            self.overall
                .add_progress((task.start.share_before() - start.share_before()) / self.share);
        }
    }
}

/// One stretch. The route stands on its first node that isn't counted.
struct Task<'a> {
    route: Route<'a>,
    meter: Meter<'a>,
    /// Where the work that isn't booked begins, and its solutions.
    start: Mark,
    found: Integer,
    end: Mark,
    /// The number of steps that the route shares with the path of `end`. Moving on never lowers it.
    shared: usize,
}

impl Task<'_> {
    fn is_done(&mut self) -> bool {
        let Some(end) = self.end.path() else { return self.route.is_at_end() };
        let pairs = self.route.path().iter().zip(end).skip(self.shared);
        self.shared += pairs.take_while(|(a, b)| a == b).count();
        self.shared == end.len()
    }

    /// The step towards `end`, if that branches off the route at this depth.
    fn fork(&self, depth: usize) -> Option<Step> {
        self.end.path().filter(|_| depth == self.shared).map(|end| end[depth])
    }

    /// Counts this node and its later siblings, or this node alone. After a stop the task is sound.
    fn step(&mut self, signal: &PauseSignal<'_>) -> Result<Result<(), crate::Stopped>, Error> {
        let is_above_end = self.fork(self.route.path().len()).is_some();
        let is_whole = !is_above_end && self.route.explorer.is_within_reach();
        let outcome = if let Some(step) = is_whole.then(|| self.route.ascend()).flatten() {
            let last = self.fork(self.route.path().len()).map_or(step.width, |fork| fork.choice);
            let Counted { solutions, position, outcome } =
                self.route.explorer.count(step.choice..last, &mut self.meter, signal);
            self.found += solutions;
            let (&done, path) = position.split_last().ok_or(Error::Changed)?;
            path.iter().try_for_each(|&choice| self.route.descend(choice))?;
            self.route.move_on(done)?;
            outcome
        } else {
            self.found += self.route.explorer.count_here();
            self.route.move_on(0)?;
            Ok(())
        };
        // Only a tree whose choices don't depend on the state alone can lead past the end.
        let is_lost = self.end.path().is_some_and(|end| {
            let rest = self.route.path().get(self.shared..);
            self.route.is_at_end() || rest.is_none_or(|rest| rest > &end[self.shared..])
        });
        if is_lost { Err(Error::Changed) } else { Ok(outcome.and_then(|()| self.meter.tick(1))) }
    }

    /// Gives up the later half of the choices at the shallowest level that has any left.
    fn split(&mut self) -> Option<(Mark, Mark)> {
        let path = self.route.path();
        let cut = (self.shared..path.len()).find_map(|depth| {
            let Step { choice, width } = path[depth];
            let goes_on = self.end.path().is_some_and(|end| end.len() > depth + 1);
            let last = self.fork(depth).map_or(width, |fork| fork.choice + u32::from(goes_on));
            let middle = Step { choice: (choice + 1).midpoint(last), width };
            (choice + 1 < last).then(|| Mark::before(&[&path[..depth], &[middle]].concat()))
        })?;
        self.shared = cut.path()?.len() - 1;
        Some((cut.clone(), mem::replace(&mut self.end, cut)))
    }
}
