use grid_puzzles::Backend;
use grid_puzzles::sudoku::{FewestCandidates, Model, Shape, Solver, Sudoku, Uniqueness};
use search_core::internal::Random;
use search_core::{Backtrack, Limits, Unsolved};

use crate::oracle::{self, HARD, boxed_puzzle, check};

/// Every back end, on one thread and on several.
fn solvers() -> Vec<Solver> {
    let mut solvers = Vec::from_iter(Backend::available().map(|it| Solver::new().backend(it)));
    solvers.extend(cfg!(feature = "rayon").then(crate::control::parallel));
    solvers
}

fn assert_uniqueness(answer: &Uniqueness, truth: &[Vec<u8>]) {
    let is_solution = |grid: &Sudoku| truth.iter().any(|it| it == grid.digits());
    match answer {
        Uniqueness::Unique(only) => assert_eq!(truth, [only.digits()]),
        Uniqueness::Multiple(one, other) => {
            assert!(one != other && is_solution(one) && is_solution(other));
        }
        Uniqueness::Unsolvable(_) => assert!(truth.is_empty()),
    }
}

fn assert_agrees(solver: &mut Solver, puzzle: &Sudoku, truth: &[Vec<u8>]) {
    match solver.solve(puzzle) {
        Ok(grid) => assert!(grid.verify(puzzle).is_ok() && truth.contains(&grid.digits().to_vec())),
        Err(error) => assert!(truth.is_empty() && matches!(error, Unsolved::Impossible(_))),
    }
    assert_uniqueness(&solver.uniqueness(puzzle).unwrap(), truth);
    assert_eq!(solver.count(puzzle).unwrap(), truth.len());
    for cap in [0, 1, 2, 3, 50] {
        assert_eq!(solver.count_up_to(puzzle, cap), Ok(cap.min(truth.len() as u64)));
    }
    let mut listed =
        Vec::from_iter(solver.solutions(puzzle).map(|it| it.unwrap().digits().to_vec()));
    listed.sort();
    assert_eq!(listed, truth);
}

#[test]
fn classic_puzzles_agree_with_brute_force() {
    check(
        60,
        (|seed| {
            let puzzle = boxed_puzzle(3, 3, 27 + (seed % 20) as usize, seed);
            let truth = oracle::solutions(&puzzle);
            for solver in &mut solvers() {
                assert_agrees(solver, &puzzle, &truth);
            }
        }) as fn(u64),
    );
}

#[test]
fn other_boxes_agree_with_brute_force() {
    check(
        25,
        (|seed| {
            for (rows, columns, clues) in
                [(1, 1, 0), (1, 2, 1), (1, 5, 8), (2, 2, 2), (2, 3, 11), (3, 2, 11), (3, 4, 85)]
            {
                let puzzle = boxed_puzzle(rows, columns, clues, seed);
                assert_agrees(&mut solvers().pop().unwrap(), &puzzle, &oracle::solutions(&puzzle));
            }
        }) as fn(u64),
    );
}

#[test]
fn jigsaws_and_extra_groups_agree_with_brute_force() {
    check(
        60,
        (|seed| {
            let random = &mut Random::new(seed);
            let mut labels = Vec::from_iter((0..25).map(|cell| cell / 5));
            for _ in 0..4 {
                labels.swap(random.index(25), random.index(25));
            }
            let cage = [(0, random.index(5)), (2, random.index(5)), (4, random.index(5))];
            let shape = Shape::jigsaw(labels).unwrap().with_group(cage).unwrap();
            let shape = if seed % 4 == 0 { shape.with_diagonals() } else { shape };
            let puzzle = oracle::puzzle(shape, oracle::full_grid(1, 5, random), 4, random);
            assert_agrees(&mut Solver::new(), &puzzle, &oracle::solutions(&puzzle));
        }) as fn(u64),
    );
}

#[test]
fn lists_keep_their_order() {
    let puzzle = |seed: u64| match seed % 7 {
        0 => boxed_puzzle(2, 3, 12, seed),
        _ => boxed_puzzle(3, 3, 30 + (seed % 30) as usize, seed),
    };
    let puzzles = Vec::from_iter((0..600).map(puzzle));
    let truths = Vec::from_iter(puzzles.iter().map(oracle::solutions));
    for (mut solver, length) in
        solvers().into_iter().flat_map(|it| [0, 1, 3, 600].map(|n| (it.clone(), n)))
    {
        let puzzles = &puzzles[..length];
        let (grids, answers) = (solver.solve_each(puzzles), solver.uniqueness_each(puzzles));
        let counts = solver.count_each(puzzles);
        assert_eq!([grids.len(), answers.len(), counts.len()], [length; 3]);
        for (index, truth) in truths[..length].iter().enumerate() {
            let is_solved =
                grids[index].as_ref().is_ok_and(|it| it.verify(&puzzles[index]).is_ok());
            assert_eq!(is_solved, !truth.is_empty());
            assert_uniqueness(answers[index].as_ref().unwrap(), truth);
            assert_eq!(counts[index], Ok(truth.len().into()));
        }
    }
}

/// Brute force is too slow for these, so the plain model is the reference.
#[test]
fn deep_searches_agree_with_the_plain_model() {
    let hard: Sudoku = HARD.parse().unwrap();
    let mut puzzles = vec![hard.clone()];
    for (index, cell) in hard.shape().cells().enumerate().filter(|(index, _)| index % 4 == 0) {
        let mut changed = hard.clone();
        changed.set(cell, hard.candidates(cell).iter().nth(index % 2)).unwrap();
        puzzles.push(changed);
    }
    let plain = |puzzle| Backtrack::new_with(Model::new(puzzle), FewestCandidates).count();
    let counts = Vec::from_iter(puzzles.iter().map(plain));
    assert_eq!(counts[0], Ok(1.into()));
    for mut solver in solvers() {
        assert_eq!(solver.count_each(&puzzles), counts);
    }
}

/// Early guesses lead into a part of the tree with no solution, and no quick proof of that.
#[test]
fn a_classic_search_that_gets_lost_is_taken_over() {
    let mut solver = Solver::new().limits(Limits::new().nodes(1_000_000));
    let none = ".....654.....54..6.1.............3............6..4.1.2..1...4................5...";
    assert_eq!(solver.count_each(&[none.parse().unwrap()]), [Ok(0.into())]);
    assert!(solver.stats().dead_ends() > 10_000);

    let many = ".........1....27.....................26..5.....7..1.....1......5..4...3..74...2..";
    let many: Sudoku = many.parse().unwrap();
    assert_eq!(solver.count_up_to(&many, 5), Ok(5));
    assert!(solver.stats().dead_ends() > 10_000);
    solver.solve_each(std::slice::from_ref(&many))[0].as_ref().unwrap().verify(&many).unwrap();
    assert!(many.solutions().take(5).all(|grid| grid.unwrap().verify(&many).is_ok()));
    assert_eq!(many.count().unwrap(), many.shuffled(1).count().unwrap());
}

#[test]
fn the_model_keeps_the_laws() {
    check(
        20,
        (|seed| {
            let model = Model::new(&boxed_puzzle(3, 3, 22, seed));
            Backtrack::new_with(model, FewestCandidates).check_laws(200).unwrap();
        }) as fn(u64),
    );
}
