//! Every engine against brute force, in one go and in slices.

use std::fmt::Debug;

use search_core::path::{Cost, EstimateError, Path, Visit};
use search_core::{BadCost, Exhausted, Stopped, Unsolved};

use crate::oracle::{Graph, Route, check, finish, slices};

type Outcome<C> = Result<Path<usize, usize, C>, Unsolved>;

/// What each engine for moves with costs answers.
fn outcomes<C: Cost>(
    graph: &Graph,
    seed: u64,
    convert: fn(u64) -> C,
    most: u64,
) -> [Outcome<C>; 7] {
    let (estimates, reversed) = (graph.estimates(seed), graph.reversed());
    let estimate = |&at: &usize| convert(estimates[at].min(most));
    let search = || graph.weighted(convert).limits(slices(seed));
    let (mut dijkstra, mut astar) = (search().dijkstra(), search().astar(estimate));
    let (mut iddfs, mut idastar) = (search().iddfs(), search().idastar(estimate));
    let mut both_ways = search().bidirectional_with(reversed.weighted(convert));
    // Some of these numberings have too few numbers, or give two states the same.
    let (count, period) = (seed as usize % 16, 1 + seed as usize / 16 % 16);
    let numbered = || search().numbered(count, move |at| at % period);
    let mut in_array = numbered().astar(estimate);
    let mut both_in_arrays =
        numbered().bidirectional_with(reversed.weighted(convert).numbered(period, |&at| at));
    [
        finish(|| in_array.solve()),
        finish(|| both_in_arrays.solve()),
        finish(|| dijkstra.solve()),
        finish(|| astar.solve()),
        finish(|| iddfs.solve()),
        finish(|| idastar.solve()),
        finish(|| both_ways.solve()),
    ]
}

fn assert_optimal<C: Cost + Debug>(seed: u64, costs: &[u64], convert: fn(u64) -> C) {
    let graph = Graph::random(seed, costs);
    let expected = graph.best().map(convert).ok_or(Unsolved::Impossible(Exhausted));
    for (engine, outcome) in outcomes(&graph, seed, convert, u64::MAX).into_iter().enumerate() {
        let verified = outcome.inspect(|path| path.verify(graph.weighted(convert)).unwrap());
        assert_eq!(verified.map(|path| path.cost()), expected, "engine {engine} on {graph:?}");
    }
}

#[test]
fn every_engine_finds_the_least_cost() {
    check(|seed| {
        assert_optimal(seed, &[0, 0, 1, 2, 5], |cost| cost);
        assert_optimal(seed, &[1, 300, 700, 1023, 1024], u64::cast_signed);
        assert_optimal(seed, &[0, 1, 2, 3, 7], |cost| cost as f32 / 4.0);
        assert_optimal(seed, &[0, 1, 2, 3], std::time::Duration::from_millis);
    });
}

#[test]
fn overflow_is_an_error_only_if_no_path_fits() {
    check(|seed| {
        let graph = Graph::random(seed, &[0, 50, 100, 155, 200]);
        let overflow = Unsolved::Stopped(BadCost::Overflow.into());
        for outcome in outcomes(&graph, seed, |cost| cost as u8, 255) {
            let cost = outcome.map(|path| path.cost());
            match graph.best() {
                Some(best) => assert_eq!(cost, u8::try_from(best).or(Err(overflow)), "{graph:?}"),
                None => {
                    assert!(cost == Err(overflow) || cost == Err(Unsolved::Impossible(Exhausted)));
                }
            }
        }
    });
}

#[test]
fn every_engine_finds_the_fewest_moves() {
    check(|seed| {
        let graph = Graph::random(seed, &[1]);
        let (estimates, reversed) = (graph.estimates(seed), graph.reversed());
        let search = || graph.unweighted().limits(slices(seed));
        let (mut bfs, mut iddfs) = (search().bfs(), search().iddfs());
        let mut astar = search().astar(|&at| estimates[at] as u32);
        let mut both_ways = search().bidirectional_with(reversed.unweighted());
        let outcomes = [
            finish(|| bfs.solve()),
            finish(|| iddfs.solve()),
            finish(|| astar.solve()),
            finish(|| both_ways.solve()),
        ];
        assert_eq!(
            (bfs.solve(), finish(|| iddfs.solve())),
            (outcomes[0].clone(), outcomes[1].clone())
        );
        for outcome in outcomes {
            let path = Unsolved::optional(outcome).unwrap();
            assert_eq!(path.as_ref().map(|path| path.cost().into()), graph.best(), "{graph:?}");
            assert!(path.is_none_or(|path| path.verify(graph.unweighted()).is_ok()));
        }
    });
}

/// Drains iterators until one ends without a stop.
macro_rules! drain {
    ($iterator:expr) => {{
        let mut items = Vec::new();
        finish(|| $iterator.try_for_each(|item| item.map(|item| items.push(item)))).unwrap();
        items
    }};
}

fn sorted<C: Copy + Into<u64>>(paths: Vec<Path<usize, usize, C>>) -> Vec<Route> {
    let parts = paths.into_iter().map(Path::into_parts);
    let mut routes =
        Vec::from_iter(parts.map(|(states, moves, cost)| (states, moves, cost.into())));
    routes.sort();
    routes
}

#[test]
fn all_shortest_paths_are_listed_and_counted() {
    macro_rules! assert_all {
        ($graph:expr, $explorer:expr) => {
            let (mut all, expected) = ($explorer.all_shortest(), $graph.shortest());
            assert_eq!(finish(|| all.count()).unwrap(), expected.len(), "{:?}", $graph);
            assert_eq!(sorted(drain!(all.solutions())), expected, "{:?}", $graph);
            assert_eq!(finish(|| all.cost()).ok().map(u64::from), $graph.best());
        };
    }
    check(|seed| {
        for costs in [&[0][..], &[0, 0, 1], &[1, 2, 3]] {
            let graph = Graph::random(seed, costs);
            let (search, estimates) =
                (|| graph.weighted(|it| it).limits(slices(seed)), graph.estimates(seed));
            assert_all!(graph, search().dijkstra());
            assert_all!(graph, search().astar(|&at| estimates[at]));
        }
        let graph = Graph::random(seed, &[1]);
        assert_all!(graph, graph.unweighted().limits(slices(seed)).bfs());
    });
}

#[test]
fn idastar_lists_each_path_once_in_order_of_cost() {
    check(|seed| {
        let graph = Graph::random(seed, &[0, 1, 2]);
        let estimates = graph.estimates(seed);
        let search = graph.weighted(|cost| cost).limits(slices(seed));
        let mut search = search.idastar(|&at| estimates[at]).max_cost(4);
        let mut next = || search.next_solution().map(|found| found.map(|found| found.to_path()));
        let paths = Vec::from_iter(std::iter::from_fn(|| finish(&mut next).unwrap()));
        assert!(paths.is_sorted_by_key(Path::cost));

        let mut expected = graph.routes_from(&graph.starts);
        expected.retain(|(states, moves, cost)| {
            *cost <= 4 && graph.goals.contains(&states[moves.len()])
        });
        expected.sort();
        assert_eq!(sorted(paths), expected);
    });
}

#[test]
fn a_walk_gives_each_state_once_with_its_cost_and_parent() {
    check(|seed| {
        let graph = Graph::random(seed, &[0, 1, 2, 2000]);
        let distance = |at| graph.distance(&graph.starts, &[at]);
        let mut search = graph.weighted(|cost| cost).limits(slices(seed)).dijkstra();
        let visits = drain!(search.walk());
        assert!(visits.is_sorted_by_key(Visit::cost));
        for at in 0..graph.edges.len() {
            let own = visits.iter().filter(|visit| *visit.state() == at);
            assert_eq!(Vec::from_iter(own.map(Visit::cost)), Vec::from_iter(distance(at)));
            let mut fresh = graph.weighted(|cost| cost).limits(slices(seed)).dijkstra();
            assert_eq!(finish(|| fresh.path_to(&at)).ok().map(|path| path.cost()), distance(at));
            assert_eq!(search.path_to(&at).ok().map(|path| path.cost()), distance(at));
        }
        for visit in visits {
            assert!(match visit.parent() {
                Some(&parent) => graph.edges[parent]
                    .contains(&(*visit.state(), visit.cost() - distance(parent).unwrap())),
                None => graph.starts.contains(visit.state()),
            });
        }
        assert_eq!(search.solve().ok().map(|path| path.cost()), graph.best());
    });
}

#[test]
fn states_are_counted_by_distance() {
    check(|seed| {
        let graph = Graph::random(seed, &[1]);
        let distances =
            (0..graph.edges.len()).filter_map(|at| graph.distance(&graph.starts, &[at]));
        let counts = (0..).map(|moves| distances.clone().filter(|&it| it == moves).count() as u64);
        let mut search = graph.unweighted().limits(slices(seed)).bfs();
        let expected = Vec::from_iter(counts.take_while(|&count| count > 0));
        assert_eq!(finish(|| search.distance_counts()), Ok(expected));
    });
}

#[test]
fn the_checker_finds_exactly_the_estimates_that_are_too_high() {
    check(|seed| {
        let graph = Graph::random(seed, &[0, 1, 2, 5]);
        let mut estimates = graph.estimates(seed);
        assert_eq!(graph.weighted(|cost| cost).check_estimate(|&at| estimates[at]), Ok(()));

        let at = seed as usize % estimates.len();
        let truth = graph.distance(&[at], &graph.goals);
        estimates[at] = truth.unwrap_or(99) + 1;
        let expected =
            graph.distance(&graph.starts, &[at]).and(truth).map(|cost| (at, cost + 1, cost));
        let found = match graph.weighted(|cost| cost).check_estimate(|&at| estimates[at]) {
            Err(EstimateError::TooHigh { state, estimate, cost, .. }) => {
                Some((state, estimate, cost))
            }
            other => other.map(|()| None).unwrap(),
        };
        assert_eq!(found, expected);
    });
}

#[test]
fn a_stopped_search_bounds_the_answer_from_below() {
    check(|seed| {
        let graph = Graph::random(seed, &[0, 1, 2, 5]);
        let (estimates, reversed) = (graph.estimates(seed), graph.reversed());
        let Some(best) = graph.best() else { return };
        let search = || graph.weighted(|cost| cost).limits(slices(1));
        macro_rules! assert_bounded {
            ($search:expr) => {
                let mut search = $search;
                while search.solve().err() == Some(Stopped::Nodes.into()) {
                    assert!(search.lower_bound() <= best);
                }
            };
        }
        assert_bounded!(search().astar(|&at| estimates[at]));
        assert_bounded!(search().idastar(|&at| estimates[at]));
        assert_bounded!(search().bidirectional_with(reversed.weighted(|cost| cost)));
    });
}
