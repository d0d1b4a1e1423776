use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use grid_puzzles::Backend;
use grid_puzzles::search_core::{Limits, Stopped, Unsolved};
use grid_puzzles::sudoku::generate::{Generator, Symmetry};
use grid_puzzles::sudoku::logic::{Game, Level, Solver};
use grid_puzzles::sudoku::{Shape, Sudoku};

use crate::{HARDEST, jigsaw, seeded};

/// A generator for each way of generating, with the first puzzles that plain calls give.
static EXPECTED: LazyLock<[(Generator, Vec<Sudoku>); 6]> = LazyLock::new(|| {
    let requests = [
        (seeded(1), 80),
        (seeded(2).symmetry(Symmetry::HalfTurn).minimal(true), 2),
        (seeded(3).level(Level::Hard), 3),
        (seeded(4).shape(jigsaw()).level(Level::Medium), 2),
        (seeded(5).shape(Shape::with_side(10).unwrap().with_diagonals()), 1),
        (seeded(6).shape(Shape::rank(4).unwrap().with_windows().unwrap()).filled(), 1),
    ];
    requests.map(|(generator, count)| {
        let mut plain = generator.clone();
        (generator, (0..count).map(|_| plain.generate().unwrap()).collect())
    })
});

/// Asserts that `next` gives those puzzles too.
fn assert_same(change: impl Fn(Generator) -> Generator, next: impl Fn(&mut Generator) -> Sudoku) {
    for (generator, puzzles) in &*EXPECTED {
        let mut changed = change(generator.clone());
        puzzles.iter().for_each(|puzzle| assert_eq!(next(&mut changed), *puzzle));
    }
}

fn through_stops(generator: &mut Generator) -> Sudoku {
    std::iter::repeat_with(|| generator.generate()).find_map(Result::ok).unwrap()
}

#[test]
fn every_back_end_gives_the_same() {
    // Only the classic engine has any.
    for (generator, puzzles) in EXPECTED.iter().filter(|it| *it.1[0].shape() == Shape::CLASSIC) {
        for backend in Backend::available() {
            let mut generator = generator.clone().backend(backend);
            puzzles.iter().for_each(|puzzle| assert_eq!(generator.generate().unwrap(), *puzzle));
        }
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_give_the_same() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| assert_same(|it| it.parallel(true), |it| it.generate().unwrap()));
}

#[test]
fn slices_give_the_same() {
    for nodes in [0, 1000] {
        assert_same(
            |it| it,
            |it| {
                std::iter::repeat_with(|| it.generate_slice(nodes))
                    .find_map(Result::unwrap)
                    .unwrap()
            },
        );
    }
    let mut generator = seeded(0).level(Level::Extreme);
    assert_eq!(generator.generate_slice(100), Ok(None));
    assert!((100..1000).contains(&generator.stats().nodes()));
}

#[test]
fn stops_change_nothing() {
    assert_same(|it| it.limits(Limits::new().nodes(1)), through_stops);
    assert_same(|it| it.attempts(1), through_stops);
    let now_and_then = || {
        let checks = AtomicU32::new(0);
        Limits::new().cancel_when(move || checks.fetch_add(1, Relaxed) % 97 == 96)
    };
    assert_same(|it| it.limits(now_and_then()), through_stops);
}

#[test]
fn a_stopped_generator_keeps_a_puzzle() {
    let generator =
        seeded(1).shape(Shape::rank(5).unwrap()).symmetry(Symmetry::HalfTurn).minimal(true);
    let mut generator = generator.limits(Limits::new().nodes(6000));
    assert_eq!(generator.generate(), Err(Unsolved::Stopped(Stopped::Nodes)));
    let best = generator.best().unwrap();
    assert!(best.clue_count() < 500 && best.count_up_to(2) == Ok(1));

    let mut generator = generator.limits(Limits::new().time(Duration::from_millis(10)));
    assert_eq!(generator.generate(), Err(Unsolved::Stopped(Stopped::Time)));
    assert!(generator.best().unwrap().clue_count() <= best.clue_count());
}

#[test]
fn a_test_of_minimality_has_one_budget() {
    let puzzle = seeded(1).shape(jigsaw()).generate().unwrap();
    let mut solver = grid_puzzles::sudoku::Solver::new();
    assert_eq!(solver.is_minimal(&puzzle), Ok(true));
    let limits = Limits::new().nodes(solver.stats().nodes() / 2);
    assert_eq!(solver.limits(limits).is_minimal(&puzzle), Err(Stopped::Nodes));
}

#[test]
fn tables_count_against_the_memory_limit() {
    let limits = Limits::new().memory(100_000);
    let mut generator = seeded(1).shape(Shape::rank(5).unwrap()).filled().limits(limits.clone());
    assert_eq!(generator.generate(), Err(Stopped::Memory.into()));

    // Each group has a word for each digit, however few cells it has.
    let triples = (0..9 * 729).map(|code| [1, 9, 81].map(|unit| (code / 729, code / unit % 9)));
    let rising = triples.filter(|[a, b, c]| a < b && b < c);
    let shape = rising.fold(Shape::CLASSIC, |shape, triple| shape.with_group(triple).unwrap());
    let mut solver = Solver::new().limits(limits);
    for (shape, fits) in [(Shape::CLASSIC, true), (shape, false)] {
        let mut grid = Sudoku::filled(shape).unwrap();
        grid.set((4, 4), None).unwrap();
        let stop = solver.hint(&Game::new(&grid).unwrap()).err();
        assert_eq!(stop, (!fits).then_some(Stopped::Memory));
    }
}

#[test]
fn reasoning_stops() {
    let puzzle: Sudoku = HARDEST.parse().unwrap();
    let mut solver = Solver::new().limits(Limits::new().nodes(2000));
    assert_eq!(solver.rate(&puzzle), Err(Stopped::Nodes.into()));
    assert_eq!(solver.explain(&puzzle), Err(Stopped::Nodes.into()));
    assert_eq!(solver.hint(&Game::new(&puzzle).unwrap()), Err(Stopped::Nodes));
}
