//! How late a stop can be on very large inputs.
//!
//! Each call is cancelled after three seconds, if it lasts that long. A stop at the worst moment
//! would have waited for the next look at the limits, and then for the call to clean up.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use benches::is_selected;
use graph_puzzles::euler::Goal;
use graph_puzzles::petgraph::graph::{DiGraph, EdgeReference, UnGraph};
use graph_puzzles::petgraph::visit::EdgeRef;
use graph_puzzles::{chromatic, classic, coloring, dominoes, euler, route};
use grid_puzzles::polyomino::{self, Region, Supply};
use grid_puzzles::sudoku::generate::{Generator, Version};
use grid_puzzles::sudoku::logic::Level;
use grid_puzzles::sudoku::{self, Shape, Sudoku};
use grid_puzzles::{cube, knight, queens, tiles};
use search_core::internal::Random;
use search_core::{Backtrack, Limits, constraints, cover, path};

const PATIENCE: Duration = Duration::from_secs(3);

/// Prints the longest time between two looks at the limits, and that from the last to the return.
fn measure<T>(title: &str, call: impl FnOnce(Limits) -> T) {
    if !is_selected(title) {
        return;
    }
    let started = Instant::now();
    let looks = Arc::new(Mutex::new((started, Duration::ZERO)));
    let seen = Arc::clone(&looks);
    let look = move || {
        let (now, (last, longest)) = (Instant::now(), &mut *seen.lock().unwrap());
        (*last, *longest) = (now, (now - *last).max(*longest));
        now - started > PATIENCE
    };
    // The time limit is never met. It makes the looks as frequent as they are under one.
    let _answer = call(Limits::new().time(Duration::MAX).cancel_when(look));
    let (last, longest) = *looks.lock().unwrap();
    let (wait, end) = (longest.as_millis(), last.elapsed().as_millis());
    println!("{title:<52}{wait:>6} ms between looks{end:>6} ms to return");
}

/// The edges of a random closed walk, without loops.
fn walk(vertices: usize, steps: usize) -> Vec<(u32, u32)> {
    let mut random = Random::new(1);
    let stops = Vec::from_iter((0..steps).map(|_| random.index(vertices) as u32));
    let next = stops.iter().copied().cycle().skip(1);
    stops.iter().copied().zip(next).filter(|(a, b)| a != b).collect()
}

/// The same, less every third edge, so that many degrees are odd.
fn scattered(vertices: usize, edges: usize) -> Vec<(u32, u32)> {
    walk(vertices, edges * 3 / 2).chunks(3).flat_map(|three| three[1..].to_vec()).collect()
}

fn graph(vertices: usize, edges: usize) -> UnGraph<(), ()> {
    UnGraph::from_edges(scattered(vertices, edges))
}

/// A full grid of which about that share is left.
fn sudoku(rank: usize, percent: usize) -> Sudoku {
    let grid = Sudoku::filled(Shape::rank(rank).unwrap()).unwrap().shuffled(1);
    let mut random = Random::new(2);
    let digits = grid.digits().iter().map(|&it| if random.index(100) < percent { it } else { 0 });
    Sudoku::new(grid.shape().clone(), digits).unwrap()
}

fn core() {
    let halves = |&n: &u64| [2 * n, 2 * n + 1].into_iter().filter(|&it| it < 1 << 50);
    measure("a cached count", |limits| {
        Backtrack::from_fn(1, halves, |_| true).limits(limits).cached().count()
    });
    let search = |limits| path::Search::from_fn(1, halves, |_| false).limits(limits);
    measure("breadth-first search", |limits| search(limits).bfs().solve());
    measure("Dijkstra's algorithm", |limits| search(limits).cost(|n, _| n % 7).dijkstra().solve());

    let (mut problem, mut random) = (cover::Problem::new(0..200_000).unwrap(), Random::new(1));
    for option in 0..2_000_000 {
        problem.add(option, (0..4).map(|it| 4 * random.index(50_000) + it)).unwrap();
    }
    measure("exact cover, 2 million options", |it| cover::Solver::new().limits(it).count(&problem));
    let job = problem.job("large");
    let whole = job.whole();
    measure("exact cover, the same as a job", |limits| job.limits(limits).count(&whole));

    let mut problem = constraints::Problem::new();
    let variables = Vec::from_iter((0..2000).map(|_| problem.variable(0..2000).unwrap()));
    problem.all_different(variables).unwrap();
    measure("constraints, 2,000 all different", |limits| {
        constraints::Solver::new().limits(limits).count(&problem)
    });
}

fn trails() {
    let solver = |limits| euler::Solver::new().limits(limits);
    let edges = walk(500_000, 5_000_000);
    let (undirected, directed) =
        (UnGraph::<(), ()>::from_edges(&edges), DiGraph::<(), ()>::from_edges(&edges));
    measure("Euler circuit, 5 million edges", |it| solver(it).solve(&undirected, Goal::Circuit));
    measure("Euler sample, 5 million edges", |it| solver(it).sample(&directed, Goal::Circuit));
    let complete = classic::complete(15).unwrap();
    measure("Euler count, K15", |it| solver(it).count(&complete, Goal::Circuit));

    let solver = |limits| dominoes::Solver::new().limits(limits);
    measure("domino chain, 5 million tiles", |it| solver(it).solve(edges.iter().copied()));
    let tiles = scattered(500_000, 1_000_000);
    measure("longest chain, a million tiles", |it| solver(it).longest_chain(tiles.iter().copied()));

    let cost = |street: EdgeReference<'_, ()>| 1 + street.id().index() as u32 * 7 % 101;
    let town = route::Network::new(&classic::grid(700, 700).unwrap(), cost).unwrap();
    measure("route, a million streets", |it| {
        route::Solver::new().limits(it).shortest(&town, route::Ends::Closed)
    });
}

fn colorings() {
    let solver = |limits| coloring::Solver::new().limits(limits);
    let (large, huge) = (graph(100_000, 1_000_000), graph(500_000, 5_000_000));
    measure("fewest colors, a million edges", |it| solver(it).minimize(&large));
    measure("fewest colors, 5 million edges", |it| solver(it).minimize(&huge));
    measure("six colors, a million edges", |it| solver(it).solve(&large, 6));
    let puzzle = coloring::Puzzle::new(&large, 6).unwrap();
    measure("coloring puzzle, a million edges", |it| solver(it).complete(&puzzle));
    let puzzle = coloring::Puzzle::new(&large, 12).unwrap().with_sizes(|it| it.index() as u32 % 50);
    measure("even loads, a million edges", |it| solver(it).balance(&puzzle));

    let solver = |limits| chromatic::Solver::new().limits(limits);
    let (small, grid) = (graph(45, 250), classic::grid(500, 500).unwrap());
    measure("chromatic polynomial, 45 vertices", |it| solver(it).polynomial(&small));
    measure("three-colorings, 500×500 grid", |it| solver(it).count(&grid, 3));
}

fn boards() {
    let solver = |limits| queens::Solver::new().limits(limits);
    let [large, huge] = [2000, 10_000_000]
        .map(|size| queens::Puzzle::new(size).unwrap().with_queens([(5, 7)]).unwrap());
    measure("queens, count of 32", |it| solver(it).count(32));
    measure("queens, all completions of 2,000", |it| solver(it).count_completions(&large));
    measure("queens, a completion of 10 million", |it| solver(it).complete(&huge));

    let solver = |limits| knight::Solver::new().limits(limits);
    let [small, huge] = [8, 10_000].map(|side| knight::Puzzle::new(side, side).unwrap());
    measure("knight's tours, count of 8×8", |it| solver(it).count(&small));
    measure("knight's tour, 10,000×10,000", |it| solver(it).solve(&huge));

    let half = Region::rectangle(512, 1024).unwrap();
    for (name, side, pieces) in [("small", 300, Region::pentominoes()), ("huge", 1024, vec![half])]
    {
        let board = Region::rectangle(side, side).unwrap();
        let puzzle = polyomino::Puzzle::new(board, pieces).supply(Supply::Unlimited);
        measure(&format!("polyominoes, {name} ones on {side}×{side}"), |limits| {
            polyomino::Solver::new().limits(limits).solve(&puzzle)
        });
    }
    for side in [5, 1000] {
        let puzzle = tiles::Puzzle::new(tiles::Board::blank_last(side, side).unwrap().shuffled(1));
        measure(&format!("sliding tiles, {side}×{side}"), |limits| {
            tiles::Solver::new().limits(limits).solve(&puzzle)
        });
    }
    measure("a cube in 14 moves", |limits| {
        cube::Solver::new().limits(limits).max_moves(14).solve(&cube::Cube::random(1))
    });
}

fn sudokus() {
    let solver = |limits| sudoku::Solver::new().limits(limits);
    let [sparse, half, full] = [(3, 8), (8, 50), (8, 80)].map(|(rank, left)| sudoku(rank, left));
    measure("Sudoku, count of a sparse 9×9", |it| solver(it).count(&sparse));
    measure("Sudoku, half of a 64×64", |it| solver(it).uniqueness(&half));
    measure("Sudoku, steps of a 64×64", |it| {
        sudoku::logic::Solver::new().limits(it).explain(&full)
    });
    measure("Sudoku, making an expert 64×64", |limits| {
        let generator = Generator::new(Version::V1, 1).shape(full.shape().clone());
        generator.level(Level::Expert).limits(limits).generate()
    });
}

fn main() {
    core();
    trails();
    colorings();
    boards();
    sudokus();
}
