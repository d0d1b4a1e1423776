//! What work units and checkpoints cost, how even the units are, and how MPI workers scale.
//!
//! The race on MPI needs the `cluster` example, and runs if `CLUSTER` has its path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use benches::{Race, is_selected, timed};
use grid_puzzles::queens;
use grid_puzzles::sudoku::Sudoku;
use search_core::backtrack::tree::Tree;
use search_core::backtrack::units::{Job, Tally, Unit};
use search_core::cover::Problem;
use search_core::{Backtrack, Integer, State};

const CORES: usize = 1000;

/// A user's own state with very quick nodes, beside which any overhead shows.
#[derive(Clone)]
struct Attacks {
    open: u32,
    left: u32,
    right: u32,
}

impl State for Attacks {
    type Choice = u32;

    fn apply(&mut self, &queen: &u32) {
        let Self { open, left, right } = *self;
        *self = Self { open: open ^ queen, left: (left | queen) << 1, right: (right | queen) >> 1 };
    }

    fn is_solution(&self) -> bool {
        self.open == 0
    }
}

fn own_queens(size: usize) -> Backtrack<impl Tree<State = Attacks>> {
    let root = Attacks { open: (1 << size) - 1, left: 0, right: 0 };
    Backtrack::cloning(root, |board| {
        let mut free = board.open & !(board.left | board.right);
        std::iter::from_fn(move || {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            (queen != 0).then_some(queen)
        })
    })
}

/// Rows with the numbers up to `n` twice each, in which the two k's are k apart.
fn langford(n: usize) -> Problem<usize, ()> {
    let mut problem = Problem::new(0..3 * n).unwrap();
    for k in 1..=n {
        for place in n..3 * n - k - 1 {
            problem.add((), [k - 1, place, place + k + 1]).unwrap();
        }
    }
    problem
}

/// All that a cluster does for one unit, but for the network.
fn count_remotely(job: &mut Job<'_>, unit: &Unit) -> Tally {
    let answer = job.count(&unit.to_string().parse().unwrap()).unwrap();
    answer.to_string().parse().unwrap()
}

fn checkpoint_file() -> PathBuf {
    std::env::temp_dir().join(format!("units-{}", std::process::id()))
}

fn in_units(mut job: Job<'_>, parts: usize) -> Integer {
    let (mut all, mut saved_at) = (Tally::new(job.whole()), Instant::now());
    for unit in job.split(&job.whole(), parts).unwrap() {
        all.merge(&count_remotely(&mut job, &unit)).unwrap();
        if saved_at.elapsed() > Duration::from_millis(500) {
            all.save(checkpoint_file()).unwrap();
            saved_at = Instant::now();
        }
    }
    let _ = std::fs::remove_file(checkpoint_file());
    all.total().unwrap()
}

fn with_checkpoint(mut job: Job<'_>) -> Integer {
    let count = job.count_with_checkpoint(&job.whole(), checkpoint_file()).unwrap();
    std::fs::remove_file(checkpoint_file()).unwrap();
    count
}

/// Units cost a fixed time, which weighs less on a larger size.
fn cost(title: &str, sizes: &[usize], plain: fn(usize) -> Integer, job: fn(usize) -> Job<'static>) {
    for &size in sizes {
        let mut race = Race::new(format!("cost: {title}, size {size}"), 3)
            .rival("plain", move || plain(size))
            .rival("10,000 units, with checkpoints", move || in_units(job(size), 10_000));
        if size == sizes[0] {
            race = race.rival("count_with_checkpoint", move || with_checkpoint(job(size)));
        }
        race.run();
    }
}

/// The share of the cores' time that is work, if each unit goes to the first core that is free.
fn efficiency(times: &[Duration]) -> f64 {
    let mut free_at = BinaryHeap::from(vec![Reverse(Duration::ZERO); CORES]);
    for &time in times {
        free_at.peek_mut().unwrap().0 += time;
    }
    let last = free_at.into_iter().map(|it| it.0).max().unwrap();
    times.iter().sum::<Duration>().as_secs_f64() / last.as_secs_f64() / CORES as f64
}

fn balance(title: &str, job: impl FnOnce() -> Job<'static>, parts: usize) {
    let title = format!("balance: {title}, {parts} units");
    if !is_selected(&title) {
        return;
    }
    let mut job = job();
    let (units, splitting) = timed(|| job.split(&job.whole(), parts).unwrap());
    // The better of two, as one interruption of this process would pass for a huge unit.
    let (mut times, mut answers) = (vec![Duration::MAX; parts], Vec::new());
    for _ in 0..2 {
        answers.clear();
        for (unit, best) in units.iter().zip(&mut times) {
            let (answer, seconds) = timed(|| job.count(unit).unwrap());
            *best = Duration::from_secs_f64(seconds).min(*best);
            answers.push(answer.to_string());
        }
    }
    let mut all = Tally::new(job.whole());
    let ((), coordinating) = timed(|| {
        for (unit, answer) in units.iter().zip(&answers) {
            std::hint::black_box(unit.to_string());
            all.merge(&answer.parse().unwrap()).unwrap();
        }
    });
    let mean = times.iter().sum::<Duration>().as_secs_f64() / parts as f64;
    let largest = times.iter().max().unwrap().as_secs_f64();
    println!("{title}: {} solutions", all.total().unwrap());
    println!("  splitting takes {splitting:.3} s, and sending and merging {coordinating:.3} s");
    println!(
        "  a unit takes {:.0} µs, and the largest {:.2} times that",
        1e6 * mean,
        largest / mean
    );
    println!("  efficiency on {CORES} cores: {:.1}%", 100.0 * efficiency(&times));
}

fn on_mpi(program: &str, size: &str, workers: usize) -> String {
    let ranks = (workers + 1).to_string();
    let output = Command::new("mpirun")
        .args("--mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo".split(' '))
        .args(["--oversubscribe", "--bind-to", "none", "-n", &ranks, program])
        .args(["queens", size])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn main() {
    let tuned = |size| queens::job(size).unwrap();
    let own = |size| own_queens(size).into_job("queens").unwrap();
    cost("the tuned queens counter", &[17, 18], |size| queens::count(size).unwrap(), tuned);
    cost("Backtrack on queens", &[15], |size| own_queens(size).count().unwrap(), own);
    cost(
        "exact cover on Langford pairs",
        &[13, 14],
        |n| langford(n).count().unwrap(),
        |n| langford(n).job("pairs"),
    );

    let sudoku =
        "81..........................542..8..369...7...8.....34...9..36...................";
    let sudoku: Sudoku = sudoku.parse().unwrap();
    Race::new("cost: a 9×9 Sudoku with 16 clues", 3)
        .rival("plain", || sudoku.count().unwrap())
        .rival("10 units", || in_units(sudoku.job(), 10))
        .rival("100 units", || in_units(sudoku.job(), 100))
        .rival("count_with_checkpoint", || with_checkpoint(sudoku.job()))
        .run();

    let sparser: Sudoku =
        format!("81{:.<26}542..8..369...7...8.....34{:.<27}", "", "").parse().unwrap();
    Race::new("cost: a 9×9 Sudoku with 13 clues", 1)
        .rival("plain", || sparser.count().unwrap())
        .rival("10 units", || in_units(sparser.job(), 10))
        .rival("count_with_checkpoint", || with_checkpoint(sparser.job()))
        .run();

    for parts in [10 * CORES, 50 * CORES] {
        balance("18 queens, tuned", || tuned(18), parts);
        balance("15 queens, Backtrack", || own(15), parts);
    }

    if let Ok(program) = std::env::var("CLUSTER") {
        // The first has no work, and shows how long MPI takes to start.
        for size in ["1", "18"] {
            Race::new(format!("MPI: {size} queens"), 3)
                .rival("one worker", || on_mpi(&program, size, 1))
                .rival("two workers", || on_mpi(&program, size, 2))
                .run();
        }
    }
}
