use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use search_core::{Backtrack, Limits, Stopped, Unsolved};

use crate::oracle::binary;

#[test]
fn each_limit_names_itself() {
    let calls = AtomicU32::new(0);
    for (limits, why) in [
        (Limits::new().nodes(0), Stopped::Nodes),
        (Limits::new().nodes(12_345), Stopped::Nodes),
        (Limits::new().time(Duration::ZERO), Stopped::Time),
        (Limits::new().time(Duration::from_millis(5)), Stopped::Time),
        (Limits::new().memory(500), Stopped::Memory),
        (Limits::new().cancel_flag(Arc::new(AtomicBool::new(true))), Stopped::Cancelled),
        (Limits::new().cancel_when(move || calls.fetch_add(1, Relaxed) > 99), Stopped::Cancelled),
    ] {
        let endless = || binary(99).prune(|&level| level == 99).limits(limits.clone());
        assert_eq!(endless().count(), Err(why));
        assert_eq!(endless().solve(), Err(Unsolved::Stopped(why)));
        assert_eq!(endless().estimate(u64::MAX, 0).map(drop), Err(why));
        assert_eq!(Vec::from_iter(endless().solutions()), [Err(why)]);
        #[cfg(feature = "rayon")]
        assert_eq!(endless().par_count(), Err(why));
    }
}

#[test]
fn the_node_limit_is_exact_and_counts_per_call() {
    let mut search = binary(99).limits(Limits::new().nodes(10_001));
    for calls in 1..=3 {
        assert_eq!(search.count(), Err(Stopped::Nodes));
        assert_eq!(search.stats().nodes(), calls * 10_001);
    }
    let mut solutions = binary(99).limits(Limits::new().nodes(500)).solutions();
    assert_eq!(solutions.by_ref().last(), Some(Err(Stopped::Nodes)));
    assert_eq!(solutions.into_search().stats().nodes(), 500);
}

#[test]
fn a_flag_stops_the_search_at_the_next_node() {
    let flag = Arc::new(AtomicBool::new(false));
    let raise_at_5000 = |&n: &u32| {
        flag.fetch_or(n == 5000, Relaxed);
        false
    };
    let mut search = Backtrack::from_fn(0, |n| [n + 1], raise_at_5000)
        .limits(Limits::new().cancel_flag(Arc::clone(&flag)));
    assert_eq!(search.count(), Err(Stopped::Cancelled));
    assert_eq!(search.stats().nodes(), 5000);
}

#[test]
fn a_cache_keeps_to_the_memory_limit_and_resumes_with_more() {
    const LIMIT: usize = 1 << 20;
    let lattice =
        Backtrack::from_fn((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (300, 1));
    let mut cached =
        lattice.prune(|&(x, y)| x > 300 || y > 300).limits(Limits::new().memory(LIMIT)).cached();
    let used = allocation_counter::measure(|| assert_eq!(cached.count(), Err(Stopped::Memory)));
    assert!(used.bytes_max <= LIMIT as u64, "{used:?}");
    assert_eq!(cached.limits(Limits::new()).count().unwrap(), 301);
}

#[test]
fn a_stopped_minimization_keeps_its_best_and_its_bound() {
    let mut search = Backtrack::from_fn(1000, |&n| (n > 0).then(|| n - 1), |_| true)
        .limits(Limits::new().nodes(10))
        .minimize(|&n| n, |_| 0);
    assert_eq!(search.solve(), Err(Unsolved::Stopped(Stopped::Nodes)));
    assert_eq!(
        (search.best().map(|best| *best.cost()), search.lower_bound()),
        (Some(990), Some(0))
    );
}

#[test]
fn progress_rises_evenly_to_one_across_calls() {
    for parallel in [false, cfg!(feature = "rayon")] {
        let shares = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&shares);
        let limits = Limits::new().on_progress(move |done| log.lock().unwrap().push(done.share()));
        let mut search = binary(18).limits(limits.nodes(1 << 17));
        loop {
            let count = match parallel {
                #[cfg(feature = "rayon")]
                true => search.par_count(),
                _ => search.count(),
            };
            let last = *shares.lock().unwrap().last().unwrap();
            let truth = search.stats().nodes() as f64 / f64::from(1 << 19);
            assert!((last - truth).abs() < 0.1, "reported {last} at {truth}");
            if count.is_ok() {
                break;
            }
        }
        let shares = shares.lock().unwrap();
        assert!(shares.is_sorted_by(|a, b| *a <= b + 1e-9));
        assert_eq!(shares.last(), Some(&1.0));
    }
}

#[test]
fn progress_at_a_very_wide_node_takes_linear_time() {
    const WIDTH: u32 = 1 << 20;
    let listed = Cell::new(0);
    let leaves =
        |&n: &u32| (1..=if n == 0 { WIDTH } else { 0 }).inspect(|_| listed.update(|it| it + 1));
    let search = Backtrack::from_fn(0, leaves, |&n| n > 0);
    assert_eq!(search.limits(Limits::new().on_progress(|_| {})).count(), Ok(WIDTH.into()));
    assert!(listed.get() < 30 * WIDTH, "{listed:?}");
}

#[test]
fn a_growing_cache_looks_at_the_limits() {
    /// A state that counts how often it is hashed.
    #[derive(Clone, PartialEq, Eq)]
    struct Counted(u32);
    static HASHES: AtomicU32 = AtomicU32::new(0);
    impl Hash for Counted {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            HASHES.fetch_add(1, Relaxed);
            self.0.hash(hasher);
        }
    }
    let limits = Limits::new().cancel_when(|| HASHES.swap(0, Relaxed) > 3000);
    let children = |&Counted(n): &Counted| [2 * n, 2 * n + 1].map(Counted);
    let search = Backtrack::from_fn(Counted(1), children, |_| true).prune(|it| it.0 >= 1 << 16);
    assert_eq!(search.limits(limits).cached().count(), Ok(65_535.into()));
}

#[test]
fn a_walk_refuses_an_endless_list_of_choices() {
    let mut endless = Backtrack::from_fn(0_u64, |_| 1.., |_| true).prune(|&n| n > 0);
    assert!(matches!(endless.estimate(2, 0), Err(Stopped::TooLarge(_))));
    assert!(matches!(endless.into_job("endless"), Err(Stopped::TooLarge(_))));
}
