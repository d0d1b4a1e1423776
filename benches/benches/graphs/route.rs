//! Routes through towns: grids that lack two in five of their north-south streets, in a random order.

use benches::{Race, data, is_selected, timed};
use graph_puzzles::route::{self, Ends, Network, Solver};
use search_core::Limits;
use search_core::internal::Random;

type Street = (u32, u32, u32);

/// If it `is_one_way`, rows run east and west in turn, and the outer columns keep everything reachable.
fn town(side: u32, is_one_way: bool) -> Vec<Street> {
    let (random, mut streets) = (&mut Random::new(1), Vec::new());
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let (at, is_outer) = (row * side + column, column == 0 || is_one_way && column + 1 == side);
        if column + 1 < side {
            streets.push((at, at + 1, row % 2 == 1));
        }
        if row + 1 < side && (is_outer || random.index(5) < 3) {
            streets.push((
                at,
                at + side,
                if is_outer { column == 0 } else { random.index(2) == 0 },
            ));
        }
    }
    random.shuffle(&mut streets);
    let mut cost = || 1 + random.index(99) as u32;
    streets
        .into_iter()
        .map(|(a, b, is_turned)| if is_turned { (b, a, cost()) } else { (a, b, cost()) })
        .collect()
}

fn race(title: &str, streets: &[Street], is_one_way: bool) {
    let network = || {
        let streets = streets.iter().copied();
        if is_one_way { Network::directed(streets) } else { Network::undirected(streets) }.unwrap()
    };
    Race::new(title, if streets.len() > 500_000 { 1 } else { 9 })
        .rival("building the network, and route::shortest", || {
            route::shortest(&network(), Ends::Closed).unwrap().cost()
        })
        .run();
    let (network, mut hasty) = (network(), Solver::new().limits(Limits::new().nodes(1)));
    let (route, seconds) = timed(|| hasty.shortest(&network, Ends::Closed));
    println!(
        "  stopped at once: {:?} after {seconds:.3} s",
        route.map(|it| (it.lower_bound(), it.cost()))
    );
}

fn main() {
    if is_selected("Cardiff") {
        let numbers = Vec::from_iter(
            data("routes/cardiff.txt").split_whitespace().map(|it| it.parse().unwrap()),
        );
        race(
            "Cardiff",
            &Vec::from_iter(numbers.as_chunks().0.iter().map(|&[a, b, cost]| (a, b, cost))),
            false,
        );
    }
    for (kind, is_one_way) in [("two-way", false), ("one-way", true)] {
        for (side, title) in
            [80, 250, 800].map(|side| (side, format!("{kind} town of side {side}")))
        {
            if is_selected(&title) {
                race(&title, &town(side, is_one_way), is_one_way);
            }
        }
    }
}
