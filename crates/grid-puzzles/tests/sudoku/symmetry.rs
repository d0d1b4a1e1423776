use std::collections::HashSet;

use grid_puzzles::sudoku::{Shape, Sudoku};
use search_core::internal::Random;

use crate::oracle::{self, HARD, boxed_puzzle, check};

/// The first of all 3,359,232 images.
fn first_image(puzzle: &Sudoku) -> [u8; 81] {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |n: usize| -> [usize; 9] {
        std::array::from_fn(|at| {
            3 * ORDERS[n % 6][at / 3] + ORDERS[n / [6, 36, 216][at / 3] % 6][at % 3]
        })
    };
    let (orders, digits, mut first) =
        (Vec::from_iter((0..1296).map(order)), puzzle.digits(), [9; 81]);
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            for columns in &orders {
                let (mut names, mut named, mut is_earlier) = ([0; 10], 0, false);
                for cell in 0..81 {
                    let digit =
                        usize::from(digits[rows[cell / 9] * down + columns[cell % 9] * across]);
                    if digit != 0 && names[digit] == 0 {
                        named += 1;
                        names[digit] = named;
                    }
                    if !is_earlier && names[digit] > first[cell] {
                        break;
                    }
                    is_earlier |= names[digit] < first[cell];
                    first[cell] = names[digit];
                }
            }
        }
    }
    first
}

#[test]
fn the_canonical_form_is_the_first_image() {
    for (seed, clues) in (0..).zip([9, 17, 24, 45, 81]) {
        let puzzle = boxed_puzzle(3, 3, clues, seed);
        assert_eq!(puzzle.canonical().unwrap().digits(), first_image(&puzzle), "{puzzle}");
    }
}

#[test]
fn grids_with_clashes_and_equal_lines_have_a_canonical_form_too() {
    let digits = (0..81).map(|cell| if cell == 40 { 0 } else { cell / 9 + 1 });
    let grid = Sudoku::new(Shape::CLASSIC, digits).unwrap();
    assert_eq!(grid.canonical().unwrap().digits(), first_image(&grid));
}

#[test]
fn shuffling_keeps_the_canonical_form() {
    fn property(clues: u8, seed: u64) -> bool {
        let puzzle = boxed_puzzle(3, 3, usize::from(clues) % 60, seed);
        puzzle.shuffled(seed).canonical() == puzzle.canonical()
    }
    check(300, property as fn(u8, u64) -> bool);
}

#[test]
fn grids_of_one_digit_or_none_are_their_own_canonical_form() {
    for digit in [0, 1] {
        let grid = Sudoku::new(Shape::CLASSIC, [digit; 81]).unwrap();
        assert_eq!(grid.canonical(), Some(grid));
    }
    assert_eq!(Sudoku::empty(Shape::CLASSIC.with_diagonals()).canonical(), None);
}

#[test]
fn a_shuffled_solution_solves_the_shuffled_puzzle() {
    let jigsaw = Shape::jigsaw(["AAAB", "CABB", "CCDB", "CDDD"].concat().chars()).unwrap();
    let boxes = [(1, 1), (1, 5), (2, 3), (3, 2), (3, 3)].map(|(r, c)| Shape::boxes(r, c).unwrap());
    let others = [jigsaw, Shape::CLASSIC.with_diagonals(), Shape::CLASSIC.with_windows().unwrap()];
    for shape in boxes.into_iter().chain(others) {
        let grid = Sudoku::filled(shape.clone()).unwrap();
        let half =
            grid.digits().iter().zip([1, 0].into_iter().cycle()).map(|(digit, keep)| digit * keep);
        let puzzle = Sudoku::new(shape, half).unwrap();
        for seed in 0..20 {
            grid.shuffled(seed).verify(&puzzle.shuffled(seed)).unwrap();
        }
    }
}

#[test]
fn shuffling_reaches_a_whole_class() {
    let grid =
        Sudoku::new(Shape::rank(2).unwrap(), oracle::full_grid(2, 2, &mut Random::new(0))).unwrap();
    let images: HashSet<_> = (0..3000).map(|seed| grid.shuffled(seed)).collect();
    assert!([96, 192].contains(&images.len()), "the 288 grids fall into classes of 96 and 192");
}

#[test]
fn a_seed_always_gives_the_same_image() {
    assert_eq!(
        HARD.parse::<Sudoku>().unwrap().shuffled(1).to_string(),
        "..139.....6...4.....91...8..8....7.....5...1......78.4.7...2..69..........5....3."
    );
}
