use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use graph_puzzles::petgraph::graphmap::UnGraphMap;
use graph_puzzles::petgraph::stable_graph::StableDiGraph;
use graph_puzzles::route::{self, Ends, Flaw, Network, NetworkError, Reason, Solver};
use graph_puzzles::{classic, dot};
use search_core::internal::Random;
use search_core::{Limits, Stopped, Unsolved};

use crate::{check, multigraph};

type Street = (usize, usize, u32);

/// Dijkstra's search over the start, the place, and the set of required streets that are left.
fn brute_force(
    streets: &[Street],
    required: u32,
    is_directed: bool,
    ends: Ends<usize>,
) -> Option<u32> {
    let starts = (0..8)
        .filter(|&it| !matches!(ends, Ends::From(start) | Ends::Between(start, _) if start != it));
    let (mut queue, mut seen) =
        (BinaryHeap::from_iter(starts.map(|it| (Reverse(0), it, it, required))), HashSet::new());
    while let Some((Reverse(cost), start, at, left)) = queue.pop() {
        let may_end = if let Ends::Between(_, end) = ends {
            at == end
        } else {
            ends != Ends::Closed || at == start
        };
        if left == 0 && may_end {
            return Some(cost);
        }
        for (edge, &(a, b, length)) in
            streets.iter().enumerate().filter(|_| !seen.contains(&(start, at, left)))
        {
            if a == at || b == at && !is_directed {
                queue.push((Reverse(cost + length), start, a + b - at, left & !(1 << edge)));
            }
        }
        seen.insert((start, at, left));
    }
    None
}

fn network<K: route::Cost>(
    streets: impl IntoIterator<Item = (usize, usize, K)>,
    is_directed: bool,
) -> Network<usize, usize, K> {
    if is_directed { Network::directed(streets) } else { Network::undirected(streets) }.unwrap()
}

#[test]
fn routes_agree_with_brute_force() {
    fn property(seed: u64, is_directed: bool) {
        let random = &mut Random::new(!seed);
        let most = [1, 2, 4, 30][random.index(4)];
        let streets = Vec::from_iter(
            multigraph(seed, 7, 10).into_iter().map(|(a, b)| (a, b, random.index(most) as u32)),
        );
        let required = [u64::MAX, random.bits(), random.bits() | random.bits()][random.index(3)]
            as u32
            % (1 << streets.len());
        let [a, b] = [(); 2].map(|()| {
            streets.get(random.index(streets.len().max(1))).map(|it| [it.0, it.1][random.index(2)])
        });
        let given =
            a.zip(b).map(|(a, b)| [Ends::From(a), Ends::Between(a, b), Ends::Between(b, b)]);
        let is_optional = |edge| required >> edge & 1 == 0;
        let whole = network(streets.clone(), is_directed).with_optional(is_optional);
        let tenths =
            network(streets.iter().map(|&(a, b, it)| (a, b, f64::from(it) / 10.0)), is_directed)
                .with_optional(is_optional);
        for ends in [Ends::Closed, Ends::Open].into_iter().chain(given.into_iter().flatten()) {
            let Some(least) = brute_force(&streets, required, is_directed, ends) else {
                assert!(matches!(
                    route::shortest(&whole, ends),
                    Err(Unsolved::Impossible(Reason::Unreachable { .. }))
                ));
                continue;
            };
            let mut piece = Vec::from_iter(
                streets.iter().enumerate().find(|it| !is_optional(it.0)).map(|it| it.1.0),
            );
            let stops = Vec::from_iter(
                streets
                    .iter()
                    .enumerate()
                    .filter(|it| !is_optional(it.0))
                    .map(|it| [it.1.0, it.1.1]),
            );
            for stop in stops.iter().cycle().take(100) {
                piece.extend(
                    stop.iter()
                        .filter(|it| {
                            !piece.contains(it) && stop.iter().any(|it| piece.contains(it))
                        })
                        .collect::<Vec<_>>(),
                );
            }
            let is_connected =
                stops.iter().flatten().chain(&a).chain(&b).all(|it| piece.contains(it));

            let best = route::shortest(&whole, ends).unwrap();
            assert!(best.is_optimal() || !is_connected);
            let hurried = Solver::new()
                .limits(Limits::new().nodes(seed % 12))
                .shortest(&whole, ends)
                .unwrap();
            for route in [best, hurried] {
                assert_eq!(route.verify(&whole), Ok(()));
                assert!((route.lower_bound()..=route.cost()).contains(&least));
            }
            let rounded = route::shortest(&tenths, ends).unwrap();
            assert_eq!(rounded.verify(&tenths), Ok(()));
            assert!(
                !is_connected
                    || rounded.is_optimal()
                        && (rounded.cost() * 10.0 - f64::from(least)).abs() < 1e-9
            );
        }
    }
    check(3000, property as fn(u64, bool));
}

/// A grid that lacks some streets, with a ring road so that it stays connected if they are one-way.
fn town(side: usize, most: usize, random: &mut Random) -> Vec<Street> {
    let mut streets = Vec::from_iter((0..side * side).map(|it| (it, (it + 1) % (side * side))));
    for at in 0..side * (side - 1) {
        streets.extend([(at, at + side), (at + side, at)].get(random.index(3)));
    }
    streets
        .into_iter()
        .map(|(a, b)| (a, b, random.index(most) as u32 + u32::from(most != 3)))
        .collect()
}

#[test]
fn the_dual_proves_larger_routes_optimal() {
    fn property(seed: u64, is_directed: bool) {
        let random = &mut Random::new(seed);
        let streets = town(3 + random.index(35), [1, 3, 10, 1000][random.index(4)], random);
        let network = network(streets, is_directed);
        for ends in [Ends::Closed, Ends::Open, Ends::From(4)] {
            let route = route::shortest(&network, ends).unwrap();
            assert!(route.is_optimal() && route.verify(&network).is_ok());
            let limits = Limits::new().nodes(random.index(3000) as u64);
            assert_eq!(
                Solver::new().limits(limits).shortest(&network, ends).unwrap().verify(&network),
                Ok(())
            );
        }
    }
    check(200, property as fn(u64, bool));
}

#[test]
fn published_lengths_and_linear_memory() {
    // A complete graph of even order repeats a perfect matching, and Königsberg two bridges.
    assert_eq!(
        route::shortest(
            &Network::new(&classic::complete(10).unwrap(), |_| 1).unwrap(),
            Ends::Closed
        )
        .unwrap()
        .cost(),
        50
    );
    assert_eq!(
        route::shortest(&Network::new(&classic::konigsberg(), |_| 1).unwrap(), Ends::Closed)
            .unwrap()
            .cost(),
        9
    );

    let streets = town(150, 100, &mut Random::new(1));
    let (size, network) = (streets.len() as u64, network(streets, false));
    let used = allocation_counter::measure(|| {
        assert!(route::shortest(&network, Ends::Closed).unwrap().is_optimal());
    });
    assert!(used.bytes_max < 400 * size, "{used:?}");
    let cramped = Solver::new().limits(Limits::new().memory(1000)).shortest(&network, Ends::Closed);
    assert_eq!(cramped, Err(Stopped::Memory.into()));
}

#[test]
fn bad_costs_name_their_edge() {
    let refusal = |cost: f64| Network::undirected([(0, 1, 1.0), (1, 2, cost)]).err();
    let [negative, not_finite] = [NetworkError::Negative(1), NetworkError::NotFinite(1)].map(Some);
    assert_eq!(
        [-1.0, f64::NAN, f64::INFINITY, -0.0].map(refusal),
        [negative, not_finite, not_finite, None]
    );
    assert_eq!(Network::directed([(0, 1, 5), (1, 0, -1)]).err(), negative);
    assert_eq!(
        Network::directed([(0, 1, 5), (1, 0, u64::MAX)]).err(),
        Some(NetworkError::Overflow(1))
    );
    let overflow = Some(Unsolved::Impossible(Reason::Overflow(0)));
    assert_eq!(route::shortest(&network([(0, 1, 200_u8)], false), Ends::Closed).err(), overflow);
    assert_eq!(route::shortest(&network([(0, 1, f64::MAX)], false), Ends::Closed).err(), overflow);
    assert_eq!(
        route::shortest(&network([(0, 1, 1)], false), Ends::From(2)).err(),
        Some(Unsolved::Impossible(Reason::UnknownVertex(2)))
    );
}

#[test]
fn a_huge_optional_cost_does_not_blur_the_others() {
    for (unit, huge) in [(1.0, 1e300), (1e-320, 1.0), (1e290, f64::MAX)] {
        let streets = [(0, 1, 9.0), (0, 1, 5.0), (0, 1, 3.0), (0, 1, 4.0)]
            .map(|(a, b, it)| (a, b, it * unit));
        let network = network(streets.into_iter().chain([(0, 1, huge)]), false)
            .with_optional(|edge| edge > 0);
        let route = route::shortest(&network, Ends::Closed).unwrap();
        assert!(route.edges().contains(&2) && route.is_optimal() && route.verify(&network).is_ok());
    }
}

#[test]
fn verify_finds_each_flaw() {
    let streets = [(0, 1, 5), (1, 2, 5), (0, 2, 20)];
    let two_required =
        |streets: [Street; 3]| network(streets, false).with_optional(|edge| edge == 2);
    let route = route::shortest(&two_required(streets), Ends::Closed).unwrap();
    assert_eq!(route.verify(&network(streets, false)), Err(Flaw::Missed(2)));
    assert_eq!(
        route.verify(&two_required([(0, 1, 5), (0, 2, 5), (0, 2, 20)])),
        Err(Flaw::WrongEnds(1))
    );
    assert_eq!(
        route.verify(&two_required([(0, 1, 5), (1, 2, 6), (0, 2, 20)])),
        Err(Flaw::WrongTotals)
    );
    assert_eq!(
        route.verify(&two_required([(0, 1, 5), (1, 2, 5), (0, 2, 9)])),
        Err(Flaw::UnprovedBound)
    );
    let picture = dot::route(&two_required(streets), &route, |_| "<b>\"");
    assert_eq!(["label=4", "dashed", "#d9730d"].map(|it| picture.matches(it).count()), [1, 1, 2]);

    #[cfg(feature = "serde")]
    {
        let stored = serde_json::to_string(&route).unwrap();
        assert_eq!(serde_json::from_str(&stored).ok(), Some(route));
        for (at, _) in stored.match_indices(char::is_numeric) {
            let forged = format!("{}7{}", &stored[..at], &stored[at + 1..]);
            let forged: route::Route<usize, usize, u32> = serde_json::from_str(&forged).unwrap();
            assert!(
                forged.verify(&two_required([(0, 1, 5), (1, 2, 5), (0, 2, 1)])).is_err()
                    || forged.lower_bound() <= 11
            );
        }
    }
}

#[test]
fn petgraph_graphs_keep_their_ids() {
    let map = UnGraphMap::<_, u8>::from_edges([('b', 'a', 1), ('b', 'c', 2)]);
    let network = Network::new(&map, |edge| *edge.2).unwrap();
    let route = route::shortest(&network, Ends::Between('c', 'b')).unwrap();
    assert_eq!(
        (route.to_string(), route.repeated(), route.verify(&network)),
        ("c b a b".into(), &[(('a', 'b'), 2)][..], Ok(()))
    );

    let mut holed =
        StableDiGraph::<(), f32>::from_edges([(0, 1, 9.0), (1, 2, 0.5), (2, 1, 1.0), (2, 1, 2.0)]);
    holed.remove_node(0.into());
    let route =
        route::shortest(&Network::new(&holed, |edge| *edge.weight()).unwrap(), Ends::Closed)
            .unwrap();
    assert_eq!((route.cost(), route.repeated()), (4.0, &[(1.into(), 2)][..]));
}
