use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder};
use search_core::backtrack::Best;
use search_core::{Backtrack, Limits, Stopped};

use crate::oracle::{Node, Truth, binary, check, persist, search};

/// More threads than work, so that tasks split at every chance.
static POOL: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().num_threads(6).build().unwrap());

/// No limit for a quarter of the cases.
fn slices(slice: u8) -> Limits {
    if slice < 64 { Limits::new() } else { Limits::new().nodes(u64::from(slice) - 63) }
}

#[test]
fn counts_and_first_solutions_agree_with_recursion() {
    check(
        (|seed, slice| {
            POOL.install(|| {
                let truth = Truth::of(seed);
                let mut search = search(seed).limits(slices(slice));
                assert_eq!(persist(|| search.par_solve()).as_ref(), truth.solutions.first());
                assert_eq!(persist(|| Ok(search.par_count()?)).unwrap(), truth.solutions.len());
                assert_eq!(search.stats().nodes(), truth.nodes);
            });
        }) as fn(u64, u8),
    );
}

#[test]
fn after_any_solution_the_others_follow_in_order() {
    check(
        (|seed, slice| {
            POOL.install(|| {
                let mut others = Truth::of(seed).solutions;
                let mut search = search(seed).limits(slices(slice));
                match persist(|| search.par_solve_any()) {
                    Some(any) => {
                        others.remove(others.iter().position(|it| *it == any).unwrap());
                    }
                    None => assert_eq!(others, []),
                }
                let rest = search.limits(Limits::new()).solutions();
                assert_eq!(rest.collect::<Result<Vec<_>, _>>(), Ok(others));
            });
        }) as fn(u64, u8),
    );
}

#[test]
fn the_best_is_the_first_of_its_cost_when_threads_take_turns() {
    check(
        (|seed, slice| {
            POOL.install(|| {
                let mut search =
                    search(seed).limits(slices(slice)).minimize(Node::cost, Node::lower_bound);
                let mut turn = 0;
                let best = persist(|| {
                    turn += 1;
                    if turn % 3 == 0 { search.solve() } else { search.par_solve() }
                });
                assert_eq!(best.as_ref().map(Best::state), Truth::of(seed).best());
            });
        }) as fn(u64, u8),
    );
}

/// The search ends only once every thread has reached a leaf.
fn reaches_every_thread(width: fn(u32) -> usize, leaves_at: u32) {
    let workers = Arc::new(Mutex::new(HashSet::new()));
    let seen = Arc::clone(&workers);
    let is_leaf = |&level: &u32| {
        level == leaves_at && workers.lock().unwrap().insert(rayon::current_thread_index())
    };
    let limits = Limits::new().cancel_when(move || seen.lock().unwrap().len() == 6);
    let outcome = POOL.install(|| {
        Backtrack::from_fn(0, |&level| std::iter::repeat_n(level + 1, width(level)), is_leaf)
            .limits(limits.nodes(2_000_000_000))
            .par_count()
    });
    assert_eq!(outcome, Err(Stopped::Cancelled));
}

#[test]
fn lopsided_trees_reach_every_thread() {
    // A long chain above the work, and one endless level.
    reaches_every_thread(
        |level| if level < 10_000 { 1 } else { 2 * usize::from(level < 10_060) },
        10_060,
    );
    reaches_every_thread(|level| if level == 0 { usize::MAX } else { 0 }, 1);
}

#[test]
fn a_panic_ends_the_search() {
    let once = Mutex::new(0..100_000);
    let mut search = binary(99).prune(|_| {
        let is_time = once.lock().unwrap().next() == Some(99_999);
        assert!(!is_time, "a bug in the user's rule");
        false
    });
    assert!(catch_unwind(AssertUnwindSafe(|| search.par_count())).is_err());
}
