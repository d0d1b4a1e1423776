//! Lists of 9×9 puzzles, each solved and tested for uniqueness.

use benches::{Race, data, two_threads};
use grid_puzzles::Backend;
use grid_puzzles::sudoku::{Format, Solver, Sudoku, Uniqueness};
use search_core::Stopped;

const LISTS: [&str; 6] = ["kaggle", "17-clue", "serg", "top1465", "hardest-11plus", "hardest-1106"];

fn unique(answers: impl IntoIterator<Item = Result<Uniqueness, Stopped>>) -> usize {
    answers.into_iter().filter(|answer| matches!(answer, Ok(Uniqueness::Unique(_)))).count()
}

#[cfg(feature = "peers")]
fn for_peer(puzzle: &Sudoku) -> sudoku::Sudoku {
    sudoku::Sudoku::from_bytes_slice(puzzle.digits()).unwrap()
}

fn list(name: &str, pool: &rayon::ThreadPool) {
    let text = data(&format!("sudoku/{name}.txt"));
    let puzzles: &[Sudoku] =
        &Format::new().read(text.as_bytes()).collect::<Result<Vec<_>, _>>().unwrap();
    let mut race = Race::new(format!("{name}, {} puzzles", puzzles.len()), 9);
    #[cfg(feature = "peers")]
    {
        let (puzzles, mut grids) = (Vec::from_iter(puzzles.iter().map(for_peer)), [[0; 81]; 2]);
        race = race.rival("the sudoku crate", move || {
            puzzles
                .iter()
                .filter(|puzzle| puzzle.solutions_up_to_buffer(&mut grids, 2) == 1)
                .count()
        });
    }
    for backend in Backend::available() {
        let mut solver = Solver::new().backend(backend);
        race = race.rival(format!("{backend:?}"), move || unique(solver.uniqueness_each(puzzles)));
    }
    race.rival("one call per puzzle", || unique(puzzles.iter().map(Sudoku::uniqueness))).run();

    let solve = |list: &[Sudoku]| unique(Solver::new().uniqueness_each(list));
    let (front, back) = puzzles.split_at(puzzles.len() / 2);
    Race::new(format!("{name}, threads"), 41)
        .rival("one", || solve(puzzles))
        .rival("two", || {
            pool.install(|| unique(Solver::new().parallel(true).uniqueness_each(puzzles)))
        })
        // What the machine gives two threads that share nothing.
        .rival("two, each with half of the list", || {
            let (one, other) = pool.join(|| solve(front), || solve(back));
            one + other
        })
        .run();
}

fn main() {
    let pool = two_threads();
    for name in LISTS {
        list(name, &pool);
    }
}
