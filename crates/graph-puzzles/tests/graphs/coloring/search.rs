use std::collections::BTreeSet;

use graph_puzzles::coloring::{self, Coloring, Flaw, Puzzle, Reason, Solver};
use graph_puzzles::{LabeledGraph, classic};
use search_core::internal::Random;
use search_core::{Limits, Stopped, Unsolved};

use super::{chromatic_number, is_sound, parallel};
use crate::{check, labeled, random_graph};

#[test]
fn the_chromatic_number_agrees_with_brute_force() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (order, percent) = (random.index(25), 10 + random.index(60));
        let mut edges = random_graph(order, percent, random);
        // A third of the graphs fall apart.
        edges.retain(|(a, b)| !seed.is_multiple_of(3) || a % 2 == b % 2);
        let (graph, truth) = (labeled(order, &edges), chromatic_number(order, &edges));

        let mut reports = Vec::new();
        let best = Solver::new()
            .minimize_with(&graph, |it| reports.push(it.color_count() - it.lower_bound()))
            .unwrap();
        assert_eq!((best.lower_bound(), best.color_count(), best.stopped()), (truth, truth, None));
        assert!(reports.is_sorted_by(|gap, next| gap > next) && reports.last() == Some(&0));
        assert!(best.coloring().verify(&graph).is_ok() && is_sound(best.witness(), &graph));
        assert_eq!(coloring::chromatic_number(&graph), Ok(truth));
        assert_eq!(Solver::new().bounds(&graph), Ok(truth..=truth));
        let proved = Solver::new().evidence(true).seed(seed).minimize(&graph).unwrap();
        assert_eq!((proved.lower_bound(), proved.witness().verify(&graph)), (truth, Ok(())));
        assert_eq!(parallel().minimize(&graph), Ok(best));
        assert_eq!(coloring::greedy(&graph).unwrap().verify(&graph), Ok(()));

        let found = coloring::solve(&graph, truth).unwrap();
        assert_eq!((found.color_count(), found.verify(&graph)), (truth, Ok(())));
        if let Some(fewer) = truth.checked_sub(1) {
            let Err(Unsolved::Impossible(Reason::TooFewColors(why))) =
                coloring::solve(&graph, fewer)
            else {
                panic!()
            };
            assert!(why.colors() == truth && is_sound(&why, &graph));
        }
        let hurried =
            Solver::new().limits(Limits::new().nodes(seed % 50)).minimize(&graph).unwrap();
        assert!((hurried.lower_bound()..=hurried.color_count()).contains(&truth));
        assert_eq!(hurried.stopped(), (!hurried.is_optimal()).then_some(Stopped::Nodes));
    }
    check(400, property as fn(u64));
}

#[test]
fn published_chromatic_numbers_are_proved() {
    let queens = [(5, 5), (6, 7), (7, 7), (8, 9), (9, 10), (10, 11), (11, 11)]
        .map(|(side, colors)| (classic::queens(side, side), colors));
    let others = [
        (classic::mycielski(9), 9),
        (classic::cycle(1001), 3),
        (classic::grid(30, 30), 2),
        (classic::complete(90), 90),
    ];
    for (graph, colors) in
        queens.into_iter().chain(others).map(|(graph, colors)| (graph.unwrap(), colors))
    {
        let best = Solver::new().limits(Limits::new().nodes(20_000_000)).minimize(&graph).unwrap();
        assert_eq!(
            (best.lower_bound(), best.color_count(), best.coloring().verify(&graph)),
            (colors, colors, Ok(()))
        );
        assert!(is_sound(best.witness(), &graph));
    }
}

#[test]
fn a_planted_coloring_is_found() {
    let mut edges = random_graph(150, 30, &mut Random::new(1));
    edges.retain(|(a, b)| a % 7 != b % 7);
    let graph = labeled(150, &edges);
    assert!(coloring::greedy(&graph).unwrap().color_count() > 7);
    assert_eq!(coloring::solve(&graph, 7).unwrap().verify(&graph), Ok(()));
    assert_eq!(
        Solver::new().limits(Limits::new().memory(100)).solve(&graph, 7),
        Err(Unsolved::Stopped(Stopped::Memory))
    );
}

#[test]
fn what_is_left_over_has_no_free_color() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (edges, cap) = (random_graph(30, 25, random), random.index(7));
        let graph = labeled(30, &edges);
        let fitted =
            coloring::fit(&graph, cap, |&it| if it == 7 { u64::MAX } else { it as u64 }).unwrap();
        assert!(
            !matches!(fitted.verify(&graph), Err(Flaw::Clash(..))) && fitted.color_count() <= cap
        );
        assert_eq!(fitted.color(&7).is_some(), cap > 0);
        for &vertex in fitted.uncolored() {
            let neighbors = edges
                .iter()
                .filter(|(a, b)| [*a, *b].contains(&vertex))
                .map(|(a, b)| a + b - vertex);
            assert_eq!(
                BTreeSet::from_iter(neighbors.filter_map(|it| fitted.color(&it))).len(),
                cap
            );
        }
    }
    check(200, property as fn(u64));
}

#[test]
fn inputs_that_other_tools_got_wrong() {
    assert_eq!(coloring::minimize(&labeled(0, &[])).unwrap().color_count(), 0);
    let looped = labeled(3, &[(0, 1), (2, 2)]);
    assert_eq!(coloring::greedy(&looped), Err(Unsolved::Impossible(Reason::Loop(2))));
    assert_eq!(
        Puzzle::new(&looped, 9).unwrap().solve(),
        Err(Unsolved::Impossible(Reason::Loop(2)))
    );
    assert_eq!(
        coloring::minimize(&LabeledGraph::directed([(0, 1), (1, 0), (0, 1)]))
            .unwrap()
            .color_count(),
        2
    );

    let path = Puzzle::new(&labeled(3, &[(0, 1), (1, 2)]), usize::MAX).unwrap();
    assert_eq!(
        path.clone().with_colors([(1, 5), (2, 5)]).unwrap().solve(),
        Err(Unsolved::Impossible(Reason::Clash(1, 2)))
    );
    let far_apart = path.with_colors([(0, 0), (2, 1_000_000)]).unwrap();
    let used = allocation_counter::measure(|| {
        assert_eq!(far_apart.solve().unwrap().color(&2), Some(1_000_000));
        assert_eq!(far_apart.solutions().take(3).flatten().count(), 3);
    });
    assert!(used.bytes_max < 20_000, "{used:?}");

    let tricky =
        [3, 4, 14, 24, 15, 25, 35, 6, 16, 26, 36, 7, 17, 27, 47, 57].map(|it| (it / 10, it % 10));
    assert_eq!(coloring::greedy(&labeled(8, &tricky)).unwrap().color_count(), 3);
}

#[test]
fn memory_is_linear_in_the_edges_of_a_sparse_graph() {
    let mut random = Random::new(1);
    let mut edges =
        Vec::from_iter((0..33_000).map(|_| (random.index(10_000), random.index(10_000))));
    edges.retain(|(a, b)| a != b);
    let (graph, mut solver) =
        (labeled(10_000, &edges), Solver::new().limits(Limits::new().nodes(400_000)));
    let used = allocation_counter::measure(|| {
        assert!(solver.minimize(&graph).unwrap().color_count() <= 5);
    });
    assert!(used.bytes_max < 1000 * edges.len() as u64, "{used:?}");
}

#[test]
fn classes_keep_the_numbers_of_their_colors() {
    let coloring = Coloring::from_iter([('a', 1_000_000), ('b', 2), ('c', 1_000_000)]);
    assert_eq!(
        Vec::from_iter(coloring.classes()),
        [(2, vec![&'b']), (1_000_000, vec![&'a', &'c'])]
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_coloring_comes_back_unless_it_repeats_a_vertex() {
    let partial = coloring::fit(&labeled(2, &[(0, 1)]), 1, |&it| it as u64).unwrap();
    let text = serde_json::to_string(&partial).unwrap();
    assert_eq!(text, "[[0,null],[1,0]]");
    assert_eq!(serde_json::from_str::<Coloring<usize>>(&text).unwrap(), partial);
    assert!(serde_json::from_str::<Coloring<usize>>("[[0,1],[0,2]]").is_err());
}

#[test]
fn an_obstruction_is_minimal() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (order, colors) = (random.index(16), random.index(5));
        let edges = random_graph(order, 40, random);
        let needed = |kept: &[usize]| {
            let inside =
                edges.iter().copied().filter(|(a, b)| kept.contains(a) && kept.contains(b));
            if kept.is_empty() { 0 } else { chromatic_number(order, &Vec::from_iter(inside)) }
        };
        let found = Solver::new().obstruction(&labeled(order, &edges), colors).unwrap();
        assert_eq!(found.is_some(), chromatic_number(order, &edges) > colors);
        let Some(kept) = found.as_ref().map(coloring::Obstruction::vertices) else { return };
        assert!(needed(kept) > colors);
        assert!(
            (0..kept.len())
                .all(|gone| needed(&[&kept[..gone], &kept[gone + 1..]].concat()) <= colors)
        );
    }
    check(300, property as fn(u64));
}

#[test]
fn a_start_is_kept_if_it_is_right_and_repaired_if_not() {
    let mut edges = random_graph(400, 50, &mut Random::new(1));
    edges.retain(|(a, b)| a % 37 != b % 37);
    let (graph, hurry) = (labeled(400, &edges), Solver::new().limits(Limits::new().nodes(1000)));
    assert!(hurry.clone().minimize(&graph).unwrap().color_count() > 37);
    let planted = Coloring::from_iter((0..400).map(|it| (it, it % 37)));
    let mut solver = hurry.clone().start_from(&planted);
    assert_eq!(solver.minimize(&graph).unwrap().coloring(), &planted);
    assert_eq!(solver.solve(&graph, 37).as_ref(), Ok(&planted));
    assert_eq!(solver.complete(&Puzzle::new(&graph, 37).unwrap()), Ok(planted));

    let wrong = Coloring::from_iter((100..900_usize).map(|it| (it, usize::MAX - it % 3)));
    assert_eq!(
        hurry.start_from(&wrong).minimize(&graph).unwrap().coloring().verify(&graph),
        Ok(())
    );
}
