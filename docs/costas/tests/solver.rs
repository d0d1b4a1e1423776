use std::time::Duration;

use costas::{MAX_SIDE, Solver, verify};
use search_core::{Limits, Stopped};

#[test]
fn counts_are_the_published_ones() {
    // OEIS A008404, after the one empty array.
    for (side, count) in [1, 1, 2, 4, 12, 40, 116, 200, 444, 760].into_iter().enumerate() {
        assert_eq!(Solver::default().count(side).unwrap(), count);
    }
}

#[test]
fn both_methods_give_valid_arrays() {
    for side in (0..=12).chain([36, 60]) {
        let columns = Solver::default().solve(side).unwrap();
        assert!(columns.len() == side && verify(&columns), "{columns:?}");
    }
    assert!(!verify(&[0, 1, 2]) && !verify(&[0, 0]));
}

#[test]
fn one_node_limit_covers_all_searches_of_a_call() {
    let mut solver = Solver::default();
    solver.count(8).unwrap();
    let nodes = solver.stats().nodes();
    // Each of the four searches would fit in this limit on its own.
    let mut solver = solver.limits(Limits::new().nodes(nodes / 2));
    assert_eq!(solver.count(8), Err(Stopped::Nodes));
    assert!(solver.stats().nodes().abs_diff(nodes / 2) <= 4);
}

#[test]
fn every_kind_of_limit_stops_a_call() {
    // Nobody knows whether an array of side 32 exists.
    let stop = |limits, side| Solver::default().limits(limits).solve(side).unwrap_err();
    assert_eq!(stop(Limits::new().time(Duration::from_millis(20)), 32), Stopped::Time.into());
    assert_eq!(stop(Limits::new().cancel_when(|| true), 32), Stopped::Cancelled.into());
    assert_eq!(stop(Limits::new().nodes(10), 60), Stopped::Nodes.into());
    assert!(matches!(Solver::default().count(MAX_SIDE + 1), Err(Stopped::TooLarge(_))));
}
