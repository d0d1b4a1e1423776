//! Limits also strike in long work that comes before a search, or within one of its nodes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use graph_puzzles::{classic, coloring, dominoes, euler};
use search_core::{Limits, Stopped, Unsolved, constraints};

use crate::stops::fuse;

fn cancelled_after(looks: u64) -> Limits {
    Limits::new().cancel_when(fuse(looks))
}

#[test]
fn reading_a_large_input_is_stopped() {
    let taken = AtomicUsize::new(0);
    let tiles = std::iter::repeat_with(|| (taken.fetch_add(1, Relaxed), 0)).take(1 << 22);
    let outcome = dominoes::Solver::new().limits(cancelled_after(1)).solve(tiles);
    assert!(outcome.is_err() && taken.load(Relaxed) < 1 << 16);

    // This graph has no trail, which takes a whole pass to see.
    let graph = classic::grid(200, 200).unwrap();
    let outcome = euler::Solver::new().limits(cancelled_after(1)).solve(&graph, euler::Goal::Path);
    assert_eq!(outcome, Err(Unsolved::Stopped(Stopped::Cancelled)));
}

#[test]
fn a_stopped_first_coloring_is_still_right() {
    let graph = classic::queens(30, 30).unwrap();
    for looks in 0..16 {
        let best = coloring::Solver::new().limits(cancelled_after(looks)).minimize(&graph).unwrap();
        assert_eq!(
            (best.coloring().verify(&graph), best.coloring().uncolored().count()),
            (Ok(()), 0)
        );
        assert_eq!(
            (best.witness().verify(&graph), best.stopped()),
            (Ok(()), Some(Stopped::Cancelled))
        );
    }
}

#[test]
fn long_propagation_is_stopped_and_keeps_its_answer() {
    // 1000 b ≤ 999 a and a ≤ b + 2 gain one value at a time, until a ≤ 2000 is left.
    let mut model = constraints::Problem::new();
    let [a, b] = model.variables(1990..4000).unwrap();
    model.linear([(1000, b), (-999, a)], ..=0).unwrap();
    model.linear([(1, a), (-1, b)], ..=2).unwrap();
    let solver = constraints::Solver::new;
    assert_eq!(
        solver().limits(Limits::new().nodes(3)).solve(&model).err(),
        Some(Stopped::Nodes.into())
    );
    // b = a − 2, for a from 1992 to 2000.
    assert_eq!(
        [solver().count(&model), solver().parallel(true).count(&model)],
        [Ok(9.into()), Ok(9.into())]
    );
}
