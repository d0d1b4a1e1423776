//! Places and counts queens: `cargo run --release --example queens -- count 16`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use common::Effort;
use grid_puzzles::queens::{self, Puzzle, Solver};

/// N queens on an N×N board, so that none attacks another.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Subcommand)]
enum Command {
    /// Counts the placements
    Count {
        n: usize,
        /// Counts turns and mirror images of a placement once
        #[arg(long)]
        up_to_symmetry: bool,
    },
    /// Prints the column of each row's queen
    Place {
        n: usize,
        /// Keeps the queens of this file, which has a row and a column on each line
        #[arg(long, value_name = "FILE")]
        fixed: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    let Arguments { command, effort } = Arguments::parse();
    common::run(|out| {
        let mut solver =
            Solver::new().parallel(true).limits(common::with_progress(effort.limits()?));
        match command {
            Command::Count { n, up_to_symmetry: false } => out.value(solver.count(n)),
            Command::Count { n, up_to_symmetry: true } => out.value(solver.count_up_to_symmetry(n)),
            Command::Place { n, fixed: None } => out.solution("", queens::solve(n)),
            Command::Place { n, fixed: Some(file) } => {
                match Puzzle::new(n)?.with_queens_from(common::open(&file)?) {
                    Ok(puzzle) => out.solution("", solver.complete(&puzzle)),
                    Err(error) => out.error(error),
                }
            }
        }
    })
}
