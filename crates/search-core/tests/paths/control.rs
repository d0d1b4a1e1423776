//! Limits, and going on after them.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use search_core::path::space::Unweighted;
use search_core::path::{EstimateError, Search};
use search_core::{Backtrack, Limits, Stopped, Unsolved};

type Point = (i32, i32);

/// An endless grid.
fn plane(start: Point, goal: Point) -> Search<impl Unweighted<State = Point, Move = usize>> {
    let steps = |&(x, y): &Point| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)];
    Search::from_fn(start, steps, move |&at| at == goal)
}

/// Asserts that the limits stop every engine, on a search that would take very long.
fn assert_stops(limits: &Limits, why: Stopped, around: impl Fn(&mut dyn FnMut())) {
    const FAR: Point = (1 << 20, 0);
    let search = || plane((0, 0), FAR).limits(limits.clone());
    let stop = Some(Unsolved::Stopped(why));
    around(&mut || assert_eq!(search().bfs().solve().err(), stop));
    around(&mut || assert_eq!(search().astar(|_| 0).solve().err(), stop));
    around(&mut || assert_eq!(search().cost(|_, _| 0.5).dijkstra().solve().err(), stop));
    around(&mut || assert_eq!(search().bidirectional_with(plane(FAR, FAR)).solve().err(), stop));
    around(&mut || assert_eq!(search().bfs().distance_counts(), Err(why)));
    around(&mut || assert_eq!(search().bfs().walk().last(), Some(Err(why))));
    around(&mut || assert_eq!(search().bfs().all_shortest().count(), Err(why)));
    around(&mut || assert_eq!(search().check_estimate(|_| 0), Err(EstimateError::Stopped(why))));
    around(&mut || assert_eq!(search().idastar(|at| at.0.abs_diff(FAR.0)).solve().err(), stop));
}

#[test]
fn every_limit_stops_every_engine() {
    assert_stops(&Limits::new().nodes(1000), Stopped::Nodes, |run| run());
    assert_stops(&Limits::new().time(Duration::from_millis(2)), Stopped::Time, |run| run());
    let flag = Arc::new(AtomicBool::new(true));
    assert_stops(&Limits::new().cancel_flag(flag), Stopped::Cancelled, |run| run());
}

#[test]
fn no_engine_allocates_past_the_memory_limit() {
    for limit in [20_000, 300_000] {
        assert_stops(&Limits::new().memory(limit), Stopped::Memory, |run| {
            let peak = allocation_counter::measure(run).bytes_max as usize;
            assert!((limit / 3..limit + 4096).contains(&peak), "{peak} bytes for {limit}");
        });
    }
}

#[test]
fn the_heap_of_the_states_counts_toward_the_memory_limit() {
    const LIMIT: usize = 2 << 20;
    let limits = Limits::new().memory(LIMIT);
    for length in [8, 200, 5_000] {
        let children = move |state: &Vec<u8>| {
            let number = u64::from_le_bytes(state[..8].try_into().unwrap());
            [1, 2].map(|child| [&(2 * number + child).to_le_bytes(), &state[8..]].concat())
        };
        let search =
            || Search::from_fn(vec![0; length], children, |_| false).limits(limits.clone());
        let tree = || Backtrack::from_fn(vec![0; length], children, |_| false);
        let stop = Some(Unsolved::Stopped(Stopped::Memory));
        let engines: [&dyn Fn() -> Option<Unsolved>; 5] = [
            &|| search().bfs().solve().err(),
            &|| search().cost(|_, _| 1.5).dijkstra().solve().err(),
            &|| search().bfs().all_shortest().cost().err(),
            &|| {
                search()
                    .bidirectional_with(Search::from_fn(vec![0; length + 1], children, |_| false))
                    .solve()
                    .err()
            },
            &|| tree().prune(|state| state[2] > 15).limits(limits.clone()).cached().solve().err(),
        ];
        for (index, engine) in engines.into_iter().enumerate() {
            let peak =
                allocation_counter::measure(|| assert_eq!(engine(), stop)).bytes_max as usize;
            assert!((LIMIT / 3..LIMIT * 3 / 2).contains(&peak), "engine {index}: {peak} bytes");
        }
    }
}

#[test]
fn a_node_limit_is_exact() {
    let search = || plane((0, 0), (99, 99)).limits(Limits::new().nodes(777));
    let (mut bfs, mut iddfs) = (search().bfs(), search().iddfs());
    assert!(bfs.solve().is_err() && iddfs.solve().is_err());
    assert_eq!([bfs.stats().nodes(), iddfs.stats().nodes()], [777; 2]);
}

#[test]
fn an_endless_list_of_moves_can_be_searched_and_stopped() {
    let anywhere = Search::from_fn(0_u64, |_| 1.., |&n| n == 50).limits(Limits::new().nodes(99));
    assert_eq!(anywhere.clone().bfs().solve().unwrap().moves(), [49]);
    assert_eq!(anywhere.cost(|_, _| 2).dijkstra().solve(), Err(Stopped::Nodes.into()));
}

#[test]
fn a_search_goes_on_with_more_memory() {
    let search = || plane((0, 0), (60, 60)).cost(|_, _| 1.0).dijkstra().all_shortest();
    let (mut whole, mut sliced) = (search(), search());
    for memory in (0..).step_by(5000) {
        sliced = sliced.limits(Limits::new().memory(memory));
        match sliced.count() {
            Ok(count) => {
                return assert_eq!((Ok(count), sliced.stats()), (whole.count(), whole.stats()));
            }
            Err(why) => assert_eq!(why, Stopped::Memory),
        }
    }
}

#[test]
fn a_search_goes_on_after_a_stop_while_its_index_grows() {
    // Each call may look at the limits twice, which is too few to rebuild a large index.
    let looks = Arc::new(AtomicU32::new(0));
    let limits = Limits::new().cancel_when(move || looks.fetch_add(1, Relaxed) % 3 == 2);
    let search = || plane((0, 0), (0, 200)).limits(limits.clone());
    let mut bfs = search().bfs();
    let mut both_ways = search().bidirectional_with(plane((0, 200), (0, 0)));
    while bfs.solve().is_err() {
        let stored = bfs.path_to(&(0, 0)).map(|path| path.cost());
        assert!(stored == Ok(0) || stored == Err(Stopped::Cancelled.into()));
    }
    let path = std::iter::repeat_with(|| both_ways.solve()).flatten().next().unwrap();
    assert_eq!((path.cost(), bfs.lower_bound()), (200, 200));

    // A diamond of radius r has 2r² + 2r + 1 points, and the goal is on the rim of the 200th.
    assert!((79_602..=80_401).contains(&bfs.state_count()));
}

#[test]
fn each_state_is_stored_once_and_expanded_only_on_demand() {
    let (alive, expansions) = (Rc::new(()), Cell::new(0));
    let successors = |(n, token): &(u32, Rc<()>)| {
        expansions.set(expansions.get() + 1);
        [(n + 1, Rc::clone(token)), (n + 2, Rc::clone(token))]
    };
    let mut search = Search::from_fn((0, Rc::clone(&alive)), successors, |_| false).bfs();
    assert_eq!(search.walk().take(1001).count(), 1001);
    assert_eq!((search.state_count(), expansions.get()), (1001, 999));
    // The others are ours, and the start as it was given.
    assert_eq!(Rc::strong_count(&alive), 1001 + 2);
}

#[test]
fn searches_move_between_threads() {
    fn assert_send_sync(_: impl Send + Sync) {}
    let search = Search::from_fn(0, |&n| [n + 1], |&n| n == 9);
    assert_send_sync(search.clone().bfs().all_shortest());
    assert_send_sync(search.clone().bidirectional_with(search.clone()));
    assert_send_sync(search.iddfs());
}

#[test]
fn idastar_can_be_stopped_among_many_starts() {
    // Each pass admits one more start, and none has a move.
    let search = Search::from_fn(0, |_| None, |_| false).also_from(1..1000);
    let mut search = search.limits(Limits::new().nodes(5000)).idastar(|&n| n);
    assert_eq!(search.solve(), Err(Stopped::Nodes.into()));
}
