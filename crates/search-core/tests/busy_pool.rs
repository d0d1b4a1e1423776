//! A parallel call obeys its limits while other jobs occupy the rayon pool.
//!
//! Each other job blocks until the search has returned. These tests fill the global pool, so they
//! have a process to themselves.

#![cfg(feature = "rayon")]

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Barrier, mpsc};
use std::time::Duration;

use search_core::{Backtrack, Limits, Stopped};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// A job that blocks, and a function that releases it and says whether it was still waiting.
fn blocking_job() -> (impl FnOnce() + Send, impl FnOnce() -> bool) {
    let ((release, released), (report, reported)) = (mpsc::channel(), mpsc::channel());
    let job = move || report.send(released.recv_timeout(PATIENCE).is_ok()).unwrap();
    (job, move || release.send(()).is_ok() && reported.recv().unwrap())
}

fn count_forever(limits: Limits) -> Option<Stopped> {
    let tree = Backtrack::from_fn(0, |&depth| [depth + 1; 2], |_| false);
    tree.prune(|&depth| depth > 99).limits(limits).par_count().err()
}

#[test]
fn a_caller_in_the_pool_takes_up_no_other_job() {
    for threads in [2, 3].repeat(10) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (checks, cancel) = (Arc::new(AtomicU32::new(0)), Arc::new(AtomicBool::new(false)));
        let counter = Arc::clone(&checks);
        let limits = Limits::new().cancel_flag(Arc::clone(&cancel)).cancel_when(move || {
            counter.fetch_add(1, Relaxed);
            false
        });
        let releases = std::thread::scope(|scope| {
            let search = scope.spawn(|| pool.install(|| count_forever(limits)));
            while checks.load(Relaxed) < 1000 {
                std::thread::yield_now();
            }
            // There is a job for the caller's thread too, which must stay in the queue.
            let releases = Vec::from_iter((0..threads).map(|_| {
                let (job, release) = blocking_job();
                pool.spawn(job);
                release
            }));
            cancel.store(true, Relaxed);
            assert_eq!(search.join().unwrap(), Some(Stopped::Cancelled));
            releases
        });
        assert!(releases.into_iter().all(|release| release()));
    }
}

#[test]
fn a_caller_outside_a_full_pool_can_be_stopped() {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().unwrap();
    let started = Arc::new(Barrier::new(3));
    let releases = [(); 2].map(|()| {
        let ((job, release), started) = (blocking_job(), Arc::clone(&started));
        rayon::spawn(move || {
            started.wait();
            job();
        });
        release
    });
    started.wait();
    assert_eq!(count_forever(Limits::new().time(Duration::from_millis(5))), Some(Stopped::Time));
    assert!(releases.into_iter().all(|release| release()));
}
