//! Puzzles that a user states through `constraints::Problem`.

use benches::Race;
use search_core::Uniqueness;
use search_core::constraints::{Problem, ProblemError, Solver, Sum};
use search_core::internal::Random;

#[expect(dead_code, reason = "only the example's model is timed")]
#[path = "../../../crates/search-core/examples/nonogram.rs"]
mod nonogram;
#[expect(dead_code, reason = "only the example's model is timed")]
#[path = "../../../crates/search-core/examples/slitherlink.rs"]
mod slitherlink;

fn magic_square(side: usize) -> Result<Problem, ProblemError> {
    let (mut problem, last) = (Problem::new(), i64::try_from(side * side).unwrap());
    let cells = problem.integers(side * side, 1..=last)?;
    problem.all_different(&cells)?;
    let lines = (0..side).flat_map(|at| [(at * side, 1), (at, side)]);
    for (first, step) in lines.chain([(0, side + 1), (side - 1, side - 1)]) {
        let line: Sum = cells[first..].iter().step_by(step).take(side).sum();
        problem.post(line.equals(last.isqrt() * (last + 1) / 2))?;
    }
    Ok(problem)
}

fn golomb(count: usize) -> Result<i64, Box<dyn std::error::Error>> {
    let mut problem = Problem::new();
    let marks = problem.integers(count, 0..=i64::try_from(count * count)?)?;
    problem.post(marks[0].equals(0))?;
    marks.windows(2).try_for_each(|pair| problem.post(pair[0].less_than(pair[1])))?;
    let pairs = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
    problem.all_different(pairs.map(|(a, b)| marks[b] - marks[a]))?;
    problem.post((marks[1] - marks[0]).less_than(marks[count - 1] - marks[count - 2]))?;
    Ok(problem.minimize(marks[count - 1])?.value())
}

/// The runs in the rows and in the columns of a picture whose cells are filled at random.
fn random_runs(side: usize, seed: u64) -> [Vec<Vec<usize>>; 2] {
    let mut random = Random::new(seed);
    let cells = Vec::from_iter((0..side * side).map(|_| random.index(2) == 0));
    let runs = |first: usize, step| {
        let line = Vec::from_iter(cells[first..].iter().step_by(step).take(side));
        line.split(|it| !**it).map(<[_]>::len).filter(|&length| length > 0).collect()
    };
    [(0..side).map(|at| runs(at * side, 1)).collect(), (0..side).map(|at| runs(at, side)).collect()]
}

fn main() {
    for side in [6, 8, 10] {
        let solve = |solver: Solver| {
            move || solver.clone().solve(&magic_square(side).unwrap()).unwrap().verify()
        };
        let race = Race::new(format!("a {side}×{side} magic square"), 3);
        (0..5)
            .fold(race.rival("no seed", solve(Solver::new())), |race, seed| {
                race.rival(format!("seed {seed}"), solve(Solver::new().seed(seed)))
            })
            .run();
    }
    Race::new("Golomb 10", 1).rival("minimize", || golomb(10).unwrap()).run();
    Race::new("20 random 25×25 nonograms", 3)
        .rival("uniqueness", || {
            let is_unique = |[rows, columns]: &[Vec<Vec<usize>>; 2]| {
                let (problem, _) = nonogram::nonogram(rows, columns).unwrap();
                matches!(problem.uniqueness().unwrap(), Uniqueness::Unique(_))
            };
            (0..20).map(|seed| random_runs(25, seed)).filter(is_unique).count()
        })
        .run();
    if benches::is_selected("Slitherlink") {
        for seed in 0..3 {
            let (clues, making) = benches::timed(|| slitherlink::generate(20, seed).unwrap());
            let (is_unique, solving) = benches::timed(|| {
                let (mut problem, _, counts) = slitherlink::rules(20).unwrap();
                let givens = slitherlink::givens(&counts, &clues);
                givens.into_iter().for_each(|it| problem.post(it).unwrap());
                matches!(problem.uniqueness().unwrap(), Uniqueness::Unique(_))
            });
            assert!(is_unique);
            println!(
                "a minimal 20×20 Slitherlink: made in {making:.2} s, proved in {solving:.3} s"
            );
        }
    }
}
