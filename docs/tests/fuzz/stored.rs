//! Every `Deserialize`. What is read must also be safe to use.

use std::fmt::Debug;

use graph_puzzles::petgraph::Directed;
use graph_puzzles::{LabeledGraph, chromatic, classic, coloring, dominoes, euler, route};
use grid_puzzles::sudoku::generate::{Symmetry, Version};
use grid_puzzles::sudoku::logic::{Game, Hint, Mistake, Step};
use grid_puzzles::sudoku::{Entry, Model, Shape, Solver, Sudoku};
use grid_puzzles::svg::{QueensPicture, SudokuPicture, TourPicture};
use grid_puzzles::{Cell, cube, knight, polyomino, queens, tiles};
use search_core::{Integer, Limits, Stats, path};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::harness::fuzz;
use crate::mutate::Mutator;
use crate::text::PUZZLE;

/// Fuzzes a type's JSON form. `exercise` uses a value as a caller would.
fn stored<T: Serialize + DeserializeOwned + Debug + PartialEq>(
    samples: impl IntoIterator<Item = T>,
    exercise: impl Fn(&T) + Send + 'static,
) {
    let json = |value: &T| serde_json::to_vec(value).unwrap();
    let samples = Vec::from_iter(samples.into_iter().map(|it| json(&it)));
    // serde quotes a string of the wrong type in full, so only our part of a message is judged.
    let read = |input: &[u8]| {
        serde_json::from_slice::<T>(input).map_err(|it| format!("{:.200}", it.to_string()))
    };
    fuzz(&samples, Mutator::json, read, move |value| {
        assert_eq!(&serde_json::from_slice::<T>(&json(value)).unwrap(), value);
        assert!(!format!("{value:?}").is_empty());
        exercise(value);
    });
}

#[test]
fn core_values() {
    stored([Integer::from(-7).pow(41)], |_| {});
    stored([Stats::from_counts(9, 4, 1)], |&stats| {
        let mut sum = stats;
        sum += stats;
        assert!(sum.nodes() >= stats.nodes());
    });
    let way = |goal| path::bfs(0_u8, |n| [n + 1], move |&n| n == goal).unwrap();
    stored([way(0), way(3)], |way| {
        assert_eq!((way.start(), Some(way.end())), (&way.states()[0], way.states().last()));
        let _ = way.verify(path::Search::from_fn(0, |n: &u8| n.checked_add(1), |&n| n == 3));
    });
}

#[test]
fn graph_values() {
    let pairs = [(1_u8, 2), (2, 3), (3, 1), (3, 3)];
    stored([LabeledGraph::undirected(pairs)], |graph| {
        assert!(
            coloring::minimize(graph).ok().is_none_or(|it| it.coloring().verify(graph).is_ok())
        );
    });
    let triangle = LabeledGraph::undirected(pairs).without_loops();
    stored([coloring::greedy(&triangle).unwrap()], move |coloring| {
        assert!(coloring.verify(&triangle).is_err() || coloring.classes().len() >= 3);
    });
    let ring =
        |order: u8| LabeledGraph::undirected((0..order).map(move |it| (it, (it + 1) % order)));
    let grotzsch = classic::mycielski(4).unwrap();
    let ends = grotzsch
        .raw_edges()
        .iter()
        .map(|it| (it.source().index() as u8, it.target().index() as u8));
    for graph in [ring(3), ring(5), LabeledGraph::undirected(ends)] {
        let best = coloring::minimize(&graph).unwrap();
        stored([best.witness().clone()], move |witness| {
            assert!(witness.verify(&graph).is_err() || witness.colors() <= best.color_count());
        });
    }
    let graph: LabeledGraph<u8, Directed> = LabeledGraph::directed(pairs);
    stored([graph.clone()], |graph| {
        euler::Trail::verify_cover(&euler::fewest_trails(graph).unwrap(), graph).unwrap();
    });
    stored([euler::path(&graph).unwrap()], move |trail| {
        assert!(trail.verify(&graph).is_err() || trail.is_closed());
        graph_puzzles::dot::trail(&graph, trail, u8::to_string);
    });
    let streets = route::Network::undirected([(1_u8, 2, 4_u8), (2, 3, 1), (3, 1, 2), (3, 4, 5)]);
    let streets = streets.unwrap();
    stored([route::shortest(&streets, route::Ends::Closed).unwrap()], move |route| {
        assert!(route.verify(&streets).is_err() || route.lower_bound() <= 17);
    });
    stored([dominoes::chain(pairs).unwrap()], move |chain| {
        assert!(chain.verify(&pairs).is_err() || chain.is_closed());
        assert_eq!(chain.to_string().is_empty(), chain.is_empty());
    });
    stored([chromatic::polynomial(&classic::petersen()).unwrap()], |polynomial| {
        assert_eq!(polynomial.to_string().parse().as_ref(), Ok(polynomial));
    });
}

#[test]
fn board_values() {
    stored([Cell::new(1, 2)], |cell| drop(cell.to_string()));
    stored([0, 1, 6].map(|size| queens::solve(size).unwrap()), |placement| {
        placement.verify().unwrap();
        QueensPicture::from(placement).to_string();
    });
    stored(
        [(1, 1), (3, 4)].map(|(a, b)| knight::Puzzle::new(a, b).unwrap().solve().unwrap()),
        |tour| {
            tour.verify().unwrap();
            TourPicture::from(tour).to_string();
        },
    );

    let puzzle = tiles::Puzzle::new("1 2 3 / 0 4 5".parse().unwrap());
    stored([puzzle.clone()], |puzzle| {
        assert!(puzzle.solve_quickly().ok().is_none_or(|it| it.verify(puzzle).is_ok()));
    });
    stored([puzzle.board().clone()], |_| {});
    stored(tiles::Move::ALL, |_| {});
    stored([puzzle.solve().unwrap()], move |solution| _ = solution.verify(&puzzle));

    stored([cube::Cube::random(1)], |cube| _ = cube.check());
    stored(cube::Face::ALL, |_| {});
    stored(cube::Move::ALL, |_| {});
    stored(["R U2 F'".parse::<cube::Solution>().unwrap()], |it| _ = it.verify(&cube::Cube::SOLVED));
}

#[test]
fn board_puzzles() {
    let brief = || Limits::new().nodes(1000).memory(1 << 20);
    let queens = queens::Puzzle::new(6).unwrap().with_queens([(0, 1)]).unwrap();
    stored([queens.with_blocked([(2, 2)]).unwrap()], move |puzzle| {
        let outcome = queens::Solver::new().limits(brief()).complete(puzzle);
        assert!(outcome.ok().is_none_or(|it| it.verify_for(puzzle).is_ok()));
    });
    let knight = knight::Puzzle::new(5, 6).unwrap();
    stored([knight.clone().closed(true), knight.with_start((1, 2)).unwrap()], move |puzzle| {
        let outcome = knight::Solver::new().limits(brief()).solve(puzzle);
        assert!(outcome.ok().is_none_or(|it| it.verify_for(puzzle).is_ok()));
    });
    let [board, piece] = ["###\n###", "##\n#."].map(|it| it.parse::<polyomino::Region>().unwrap());
    let puzzle = polyomino::Puzzle::new(board, [piece]).supply(polyomino::Supply::Unlimited);
    stored([puzzle.clone()], move |puzzle| {
        let outcome = polyomino::Solver::new().limits(brief()).solve(puzzle);
        assert!(outcome.ok().is_none_or(|it| it.verify(puzzle).is_ok()));
    });
    stored([puzzle.solve().unwrap()], move |tiling| {
        assert!(tiling.verify(&puzzle).is_err() || tiling.pieces().len() == 2);
    });
}

#[test]
fn sudoku_values() {
    stored(Symmetry::all(), |_| {});
    stored([Version::V1], |_| {});
    let shapes = [
        Shape::boxes(2, 3).unwrap(),
        Shape::rank(2).unwrap().with_diagonals(),
        Shape::jigsaw("aaababbbccddccdd".chars()).unwrap().with_group([(0, 0), (3, 3)]).unwrap(),
    ];
    stored(shapes.clone(), |shape| assert!(shape.groups().all(|it| it.count() <= shape.side())));
    stored(shapes.map(Sudoku::empty), |puzzle| {
        let outcome = Solver::new().limits(Limits::new().nodes(1000)).solve(puzzle);
        assert!(outcome.ok().is_none_or(|grid| grid.verify(puzzle).is_ok()));
        SudokuPicture::from(&puzzle.shuffled(1)).to_string();
    });
    let clashing: Sudoku = PUZZLE.replacen('.', "5", 1).parse().unwrap();
    stored(clashing.clashes(), |clash| assert!(clash.cells()[0] < clash.cells()[1]));
    let puzzle: Sudoku = PUZZLE.parse().unwrap();
    stored([Entry::new((0, 2), 4)], move |entry| {
        let mut model = Model::new(&puzzle);
        search_core::State::apply(&mut model, entry);
        search_core::Undo::undo(&mut model, entry);
        assert_eq!(model.grid(), Model::new(&puzzle).grid());
    });
}

#[test]
fn sudoku_games() {
    let mut game = Game::new(&PUZZLE.parse().unwrap()).unwrap();
    game.set((0, 2), Some(4)).unwrap();
    game.set_marks((0, 3), [2, 3]).unwrap();
    game.rule_out((1, 2), 1).unwrap();
    stored([game], |game| drop(game.hint().unwrap()));
}

#[test]
fn sudoku_steps() {
    let hard = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    let puzzle: Sudoku = hard.parse().unwrap();
    let (mut steps, game) = (puzzle.explain().unwrap(), Game::new(&puzzle).unwrap());
    steps.sort_by_key(Step::technique);
    steps.dedup_by_key(|step| step.technique());
    steps.retain(|step| step.links().len() < 12);

    stored([PUZZLE.parse::<Sudoku>().unwrap().rate().unwrap()], |grade| _ = grade.level());
    let mut wrong = game.clone();
    wrong.set((0, 1), Some(1)).unwrap();
    stored(wrong.mistakes().collect::<Vec<Mistake>>(), |mistake| drop(mistake.to_string()));
    stored::<Hint>([wrong.hint().unwrap(), Hint::Step(steps[0].clone())], |_| {});
    stored(steps, move |step| {
        let _ = game.clone().apply(step);
        step.groups()
            .iter()
            .for_each(|group| drop((group.to_string(), group.cells(puzzle.shape()).count())));
        SudokuPicture::from(&puzzle).step(step).to_string();
    });
}
