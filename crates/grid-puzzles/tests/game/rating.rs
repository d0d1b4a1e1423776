use grid_puzzles::sudoku::generate::Symmetry;
use grid_puzzles::sudoku::logic::{Level, Rating, Solver, Technique};
use grid_puzzles::sudoku::{Reason, Shape, Sudoku, UniquenessError};

use crate::{HARDEST, seeded};

#[test]
fn shuffling_keeps_the_grade() {
    let mut generator = seeded(3);
    let puzzles = Vec::from_iter((0..60).map(|_| generator.generate().unwrap()));
    let shuffled = Vec::from_iter((0..).zip(&puzzles).map(|(seed, it)| it.shuffled(seed)));
    let solver = &mut Solver::new();
    #[cfg(feature = "rayon")]
    let solver = &mut solver.clone().parallel(true);
    assert_eq!(solver.rate_each(&shuffled), Vec::from_iter(puzzles.iter().map(Sudoku::rate)));
}

#[test]
fn a_rating_is_that_of_the_hardest_step() {
    let mut generator = seeded(4);
    for _ in 0..60 {
        let puzzle = generator.generate().unwrap().canonical().unwrap();
        let hardest = puzzle.explain().unwrap().iter().map(|step| step.rating().tenths()).max();
        assert!(
            puzzle.rate().unwrap().rating().tenths().abs_diff(hardest.unwrap()) <= 1,
            "{puzzle}"
        );
    }
}

#[test]
fn the_ends_of_the_scale() {
    // Sudoku Explainer rates this one 10.7.
    let grade = HARDEST.parse::<Sudoku>().unwrap().rate().unwrap();
    assert_eq!((grade.level(), grade.hardest()), (Level::Extreme, Some(Technique::Trial)));
    assert!((100..=115).contains(&grade.rating().tenths()));

    let mut grid = Sudoku::filled(Shape::CLASSIC).unwrap();
    assert_eq!(grid.rate().unwrap().to_string(), "0.0 easy nothing");
    assert_eq!(grid.explain(), Ok(Vec::new()));
    grid.set((4, 4), None).unwrap();
    assert_eq!(grid.rate().unwrap().to_string(), "1.0 easy full house");
}

#[test]
fn a_puzzle_without_one_solution_is_told_so() {
    let clashing: Sudoku = "11.. .... .... ....".parse().unwrap();
    assert!(matches!(clashing.rate(), Err(UniquenessError::Unsolvable(Reason::Clash(_)))));
    let loose: Sudoku = ".....1..1.43.31.".parse().unwrap();
    let Err(UniquenessError::Multiple(two)) = loose.explain() else {
        panic!("it has two solutions")
    };
    assert!(two[0] != two[1] && two.iter().all(|grid| grid.verify(&loose).is_ok()));
}

#[test]
fn levels_have_their_bounds() {
    let levels =
        [19, 20, 29, 30, 49, 50, 79, 80, 255].map(|it| Rating::from_tenths(it).level().to_string());
    assert_eq!(levels.join(" "), "easy medium medium hard hard expert expert extreme extreme");
    assert!(Technique::all().map(Technique::rating).is_sorted());
}

#[test]
fn names_read_back() {
    assert!(Technique::all().all(|it| it.to_string().parse() == Ok(it)));
    assert!(Level::all().all(|it| it.to_string().to_uppercase().parse() == Ok(it)));
    assert!(Symmetry::all().all(|it| it.to_string().parse() == Ok(it)));
    assert!((0..=255).map(Rating::from_tenths).all(|it| it.to_string().parse() == Ok(it)));
    assert_eq!(" 4\r\n".parse(), Ok(Rating::from_tenths(40)));
    for text in ["", ".", ".5", "4.", "4.25", "-1", "+1", "1.+", "25.6", "4,2", "NaN"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
    let error = "tough".parse::<Level>().unwrap_err().to_string();
    assert_eq!(error, "found \"tough\", expected easy, medium, hard, expert or extreme");
}
