//! The smallest inputs have their right answers, and too large ones are refused at the door.

use graph_puzzles::euler::Goal;
use graph_puzzles::{LabeledGraph, chromatic, classic, coloring, dominoes, euler, properties};
use grid_puzzles::polyomino::{self, Region, Supply};
use grid_puzzles::sudoku::{Shape, Sudoku};
use grid_puzzles::{Cell, knight, latin, queens, tiles};
use search_core::{Backtrack, Stopped, Unsolved, constraints, cover, path};

const HUGE: usize = usize::MAX;

pub fn easy() -> Sudoku {
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
        .parse()
        .unwrap()
}

#[test]
fn the_core_searches_nothing_and_one_thing() {
    for is_solution in [false, true] {
        let root = || Backtrack::from_fn((), |()| None, move |()| is_solution);
        assert_eq!(root().count().unwrap(), u8::from(is_solution));
        assert_eq!(root().par_count(), root().cached().count());
        assert_eq!(root().par_solve().is_ok(), is_solution);
        assert!(root().estimate(0, 0).is_ok());
        assert_eq!(path::bfs((), |()| None, |()| is_solution).is_ok(), is_solution);
        assert_eq!(path::iddfs((), |()| None, |()| is_solution).is_ok(), is_solution);
    }
    assert_eq!(path::bidirectional(0, 0, |_| None, |_| None).unwrap().cost(), 0);
    assert_eq!(cover::Problem::<u8, ()>::new([]).unwrap().count().unwrap(), 1);
    assert_eq!(cover::Problem::<u8, ()>::new([1]).unwrap().count().unwrap(), 0);

    let mut model = constraints::Problem::new();
    model.all_different::<constraints::Variable<u8>>([]).unwrap();
    model.sum::<u8>([], 0).unwrap();
    assert_eq!(model.count().unwrap(), 1);
    let extreme = model.variable([i64::MIN, i64::MAX]).unwrap();
    model.linear([(i32::MIN, extreme); 9], ..0).unwrap();
    assert_eq!(model.count().unwrap(), 1);
    model.variable::<u8>([]).unwrap();
    assert_eq!(model.count().unwrap(), 0);
    assert!(model.variable(0..u64::MAX).is_err());
}

#[test]
fn graphs_of_no_and_one_vertex() {
    for order in [0, 1] {
        let graph = classic::complete(order).unwrap();
        assert_eq!(euler::circuit(&graph).unwrap().verify(&graph), Ok(()));
        assert_eq!(euler::fewest_trails(&graph), Ok(Vec::new()));
        assert_eq!(
            euler::count(&graph, Goal::Path).unwrap(),
            euler::solutions(&graph, Goal::Path).count()
        );
        assert_eq!(coloring::minimize(&graph).unwrap().color_count(), order);
        assert_eq!(coloring::greedy(&graph).unwrap().color_count(), order);
        assert_eq!(chromatic::polynomial(&graph).unwrap().degree(), Some(order));
        assert!(properties::is_bipartite(&graph) && properties::is_complete(&graph));
        for colors in [0, 1, HUGE] {
            let count = colors.pow(order as u32);
            assert_eq!(chromatic::count(&graph, colors).unwrap(), count);
            assert_eq!(coloring::solve(&graph, colors).is_ok(), count > 0);
            let fitted = coloring::fit(&graph, colors, |_| u64::MAX).unwrap();
            assert_eq!(fitted.uncolored().count(), usize::from(count == 0));
            assert!(
                coloring::Puzzle::new(&graph, colors)
                    .ok()
                    .is_none_or(|it| it.solve().is_ok() == (count > 0))
            );
        }
    }
    let (petersen, looped) = (classic::petersen(), LabeledGraph::undirected([(0, 0)]));
    assert_eq!(
        chromatic::count(&petersen, HUGE),
        chromatic::polynomial(&petersen).map(|it| it.at(HUGE))
    );
    assert_eq!(coloring::fit(&petersen, 2, |_| u64::MAX).unwrap().color_count(), 2);
    assert!(matches!(coloring::minimize(&looped), Err(Unsolved::Impossible(_))));
    assert_eq!(chromatic::count(&looped, 9).unwrap(), 0);
    assert_eq!(euler::circuit(&looped).unwrap().edges(), [0]);

    for tiles in [&[][..], &[(1, 1)], &[(1, 2)]] {
        assert_eq!(dominoes::chain(tiles.to_vec()).unwrap().verify(tiles), Ok(()));
        assert_eq!(dominoes::longest_chain(tiles.to_vec()).unwrap().chain().len(), tiles.len());
        assert_eq!(dominoes::fewest_chains(tiles.to_vec()).unwrap().len(), tiles.len());
        assert_eq!(
            dominoes::count(tiles.to_vec()).unwrap(),
            dominoes::solutions(tiles.to_vec()).count()
        );
    }
}

#[test]
fn boards_of_no_and_one_square() {
    for size in [0, 1] {
        assert_eq!(queens::solve(size).unwrap().size(), size);
        assert_eq!(queens::count(size).unwrap(), queens::solutions(size).count());
        assert_eq!(queens::count_up_to_symmetry(size).unwrap(), 1);
        assert_eq!(queens::Puzzle::new(size).unwrap().count().unwrap(), 1);
        for supply in [Supply::Once, Supply::AtMostOnce, Supply::Unlimited] {
            let board = Region::rectangle(size, size).unwrap();
            let puzzle = polyomino::Puzzle::new(board.clone(), [board]).supply(supply);
            assert_eq!(puzzle.solve().unwrap().verify(&puzzle), Ok(()));
            assert!(puzzle.count().unwrap() == 1 && puzzle.count_up_to_symmetry().unwrap() == 1);
        }
    }
    assert!(knight::Puzzle::new(0, 0).is_err() && tiles::Board::blank_last(0, 0).is_err());
    assert_eq!(knight::Puzzle::new(1, 1).unwrap().count().unwrap(), 1);
    let slides = tiles::Puzzle::new(tiles::Board::blank_last(1, 1).unwrap().shuffled(1));
    assert!(slides.solve().unwrap().is_empty() && slides.solve_quickly().unwrap().is_empty());

    assert!(Shape::rank(0).is_err() && latin::empty(0).is_err() && Shape::jigsaw([0; 0]).is_err());
    let single = Sudoku::empty(Shape::rank(1).unwrap().with_diagonals());
    assert_eq!(single.solve().unwrap().shuffled(1).digits(), [1]);
    assert_eq!((single.count().unwrap(), single.count_up_to(0)), (1.into(), Ok(0)));
    assert!(single.explain().unwrap().len() == 1 && single.estimate_count(0, 0).is_ok());
}

#[test]
fn too_large_sizes_are_refused() {
    for (rows, columns) in
        [(HUGE, HUGE), (HUGE, 1), (1, HUGE), (HUGE / 2 + 1, 2), (1 << 16, 1 << 16)]
    {
        assert!(classic::grid(rows, columns).is_err() && classic::queens(rows, columns).is_err());
        assert!(
            knight::Puzzle::new(rows, columns).is_err() && Shape::boxes(rows, columns).is_err()
        );
        assert!(
            Region::rectangle(rows, columns).is_err() && Region::new([(rows, columns)]).is_err()
        );
        assert!(
            tiles::Board::new(rows, columns, 0..).is_err()
                && knight::Tour::new([(rows, columns)]).is_err()
        );
    }
    for (rows, columns) in [(HUGE, 0), (0, HUGE)] {
        assert_eq!(classic::queens(rows, columns).unwrap().node_count(), 0);
        assert!(Region::rectangle(rows, columns).unwrap().cells().is_empty());
    }
    assert!(
        classic::complete(HUGE).is_err()
            && classic::cycle(HUGE).is_err()
            && classic::mycielski(HUGE).is_err()
    );
    assert!(
        Shape::rank(HUGE).is_err()
            && Shape::with_side(HUGE).is_err()
            && latin::empty(HUGE).is_err()
    );
    assert!(matches!(queens::count(33), Err(Stopped::TooLarge(_))));
    assert!(queens::solve(HUGE).is_err() && queens::Puzzle::new(HUGE).is_err());
    assert!(queens::solutions(HUGE).next().unwrap().is_err());
    assert!(matches!(knight::Puzzle::new(100, 100).unwrap().count(), Err(Stopped::TooLarge(_))));
}

#[test]
fn endless_iterators_are_refused() {
    use std::iter::repeat;

    assert!(
        dominoes::chain(repeat((1, 1))).is_err()
            && dominoes::longest_chain(repeat((1, 1))).is_err()
    );
    assert!(Sudoku::new(Shape::CLASSIC, repeat(0)).is_err() && Shape::jigsaw(0_u64..).is_err());
    assert!(Shape::CLASSIC.with_group(repeat((0, 0))).is_err());
    assert!(tiles::Board::new(2, 2, 0..).is_err() && Region::new((0..).map(|it| (it, 0))).is_err());
}

#[test]
fn squares_off_the_board_are_harmless() {
    let mut grid = easy();
    for far in [Cell::new(HUGE, HUGE), Cell::new(0, HUGE), Cell::new(HUGE, 0), Cell::new(0, 9)] {
        assert!(grid.get(far).is_none() && grid.candidates(far).is_empty());
        assert!(grid.set(far, Some(1)).is_err() && grid.shape().region(far).is_none());
        assert!(queens::Puzzle::new(9).unwrap().with_queens([far]).is_err());
        assert!(queens::Puzzle::new(9).unwrap().with_blocked([far]).is_err());
        let puzzle = knight::Puzzle::new(9, 9).unwrap();
        assert!(
            !knight::Model::new(&puzzle).is_free(far) && puzzle.clone().with_start(far).is_err()
        );
        assert!(knight::Model::new(&puzzle).exits(far).count() <= 2);
        assert_eq!(tiles::Board::blank_last(9, 9).unwrap().tile(far), None);
    }
}
