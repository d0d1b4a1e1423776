use std::collections::BTreeSet;

use graph_puzzles::coloring::{
    BestCompletion, Coloring, FewestColors, Model, Puzzle, PuzzleError, Reason, Solver, Uniqueness,
};
use graph_puzzles::{LabeledGraph, classic};
use search_core::internal::Random;
use search_core::{Backtrack, Limits, State, Stopped, Unsolved};

use super::{chromatic_number, is_sound, parallel};
use crate::{check, labeled, random_graph};

#[test]
fn completions_agree_with_brute_force() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (order, palette) = (random.index(7), random.index(5));
        let edges = random_graph(order, 45, random);
        let lists =
            Vec::from_iter((0..order).map(|_| (random.index(2) == 0).then(|| random.bits())));
        let allows =
            |vertex: usize, color: usize| lists[vertex].is_none_or(|list| list >> color & 1 == 1);
        let mut puzzle = Puzzle::new(&labeled(order, &edges), palette).unwrap();
        for vertex in (0..order).filter(|&it| lists[it].is_some()) {
            let (kept, barred): (Vec<_>, Vec<_>) = (0..palette).partition(|&it| allows(vertex, it));
            // Either way of saying it, or both in either order.
            for step in [&[true][..], &[false], &[true, false], &[false, true]][random.index(4)] {
                puzzle = if *step {
                    puzzle.with_list(&vertex, kept.clone()).unwrap()
                } else {
                    puzzle.without_colors(&vertex, barred.repeat(2)).unwrap()
                };
            }
        }
        let all = (0..palette.pow(order as u32)).map(|code| {
            Vec::from_iter((0..order).map(|it| code / palette.pow(it as u32) % palette))
        });
        let truth = BTreeSet::from_iter(all.filter(|colors| {
            let is_right = edges.iter().all(|&(a, b)| colors[a] != colors[b])
                && (0..order).all(|it| allows(it, colors[it]));
            assert_eq!(
                Coloring::from_iter(colors.iter().copied().enumerate()).verify_for(&puzzle).is_ok(),
                is_right
            );
            is_right
        }));

        let colors =
            |coloring: &Coloring<usize>| Vec::from_iter(coloring.iter().map(|(_, color)| color));
        let mut listed = Vec::from_iter(puzzle.solutions().map(|it| colors(&it.unwrap())));
        listed.sort();
        assert!(listed.iter().eq(&truth));
        assert_eq!(parallel().count_completions(&puzzle), Ok(truth.len().into()));
        match puzzle.uniqueness().unwrap() {
            Uniqueness::Unique(only) => assert_eq!(listed, [colors(&only)]),
            Uniqueness::Multiple(a, b) => {
                assert!(a != b && truth.contains(&colors(&a)) && truth.contains(&colors(&b)));
            }
            Uniqueness::Unsolvable(why) => {
                assert!(truth.is_empty());
                let needs_more = chromatic_number(order, &edges) > palette;
                match &why {
                    Reason::NoColorLeft(it) => {
                        assert!((0..palette).all(|color| !allows(*it, color)));
                    }
                    Reason::TooFewColors(witness) => {
                        assert!(needs_more && witness.colors() > palette);
                        assert!(is_sound(witness, &labeled(order, &edges)));
                    }
                    Reason::Exhausted => assert!(!needs_more),
                    _ => assert!(matches!(why, Reason::Clash(..))),
                }
                assert_eq!(puzzle.solve(), Err(Unsolved::Impossible(why)));
            }
        }
        let needed = |colors: &Vec<usize>| colors.iter().max().map_or(0, |highest| highest + 1);
        let best = puzzle.minimize().ok();
        assert_eq!(best.as_ref().map(BestCompletion::lower_bound), truth.iter().map(needed).min());
        if let Some(best) = best {
            let found = colors(best.coloring());
            assert!(best.is_optimal() && truth.contains(&found));
            assert_eq!((needed(&found), best.stopped()), (best.palette_size(), None));
        }
        let mut plain = Backtrack::new_with(Model::new(&puzzle), FewestColors);
        assert_eq!((plain.check_laws(50), plain.count()), (Ok(()), Ok(truth.len().into())));
    }
    check(1000, property as fn(u64));
}

#[test]
fn a_puzzle_is_as_easy_as_its_graph() {
    let random = &mut Random::new(1);
    let students = Vec::from_iter((0..2000).map(|_| {
        let faculty = 20 * random.index(10);
        [0, 1, 2, 3, 4]
            .map(|it| if it < 4 { faculty + random.index(20) } else { random.index(200) })
    }));
    let graph = LabeledGraph::from_cliques(students);
    let mut solver = Solver::new().limits(Limits::new().nodes(5_000_000));
    for givens in [&[][..], &[(0, 7), (1, 3), (50, 7), (199, 18)]] {
        let puzzle = |colors| {
            let puzzle = Puzzle::new(&graph, colors).unwrap().with_colors(givens.to_vec()).unwrap();
            (100..100 + 5 * givens.len())
                .fold(puzzle, |it, exam| it.without_colors(&exam, [0, exam % 19]).unwrap())
        };
        let Err(Unsolved::Impossible(Reason::TooFewColors(why))) = solver.complete(&puzzle(19))
        else {
            panic!()
        };
        assert_eq!((why.colors(), why.verify(&graph)), (20, Ok(())));
        assert_eq!(solver.count_completions(&puzzle(19)), Ok(0.into()));

        let puzzle = puzzle(23);
        assert_eq!(solver.complete(&puzzle).unwrap().verify_for(&puzzle), Ok(()));
        assert_eq!(
            solver.completions(&puzzle).next().unwrap().unwrap().verify_for(&puzzle),
            Ok(())
        );
        let Ok(Uniqueness::Multiple(a, b)) = solver.uniqueness(&puzzle) else { panic!() };
        assert!(a != b && a.verify_for(&puzzle).is_ok() && b.verify_for(&puzzle).is_ok());
    }
}

/// Too large for a head start by clauses, so the givens reach the engines for plain graphs.
#[test]
fn givens_in_a_large_graph_are_kept() {
    let graph = labeled(300, &random_graph(300, 50, &mut Random::new(2)));
    for palette in [60, usize::MAX] {
        let puzzle = Puzzle::new(&graph, palette).unwrap();
        let puzzle = puzzle.with_colors((0..20).map(|it| (it, palette - 1 - 2 * it))).unwrap();
        let puzzle = puzzle.with_list(&20, [0, 5]).unwrap().without_colors(&21, 0..9).unwrap();
        assert_eq!(puzzle.solve().unwrap().verify_for(&puzzle), Ok(()));
    }
}

#[test]
fn a_puzzle_names_what_is_wrong() {
    let graph = labeled(3, &[(0, 1), (1, 2), (2, 0)]);
    let two = Puzzle::new(&graph, 2).unwrap();
    for puzzle in [two.clone(), two.clone().with_colors([(0, 1)]).unwrap()] {
        let Err(Unsolved::Impossible(Reason::TooFewColors(why))) = puzzle.solve() else { panic!() };
        assert_eq!((why.colors(), why.verify(&graph)), (3, Ok(())));
    }
    let stuck = two.clone().with_colors([(1, 0)]).unwrap().without_colors(&1, [0]).unwrap();
    assert_eq!(stuck.solve(), Err(Unsolved::Impossible(Reason::NoColorLeft(1))));
    assert_eq!(two.clone().without_colors(&3, [0]).err(), Some(PuzzleError::UnknownVertex(3)));
    assert_eq!(two.without_colors(&0, [2]).err(), Some(PuzzleError::UnknownColor(2)));
}

#[test]
fn barring_colors_of_a_huge_palette_takes_little_memory() {
    let puzzle = Puzzle::new(&labeled(3, &[(0, 1), (1, 2)]), usize::MAX).unwrap();
    let used = allocation_counter::measure(|| {
        let puzzle = puzzle.without_colors(&1, [0, 2, 1_000_000]).unwrap();
        let puzzle = puzzle.without_colors(&1, [1, usize::MAX - 1]).unwrap();
        assert_eq!(
            puzzle
                .solutions()
                .take(9)
                .flatten()
                .filter(|it| it.verify_for(&puzzle).is_ok())
                .count(),
            9
        );
    });
    assert!(used.bytes_max < 20_000, "{used:?}");
}

#[test]
fn a_stopped_minimum_keeps_its_bounds() {
    // Ten colors are the fewest, and a row needs nine.
    let puzzle = Puzzle::new(&classic::queens(9, 9).unwrap(), usize::MAX).unwrap();
    let puzzle = puzzle.with_colors([(0.into(), 3)]).unwrap();
    let mut solver = Solver::new().limits(Limits::new().nodes(2000));
    let best = solver.minimize_completion(&puzzle).unwrap();
    assert_eq!((best.lower_bound(), best.stopped()), (9, Some(Stopped::Nodes)));
    assert!((10..16).contains(&best.palette_size()) && best.coloring().verify_for(&puzzle).is_ok());
}

#[test]
fn a_model_with_a_loop_is_never_solved() {
    let mut model = Model::new(&Puzzle::new(&labeled(2, &[(0, 1), (1, 1)]), 2).unwrap());
    for vertex in 0..2 {
        let paint = model.paints(&vertex).next().unwrap();
        model.apply(&paint);
        assert!(model.is_failed() && !model.is_solution());
    }
}
