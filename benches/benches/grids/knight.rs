//! Knight's tours: the time per square as boards grow, and counting against plain backtracking.

use benches::Race;
use grid_puzzles::knight::{Model, Puzzle, Warnsdorff};
use search_core::Backtrack;

/// The same number of squares in all, on boards of growing size. Linear time shows as equal times.
fn scaling(title: &str, boards: [(usize, usize); 3]) {
    let total = boards[2].0 * boards[2].1;
    let mut race = Race::new(title, 7);
    for (rows, columns) in boards {
        let puzzle = Puzzle::new(rows, columns).unwrap().with_start((0, columns / 4 * 2)).unwrap();
        let times = total / (rows * columns);
        race = race.rival(format!("{times} of {rows}×{columns}"), move || {
            (0..times).map(|_| puzzle.solve().unwrap().squares().len()).sum::<usize>()
        });
    }
    race.run();
}

fn main() {
    scaling("closed tours", [(100, 100), (1000, 1000), (3000, 3000)]);
    scaling("odd boards", [(111, 111), (999, 999), (2997, 2997)]);
    scaling("three rows", [(3, 1001), (3, 111_111), (3, 999_999)]);
    scaling("four rows", [(4, 1000), (4, 100_000), (4, 1_000_000)]);

    let large = Puzzle::new(200, 200).unwrap();
    Race::new("one tour of 200×200", 7)
        .rival("Warnsdorff's rule", || {
            Backtrack::new_with(Model::new(&large), Warnsdorff).solve().unwrap().path().len()
        })
        .rival("solve", || large.solve().unwrap().squares().len())
        .run();

    let small = Puzzle::new(5, 5).unwrap().with_start((0, 0)).unwrap();
    Race::new("counting 5×5 from a corner", 7)
        .rival("backtracking", || Backtrack::new(Model::new(&small), Model::moves).count())
        .rival("count", || small.count())
        .run();
}
