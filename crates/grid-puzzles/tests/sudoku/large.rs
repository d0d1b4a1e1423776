//! Grids on which plain backtracking gets lost, and Latin squares.

use std::collections::HashSet;

use grid_puzzles::latin;
use grid_puzzles::sudoku::{FewestCandidates, Model, Shape, Solver, Sudoku, Uniqueness};
use search_core::internal::Random;
use search_core::{Backtrack, Limits, Stopped, Unsolved};

use crate::oracle::{self, check};

fn thinned(rows: usize, columns: usize, percent: usize, seed: u64) -> Sudoku {
    let random = &mut Random::new(seed);
    let full = oracle::full_grid(rows, columns, random);
    let digits = full.into_iter().map(|digit| if random.index(100) < percent { digit } else { 0 });
    Sudoku::new(Shape::boxes(rows, columns).unwrap(), digits).unwrap()
}

#[test]
fn sparse_and_tight_grids_are_completed() {
    for (rows, columns, percent) in
        [(8, 8, 2), (7, 7, 15), (6, 6, 30), (1, 64, 20), (5, 5, 45), (1, 27, 58)]
    {
        let puzzle = thinned(rows, columns, percent, 1);
        let answer = Solver::new().limits(Limits::new().nodes(5_000_000)).uniqueness(&puzzle);
        let Ok(Uniqueness::Multiple(one, other)) = answer else {
            panic!("{rows}×{columns}: {answer:?}")
        };
        assert!(one != other && one.verify(&puzzle).is_ok() && other.verify(&puzzle).is_ok());
    }
    let stopped = Solver::new().limits(Limits::new().memory(100_000)).solve(&thinned(5, 5, 45, 1));
    assert_eq!(stopped, Err(Unsolved::Stopped(Stopped::Memory)));
}

#[test]
fn every_shape_has_a_filled_grid() {
    let boxes = (1..=64)
        .flat_map(|rows| (1..=64 / rows).map(move |columns| Shape::boxes(rows, columns).unwrap()));
    let variants =
        [Shape::rank(6).unwrap().with_diagonals(), Shape::rank(4).unwrap().with_windows().unwrap()];
    for shape in boxes.step_by(7).chain(variants) {
        Sudoku::filled(shape.clone()).unwrap().verify(&Sudoku::empty(shape)).unwrap();
    }
    assert!(Sudoku::filled(latin::shape(3).unwrap().with_diagonals()).is_err());
}

/// Far quicker than `verify`, for thousands of grids.
fn assert_solve<'a>(grids: impl IntoIterator<Item = &'a Sudoku>, puzzle: &Sudoku) {
    let side = puzzle.shape().side();
    let groups = puzzle.shape().groups();
    let groups =
        Vec::from_iter(groups.map(|it| Vec::from_iter(it.map(|it| it.row() * side + it.column()))));
    for digits in grids.into_iter().map(Sudoku::digits) {
        assert!(
            puzzle.digits().iter().zip(digits).all(|(clue, digit)| *clue == 0 || clue == digit)
        );
        for group in &groups {
            assert_eq!(group.iter().fold(0, |all, &cell| all | 1 << digits[cell]), (2 << side) - 2);
        }
    }
}

/// These have few solutions, and many of them make the solver change engines on the way.
#[test]
fn changing_engines_loses_and_repeats_no_solution() {
    const LISTED: usize = 1200;

    fn property(seed: u64) {
        for puzzle in [thinned(4, 4, 46, seed), thinned(1, 16, 57, seed)] {
            let listed = Vec::from_iter(puzzle.solutions().take(LISTED).map(Result::unwrap));
            assert_eq!(HashSet::<_>::from_iter(&listed).len(), listed.len());
            assert_solve(&listed, &puzzle);

            let mut plain = Backtrack::new_with(Model::new(&puzzle), FewestCandidates)
                .limits(Limits::new().nodes(10_000));
            if let Ok(count) = plain.count() {
                assert_eq!(puzzle.count().as_ref(), Ok(&count));
                assert_eq!(count.min(LISTED.into()), listed.len());
            }
            assert!(listed.len() >= LISTED.min(plain.stats().solutions() as usize));
        }
    }
    check(12, property as fn(u64));
}

#[test]
fn a_hidden_contradiction_is_proved() {
    // Three digits are confined to two cells of the first box.
    let mut puzzle = Sudoku::empty(Shape::rank(5).unwrap());
    for (line, digit) in (0..4).flat_map(|line| (1..=3).map(move |digit| (line, digit))) {
        puzzle.set((line + 1, 5 * line + 5 + usize::from(digit)), Some(digit)).unwrap();
        puzzle
            .set((5 * line + 5 + usize::from(digit), line + 1), Some(digit).filter(|_| line > 0))
            .unwrap();
    }
    assert_eq!(puzzle.clashes().count(), 0);
    assert_eq!(Solver::new().limits(Limits::new().nodes(1_000_000)).count(&puzzle), Ok(0.into()));
}

#[test]
fn latin_squares_match_the_published_counts() {
    // OEIS A002860.
    for (order, count) in (1..).zip([1, 2, 12, 576, 161_280, 812_851_200]) {
        assert_eq!(latin::empty(order).unwrap().count(), Ok(count.into()));
    }
    assert_eq!(latin::empty(4).unwrap().solutions().count(), 576);
    let nine = thinned(1, 9, 50, 1);
    assert_eq!(latin::format().parse(&nine.to_string()), Ok(nine));
}

#[test]
fn counts_that_use_symmetry_agree_with_brute_force() {
    check(
        100,
        (|seed| {
            for puzzle in
                [thinned(1, 4, 15, seed), thinned(4, 1, 15, seed), thinned(2, 2, 15, seed)]
            {
                assert_eq!(puzzle.count(), Ok(oracle::solutions(&puzzle).len().into()));
            }
        }) as fn(u64),
    );
}
