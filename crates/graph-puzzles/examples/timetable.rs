//! An exam timetable in which no student has two exams at once, and no slot has more students than seats:
//! `cargo run --release --example timetable -- FILE --slots 20 --seconds 3`. Exams are vertices, and slots are colors.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use graph_puzzles::coloring::{Optimized, Puzzle, Solver};
use graph_puzzles::search_core::Limits;
use graph_puzzles::{LabeledGraph, formats};

const SMALL_CASE: &str = "algebra biology chemistry
    algebra chemistry physics
    biology geography
    drama french history
    french geography
    history physics
    music";

/// Without a limit, proving that a large timetable is the most even one would never end.
const BALANCING_TIME: Duration = Duration::from_secs(10);

/// Exam timetables. Prints the most students in any slot, and then each exam's slot.
#[derive(Parser)]
struct Arguments {
    /// One student's exams on each line; `-` for standard input [default: a small case]
    #[arg(requires = "slots")]
    file: Option<PathBuf>,
    /// The number of slots
    #[arg(long, value_name = "K")]
    slots: Option<usize>,
    /// The most students in a slot [default: as few as it finds in the time limit, or in 10 seconds]
    #[arg(long, value_name = "N")]
    seats: Option<u64>,
    #[command(flatten)]
    effort: common::Effort,
}

fn main() -> ExitCode {
    let Arguments { file, slots, seats, effort } = Arguments::parse();
    common::run(|out| {
        let students = match file {
            Some(file) => formats::read_groups(common::open(&file)?)?,
            None => formats::read_groups(SMALL_CASE.as_bytes())?,
        };
        let mut sizes = HashMap::new();
        students.iter().flatten().for_each(|exam| *sizes.entry(exam).or_default() += 1);
        let conflicts = LabeledGraph::from_cliques(&students);
        let puzzle = Puzzle::new(&conflicts, slots.unwrap_or(4))?.with_sizes(|exam| sizes[exam]);

        let default =
            if seats.is_some() { Limits::new() } else { Limits::new().time(BALANCING_TIME) };
        let mut solver = Solver::new().parallel(true).limits(effort.limits_over(default)?);
        let timetable = match seats {
            Some(seats) => solver.complete(&puzzle.clone().with_capacity(seats)),
            None => solver.balance(&puzzle).map(Optimized::into_coloring),
        };
        match timetable {
            Ok(timetable) => {
                let fullest = puzzle.loads(&timetable).into_values().max().unwrap_or(0);
                out.line(format_args!("fits {fullest}"))?;
                timetable
                    .iter()
                    .try_for_each(|(exam, slot)| out.line(format_args!("{exam} {}", slot + 1)))
            }
            Err(why) => out.unsolved(why),
        }
    })
}
