use std::collections::HashSet;

use grid_puzzles::search_core::{Stopped, Unsolved};
use grid_puzzles::sudoku::generate::{Generator, Symmetry, Unmet, Version};
use grid_puzzles::sudoku::logic::{Level, Rating, Solver, Technique};
use grid_puzzles::sudoku::{Shape, Sudoku, UniquenessError};

use crate::{jigsaw, seeded, shapes, solutions};

fn assert_minimal(puzzle: &Sudoku) {
    assert_eq!(solutions(puzzle), 1, "{puzzle}");
    for clue in puzzle.shape().cells().filter(|&cell| puzzle.get(cell).is_some()) {
        let mut thinner = puzzle.clone();
        thinner.set(clue, None).unwrap();
        assert_eq!(solutions(&thinner), 2, "{puzzle}");
    }
}

fn has_symmetry(puzzle: &Sudoku, symmetry: Symmetry) -> bool {
    let last = puzzle.shape().side() - 1;
    puzzle.shape().cells().all(|cell| {
        let (row, column) = cell.into();
        let image = match symmetry {
            Symmetry::HalfTurn => (last - row, last - column),
            Symmetry::QuarterTurn => (last - column, row),
            Symmetry::Mirror => (row, last - column),
            Symmetry::Diagonal => (column, row),
            _ => (row, column),
        };
        puzzle.get(cell).is_some() == puzzle.get(image).is_some()
    })
}

#[test]
fn puzzles_are_minimal_by_brute_force() {
    for shape in shapes() {
        let puzzle = Sudoku::generate(shape, Version::V1, 6).unwrap();
        // The oracle takes too long on the sparsest variants.
        if puzzle.shape().side() < 9 {
            assert_minimal(&puzzle);
        }
        assert_eq!(puzzle.is_minimal(), Ok(true));
    }
    let mut generator = seeded(6);
    (0..12).for_each(|_| assert_minimal(&generator.generate().unwrap()));
    (0..300).for_each(|_| assert_eq!(generator.generate().unwrap().is_minimal(), Ok(true)));
}

/// Boxes of 4×4, where each row is shifted against the one above.
fn large_jigsaw() -> Shape {
    let region = |cell: usize| cell / 64 * 4 + (cell % 16 + cell / 16 % 4) % 16 / 4;
    Shape::jigsaw((0..256).map(region)).unwrap()
}

#[test]
fn large_puzzles_have_one_solution() {
    let rank = |rank| Shape::rank(rank).unwrap();
    assert_eq!(
        Sudoku::generate(Shape::with_side(12).unwrap(), Version::V1, 1).unwrap().is_minimal(),
        Ok(true)
    );
    for shape in [rank(4).with_diagonals(), large_jigsaw(), Shape::boxes(1, 16).unwrap(), rank(5)] {
        let puzzle = seeded(7).shape(shape).minimal(false).generate().unwrap();
        assert_eq!(puzzle.count_up_to(2), Ok(1));
        assert!(puzzle.clue_count() < puzzle.digits().len() * 3 / 5);
    }
}

#[test]
fn filled_grids_are_valid_and_reach_all_there_are() {
    let large = [Shape::rank(4).unwrap().with_windows().unwrap(), Shape::rank(7).unwrap()];
    for shape in shapes().into_iter().chain(large) {
        let grid = Sudoku::generate_filled(shape.clone(), Version::V1, 8).unwrap();
        assert_eq!(grid.verify(&Sudoku::empty(shape)), Ok(()));
    }
    let mut generator = seeded(8).shape(Shape::rank(2).unwrap()).filled();
    let all = HashSet::<_>::from_iter((0..288).map(|_| generator.generate().unwrap()));
    assert_eq!((all.len(), generator.generate()), (288, Err(Stopped::Attempts.into())));
}

#[test]
fn clues_have_the_symmetry() {
    for symmetry in Symmetry::all() {
        for shape in shapes() {
            let puzzle = seeded(9).shape(shape).symmetry(symmetry).generate().unwrap();
            assert!(has_symmetry(&puzzle, symmetry) && puzzle.count_up_to(2) == Ok(1));
        }
        let puzzle = seeded(9).symmetry(symmetry).minimal(true).generate().unwrap();
        assert!(has_symmetry(&puzzle, symmetry));
        assert_minimal(&puzzle);
    }
}

#[test]
fn puzzles_have_the_level() {
    for level in Level::all() {
        let generators = [
            seeded(10),
            seeded(10).symmetry(Symmetry::HalfTurn).clues(26..=30),
            seeded(10).shape(jigsaw()),
            seeded(10).shape(Shape::with_side(10).unwrap()),
        ];
        for generator in generators {
            assert_eq!(generator.level(level).generate().unwrap().rate().unwrap().level(), level);
        }
    }
    for rating in [12, 15, 26, 42].map(Rating::from_tenths) {
        let puzzle = seeded(10).ratings(rating..=rating).generate().unwrap();
        assert_eq!(puzzle.rate().unwrap().rating(), rating);
    }
    let puzzle = seeded(10).level(Level::Easy).minimal(true).generate().unwrap();
    assert_eq!((puzzle.rate().unwrap().level(), puzzle.is_minimal()), (Level::Easy, Ok(true)));
}

#[test]
fn puzzles_take_the_techniques() {
    let allowed = [Technique::NakedSingle, Technique::HiddenSingle, Technique::NakedPair];
    let used = |steps: Vec<_>| {
        HashSet::<_>::from_iter(steps.iter().map(grid_puzzles::sudoku::logic::Step::technique))
    };
    let puzzle = seeded(11).allow(allowed).require(allowed).generate().unwrap();
    assert_eq!(used(Solver::new().allow(allowed).explain(&puzzle).unwrap()), allowed.into());

    let puzzle = seeded(11).require([Technique::UniqueRectangle]).generate().unwrap();
    assert!(used(puzzle.explain().unwrap()).contains(&Technique::UniqueRectangle));
}

#[test]
fn clues_are_in_the_range() {
    let counts = |mut generator: Generator| {
        HashSet::<_>::from_iter((0..40).map(|_| generator.generate().unwrap().clue_count()))
    };
    assert_eq!(counts(seeded(12).clues(30..33)), [30, 31, 32].into());
    assert_eq!(counts(seeded(12).clues(..=22)), [22].into());
    assert_eq!(counts(seeded(12).clues(40..)), [40].into());
    assert_eq!(counts(seeded(12).clues(26..=26).minimal(true)), [26].into());
    assert_eq!(counts(seeded(12).clues(33..=35).symmetry(Symmetry::QuarterTurn)), [33].into());
}

#[test]
fn minimizing_keeps_the_solution_and_adds_no_clue() {
    for shape in [Shape::CLASSIC, Shape::boxes(2, 3).unwrap()] {
        let rich = seeded(13).clues(shape.side().pow(2) / 2..).shape(shape).generate().unwrap();
        let lean = rich.minimized(Version::V1, 0).unwrap();
        assert_minimal(&lean);
        assert!(
            lean.digits().iter().zip(rich.digits()).all(|(&left, &was)| left == 0 || left == was)
        );
        assert_eq!(lean.minimized(Version::V1, 1), Ok(lean));
    }
    let minimized = |text: &str| text.parse::<Sudoku>().unwrap().minimized(Version::V1, 0);
    assert!(matches!(minimized("1... .... .... ...."), Err(UniquenessError::Multiple(_))));
    assert!(matches!(minimized("11.. ..2. .3.. ...4"), Err(UniquenessError::Unsolvable(_))));
}

#[test]
fn what_cannot_be_met_is_refused_or_stopped() {
    let refusal = |mut generator: Generator| match generator.generate() {
        Err(Unsolved::Impossible(why)) => why,
        other => panic!("{other:?}"),
    };
    let start = |text: &str| seeded(0).starting_from(text.parse().unwrap());
    assert_eq!(refusal(seeded(0).clues(16..=16)), Unmet::TooFewClues(17));
    assert_eq!(refusal(seeded(0).shape(jigsaw()).clues(..8)), Unmet::TooFewClues(8));
    assert_eq!(refusal(seeded(0).clues(82..)), Unmet::ClueCount);
    assert_eq!(refusal(seeded(0).clues(..0)), Unmet::ClueCount);
    assert_eq!(refusal(seeded(0).clues(30..=31).symmetry(Symmetry::QuarterTurn)), Unmet::ClueCount);
    assert_eq!(refusal(seeded(0).ratings(Rating::from_tenths(120)..)), Unmet::Ratings);
    assert_eq!(
        refusal(seeded(0).level(Level::Expert).allow([Technique::HiddenSingle])),
        Unmet::Ratings
    );
    assert_eq!(
        refusal(seeded(0).level(Level::Easy).require([Technique::XWing])),
        Unmet::Technique(Technique::XWing)
    );
    assert_eq!(
        refusal(seeded(0).shape(Shape::boxes(1, 3).unwrap().with_diagonals())),
        Unmet::Unfillable
    );
    assert_eq!(refusal(start(".....1..1.43.31.")), Unmet::StartNotUnique);
    assert_eq!(refusal(start("1...............")), Unmet::StartNotUnique);
    assert_eq!(
        refusal(start("1.....2..3.....4").symmetry(Symmetry::Mirror)),
        Unmet::StartNotSymmetric
    );

    // Two regions that are all but a row each would need a digit twice in a column.
    let mut rows = Vec::from_iter((0..49).map(|cell| cell / 7));
    rows.swap(6, 13);
    assert_eq!(refusal(seeded(0).shape(Shape::jigsaw(rows).unwrap())), Unmet::Unfillable);

    let stop = Err(Stopped::Attempts.into());
    assert_eq!(seeded(0).clues(17..=17).attempts(300).generate(), stop);
    assert_eq!(
        seeded(0).shape(Shape::rank(2).unwrap()).level(Level::Extreme).attempts(300).generate(),
        stop
    );
}
