//! A call that meets a limit says so or has the whole answer, and a panic reaches the caller.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use graph_puzzles::{classic, coloring};
use search_core::backtrack::Event;
use search_core::{Backtrack, Limits, Stopped, constraints};

use crate::calls;

/// Runs every call under each of the limits, on one thread and on the pool.
fn assert_stops(why: Stopped, limits: impl Fn() -> Vec<Limits>, must_stop: bool) {
    for (name, call) in calls::all() {
        let answer = call(Limits::new(), false);
        assert!(answer.is_ok(), "{name}: {answer:?}");
        for threads in [false, true] {
            for outcome in limits().into_iter().map(|limits| call(limits, threads)) {
                let is_right = outcome == Err(why) || outcome == answer && !must_stop;
                assert!(is_right, "{name}: {outcome:?}");
            }
        }
    }
}

/// True from the call after the first `patience` calls.
pub fn fuse(patience: u64) -> impl Fn() -> bool + Send + Sync {
    let calls = AtomicU64::new(0);
    move || calls.fetch_add(1, Relaxed) >= patience
}

#[test]
fn a_limit_that_is_already_met_stops_every_call() {
    assert_stops(Stopped::Time, || vec![Limits::new().time(Duration::ZERO)], true);
    assert_stops(Stopped::Nodes, || vec![Limits::new().nodes(0)], true);
    let flag = Arc::new(AtomicBool::new(true));
    assert_stops(Stopped::Cancelled, || vec![Limits::new().cancel_flag(flag.clone())], true);
}

#[test]
fn a_stop_in_mid_run_never_changes_an_answer() {
    let cancelled = |looks| Limits::new().cancel_when(fuse(looks));
    assert_stops(Stopped::Cancelled, || [1, 2, 3, 5, 8, 13, 34, 89].map(cancelled).into(), false);
    assert_stops(Stopped::Nodes, || [1, 10, 300].map(|it| Limits::new().nodes(it)).into(), false);
    assert_stops(
        Stopped::Memory,
        || [0, 999, 50_000].map(|it| Limits::new().memory(it)).into(),
        false,
    );
}

#[test]
fn the_widest_limits_stop_nothing() {
    let widest = Limits::new().time(Duration::MAX).nodes(u64::MAX).memory(usize::MAX);
    for (name, call) in calls::all() {
        assert_eq!(call(widest.clone(), true), call(Limits::new(), false), "{name}");
    }
}

/// Gives `job` a callback that panics once, and asserts that the panic comes out if it was reached.
fn assert_unwinds(
    name: &str,
    patience: u64,
    job: impl FnOnce(Arc<dyn Fn() + Send + Sync>) + Send + 'static,
) {
    let (calls, (done, outcome)) = (Arc::new(AtomicU64::new(0)), mpsc::channel());
    let counter = Arc::clone(&calls);
    let callback = Arc::new(move || {
        if counter.fetch_add(1, Relaxed) == patience {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(()));
        }
    });
    std::thread::spawn(move || done.send(catch_unwind(AssertUnwindSafe(|| job(callback)))));
    let outcome = outcome.recv_timeout(Duration::from_secs(100));
    let panic = outcome.unwrap_or_else(|_| panic!("{name} hangs")).err();
    assert_eq!(
        panic.map(|it| it.is::<()>()),
        (calls.load(Relaxed) > patience).then_some(true),
        "{name}"
    );
}

#[test]
fn a_panic_in_a_callback_of_the_limits_reaches_the_caller() {
    for (name, call) in calls::all() {
        for patience in [0, 2, 9, 40] {
            assert_unwinds(name, patience, move |panic| {
                let never = move || {
                    panic();
                    false
                };
                drop(call(Limits::new().cancel_when(never), true));
            });
            assert_unwinds(name, patience, move |panic| {
                drop(call(Limits::new().on_progress(move |_| panic()), true));
            });
        }
    }
}

/// These trees are too large to finish, so each search returns only if the panic halts all threads.
#[test]
fn a_panic_halts_the_other_threads() {
    for patience in [0, 1000, 100_000] {
        for way in 0..4 {
            assert_unwinds("backtracking", patience, move |panic| {
                let deeper = |&depth: &u32| {
                    panic();
                    std::iter::repeat_n(depth + 1, if depth < 99 { 2 } else { 0 })
                };
                let mut tree = Backtrack::from_fn(0, deeper, |_| false);
                match way {
                    0 => drop(tree.par_count()),
                    1 => drop(tree.par_solve()),
                    2 => drop(tree.par_solve_any()),
                    _ => drop(tree.minimize(|_| 1, |_| 0).par_solve()),
                }
            });
        }
        assert_unwinds("constraints", patience, |panic| {
            let mut model = constraints::Problem::new();
            let variables: [_; 60] = model.variables(0..3).unwrap();
            let passes = move |_: &[&i32]| {
                panic();
                true
            };
            model.relate_all(variables, passes).unwrap();
            drop(constraints::Solver::new().parallel(true).count(&model));
        });
    }
    let endless: [(_, fn(Limits)); 4] = [
        ("queens", |it| {
            drop(grid_puzzles::queens::Solver::new().parallel(true).limits(it).count(30));
        }),
        ("Latin squares", |it| {
            let mut solver = grid_puzzles::sudoku::Solver::new().parallel(true).limits(it);
            drop(solver.count(&grid_puzzles::latin::empty(12).unwrap()));
        }),
        ("Sudoku", |it| {
            let empty = grid_puzzles::sudoku::Sudoku::empty(grid_puzzles::sudoku::Shape::CLASSIC);
            let _ = grid_puzzles::sudoku::Solver::new()
                .parallel(true)
                .limits(it)
                .count_up_to(&empty, u64::MAX);
        }),
        ("coloring", |it| {
            drop(
                coloring::Solver::new()
                    .parallel(true)
                    .limits(it)
                    .minimize(&classic::queens(10, 10).unwrap()),
            );
        }),
    ];
    for (name, call) in endless {
        assert_unwinds(name, 500, move |panic| {
            call(Limits::new().cancel_when(move || {
                panic();
                false
            }));
        });
    }
}

#[test]
fn a_restart_after_a_stop_undoes_every_choice() {
    let mut depth = 0;
    let follow = |event: Event<'_, _, _>| match event {
        Event::Choice(..) => depth += 1,
        Event::Undo(..) => depth -= 1,
        _ => {}
    };
    let endless = Backtrack::from_fn(0, |n| [n + 1], |_| false).limits(Limits::new().nodes(9));
    let mut search = endless.observe(follow);
    assert_eq!(search.count(), Err(Stopped::Nodes));
    search.restart();
    drop(search);
    assert_eq!(depth, 0);
}
