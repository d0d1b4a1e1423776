//! Every vector back end against the plain model and each other, on generated 9×9 puzzles.
//!
//! The long run: `cargo test --release -p grid-puzzles --test backends -- --ignored`.

use grid_puzzles::Backend;
use grid_puzzles::sudoku::{FewestCandidates, Model, Shape, Solver, Sudoku, Uniqueness};
use search_core::Backtrack;
use search_core::internal::Random;

/// A walk over puzzles that stays near the border between none, one and several solutions, where an
/// engine's mistake changes the verdict.
fn next_puzzle(puzzle: &Sudoku, verdict: &Uniqueness, random: &mut Random) -> Sudoku {
    let mut digits = puzzle.digits().to_vec();
    let mut cells = Vec::from_iter(0..81);
    random.shuffle(&mut cells);
    let mut clues = cells.iter().copied().filter(|&cell| puzzle.digits()[cell] > 0);
    match verdict {
        Uniqueness::Multiple(one, other) => {
            let cell = *cells.iter().find(|&&it| one.digits()[it] != other.digits()[it]).unwrap();
            let fitting = puzzle.candidates((cell / 9, cell % 9));
            digits[cell] = fitting.iter().nth(random.index(fitting.len())).unwrap();
        }
        Uniqueness::Unique(_) => clues.take(2).for_each(|cell| digits[cell] = 0),
        Uniqueness::Unsolvable(_) => digits[clues.next().unwrap()] = 0,
    }
    Sudoku::new(Shape::CLASSIC, digits).unwrap()
}

/// Checks a verdict with an engine that shares no code with the back ends.
fn assert_right(puzzle: &Sudoku, verdict: &Uniqueness) {
    let mut plain = Backtrack::new_with(Model::new(puzzle), FewestCandidates);
    let mut next = || plain.next_solution().unwrap().map(Model::grid);
    match verdict {
        Uniqueness::Unsolvable(_) => assert_eq!(next(), None, "{puzzle}"),
        Uniqueness::Unique(only) => assert_eq!([next(), next()], [Some(only.clone()), None]),
        Uniqueness::Multiple(one, other) => {
            assert!(one != other && one.verify(puzzle).and(other.verify(puzzle)).is_ok());
        }
    }
}

fn compare(batches: u64) {
    let mut tally = [0; 3];
    for seed in 0..batches {
        let (mut random, mut puzzles, mut verdicts) = (Random::new(seed), Vec::new(), Vec::new());
        let mut puzzle = Sudoku::filled(Shape::CLASSIC).unwrap().shuffled(seed);
        for _ in 0..1000 {
            let verdict = puzzle.uniqueness().unwrap();
            assert_right(&puzzle, &verdict);
            match verdict {
                Uniqueness::Unsolvable(_) => tally[0] += 1,
                Uniqueness::Unique(_) => tally[1] += 1,
                Uniqueness::Multiple(..) => tally[2] += 1,
            }
            let next = next_puzzle(&puzzle, &verdict, &mut random);
            puzzles.push(std::mem::replace(&mut puzzle, next));
            verdicts.push(Ok(verdict));
        }
        let work = Vec::from_iter(Backend::available().map(|backend| {
            let mut solver = Solver::new().backend(backend);
            let found = solver.uniqueness_each(&puzzles);
            for ((puzzle, found), verdict) in puzzles.iter().zip(found).zip(&verdicts) {
                // Which two of many solutions come first depends on the back end.
                if found != *verdict {
                    assert!(
                        matches!(found, Ok(Uniqueness::Multiple(..))),
                        "{backend:?}, seed {seed}"
                    );
                    assert_right(puzzle, &found.unwrap());
                }
            }
            Vec::from_iter(puzzles.iter().step_by(50).map(|it| solver.count_up_to(it, 2000)))
        }));
        assert!(work.iter().all(|it| *it == work[0]), "seed {seed}: {work:?}");
    }
    println!(
        "{:?}: {tally:?} with no, one and several solutions",
        Vec::from_iter(Backend::available())
    );
    assert!(tally.iter().all(|&count| count > 20 * batches), "{tally:?}");
}

#[test]
fn a_few_thousand_puzzles() {
    compare(2);
}

#[test]
#[ignore = "takes minutes in release mode"]
fn a_million_puzzles() {
    compare(1000);
}
