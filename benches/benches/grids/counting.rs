//! Counting the solutions of sparse 9×9 puzzles, and all filled grids.

use benches::{Race, data, two_threads};
use grid_puzzles::sudoku::{Shape, Solver, Sudoku};
use search_core::Integer;
use search_core::internal::Random;

/// Every `step`th puzzle of a list, with all but `clues` of its clues removed at random.
fn thinned(name: &str, step: usize, clues: usize) -> Vec<Sudoku> {
    let random = &mut Random::new(1);
    let thin = |line: &str| {
        let mut puzzle: Sudoku = line.parse().unwrap();
        let mut given =
            Vec::from_iter(puzzle.shape().cells().filter(|&cell| puzzle.get(cell).is_some()));
        random.shuffle(&mut given);
        given.into_iter().skip(clues).for_each(|cell| puzzle.set(cell, None).unwrap());
        puzzle
    };
    data(&format!("sudoku/{name}.txt")).lines().step_by(step).map(thin).collect()
}

fn total(mut solver: Solver, puzzles: &[Sudoku]) -> Integer {
    puzzles.iter().map(|puzzle| solver.count(puzzle).unwrap()).sum()
}

fn main() {
    let pool = two_threads();
    let sets = [
        ("kaggle", 20, 27),
        ("kaggle", 100, 24),
        ("kaggle", 500, 21),
        ("17-clue", 500, 16),
        ("kaggle", 2500, 17),
        ("kaggle", 2500, 15),
        ("kaggle", 2500, 13),
    ];
    for (name, step, clues) in sets {
        let puzzles = &thinned(name, step, clues);
        let title = format!("{} puzzles from {name}, with {clues} clues", puzzles.len());
        if !benches::is_selected(&title) {
            continue;
        }
        let solutions = total(Solver::new(), puzzles);
        let race = Race::new(format!("{title} and {solutions} solutions"), 3);
        #[cfg(feature = "peers")]
        let race = if solutions > 100_000_000 {
            race
        } else {
            let count = |puzzle: &Sudoku| {
                sudoku::Sudoku::from_bytes_slice(puzzle.digits())
                    .unwrap()
                    .solutions_count_up_to(usize::MAX)
            };
            race.rival("the sudoku crate", move || puzzles.iter().map(count).sum())
        };
        race.rival("one thread", || total(Solver::new(), puzzles))
            .rival("two threads", || pool.install(|| total(Solver::new().parallel(true), puzzles)))
            .run();
    }
    Race::new("all 9×9 grids", 3)
        .rival("one thread", || Sudoku::empty(Shape::CLASSIC).count())
        .run();

    let puzzles = thinned("diabolical", 1, 81);
    Race::new(format!("{} canonical forms", puzzles.len()), 3)
        .rival("one thread", || Vec::from_iter(puzzles.iter().map(Sudoku::canonical)))
        .run();
}
