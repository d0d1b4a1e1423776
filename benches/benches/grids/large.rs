//! Hard 25×25 Sudokus and Latin squares, against SAT solvers on the full direct encoding.
//!
//! A seed shuffles each puzzle by its symmetries. `SEEDS` (default 3) sets how many there are. Each
//! attempt is a process of its own, so that it can be ended after a minute, which then is its time.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use benches::{data, is_selected, timed};
use grid_puzzles::latin;
use grid_puzzles::sudoku::{Format, Shape, Sudoku};
use search_core::internal::Random;

const CAP: Duration = Duration::from_mins(1);
type Engine = fn(&Sudoku) -> bool;
const ENGINES: &[(&str, Engine)] = &[
    ("grid-puzzles", |puzzle| puzzle.solve().is_ok_and(|grid| grid.verify(puzzle).is_ok())),
    #[cfg(feature = "peers")]
    ("cadical", peers::cadical),
    #[cfg(feature = "peers")]
    ("kissat", peers::kissat),
];

#[cfg(feature = "peers")]
mod peers {
    use super::Sudoku;

    /// Each cell has exactly one digit, and each group has each digit exactly once.
    fn encode(puzzle: &Sudoku, mut add: impl FnMut(&[i32])) {
        let side = puzzle.shape().side();
        let has = |cell: usize, digit: usize| i32::try_from(cell * side + digit).unwrap();
        let mut exactly_one = |literals: Vec<i32>| {
            add(&literals);
            (0..side).for_each(|a| (0..a).for_each(|b| add(&[-literals[a], -literals[b]])));
        };
        (0..side * side)
            .for_each(|cell| exactly_one((1..=side).map(|digit| has(cell, digit)).collect()));
        for group in puzzle.shape().groups() {
            let cells = Vec::from_iter(group.map(|cell| cell.row() * side + cell.column()));
            (1..=side).for_each(|digit| {
                exactly_one(cells.iter().map(|&cell| has(cell, digit)).collect());
            });
        }
        let clues = puzzle.digits().iter().enumerate().filter(|(_, digit)| **digit != 0);
        clues.for_each(|(cell, &digit)| add(&[has(cell, digit.into())]));
    }

    pub fn cadical(puzzle: &Sudoku) -> bool {
        let mut solver: cadical::Solver = cadical::Solver::new();
        encode(puzzle, |clause| solver.add_clause(clause.iter().copied()));
        solver.solve() == Some(true)
    }

    pub fn kissat(puzzle: &Sudoku) -> bool {
        let mut solver = kissat::Solver::new();
        let variables = Vec::from_iter((0..puzzle.shape().side().pow(3)).map(|_| solver.var()));
        let literal = |&number: &i32| {
            let variable = variables[number.unsigned_abs() as usize - 1];
            if number > 0 { variable } else { !variable }
        };
        encode(puzzle, |clause| solver.add(&Vec::from_iter(clause.iter().map(literal))));
        solver.sat().is_some()
    }
}

fn format(set: &str) -> Format {
    if set.starts_with("latin") { latin::format() } else { Format::new() }
}

/// Whether the puzzle has a solution, and the seconds that it took to tell.
fn attempt(engine: &str, set: &str, puzzle: &Sudoku) -> Option<(bool, f64)> {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--attempt", engine, set, &puzzle.to_string()]).stdout(Stdio::piped());
    let (mut child, start) = (command.spawn().unwrap(), Instant::now());
    while child.try_wait().unwrap().is_none() && start.elapsed() < CAP {
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let (verdict, seconds) = output.lines().last()?.split_once(' ')?;
    verdict.parse().ok().zip(seconds.parse().ok())
}

fn read(set: &str, files: &[String]) -> Vec<Sudoku> {
    let text = Vec::from_iter(files.iter().map(|file| data(file))).join("\n\n");
    format(set).read(text.as_bytes()).collect::<Result<_, _>>().unwrap()
}

/// A full 25×25 grid of which that share is left.
fn thinned(percent: u64) -> Sudoku {
    let grid = Sudoku::filled(Shape::rank(5).unwrap()).unwrap().shuffled(percent);
    let (mut digits, mut cells) = (grid.digits().to_vec(), Vec::from_iter(0..625));
    Random::new(percent).shuffle(&mut cells);
    cells[625 * percent as usize / 100..].iter().for_each(|&cell| digits[cell] = 0);
    Sudoku::new(grid.shape().clone(), digits).unwrap()
}

fn race(set: &str, puzzles: &[Sudoku]) {
    if !is_selected(set) {
        return;
    }
    let seeds: u64 = std::env::var("SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    let mut totals = vec![(0.0, 0); ENGINES.len()];
    for puzzle in (0..seeds).flat_map(|seed| puzzles.iter().map(move |it| it.shuffled(seed))) {
        let mut agreed = None;
        for ((engine, _), (seconds, capped)) in ENGINES.iter().zip(&mut totals) {
            let outcome = attempt(engine, set, &puzzle);
            assert!(
                outcome.is_none_or(|(verdict, _)| *agreed.get_or_insert(verdict) == verdict),
                "{puzzle}"
            );
            *seconds += outcome.map_or(CAP.as_secs_f64(), |(_, seconds)| seconds) / seeds as f64;
            *capped += u32::from(outcome.is_none());
        }
    }
    println!("{set}, {} puzzles, mean of {seeds} seeds", puzzles.len());
    for ((engine, _), (seconds, capped)) in ENGINES.iter().zip(totals) {
        println!("  {engine:<16}{seconds:>10.2} s{capped:>4} capped");
    }
}

fn main() {
    if let ["--attempt", name, set, text] =
        Vec::from_iter(Vec::from_iter(std::env::args().skip(1)).iter().map(String::as_str))[..]
    {
        let (puzzle, (_, engine)) =
            (format(set).parse(text).unwrap(), ENGINES.iter().find(|it| it.0 == name).unwrap());
        let (verdict, seconds) = timed(|| engine(&puzzle));
        return println!("{verdict} {seconds}");
    }
    let gecode = |number| format!("sudoku/large/gecode-25-{number}.txt");
    let qcp =
        ["10-67", "15-120", "20-187", "25-264"].map(|size| format!("latin/gecode-qcp-{size}.txt"));
    for (set, files) in [
        ("Lloyd and Amos", vec!["sudoku/large/lloyd-amos-25-45.txt".to_owned()]),
        ("latin qcp", qcp.to_vec()),
        ("Gecode", (18..=33).chain([89, 90]).map(gecode).collect()),
        ("latin qwh", vec!["latin/gecode-qwh-30-hard.txt".to_owned()]),
    ] {
        race(set, &read(set, &files));
    }
    race("40 to 50% given", &Vec::from_iter((40..=50).map(thinned)));
}
