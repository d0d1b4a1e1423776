use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use grid_puzzles::sudoku::{Shape, Solver, Sudoku};
use search_core::{Limits, Stopped, Unsolved};

use crate::oracle::{HARD, boxed_puzzle};

pub fn parallel() -> Solver {
    #[cfg(feature = "rayon")]
    return Solver::new().parallel(true);
    #[cfg(not(feature = "rayon"))]
    Solver::new()
}

#[test]
fn an_expired_limit_stops_every_call() {
    let cancelled = Limits::new().cancel_flag(Arc::new(AtomicBool::new(true)));
    let expired = Limits::new().time(Duration::ZERO);
    for (limits, why) in [(cancelled, Stopped::Cancelled), (expired, Stopped::Time)] {
        for puzzle in [HARD.parse().unwrap(), Sudoku::empty(Shape::rank(4).unwrap())] {
            let mut solver = parallel().limits(limits.clone());
            assert_eq!(solver.solve(&puzzle), Err(Unsolved::Stopped(why)));
            assert_eq!(solver.count(&puzzle), Err(why));
            assert_eq!(Vec::from_iter(solver.solutions(&puzzle)), [Err(why)]);
            assert_eq!(solver.uniqueness_each(&vec![puzzle; 50]), vec![Err(why); 50]);
        }
    }
}

#[test]
fn a_stopped_count_is_no_count() {
    for rank in [3, 4] {
        let mut puzzle = Sudoku::empty(Shape::rank(rank).unwrap());
        for cell in [(0, 0), (4, 4), (8, 8), (2, 5)] {
            puzzle.set(cell, Some(cell.0 as u8 + 1)).unwrap();
        }
        let mut solver = parallel().limits(Limits::new().nodes(5000));
        assert_eq!(solver.count(&puzzle), Err(Stopped::Nodes));
        assert!(solver.stats().solutions() > 0);
        assert_eq!(solver.solutions(&puzzle).last(), Some(Err(Stopped::Nodes)));
    }
}

#[test]
fn no_solution_is_in_the_stats_twice() {
    let text = HARD.replacen('8', ".", 1);
    for text in [&text, &text.replacen('3', ".", 2), ".....1..1.43.31."] {
        let mut solver = Solver::new();
        assert_eq!(solver.count(&text.parse().unwrap()).unwrap(), solver.stats().solutions());
    }
}

#[test]
fn limits_count_per_puzzle() {
    let mut puzzles = vec![HARD.parse::<Sudoku>().unwrap(); 100];
    puzzles.push(boxed_puzzle(3, 3, 70, 1));
    let answered = |nodes| {
        let answers = parallel().limits(Limits::new().nodes(nodes)).uniqueness_each(&puzzles);
        answers.iter().flatten().count()
    };
    assert_eq!([answered(3), answered(1000)], [1, 101]);
}

#[test]
fn progress_reaches_the_end() {
    let share = Arc::new(Mutex::new(0.0));
    let log = Arc::clone(&share);
    let limits = Limits::new().on_progress(move |done| *log.lock().unwrap() = done.share());
    let count = parallel().limits(limits).count(&HARD.replacen('8', ".", 1).parse().unwrap());
    assert!(count.unwrap() > 1 && *share.lock().unwrap() > 0.999);
}
