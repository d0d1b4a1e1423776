use grid_puzzles::sudoku::{Shape, Solver, Sudoku};
use search_core::{Integer, Limits, Stopped};

use crate::control::parallel;
use crate::oracle::{self, boxed_puzzle, check};

fn empty(rows: usize, columns: usize) -> Sudoku {
    Sudoku::empty(Shape::boxes(rows, columns).unwrap())
}

/// A full grid with the cells that `keep` accepts, by their row, column and digit.
fn part_of_a_grid(seed: u64, keep: impl Fn(usize, usize, u8) -> bool) -> Sudoku {
    let grid = oracle::HARD.parse::<Sudoku>().unwrap().solve().unwrap().shuffled(seed);
    let kept =
        |(cell, &digit): (usize, &u8)| if keep(cell / 9, cell % 9, digit) { digit } else { 0 };
    Sudoku::new(Shape::CLASSIC, grid.digits().iter().enumerate().map(kept)).unwrap()
}

#[test]
fn the_published_numbers_of_grids() {
    let known: [(_, u128); 7] = [
        ((1, 1), 1),
        ((1, 5), 161_280),
        ((2, 2), 288),
        ((2, 3), 28_200_960),
        ((3, 2), 28_200_960),
        ((2, 4), 29_136_487_207_403_520),
        ((3, 3), 6_670_903_752_021_072_936_960),
    ];
    for ((rows, columns), grids) in known {
        assert_eq!(empty(rows, columns).count().unwrap(), grids, "{rows}×{columns}");
    }
}

#[test]
fn a_lone_clue_takes_its_share_of_the_grids() {
    let mut puzzle = empty(2, 2);
    puzzle.set((1, 2), Some(3)).unwrap();
    assert_eq!(puzzle.count().unwrap(), oracle::solutions(&puzzle).len());
}

#[test]
fn estimates_meet_the_published_numbers() {
    for ((rows, columns), grids) in
        [((2, 3), 2.820_096e7), ((2, 5), 1.903_816e30), ((3, 4), 8.117_144e46)]
    {
        let estimate = empty(rows, columns).estimate_count(1000, 1).unwrap();
        assert!((estimate.mean() - grids).abs() < 4.0 * estimate.standard_error(), "{estimate}");
        assert!(estimate.relative_error() < 0.3, "{estimate}");
    }
}

#[test]
fn sums_agree_with_brute_force() {
    let mut summed = 0;
    for seed in 0..60 {
        // With the first rows given, the oracle's fixed order stays quick.
        let puzzle = part_of_a_grid(seed, |row, column, digit| {
            row < 3 || (row * column + usize::from(digit)) % 13 == 0
        });
        if puzzle.count_up_to(20_000).unwrap() < 20_000 {
            let expected = oracle::solutions(&puzzle).len();
            assert_eq!(puzzle.count().unwrap(), expected, "{puzzle}");
            summed += usize::from(expected > 1000);
        }
    }
    assert!(summed >= 4, "only {summed} puzzles had enough solutions");
}

#[test]
fn sums_agree_with_listing() {
    fn property(seed: u64) -> bool {
        let puzzle = boxed_puzzle(3, 3, 21 + seed as usize % 4, seed);
        let (count, listed) =
            (parallel().count(&puzzle).unwrap(), puzzle.solutions().take(50_000).count());
        if listed < 50_000 { count == listed } else { count >= listed }
    }
    check(40, property as fn(u64) -> bool);
}

#[test]
fn digits_that_no_clue_has_are_counted_once() {
    for (seed, used) in (0..6).zip([4, 5].into_iter().cycle()) {
        let puzzle = part_of_a_grid(seed, |_, _, digit| digit <= used);
        // Each order of the other digits in the first row has as many solutions.
        let one_order = part_of_a_grid(seed, |row, _, digit| digit <= used || row == 0);
        let orders: usize = (1..=usize::from(9 - used)).product();
        assert_eq!(puzzle.count().unwrap(), one_order.solutions().count() * orders, "{puzzle}");
    }
}

#[test]
fn a_large_count_is_the_sum_of_its_parts() {
    fn property(seed: u64) -> bool {
        let puzzle = boxed_puzzle(3, 3, 17, seed);
        let blank = puzzle.shape().cells().find(|&cell| puzzle.get(cell).is_none()).unwrap();
        let with = |digit| {
            let mut part = puzzle.clone();
            part.set(blank, Some(digit)).unwrap();
            part.shuffled(digit.into()).count().unwrap()
        };
        puzzle.count().unwrap() == (1..=9).map(with).sum::<Integer>()
    }
    check(4, property as fn(u64) -> bool);
}

#[test]
fn a_cap_holds_on_either_side_of_the_count() {
    let puzzle = part_of_a_grid(1, |row, column, _| (row * 9 + column) % 5 == 0);
    let count = u64::try_from(puzzle.count().unwrap()).unwrap();
    for cap in [127, 128, 129, 3000, 20_000, count - 1, count, count + 1, u64::MAX] {
        assert_eq!(puzzle.count_up_to(cap), Ok(cap.min(count)));
    }
    assert_eq!(parallel().count_up_to(&part_of_a_grid(1, |row, _, _| row == 0), 9999), Ok(9999));
}

#[test]
fn sums_obey_their_limits() {
    let sparse = part_of_a_grid(1, |row, column, _| row == column && row < 3);
    let stop = |limits, puzzle: &Sudoku| Solver::new().limits(limits).count(puzzle).unwrap_err();
    assert_eq!(stop(Limits::new().memory(1 << 20), &sparse), Stopped::Memory);
    assert_eq!(stop(Limits::new().nodes(1000), &empty(3, 3)), Stopped::Nodes);
    // Nearly all of this one's work is in filling single bands.
    assert_eq!(stop(Limits::new().nodes(50_000), &empty(2, 4)), Stopped::Nodes);
}
