//! `Search::bidirectional` where the chooser or a filter leaves out the inverses of some moves.

use search_core::internal::Random;
use search_core::path::Search;
use search_core::{Inverse, State};

use crate::oracle::{Graph, check, finish, slices};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Point(usize);

impl State for Point {
    type Choice = isize;

    fn apply(&mut self, &step: &isize) {
        self.0 = self.0.wrapping_add_signed(step);
    }

    fn is_solution(&self) -> bool {
        self.0 == 6
    }
}

impl Inverse for Point {
    fn inverse(&self, step: &isize) -> isize {
        -step
    }
}

/// The steps of 1 and 3 that stay among the points 0 to 7.
fn steps(&Point(from): &Point) -> impl Iterator<Item = isize> + use<> {
    [-3, -1, 1, 3].into_iter().filter(move |&step| from.wrapping_add_signed(step) < 8)
}

#[test]
fn a_one_way_move_into_the_goal_is_found() {
    let offered = |at: &Point| {
        Vec::from_iter(steps(at).filter(|&step| ![(1, 1), (6, -3)].contains(&(at.0, step))))
    };
    let path = Search::cloning(Point(0), offered).bidirectional(Point(6)).solve().unwrap();
    assert_eq!(path.moves(), [3, 3]);
}

#[test]
fn paths_are_shortest_whichever_moves_are_one_way() {
    check(|seed| {
        let mut random = Random::new(seed);
        // For each move: whether it is offered, whether it passes the filter, and its cost.
        let table = [[(); 8]; 8].map(|row| {
            row.map(|()| (random.index(4) > 0, random.index(6) > 0, random.index(4) as u64))
        });
        let entry = |at: &Point, step: isize| table[at.0][at.0.wrapping_add_signed(step)];
        let best = |cost: fn(u64) -> u64| {
            let edges = |at: Point| {
                let open = steps(&at).filter(|&step| entry(&at, step).0 && entry(&at, step).1);
                open.map(|step| (at.0.wrapping_add_signed(step), cost(entry(&at, step).2)))
                    .collect()
            };
            let edges = (0..8).map(Point).map(edges).collect();
            Graph { edges, starts: vec![0], goals: vec![6], dead_end: usize::MAX }.best()
        };

        let offered = |at: &Point| Vec::from_iter(steps(at).filter(|&step| entry(at, step).0));
        let search = Search::cloning(Point(0), offered)
            .filter(|at, &step| entry(at, step).1)
            .limits(slices(seed));
        let mut unweighted = search.clone().bidirectional(Point(6));
        let path = finish(|| unweighted.solve()).ok();
        assert_eq!(path.map(|path| path.cost().into()), best(|_| 1));

        let search = search.cost(|at, &step| entry(at, step).2);
        let mut weighted = search.clone().bidirectional(Point(6));
        let expected = best(|cost| cost);
        let path = finish(|| {
            assert!(expected.is_none_or(|cost| weighted.lower_bound() <= cost));
            weighted.solve()
        });
        assert_eq!(path.as_ref().ok().map(search_core::path::Path::cost), expected);
        path.iter().for_each(|path| path.verify(search.clone()).unwrap());
    });
}
