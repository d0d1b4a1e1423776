//! A short job for every call that takes limits.

use std::fmt::Debug;

use graph_puzzles::euler::Goal;
use graph_puzzles::petgraph::graph::NodeIndex;
use graph_puzzles::{LabeledGraph, chromatic, classic, coloring, dominoes, euler, route};
use grid_puzzles::sudoku::generate::{Generator, Version};
use grid_puzzles::sudoku::{self, Shape, Sudoku};
use grid_puzzles::{cube, knight, latin, polyomino, queens, tiles};
use search_core::backtrack::units::{self, Job, Tally};
use search_core::path::Search;
use search_core::{Backtrack, Integer, Limits, Stopped, Unsolved, constraints, cover};

/// A call, under limits and perhaps in parallel. It returns what is specified of its answer.
pub type Call = fn(Limits, bool) -> Result<String, Stopped>;

const HARD: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

fn shown(outcome: Result<impl Debug, Stopped>) -> Result<String, Stopped> {
    outcome.map(|answer| format!("{answer:?}"))
}

fn exists<T, Why>(outcome: Result<T, Unsolved<Why>>) -> Result<String, Stopped> {
    shown(Unsolved::optional(outcome).map(|found| found.is_some()))
}

fn listed<T>(all: impl Iterator<Item = Result<T, Stopped>>) -> Result<String, Stopped> {
    shown(all.collect::<Result<Vec<_>, _>>().map(|all| all.len()))
}

/// The calls of one module. `$solver` sets up a `$name` from `$limits` and `$threads`.
macro_rules! calls {
    (|$limits:ident, $threads:pat_param| $name:ident = $solver:expr; $($call:expr;)*) => {
        vec![$((stringify!($call), (|$limits, $threads| {
            #[allow(unused_mut)]
            let mut $name = $solver;
            $call
        }) as Call)),*]
    };
}

pub fn all() -> Vec<(&'static str, Call)> {
    [core(), graphs(), timetables(), boards(), sudokus(), jobs()].concat()
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "searches lend their states")]
fn halves(&n: &u32) -> impl Iterator<Item = u32> + use<> {
    (2 * n..2 * n + 2).filter(|&it| it < 5000)
}

fn pairings() -> cover::Problem<u8, (u8, u8)> {
    let mut problem = cover::Problem::new(0..10).unwrap();
    let pairs = (0..10).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.for_each(|(a, b)| problem.add((a, b), [a, b]).unwrap());
    problem
}

fn core() -> Vec<(&'static str, Call)> {
    fn orders() -> constraints::Problem {
        let mut model = constraints::Problem::new();
        let variables: [_; 6] = model.variables(0..6).unwrap();
        model.all_different(variables).unwrap();
        model
    }
    let backtrack = calls! {
        |limits, threads| tree = Backtrack::from_fn(1, halves, |n| n % 1000 == 999).limits(limits);
        shown(if threads { tree.par_count() } else { tree.count() });
        shown(Unsolved::optional(if threads { tree.par_solve() } else { tree.solve() }));
        exists(if threads { tree.par_solve_any() } else { tree.solve() });
        {
            let mut least = tree.minimize(|&n| n, |&n| n);
            let best = if threads { least.par_solve() } else { least.solve() };
            shown(Unsolved::optional(best.map(|it| *it.cost())))
        };
    };
    let sequential = calls! {
        |limits, _| tree = Backtrack::from_fn(1, halves, |n| n % 1000 == 999).limits(limits);
        listed(tree.solutions());
        shown(tree.cached().count());
        shown(Unsolved::optional(tree.cached().solve()));
        shown(tree.estimate(50, 1));
    };
    let paths = calls! {
        |limits, _| search = Search::from_fn(1, halves, |&n| n == 777).limits(limits);
        shown(Unsolved::optional(search.bfs().solve()));
        shown(Unsolved::optional(search.dijkstra().solve()));
        shown(Unsolved::optional(search.astar(|&n| u32::from(n != 777)).solve()));
        shown(Unsolved::optional(search.iddfs().solve()));
        shown(search.bfs().distance_counts());
        shown(search.bfs().all_shortest().count());
        listed(search.bfs().walk());
        exists(search.bidirectional_with(Search::from_fn(777, |n| [n / 2], |_| false)).solve());
    };
    let covers = calls! {
        |limits, threads| covers = cover::Solver::new().limits(limits).parallel(threads);
        exists(covers.solve(&pairings()));
        shown(covers.count(&pairings()));
        listed(covers.solutions(&pairings()));
    };
    let models = calls! {
        |limits, threads| models = constraints::Solver::new().limits(limits).parallel(threads);
        exists(models.solve(&orders()));
        shown(models.count(&orders()));
        listed(models.solutions(&orders()));
    };
    [backtrack, sequential, paths, covers, models].concat()
}

fn graphs() -> Vec<(&'static str, Call)> {
    fn pairs(end: u8) -> impl Iterator<Item = (u8, u8)> {
        (0..end).flat_map(move |a| (0..end).map(move |b| (a, b)))
    }
    fn tiles(end: u8) -> impl Iterator<Item = (u8, u8)> {
        pairs(end).filter(|(a, b)| a < b)
    }
    fn puzzle() -> coloring::Puzzle<NodeIndex> {
        coloring::Puzzle::new(&classic::petersen(), 3).unwrap()
    }
    let trails = calls! {
        |limits, _| trails = euler::Solver::new().limits(limits);
        exists(trails.solve(&classic::complete(301).unwrap(), Goal::Circuit));
        exists(trails.sample(&LabeledGraph::directed(pairs(9)), Goal::Circuit));
        shown(trails.fewest_trails(&classic::petersen()).map(|all| all.len()));
        shown(trails.count(&classic::complete(7).unwrap(), Goal::Circuit));
        shown(trails.count(&LabeledGraph::directed(pairs(9)), Goal::Path));
        listed(trails.solutions(&classic::complete(5).unwrap(), Goal::Circuit));
    };
    let chains = calls! {
        |limits, _| chains = dominoes::Solver::new().limits(limits);
        exists(chains.solve(tiles(9)));
        shown(chains.fewest_chains(tiles(8)).map(|all| all.len()));
        shown(chains.count(tiles(7)));
        listed(chains.solutions(pairs(3)));
        chains.longest_chain(tiles(8)).and_then(|it| shown(it.stopped().map_or(Ok(it.chain().len()), Err)));
    };
    let colorings = calls! {
        |limits, threads| colors = coloring::Solver::new().limits(limits).parallel(threads);
        exists(colors.solve(&classic::queens(6, 6).unwrap(), 6));
        {
            let best = colors.minimize(&classic::queens(6, 6).unwrap()).unwrap();
            assert!(best.lower_bound() <= 7 && best.color_count() >= 7);
            shown(best.stopped().map_or(Ok(best.color_count()), Err))
        };
        exists(colors.complete(&puzzle()));
        Unsolved::optional(colors.minimize_completion(&puzzle())).and_then(|best| {
            let best = best.unwrap();
            shown(best.stopped().map_or(Ok(best.palette_size()), Err))
        });
        shown(colors.uniqueness(&puzzle()).map(|it| std::mem::discriminant(&it)));
        shown(colors.count_completions(&puzzle()));
        listed(colors.completions(&puzzle()));
    };
    let polynomials = calls! {
        |limits, threads| sweeps = chromatic::Solver::new().limits(limits).parallel(threads);
        shown(sweeps.polynomial(&classic::grid(5, 6).unwrap()));
        shown(sweeps.polynomial(&classic::queens(3, 4).unwrap()));
        shown(sweeps.count(&classic::grid(7, 7).unwrap(), 3));
    };
    let routes = calls! {
        |limits, _| routes = route::Solver::new().limits(limits);
        {
            let town = route::Network::new(&classic::grid(9, 9).unwrap(), |_| 1).unwrap();
            let route = Unsolved::optional(routes.shortest(&town, route::Ends::Closed))?.unwrap();
            route.verify(&town).unwrap();
            shown(route.stopped().map_or(Ok(route.cost()), Err))
        };
    };
    [trails, chains, colorings, polynomials, routes].concat()
}

fn timetables() -> Vec<(&'static str, Call)> {
    fn exams(slots: usize) -> coloring::Puzzle<NodeIndex> {
        let puzzle = coloring::Puzzle::new(&classic::petersen(), slots).unwrap();
        puzzle.with_sizes(|exam| 1 + exam.index() as u32)
    }
    fn cost<Why>(
        outcome: Result<coloring::Optimized<NodeIndex>, Unsolved<Why>>,
    ) -> Result<String, Stopped> {
        let best = Unsolved::optional(outcome)?.unwrap();
        shown(best.stopped().map_or(Ok(best.cost()), Err))
    }
    calls! {
        |limits, threads| colors = coloring::Solver::new().limits(limits).parallel(threads);
        exists(colors.complete(&exams(3).with_capacity(19)));
        cost(colors.balance(&exams(3)));
        cost(colors.least_left_out(&exams(2), |_| 1));
        cost(colors.fewest_clashes(&exams(2)));
        {
            let culprits = colors.obstruction(&classic::petersen(), 2)?.unwrap();
            shown(culprits.stopped().map_or(Ok(()), Err))
        };
        {
            let best = Unsolved::optional(colors.minimize_edges(&classic::petersen()))?.unwrap();
            shown(best.stopped().map_or(Ok(best.color_count()), Err))
        };
        {
            let best = colors.evidence(true).minimize(&classic::queens(6, 6).unwrap()).unwrap();
            shown(best.stopped().map_or(Ok(best.witness().colors()), Err))
        };
    }
}

fn boards() -> Vec<(&'static str, Call)> {
    fn one_queen(size: usize) -> queens::Puzzle {
        queens::Puzzle::new(size).unwrap().with_queens([(1, 2)]).unwrap()
    }
    fn dominoes() -> polyomino::Puzzle {
        let board = polyomino::Region::rectangle(4, 6).unwrap();
        polyomino::Puzzle::new(board, ["##".parse().unwrap()]).supply(polyomino::Supply::Unlimited)
    }
    fn shuffled() -> tiles::Puzzle {
        tiles::Puzzle::new(tiles::Board::blank_last(3, 3).unwrap().shuffled(1))
    }
    let queens = calls! {
        |limits, threads| queens = queens::Solver::new().limits(limits).parallel(threads);
        exists(queens.solve(200));
        shown(queens.count(11));
        shown(queens.count_up_to_symmetry(11));
        listed(queens.solutions(8));
        exists(queens.complete(&one_queen(200)));
        shown(queens.count_completions(&one_queen(9)));
        listed(queens.completions(&one_queen(8)));
    };
    let knights = calls! {
        |limits, _| knights = knight::Solver::new().limits(limits);
        exists(knights.solve(&knight::Puzzle::new(20, 20).unwrap()));
        shown(knights.count(&knight::Puzzle::new(3, 8).unwrap()));
        listed(knights.solutions(&knight::Puzzle::new(3, 4).unwrap()));
    };
    let tilings = calls! {
        |limits, threads| tilings = polyomino::Solver::new().limits(limits).parallel(threads);
        exists(tilings.solve(&dominoes()));
        shown(tilings.count(&dominoes()));
        shown(tilings.count_up_to_symmetry(&dominoes()));
        listed(tilings.solutions(&dominoes()));
    };
    let slides = calls! {
        |limits, _| slides = tiles::Solver::new().limits(limits);
        shown(Unsolved::optional(slides.solve(&shuffled()).map(|it| it.len())));
        exists(slides.solve_quickly(&shuffled()));
    };
    let cubes = calls! {
        |limits, _| cubes = cube::Solver::new().limits(limits);
        shown(Unsolved::optional(cubes.solve(&"R U2 F' D L".parse().unwrap()).map(|it| it.len())));
    };
    [queens, knights, tilings, slides, cubes].concat()
}

fn sudokus() -> Vec<(&'static str, Call)> {
    fn hard() -> Sudoku {
        HARD.parse().unwrap()
    }
    fn loose() -> Sudoku {
        HARD.replacen('1', ".", 1).parse().unwrap()
    }
    fn total(counts: Vec<Result<Integer, Stopped>>) -> Result<String, Stopped> {
        shown(counts.into_iter().sum::<Result<Integer, _>>())
    }
    let solving = calls! {
        |limits, threads| grids = sudoku::Solver::new().limits(limits).parallel(threads);
        shown(Unsolved::optional(grids.solve(&hard())));
        shown(grids.count(&sudoku::variant::parse("box 2x2\nthermo r1c1 r2c2").unwrap()));
        shown(grids.feasible_digits(&loose()));
        shown(grids.redundancy(&hard()).map_err(stop));
        exists(grids.solve(&Sudoku::empty(Shape::CLASSIC.with_diagonals())));
        shown(grids.uniqueness(&hard()));
        shown(grids.is_minimal(&crate::sizes::easy()));
        shown(grids.count(&loose()));
        shown(grids.count(&latin::empty(4).unwrap()));
        shown(grids.count_up_to(&loose(), 100));
        shown(grids.estimate_count(&loose(), 10, 1));
        listed(grids.solutions(&loose()));
        listed(grids.uniqueness_each(&vec![hard(); 40]).into_iter());
        total(grids.count_each(&[hard(), loose()]));
    };
    let rating = calls! {
        |limits, threads| logic = sudoku::logic::Solver::new().limits(limits).parallel(threads);
        listed(logic.rate_each(&vec![crate::sizes::easy(); 4]).into_iter().map(|it| it.map_err(stop)));
        shown(logic.explain(&crate::sizes::easy()).map_err(stop));
    };
    let generating = calls! {
        |limits, threads| generator = Generator::new(Version::V1, 1).limits(limits).parallel(threads);
        shown(Unsolved::optional(generator.generate()));
        shown(Unsolved::optional(generator.level(sudoku::logic::Level::Medium).generate()));
        shown(Unsolved::optional(generator.shape(Shape::boxes(2, 3).unwrap()).generate()));
    };
    [solving, rating, generating].concat()
}

fn jobs() -> Vec<(&'static str, Call)> {
    fn in_parts(job: Job<'_>, (limits, threads): (Limits, bool)) -> Result<String, Stopped> {
        let mut job = job.limits(limits).parallel(threads);
        let mut sum = Tally::new(job.whole());
        let counted = job
            .split(&job.whole(), 3)
            .and_then(|parts| parts.iter().try_for_each(|part| sum.merge(&job.count(part)?)));
        match counted {
            Ok(()) => shown(Ok(sum.total().unwrap())),
            Err(units::Error::Stopped(why)) => Err(why),
            Err(other) => panic!("{other}"),
        }
    }
    calls! {
        |limits, threads| effort = (limits, threads);
        in_parts(Backtrack::from_fn(1, halves, |n| n % 7 == 0).into_job("halves")?, effort);
        in_parts(pairings().job("pairings"), effort);
        in_parts(queens::job(9)?, effort);
        in_parts(latin::empty(4).unwrap().job(), effort);
    }
}

#[expect(clippy::needless_pass_by_value, reason = "for `map_err`")]
fn stop(error: sudoku::UniquenessError) -> Stopped {
    let sudoku::UniquenessError::Stopped(why) = error else { panic!("{error}") };
    why
}
