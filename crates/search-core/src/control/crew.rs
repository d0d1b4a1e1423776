//! Runs a search's tasks on the current rayon pool, and tells them when to split.
//!
//! No thread ever waits for another. A task that sees fewer tasks than threads gives part of its
//! work away as a new task, so the threads stay busy on any shape of tree, and a panic can't leave
//! one of them hanging.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The tasks of one parallel call.
#[derive(Debug)]
pub struct Crew {
    threads: usize,
    tasks: AtomicUsize,
    halted: AtomicBool,
}

impl Crew {
    /// Calls `work` on each task, and on each that a call hands to its third argument.
    pub fn run<T: Send>(tasks: Vec<T>, work: impl Fn(T, &Crew, &dyn Fn(T)) + Sync) {
        let crew = Crew {
            threads: rayon::current_num_threads(),
            tasks: AtomicUsize::new(tasks.len()),
            halted: AtomicBool::new(false),
        };
        rayon::scope_fifo(|scope| {
            for task in tasks {
                crew.spawn(scope, task, &work);
            }
        });
    }

    /// Whether a thread has nothing to do.
    #[inline]
    pub fn is_hungry(&self) -> bool {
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

    fn spawn<'a, T, W>(&'a self, scope: &rayon::ScopeFifo<'a>, task: T, work: &'a W)
    where
        T: Send + 'a,
        W: Fn(T, &Crew, &dyn Fn(T)) + Sync,
    {
        scope.spawn_fifo(move |scope| {
            let _shift = Shift(self);
            work(task, self, &|gift| {
                self.tasks.fetch_add(1, Relaxed);
                self.spawn(scope, gift, work);
            });
        });
    }
}

/// Signs a task off, however it ends.
struct Shift<'a>(&'a Crew);

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.halt();
        }
        self.0.tasks.fetch_sub(1, Relaxed);
    }
}
