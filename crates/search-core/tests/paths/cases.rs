//! Inputs that are easy to get wrong.

use std::fmt::Debug;

use search_core::path::{self, Cost, EstimateError, Flaw, Heuristic, Path, Search};
use search_core::{BadCost, Exhausted, Integer, State, Stopped, Undo, Unsolved};

const IMPOSSIBLE: Unsolved = Unsolved::Impossible(Exhausted);

fn from<C: Copy>(edges: &[(char, char, C)], at: char) -> impl Iterator<Item = (char, C)> {
    edges.iter().filter(move |edge| edge.0 == at).map(|edge| (edge.1, edge.2))
}

/// Asserts that every engine gives this cost from A to `goal`.
fn assert_cost<C: Cost + Debug>(
    edges: &[(char, char, C)],
    goal: char,
    expected: Result<C, Unsolved>,
) {
    let backward = Vec::from_iter(edges.iter().map(|&(from, to, cost)| (to, from, cost)));
    let search = Search::weighted('A', |&at| from(edges, at), |&at| at == goal);
    let back = Search::weighted(goal, |&at| from(&backward, at), |_| false);
    let outcomes = [
        search.clone().dijkstra().solve(),
        search.clone().astar(|_| C::ZERO).solve(),
        search.clone().iddfs().solve(),
        search.clone().bidirectional_with(back).solve(),
    ];
    assert_eq!(outcomes.map(|outcome| outcome.map(|path| path.cost())), [expected; 4]);
    assert_eq!(search.dijkstra().all_shortest().cost(), expected);
}

fn bad(cost: BadCost) -> Unsolved {
    Unsolved::Stopped(cost.into())
}

#[test]
fn a_start_that_is_the_goal_needs_no_moves() {
    let (around, is_goal) = (|&n: &u8| [(n + 1) % 3], |&n: &u8| n == 0);
    let expected = Path::from_parts(vec![0], vec![], 0).ok_or(IMPOSSIBLE);
    assert_eq!(path::bfs(0, around, is_goal), expected);
    assert_eq!(path::iddfs(0, around, is_goal), expected);
    assert_eq!(path::bidirectional(0, 0, around, |&n| [(n + 2) % 3]), expected);
    assert_cost(&[('A', 'B', 1), ('B', 'A', 1)], 'A', Ok(0));
}

#[test]
fn a_sum_that_overflows_never_wins() {
    let edges = [('A', 'B', 200_u8), ('B', 'C', 100), ('A', 'C', 250)];
    assert_cost(&edges, 'C', Ok(250));
    assert_cost(&edges[..2], 'C', Err(bad(BadCost::Overflow)));
    assert_cost(&[('A', 'B', 200_u8), ('B', 'C', 55)], 'C', Ok(255));
    assert_cost(&[('A', 'B', 200_u8), ('B', 'A', 200)], 'C', Err(IMPOSSIBLE));
    assert_cost(&[('A', 'B', f32::MAX), ('B', 'C', f32::MAX)], 'C', Err(bad(BadCost::Overflow)));
}

#[test]
fn an_inconsistent_estimate_still_gives_the_least_cost() {
    let edges = [('A', 'B', 3), ('B', 'C', 3), ('C', 'D', 3), ('A', 'C', 8), ('A', 'D', 10)];
    let estimate = |&at: &char| [9, 6, 0, 0][at as usize - 'A' as usize];
    let (successors, is_goal) = (|&at: &char| from(&edges, at), |&at: &char| at == 'D');
    assert_eq!(path::astar('A', successors, estimate, is_goal).unwrap().cost(), 9);
    assert_eq!(path::idastar('A', successors, estimate, is_goal).unwrap().cost(), 9);
}

#[test]
fn a_cycle_of_free_moves_ends() {
    let edges = [('A', 'B', 0), ('B', 'C', 0), ('C', 'A', 0), ('A', 'D', 5), ('C', 'D', 4)];
    assert_cost(&edges, 'D', Ok(4));
    assert_cost(&edges, 'E', Err(IMPOSSIBLE));
}

/// A place on a ring of three, and the number of rings climbed.
#[derive(Clone, Debug, PartialEq)]
struct Tower(u8, u8);

impl State for Tower {
    type Choice = bool;

    fn apply(&mut self, &climbs: &bool) {
        *self = if climbs { Self(self.0, self.1 + 1) } else { Self((self.0 + 1) % 3, self.1) };
    }

    fn is_solution(&self) -> bool {
        *self == Self(2, 2)
    }
}

impl Undo for Tower {
    fn undo(&mut self, &climbs: &bool) {
        *self = if climbs { Self(self.0, self.1 - 1) } else { Self((self.0 + 2) % 3, self.1) };
    }
}

#[test]
fn idastar_in_place_notices_cycles() {
    let search = Search::new(Tower(0, 0), |_| [false, true]);
    let turns_are_free = search.clone().cost(|_, &climbs| u8::from(climbs));
    let path = turns_are_free.clone().iddfs().solve().unwrap();
    assert_eq!((path.cost(), path.verify(turns_are_free)), (2, Ok(())));

    // Only free cycles are skipped: a walk may come back to a state at a price.
    let turning = Search::new(Tower(2, 2), |_| [false]).cost(|tower, _| u8::from(tower.0 == 2));
    let mut walks = turning.iddfs().max_cost(2);
    let moves = std::iter::from_fn(|| walks.next_solution().unwrap().map(|it| it.moves().len()));
    assert_eq!(Vec::from_iter(moves), [0, 3, 6]);

    let low = search.prune(|tower| tower.1 > 1);
    assert_eq!(low.clone().iddfs().skip_cycles().solve(), Err(IMPOSSIBLE));
    assert_eq!(low.iddfs().max_cost(20).solve(), Err(IMPOSSIBLE));
}

#[test]
fn bidirectional_search_ends_with_its_finite_side() {
    // The finite side is the wider one, so that picking the smaller frontier would never end.
    let finite = |&n: &i64| (0..50).filter(move |&other| other != n);
    let endless = |&n: &i64| [n - 1];
    assert_eq!(path::bidirectional(0, -1, finite, endless), Err(IMPOSSIBLE));
    assert_eq!(path::bidirectional(-1, 0, endless, finite), Err(IMPOSSIBLE));
}

#[test]
fn predecessors_that_are_none_are_reported() {
    let outcome = path::bidirectional(0, 101, |&n| [n + 2], |&n| [n - 1]);
    assert_eq!(outcome, Err(Stopped::MissingMove.into()));
}

#[test]
fn negative_and_nan_costs_are_errors_that_stay() {
    assert_cost(&[('A', 'B', 1), ('B', 'C', -1)], 'C', Err(bad(BadCost::NegativeMove)));
    assert_cost(&[('A', 'B', f64::NEG_INFINITY)], 'B', Err(bad(BadCost::NegativeMove)));
    assert_cost(&[('A', 'B', f64::NAN)], 'B', Err(bad(BadCost::NanMove)));
    assert_cost(&[('A', 'B', -0.0)], 'B', Ok(0.0));

    for (wrong, fault) in [(-1.0, BadCost::NegativeEstimate), (f64::NAN, BadCost::NanEstimate)] {
        for place in [0, 3] {
            let search = Search::weighted(0, |&n| [(n + 1, 1.0)], |&n| n == 5).prune(|&n| n > 5);
            let estimate = |&n: &u32| if n == place { wrong } else { 0.0 };
            let (mut astar, mut idastar) =
                (search.clone().astar(estimate), search.clone().idastar(estimate));
            for _ in 0..2 {
                assert_eq!([astar.solve().err(), idastar.solve().err()], [Some(bad(fault)); 2]);
                assert_eq!([astar.culprit(), idastar.culprit()], [Some(&place); 2]);
            }
            let verdict = search.check_estimate(estimate);
            assert!(
                matches!(verdict, Err(EstimateError::NotACost { state, .. }) if state == place)
            );
        }
    }
}

#[test]
fn infinity_means_no_way() {
    assert_cost(&[('A', 'B', f64::INFINITY)], 'B', Err(IMPOSSIBLE));
    let estimate = |&n: &u32| if n > 3 { f64::INFINITY } else { 0.0 };
    assert_eq!(path::astar(0, |&n| [(n + 1, 1.0)], estimate, |_| false), Err(IMPOSSIBLE));
    assert_eq!(path::idastar(0, |&n| [(n + 1, 1.0)], estimate, |_| false), Err(IMPOSSIBLE));
}

#[test]
fn the_checker_allows_for_rounding_and_tests_updates() {
    struct Forgetful;
    impl Heuristic<u32, usize, f64> for Forgetful {
        fn estimate(&mut self, &n: &u32) -> f64 {
            f64::from(10 - n) / 10.0
        }
        fn update(&mut self, before: f64, _: &usize, &n: &u32) -> f64 {
            if n == 7 { before } else { before - 0.1 }
        }
    }
    let tenths = Search::weighted(0, |&n| (n < 10).then_some((n + 1, 0.1)), |&n| n == 10);
    assert!(tenths.clone().dijkstra().solve().unwrap().cost() < 1.0);
    assert_eq!(tenths.clone().check_estimate(|n| Forgetful.estimate(n)), Ok(()));
    assert!(tenths.clone().check_estimate(|n| Forgetful.estimate(n) * 1.000_001).is_err());
    let verdict = tenths.check_estimate_with(Forgetful);
    assert!(matches!(verdict, Err(EstimateError::WrongUpdate { parent: 6, state: 7, .. })));
}

#[test]
fn the_checker_sees_moves_at_the_end_of_a_path_that_overflows() {
    let edges = [('A', 'B', 200_u8), ('A', 'C', 1), ('B', 'C', 100)];
    let search = Search::weighted('A', |&at| from(&edges, at), |&at| at == 'C');
    let verdict = search.check_estimate(|&at| if at == 'B' { 101 } else { 0 });
    assert!(matches!(verdict, Err(EstimateError::TooHigh { state: 'B', cost: 100, .. })));
}

#[test]
fn a_free_cycle_does_not_make_counting_slow() {
    // At each of 200 steps there are two lanes, with a free move between them either way.
    let lanes = |&(step, lane): &(u32, bool)| [((step + 1, lane), 1), ((step, !lane), 0)];
    let search = Search::weighted((0, false), lanes, |&(step, _)| step == 200);
    assert_eq!(search.dijkstra().all_shortest().count(), Ok(Integer::from(2).pow(200)));
}

#[test]
fn long_paths_need_no_deep_recursion() {
    const FAR: u32 = 200_000;
    let line = Search::from_fn(0, |&n| [n + 1], |&n| n == FAR);
    assert_eq!(line.clone().bfs().solve().unwrap().cost(), FAR);
    let mut free = line.cost(|_, _| 0).dijkstra().all_shortest();
    assert_eq!(free.count().unwrap(), 1);
    assert_eq!(free.solutions().next().unwrap().unwrap().end(), &FAR);
}

#[test]
fn an_exact_estimate_spares_the_search_for_cycles() {
    const FAR: u32 = 5000;
    thread_local!(static COMPARISONS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    #[derive(Clone)]
    struct Counted(u32);
    impl PartialEq for Counted {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }
    let steps = |at: &Counted| [at.0.saturating_sub(2), at.0 + 1].map(|to| (Counted(to), 1));
    let way = path::idastar(Counted(0), steps, |at| FAR - at.0, |at| at.0 == FAR).unwrap();
    assert_eq!(way.cost(), FAR);
    assert!(COMPARISONS.get() < 10 * FAR);
}

#[test]
fn verify_names_each_flaw() {
    let search = Search::from_fn(1, |&n| [n + 1, 2 * n], |&n| n == 4).prune(|&n| n == 3);
    let verify = |states: &[u32], moves: &[usize], cost| {
        Path::from_parts(states.to_vec(), moves.to_vec(), cost).unwrap().verify(search.clone())
    };
    assert_eq!(verify(&[1, 2, 4], &[0, 1], 2), Ok(()));
    assert_eq!(verify(&[2, 4], &[1], 1), Err(Flaw::WrongStart));
    assert_eq!(verify(&[1, 2, 3, 4], &[0, 0, 0], 3), Err(Flaw::DeadEnd(2)));
    assert_eq!(verify(&[1, 2, 4], &[0, 0], 2), Err(Flaw::WrongMove(1)));
    assert_eq!(verify(&[1, 2], &[0], 1), Err(Flaw::WrongEnd));
    assert_eq!(verify(&[1, 2, 4], &[0, 1], 1), Err(Flaw::WrongCost));
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_path_is_validated() {
    let path = path::bfs(1, |&n| [n + 1, 2 * n], |&n| n == 4).unwrap();
    let text = serde_json::to_string(&path).unwrap();
    assert_eq!(serde_json::from_str::<Path<u32>>(&text).unwrap(), path);
    assert!(serde_json::from_str::<Path<u32>>(r#"{"states":[],"moves":[],"cost":0}"#).is_err());
}
