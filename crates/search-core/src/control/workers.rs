//! Runs the tasks of one call on the calling thread and on the current rayon pool.
//!
//! Work is split on demand: a task that sees an idle thread hands part of its work over as a new task,
//! so the threads stay busy on any shape of tree.
//!
//! The tasks wait in a queue of our own, which the caller and up to `threads - 1` rayon jobs drain.
//! The caller waits on that queue too. If it waited inside rayon, it would take up the pool's other
//! jobs, and a long one would make the call miss its time limit.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::budget::Budget;
use super::lock::lock;
use super::outcome::Stopped;

/// What the tasks of one call know about each other.
#[derive(Debug)]
pub struct WorkerPool {
    threads: usize,
    /// The tasks that are queued or running.
    tasks: AtomicUsize,
    halted: AtomicBool,
}

impl WorkerPool {
    /// Calls `work` on each task, and on each new one that `work` passes to its third argument. With a
    /// budget of one thread, they run here and in order.
    pub fn run<T: Send>(
        budget: &Budget,
        tasks: Vec<T>,
        work: impl Fn(T, &WorkerPool, &dyn Fn(T)) + Sync,
    ) {
        let (threads, halted) = (budget.threads(), AtomicBool::new(false));
        let pool = Self { threads, tasks: AtomicUsize::new(tasks.len()), halted };
        let queue = Mutex::new(VecDeque::from(tasks));
        #[cfg(feature = "rayon")]
        if threads > 1 && parallel::wait_for_free_thread(budget) {
            return parallel::run(&pool, budget, queue, &work);
        }
        let next = || lock(&queue).pop_front();
        while let Some(task) = next() {
            work(task, &pool, &|task| lock(&queue).push_back(task));
        }
    }

    /// Like [`run`](Self::run), but the remaining tasks are dropped once one of them is stopped.
    #[expect(clippy::missing_errors_doc, reason = "hidden from the documentation")]
    pub fn try_run<T: Send>(
        budget: &Budget,
        tasks: Vec<T>,
        work: impl Fn(T, &WorkerPool, &dyn Fn(T)) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let outcome = Mutex::new(Ok(()));
        Self::run(budget, tasks, |task, pool, give| {
            if !pool.is_halted()
                && let Err(why) = work(task, pool, give)
            {
                pool.halt();
                *lock(&outcome) = Err(why);
            }
        });
        *lock(&outcome)
    }

    /// Whether a thread has nothing to do.
    #[inline]
    pub fn has_idle_thread(&self) -> bool {
        self.tasks.load(Relaxed) < self.threads
    }

    /// Asks every task to return soon.
    pub fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    /// Whether a task called [`halt`](Self::halt) or panicked.
    #[inline]
    pub fn is_halted(&self) -> bool {
        self.halted.load(Relaxed)
    }
}

#[cfg(feature = "rayon")]
mod parallel {
    use std::panic::{self, AssertUnwindSafe};
    use std::sync::mpsc::{self, RecvTimeoutError};
    use std::sync::{Condvar, PoisonError};
    use std::thread::yield_now;
    use std::time::Duration;

    use rayon::Scope;

    use super::{AtomicUsize, Budget, Mutex, Relaxed, VecDeque, WorkerPool, lock};

    /// How often the caller yields before it sleeps, since waking it takes longer than a short task.
    const YIELDS_BEFORE_SLEEP: usize = 64;

    type Work<'a, T> = dyn Fn(T, &WorkerPool, &dyn Fn(T)) + Sync + 'a;

    struct Shared<'a, T> {
        pool: &'a WorkerPool,
        budget: &'a Budget,
        work: &'a Work<'a, T>,
        queue: Mutex<VecDeque<T>>,
        /// Wakes the caller when there is a new task, or none is left.
        changed: Condvar,
        /// The rayon jobs that may still take a task. It changes only while `queue` is locked.
        helpers: AtomicUsize,
        /// The rayon jobs that were spawned and haven't ended.
        unfinished: AtomicUsize,
        panic: Mutex<Option<Box<dyn Send + std::any::Any>>>,
    }

    /// Waits until the pool has a thread for this call, or returns false once a limit is met.
    ///
    /// A scope can't end before its jobs have run, and a caller from outside the pool can't run them
    /// itself. If it opened a scope while other work filled the pool, no limit could stop it.
    pub(super) fn wait_for_free_thread(budget: &Budget) -> bool {
        if rayon::current_thread_index().is_some() || !budget.limits.can_end_a_wait() {
            return true;
        }
        let (sender, receiver) = mpsc::channel::<()>();
        rayon::spawn(move || drop(sender));
        while receiver.recv_timeout(Duration::from_millis(2)) == Err(RecvTimeoutError::Timeout) {
            if budget.check().is_err() {
                return false;
            }
        }
        true
    }

    pub(super) fn run<T: Send>(
        pool: &WorkerPool,
        budget: &Budget,
        queue: Mutex<VecDeque<T>>,
        work: &Work<'_, T>,
    ) {
        let (changed, helpers, unfinished, panic) = Default::default();
        let shared = &Shared { pool, budget, work, queue, changed, helpers, unfinished, panic };
        rayon::in_place_scope(|scope| {
            shared.add_helpers(scope, lock(&shared.queue).len().saturating_sub(1));
            while let Some(task) = shared.wait_for_task() {
                shared.perform(scope, task);
            }
            // Rayon takes up other jobs at the end of a scope, unless all of its own have ended.
            // Those that no thread has stolen lie on top of this thread's own deque. Thieves take
            // the oldest job first, so once one of ours is stolen, no other job lies below them.
            while shared.unfinished.load(Relaxed) > 0 {
                rayon::yield_local();
                yield_now();
            }
            yield_now();
        });
        if let Some(payload) = lock(&shared.panic).take() {
            panic::resume_unwind(payload);
        }
    }

    impl<T: Send> Shared<'_, T> {
        /// The queue must be locked.
        fn add_helpers<'s>(&'s self, scope: &Scope<'s>, wanted: usize) {
            for _ in 0..wanted.min(self.pool.threads - 1 - self.helpers.load(Relaxed)) {
                self.helpers.fetch_add(1, Relaxed);
                self.unfinished.fetch_add(1, Relaxed);
                scope.spawn(|scope| {
                    while let Some(task) = self.take_task() {
                        self.perform(scope, task);
                    }
                    self.unfinished.fetch_sub(1, Relaxed);
                });
            }
        }

        /// A helper's next task. If there is none, the helper signs off.
        fn take_task(&self) -> Option<T> {
            let mut queue = lock(&self.queue);
            self.helpers.fetch_sub(queue.is_empty().into(), Relaxed);
            queue.pop_front()
        }

        /// The caller's next task, or `None` once all are done.
        fn wait_for_task(&self) -> Option<T> {
            let is_idle =
                |queue: &mut VecDeque<T>| queue.is_empty() && self.pool.tasks.load(Relaxed) > 0;
            (0..YIELDS_BEFORE_SLEEP)
                .take_while(|_| is_idle(&mut lock(&self.queue)))
                .for_each(|_| yield_now());
            let queue = self.changed.wait_while(lock(&self.queue), is_idle);
            queue.unwrap_or_else(PoisonError::into_inner).pop_front()
        }

        fn perform<'s>(&'s self, scope: &Scope<'s>, task: T) {
            let give = |task| {
                let mut queue = lock(&self.queue);
                self.pool.tasks.fetch_add(1, Relaxed);
                queue.push_back(task);
                self.add_helpers(scope, 1);
                self.changed.notify_one();
            };
            let work = AssertUnwindSafe(|| (self.work)(task, self.pool, &give));
            if let Err(payload) = panic::catch_unwind(work) {
                self.pool.halt();
                // Most tasks look only at their meters, and one of them may run for years.
                self.budget.cancel();
                lock(&self.panic).get_or_insert(payload);
            }
            if self.pool.tasks.fetch_sub(1, Relaxed) == 1 {
                // The lock keeps this from falling between the caller's test and its sleep.
                drop(lock(&self.queue));
                self.changed.notify_one();
            }
        }
    }
}
