//! Inputs that other solvers got wrong.

use grid_puzzles::sudoku::{Flaw, Format, Reason, Shape, Solver, Sudoku, Uniqueness};
use grid_puzzles::{Backend, Cell};
use search_core::{Limits, Unsolved};

use crate::oracle::HARD;

fn grid(text: &str) -> Sudoku {
    text.parse().unwrap()
}

#[test]
fn clashing_clues_name_both_cells() {
    let Err(Unsolved::Impossible(Reason::Clash(clash))) =
        grid(&format!("11{}", ".".repeat(79))).solve()
    else {
        panic!("no clash was reported");
    };
    assert_eq!((clash.cells(), clash.digit()), ([Cell::new(0, 0), Cell::new(0, 1)], 1));
}

#[test]
fn a_full_grid_is_checked_and_not_just_accepted() {
    let full = grid(HARD).solve().unwrap();
    for backend in Backend::available() {
        let mut solver = Solver::new().backend(backend);
        assert_eq!(solver.uniqueness(&full), Ok(Uniqueness::Unique(full.clone())));
        // Each swap breaks only rows or only columns.
        for other in [1, 9] {
            let mut digits = full.digits().to_vec();
            digits.swap(0, other);
            let swapped = Sudoku::new(Shape::CLASSIC, digits).unwrap();
            assert!(matches!(swapped.verify(&swapped), Err(Flaw::Clash(_))));
            assert_eq!(swapped.verify(&full), Err(Flaw::ChangedClue(Cell::new(0, 0))));
            assert_eq!(solver.count_each(std::slice::from_ref(&swapped)), [Ok(0.into())]);
            assert!(solver.solve_each(&[swapped])[0].is_err());
        }
    }
}

#[test]
fn puzzles_once_called_unique_have_several_solutions() {
    let nine = "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
    assert_eq!(grid(nine).count().unwrap(), 6);
    assert_eq!(grid(".....1..1.43.31.").count().unwrap(), 2);
}

#[test]
fn sparse_puzzles_are_settled_at_once() {
    let many = "001000000200000000003000000400000005005000600600000040007103000800000000009020000";
    let none = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    for backend in Backend::available() {
        let mut solver = Solver::new().backend(backend).limits(Limits::new().nodes(30_000));
        assert!(matches!(solver.uniqueness(&grid(many)), Ok(Uniqueness::Multiple(..))));
        assert_eq!(solver.solve(&grid(none)), Err(Unsolved::Impossible(Reason::Exhausted)));
        assert_eq!(
            solver.uniqueness_each(&[grid(none)]),
            [Ok(Uniqueness::Unsolvable(Reason::Exhausted))]
        );
        assert_eq!(solver.count(&grid(none)).unwrap(), 0);
        assert_eq!(solver.solutions(&grid(none)).count(), 0);
    }
}

#[test]
fn boxes_are_never_turned() {
    let text = "123456456123231564564231312645645312";
    let count = |rows, columns| {
        Format::new().shape(Shape::boxes(rows, columns).unwrap()).parse(text).unwrap().count()
    };
    assert_eq!([count(2, 3), count(3, 2), grid(text).count()], [1, 0, 1].map(|it| Ok(it.into())));
}
