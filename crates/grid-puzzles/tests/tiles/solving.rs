use std::collections::{HashMap, VecDeque};

use grid_puzzles::Cell;
use grid_puzzles::tiles::{Board, BoardError, Flaw, Puzzle, Reason, Solution, Solver};
use quickcheck::{Gen, QuickCheck};
use search_core::internal::Random;
use search_core::path::Search;
use search_core::{Backtrack, Limits, State, Unsolved};

use crate::{puzzle, shuffled};

/// The distance of every arrangement that can reach the goal, with nothing from the library.
fn distances(goal: &[usize], columns: usize) -> HashMap<Vec<usize>, usize> {
    let (mut found, mut queue) =
        (HashMap::from([(goal.to_vec(), 0)]), VecDeque::from([goal.to_vec()]));
    while let Some(tiles) = queue.pop_front() {
        let (blank, distance) = (tiles.iter().position(|&it| it == 0).unwrap(), found[&tiles]);
        let touches = |it: &usize| {
            (it / columns).abs_diff(blank / columns) + (it % columns).abs_diff(blank % columns) == 1
        };
        for other in (0..tiles.len()).filter(touches) {
            let mut next = tiles.clone();
            next.swap(blank, other);
            found.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance + 1
            });
        }
    }
    found
}

fn any_board(rows: usize, columns: usize, random: &mut Random) -> Board {
    let mut tiles = Vec::from_iter(0..rows * columns);
    random.shuffle(&mut tiles);
    Board::new(rows, columns, tiles).unwrap()
}

#[test]
fn small_boards_agree_with_breadth_first_search() {
    let (mut random, mut solver) = (Random::new(1), Solver::new());
    for (rows, columns) in [(1, 1), (1, 2), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]
    {
        let goal = any_board(rows, columns, &mut random);
        let known = distances(&Vec::from_iter(goal.tiles()), columns);
        for _ in 0..200 {
            let puzzle =
                Puzzle::new(any_board(rows, columns, &mut random)).with_goal(goal.clone()).unwrap();
            let distance = known.get(&Vec::from_iter(puzzle.board().tiles())).copied();
            let best = Unsolved::optional(solver.solve(&puzzle)).unwrap();
            let quick = Unsolved::optional(puzzle.solve_quickly()).unwrap();
            assert_eq!(best.as_ref().map(Solution::len), distance, "{puzzle:?}");
            assert_eq!(quick.is_some(), distance.is_some());
            for (solution, is_optimal) in [best, quick].iter().flatten().zip([true, false]) {
                assert_eq!((solution.verify(&puzzle), solution.is_optimal()), (Ok(()), is_optimal));
                assert!(puzzle.estimate() <= solution.len() as u64);
            }
        }
    }
}

#[test]
fn published_lengths() {
    // The two hardest 8-puzzles (Reinefeld, 1993).
    for text in ["8 6 7 2 5 4 3 0 1", "6 4 7 8 5 0 3 2 1"] {
        assert_eq!(puzzle(text).solve().unwrap().len(), 31);
    }
    assert_eq!(puzzle("1 2 3 4 5 6 7 8 0").solve().unwrap().moves(), []);
}

#[test]
fn a_15_puzzle_with_two_tiles_swapped_is_impossible_at_once() {
    let swapped = puzzle("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0");
    let mut solver = Solver::new().limits(Limits::new().nodes(1));
    assert_eq!(solver.solve(&swapped), Err(Unsolved::Impossible(Reason::Parity)));
    assert_eq!(solver.solve_quickly(&swapped), Err(Unsolved::Impossible(Reason::Parity)));
    assert_eq!(solver.stats().nodes(), 0);
    assert_eq!(puzzle("1 3 0 2 /").check(), Err(Reason::Order(3, 2)));
}

/// A random walk from a random goal, which keeps a large board easy.
fn walked(rows: usize, columns: usize, steps: usize, random: &mut Random) -> Puzzle {
    let goal = any_board(rows, columns, random);
    let mut puzzle = Puzzle::new(goal.clone()).with_goal(goal).unwrap();
    for _ in 0..steps {
        let ways = Vec::from_iter(puzzle.moves());
        puzzle.apply(&ways[random.index(ways.len())]);
    }
    puzzle
}

#[test]
fn tables_give_the_lengths_that_the_plain_model_does() {
    let mut random = Random::new(2);
    for (rows, columns, steps) in [(4, 4, 200), (3, 5, 200), (2, 7, 300), (5, 5, 70), (9, 9, 40)] {
        let puzzle = walked(rows, columns, steps, &mut random);
        // Work on a hard board with this goal makes the solver build tables.
        let hard = Puzzle::new(puzzle.goal().shuffled(0)).with_goal(puzzle.goal().clone()).unwrap();
        let mut solver = Solver::new().limits(Limits::new().nodes(1_500_000));
        _ = solver.solve(&hard);
        let solution = solver.limits(Limits::new()).solve(&puzzle).unwrap();
        let search = Search::new(puzzle.clone(), Puzzle::moves);
        let plain = search.idastar(|it| it.estimate() as u32).skip_inverses().solve().unwrap();
        assert_eq!((solution.verify(&puzzle), solution.len()), (Ok(()), plain.moves().len()));
    }
}

#[test]
fn a_15_puzzle_is_as_far_from_its_goal_as_the_goal_is_from_it() {
    // The goals have their blanks in different corners, and the work brings groups of six.
    let goal = Board::blank_last(4, 4).unwrap();
    let is_cornered = |board: &Board| board.blank() == Cell::new(0, 3);
    let board = (0..1000).map(|seed| goal.shuffled(seed)).find(is_cornered).unwrap();
    let lengths = [(&board, &goal), (&goal, &board)].map(|(board, goal)| {
        let puzzle = Puzzle::new(board.clone()).with_goal(goal.clone()).unwrap();
        let mut solver = Solver::new().limits(Limits::new().nodes(2_000_000));
        for seed in 0..4 {
            _ = solver.solve(&Puzzle::new(goal.shuffled(seed)).with_goal(goal.clone()).unwrap());
        }
        let solution = solver.limits(Limits::new()).solve(&puzzle).unwrap();
        assert_eq!(solution.verify(&puzzle), Ok(()));
        solution.len()
    });
    assert_eq!(lengths[0], lengths[1]);
}

#[test]
fn quick_solutions_reach_any_goal_on_any_shape() {
    fn property(rows: u8, columns: u8, seed: u64) -> bool {
        let (rows, columns) = (usize::from(rows % 12 + 1), usize::from(columns % 12 + 1));
        let goal = any_board(rows, columns, &mut Random::new(seed));
        let puzzle = Puzzle::new(goal.shuffled(!seed)).with_goal(goal).unwrap();
        puzzle.solve_quickly().unwrap().verify(&puzzle).is_ok()
    }
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(100, 3)).tests(2000);
    check.quickcheck(property as fn(u8, u8, u64) -> bool);

    let large = shuffled(60, 60, 0);
    let solution = large.solve_quickly().unwrap();
    assert_eq!(solution.verify(&large), Ok(()));
    assert!(solution.len() < 3 * 60 * 60 * 60, "{}", solution.len());
}

#[test]
fn shuffles_are_uniform_and_pinned() {
    for (rows, columns, reachable) in [(2, 2, 12), (1, 5, 5)] {
        let mut counts = HashMap::new();
        for seed in 0..500 * reachable as u64 {
            *counts.entry(shuffled(rows, columns, seed)).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), reachable);
        assert!(counts.iter().all(|(it, count)| it.check().is_ok() && (400..600).contains(count)));
    }
    assert_eq!(shuffled(3, 3, 2024).board().to_string(), "4 2 0 / 7 5 8 / 3 1 6");
}

#[test]
fn the_model_keeps_the_laws() {
    let mut search = Backtrack::new(shuffled(3, 4, 0), Puzzle::moves);
    assert_eq!(search.check_laws(2000), Ok(()));
}

#[test]
fn wrong_moves_and_boards_are_refused() {
    let verify = |moves: &str| moves.parse::<Solution>().unwrap().verify(&puzzle("1 2 0 3"));
    assert_eq!(verify("R"), Ok(()));
    assert_eq!(verify("RUU"), Err(Flaw::OffBoard { index: 2 }));
    assert_eq!(verify(""), Err(Flaw::Misplaced(Cell::new(1, 0))));

    assert_eq!(Board::new(0, 3, []), Err(BoardError::Empty));
    assert!(matches!(Board::new(2, 2, 0..), Err(BoardError::Count { expected: 4, .. })));
    assert!(matches!(Board::blank_last(usize::MAX, 2), Err(BoardError::TooLarge(_))));
    let [wide, tall] =
        [(2, 3), (3, 2)].map(|(rows, columns)| Board::blank_first(rows, columns).unwrap());
    assert_eq!(Puzzle::new(wide).with_goal(tall), Err(BoardError::OtherShape));
}
