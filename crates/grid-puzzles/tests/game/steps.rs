use std::collections::HashSet;

use grid_puzzles::sudoku::generate::Version;
use grid_puzzles::sudoku::logic::{Game, Hint, Solver, Step, Technique};
use grid_puzzles::sudoku::{Entry, Shape, Sudoku};
use quickcheck::{Gen, QuickCheck};
use search_core::internal::Random;

use crate::{HARDEST, seeded, shapes};

/// Replays the steps: each must be true, be news, and rest on candidates that are there.
fn assert_sound(puzzle: &Sudoku, steps: &[Step]) {
    let mut game = Game::new(puzzle).unwrap();
    for step in steps {
        let is_true = |entry: &Entry| game.solution().get(entry.cell()) == Some(entry.digit());
        let is_candidate = |entry: &Entry| game.candidates(entry.cell()).contains(entry.digit());
        let ends = Vec::from_iter(
            step.links().iter().flat_map(|link| [link.premise(), link.consequence()]),
        );
        let placement = step.placement();
        assert_eq!(placement.is_some(), step.removals().is_empty(), "{puzzle}: {step}");
        assert!(
            placement.iter().all(is_true) && !step.removals().iter().any(is_true),
            "{puzzle}: {step}"
        );
        let mut named =
            step.evidence().iter().chain(step.removals()).chain(&placement).chain(&ends);
        assert!(!step.evidence().is_empty() && named.all(is_candidate), "{puzzle}: {step}");
        assert!(step.groups().iter().all(|group| group.cells(puzzle.shape()).next().is_some()));
        assert!(step.rating() >= step.technique().rating());
        assert!(
            step.technique() == Technique::Trial
                || step.rating().tenths() <= step.technique().rating().tenths() + 15
        );
        for link in step.links().iter().filter(|link| !link.is_strong()) {
            let (from, to) = (link.premise(), link.consequence());
            let mut grid = Sudoku::empty(puzzle.shape().clone());
            [from, to].iter().for_each(|it| grid.set(it.cell(), Some(it.digit())).unwrap());
            let is_one_cell = from.cell() == to.cell() && from != to;
            assert!(is_one_cell || grid.clashes().next().is_some(), "{puzzle}: {step}");
        }
        game.apply(step).unwrap();
    }
    assert!(game.is_solved());
}

#[test]
fn no_step_removes_a_digit_of_the_solution() {
    fn property(seed: u64, shape: usize, choice: u64) {
        let shapes = shapes();
        let puzzle = seeded(seed).shape(shapes[shape % shapes.len()].clone()).generate().unwrap();
        assert_sound(&puzzle, &puzzle.explain().unwrap());

        // No technique may count on an easier one.
        let chosen = Technique::all().enumerate().filter(|(index, _)| choice >> index & 1 == 1);
        let chosen = Vec::from_iter(chosen.map(|it| it.1));
        let steps = Solver::new().allow(chosen.clone()).explain(&puzzle).unwrap();
        assert!(
            steps
                .iter()
                .all(|it| chosen.contains(&it.technique()) || it.technique() == Technique::Trial)
        );
        assert_sound(&puzzle, &steps);
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 8)).tests(100);
    check.quickcheck(property as fn(u64, usize, u64));
}

/// A full grid, with a jigsaw that needn't be connected and with groups of any size.
fn grid_of_a_random_shape(random: &mut Random) -> Sudoku {
    let (rows, columns) = [(2, 2), (1, 5), (2, 3), (1, 6)][random.index(4)];
    let (boxes, side) = (Shape::boxes(rows, columns).unwrap(), rows * columns);
    let grid = seeded(random.bits()).shape(boxes.clone()).filled().generate().unwrap();
    let cells = Vec::from_iter(boxes.cells());
    let mut regions = Vec::from_iter(cells.iter().map(|&cell| boxes.region(cell)));
    for _ in 0..random.index(30) {
        let [one, other] = [(); 2].map(|()| random.index(cells.len()));
        if grid.digits()[one] == grid.digits()[other] {
            regions.swap(one, other);
        }
    }
    let mut shape = Shape::jigsaw(regions).unwrap();
    for _ in 0..random.index(5) {
        let (mut group, mut seen) = (cells.clone(), HashSet::new());
        random.shuffle(&mut group);
        group.retain(|&cell| seen.insert(grid.get(cell)));
        shape = shape.with_group(group.into_iter().take(random.index(side + 2))).unwrap();
    }
    Sudoku::new(shape, grid.digits().iter().copied()).unwrap()
}

#[test]
fn hints_are_sound_on_any_shape_and_after_any_right_elimination() {
    let random = &mut Random::new(1);
    for _ in 0..150 {
        let grid = grid_of_a_random_shape(random);
        let mut game = Game::new(&grid.minimized(Version::V1, 0).unwrap()).unwrap();
        let mut solver = Solver::new().allow(Technique::all().filter(|_| random.index(6) == 0));
        while let Hint::Step(step) = solver.hint(&game).unwrap() {
            // This refuses a step that contradicts the solution.
            game.apply(&step).unwrap();
            let cell = (random.index(grid.shape().side()), random.index(grid.shape().side()));
            let wrong = game.candidates(cell).iter().find(|&digit| Some(digit) != grid.get(cell));
            wrong.into_iter().for_each(|digit| game.rule_out(cell, digit).unwrap());
        }
        assert!(game.is_solved());
    }
}

#[test]
fn each_technique_is_found_and_is_sound() {
    let singles = [Technique::HiddenSingle, Technique::NakedSingle];
    // The later ones need rules or the hardest puzzles, and have their own tests.
    for technique in Technique::all().filter(|&it| it <= Technique::Trial) {
        let basics = match technique {
            Technique::DirectPointing | Technique::DirectClaiming | Technique::DirectHiddenPair => {
                &singles[..1]
            }
            _ => &singles,
        };
        let mut solver = Solver::new().allow(basics.iter().copied().chain([technique]));
        let (mut generator, mut uses) = (seeded(1), 0);
        for _ in 0..3000 {
            let puzzle = generator.generate().unwrap();
            let steps = solver.explain(&puzzle).unwrap();
            if steps.iter().any(|step| step.technique() == technique) {
                assert_sound(&puzzle, &steps);
                uses += 1;
            }
            if uses == 8 {
                break;
            }
        }
        assert_eq!(uses, 8, "{technique}");
    }
}

#[test]
fn steps_from_uniqueness_are_sound_on_every_shape() {
    let techniques = [
        Technique::HiddenSingle,
        Technique::NakedSingle,
        Technique::UniqueRectangle,
        Technique::UniqueLoop,
        Technique::BivalueGrave,
    ];
    for shape in shapes().into_iter().filter(|shape| shape.side() > 4) {
        let mut generator = seeded(2).shape(shape);
        for _ in 0..25 {
            let puzzle = generator.generate().unwrap();
            assert_sound(&puzzle, &Solver::new().allow(techniques).explain(&puzzle).unwrap());
        }
    }
}

#[test]
fn the_hardest_and_the_largest_are_explained() {
    let puzzle: Sudoku = HARDEST.parse().unwrap();
    let steps = puzzle.explain().unwrap();
    assert_sound(&puzzle, &steps);
    let sentences = HashSet::<_>::from_iter(steps.iter().map(Step::to_string));
    assert_eq!(sentences.len(), steps.len());

    let mut largest = Sudoku::filled(Shape::rank(8).unwrap()).unwrap();
    (0..64).for_each(|row| largest.set((row, 63), None).unwrap());
    assert_sound(&largest, &largest.explain().unwrap());
}
