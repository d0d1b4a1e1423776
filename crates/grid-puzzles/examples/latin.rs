//! Completes Latin squares from a file: `cargo run --release --example latin -- solve FILE`.

mod batches;
#[path = "../../../docs/examples/common/mod.rs"]
mod common;

use std::path::PathBuf;
use std::process::ExitCode;

use batches::in_batches;
use clap::{Parser, Subcommand};
use grid_puzzles::latin;
use grid_puzzles::sudoku::Solver;

/// Latin squares. Prints one line per square. FILE may be `-` for standard input.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    effort: common::Effort,
}

#[derive(Subcommand)]
enum Command {
    /// Completes each square
    Solve { file: PathBuf },
    /// Counts each square's completions
    Count { file: PathBuf },
}

fn main() -> ExitCode {
    let Arguments { command, effort } = Arguments::parse();
    common::run(|out| {
        let mut solver = Solver::new().parallel(true).limits(effort.limits()?);
        match command {
            Command::Solve { file } => {
                in_batches(latin::format().read(common::open(&file)?), out, |squares, out| {
                    let solved = solver.solve_each(squares);
                    solved.into_iter().try_for_each(|square| out.solution("solved ", square))
                })
            }
            Command::Count { file } => {
                in_batches(latin::format().read(common::open(&file)?), out, |squares, out| {
                    solver.count_each(squares).into_iter().try_for_each(|count| out.value(count))
                })
            }
        }
    })
}
