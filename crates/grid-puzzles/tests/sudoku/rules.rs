//! Rules other than groups, through every call that has to honor them.

use grid_puzzles::search_core::backtrack::units::Tally;
use grid_puzzles::sudoku::generate::Version;
use grid_puzzles::sudoku::logic::{Game, Hint};
use grid_puzzles::sudoku::{Entry, Flaw, Reason, Shape, Sudoku};
use search_core::Unsolved;
use search_core::internal::Random;

use crate::oracle::{HARD, boxed_puzzle, check, solutions};

pub fn assert_solutions(puzzle: &Sudoku, expected: &[Vec<u8>], seed: u64) {
    let mut listed = Vec::from_iter(puzzle.solutions().map(|it| it.unwrap().digits().to_vec()));
    listed.sort();
    assert_eq!(listed, expected, "{puzzle:?}");
    assert_eq!(puzzle.count().unwrap(), expected.len());
    assert_eq!(puzzle.shuffled(seed).count().unwrap(), expected.len());
    assert_eq!(
        puzzle.solve().map(|grid| grid.verify(puzzle).unwrap()).is_ok(),
        !expected.is_empty()
    );

    let mut job = puzzle.job();
    let mut all = Tally::new(job.whole());
    for unit in job.split(&job.whole(), 3).unwrap() {
        all.merge(&job.count(&unit).unwrap()).unwrap();
    }
    assert_eq!(all.total().unwrap(), expected.len());

    if let Ok(generated) = Sudoku::generate(puzzle.shape().clone(), Version::V1, seed) {
        assert!(generated.is_minimal().unwrap());
        let mut game = Game::new(&generated).unwrap();
        while let Hint::Step(step) = game.hint().unwrap() {
            game.apply(&step).unwrap();
        }
        game.grid().verify(&generated).unwrap();
    } else {
        assert!(expected.is_empty());
    }
}

#[test]
fn every_call_honors_allowed_digits() {
    fn property(seed: u64) {
        let random = &mut Random::new(seed);
        let (rows, columns, clues) = [(2, 2, 0), (2, 2, 2), (1, 4, 1), (2, 3, 11)][random.index(4)];
        let plain = boxed_puzzle(rows, columns, clues, seed);
        let (mut shape, mut expected) = (plain.shape().clone(), solutions(&plain));
        for (index, cell) in plain.shape().cells().enumerate() {
            if random.index(3) == 0 {
                let digits =
                    Vec::from_iter((1..=shape.side() as u8).filter(|_| random.index(4) > 0));
                expected.retain(|grid| digits.contains(&grid[index]));
                shape = shape.with_allowed_digits(cell, digits).unwrap();
            }
        }
        let puzzle = Sudoku::new(shape, plain.digits().iter().copied()).unwrap();
        assert_solutions(&puzzle, &expected, seed);
        #[cfg(feature = "serde")]
        assert_eq!(
            serde_json::from_str(&serde_json::to_string(&puzzle).unwrap()).ok(),
            Some(puzzle)
        );
    }
    check(200, property as fn(u64));
}

#[test]
fn a_digit_that_is_not_allowed_is_named() {
    let shape = Shape::rank(2).unwrap().with_allowed_digits((0, 0), [2, 3]).unwrap();
    let grid = Sudoku::new(shape.clone(), "1243342143122134".bytes().map(|it| it - b'0')).unwrap();
    let entry = Entry::new((0, 0), 1);
    assert_eq!(grid.verify(&Sudoku::empty(shape)), Err(Flaw::NotAllowed(entry)));
    assert_eq!(grid.solve(), Err(Unsolved::Impossible(Reason::NotAllowed(entry))));
    assert_eq!(grid.to_coloring().last(), Some((u32::MAX, 0)));
}

#[test]
fn groups_that_add_nothing_change_no_rating() {
    let (plain, mut shape) = (HARD.parse::<Sudoku>().unwrap(), Shape::CLASSIC);
    for index in 0..10_000 {
        let (row, column) = (index % 9, index / 9 % 9);
        shape =
            shape.with_group([(row, column), (row, (column + 1 + index / 81 % 8) % 9)]).unwrap();
    }
    assert_eq!(shape.groups().len(), 27 + 9 * 36);
    let puzzle = Sudoku::new(shape.clone(), plain.digits().iter().copied()).unwrap();
    assert_eq!(puzzle.rate().unwrap(), plain.rate().unwrap());
    assert!((0..Shape::MAX_ADDED_GROUPS).try_fold(shape, |it, _| it.with_group([(0, 0)])).is_err());
}
