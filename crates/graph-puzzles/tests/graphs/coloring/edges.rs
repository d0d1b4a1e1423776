use graph_puzzles::classic;
use graph_puzzles::coloring::Solver;
use graph_puzzles::coloring::edges::{self, EdgeColoring, EdgeFlaw};
use search_core::Limits;
use search_core::internal::Random;

use super::chromatic_number;
use crate::{Pair, check, labeled, multigraph, pairs, random_graph};

fn largest_degree(edges: &[Pair]) -> usize {
    let mut degrees = std::collections::HashMap::<usize, usize>::new();
    edges.iter().flat_map(|&(a, b)| [a, b]).for_each(|end| *degrees.entry(end).or_default() += 1);
    degrees.into_values().max().unwrap_or(0)
}

#[test]
fn the_chromatic_index_agrees_with_brute_force() {
    fn property(seed: u64) {
        let mut edges = multigraph(seed, 7, 13);
        edges.retain(|(a, b)| a != b);
        let meet = |&(a, b): &Pair| {
            <[_; 2]>::from(edges[a]).iter().any(|end| <[_; 2]>::from(edges[b]).contains(end))
        };
        let truth = chromatic_number(edges.len(), &Vec::from_iter(pairs(edges.len()).filter(meet)));
        let graph = labeled(7, &edges);
        let best = Solver::new().evidence(true).minimize_edges(&graph).unwrap();
        assert_eq!((best.color_count(), best.lower_bound()), (truth, truth));
        assert_eq!(
            (best.coloring().verify(&graph), best.witness().verify(&graph)),
            (Ok(()), Ok(()))
        );
        assert_eq!(best.witness().verify(&labeled(7, &[])).is_ok(), edges.is_empty());
    }
    check(1500, property as fn(u64));
}

#[test]
fn the_theorems_of_vizing_and_konig_hold() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let order = 2 + random.index(70);
        let mut simple = random_graph(order, [5, 50, 97, 100][random.index(4)], random);
        random.shuffle(&mut simple);
        let bipartite = Vec::from_iter(
            (0..random.index(20) * order).map(|it| (it % order, order + random.index(order))),
        );
        for (edges, spare) in [(simple, 1), (bipartite, 0)] {
            let graph = labeled(0, &edges);
            let coloring = edges::greedy(&graph).unwrap();
            assert!(
                coloring.color_count() <= largest_degree(&edges) + spare
                    && coloring.verify(&graph).is_ok()
            );
        }
    }
    check(300, property as fn(u64));
}

#[test]
fn published_chromatic_indices_are_proved() {
    let complete = [(20, 19), (21, 21), (60, 59), (101, 101)]
        .map(|(order, colors)| (Vec::from_iter(pairs(order)), colors));
    let petersen = (0..5)
        .flat_map(|it| [(it, (it + 1) % 5), (it, it + 5), (it + 5, (it + 2) % 5 + 5)])
        .collect();
    let with_a_tail = pairs(21).chain([(21, 22)]).collect();
    let others = [(petersen, 4), ([(0, 1), (1, 2), (2, 0)].repeat(100), 300), (with_a_tail, 21)];
    for (edges, colors) in complete.into_iter().chain(others) {
        let (graph, mut solver) =
            (labeled(0, &edges), Solver::new().evidence(true).limits(Limits::new().nodes(100_000)));
        let best = solver.minimize_edges(&graph).unwrap();
        assert_eq!((best.color_count(), best.lower_bound()), (colors, colors));
        assert_eq!(
            (best.coloring().verify(&graph), best.witness().verify(&graph)),
            (Ok(()), Ok(()))
        );
    }
}

#[test]
fn a_hub_takes_linear_memory_and_flaws_are_found() {
    let star = labeled(0, &Vec::from_iter((1..=50_000).map(|leaf| (0, leaf))));
    let used = allocation_counter::measure(|| {
        assert_eq!(edges::greedy(&star).unwrap().color_count(), 50_000);
    });
    assert!(used.bytes_max < 200 * 50_000, "{used:?}");

    let path = labeled(0, &[(0, 1), (1, 2)]);
    assert_eq!(EdgeColoring::from_iter([(0, 4), (1, 4)]).verify(&path), Err(EdgeFlaw::Clash(0, 1)));
    assert_eq!(EdgeColoring::from_iter([(0, 4)]).verify(&path), Err(EdgeFlaw::Uncolored(1)));
    assert!(edges::greedy(&classic::cycle(1).unwrap()).is_err());
}
