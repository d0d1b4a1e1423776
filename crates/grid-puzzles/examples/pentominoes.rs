//! Tiles a rectangle with the pentominoes: `cargo run --release --example pentominoes -- 6 10`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;

use std::process::ExitCode;

use clap::Parser;
use grid_puzzles::polyomino::{Puzzle, Region, Solver};

/// Draws a tiling of a rectangle by the twelve pentominoes.
#[derive(Parser)]
struct Arguments {
    rows: usize,
    columns: usize,
    /// Prints the number of tilings instead, symmetric ones included
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    effort: common::Effort,
}

fn main() -> ExitCode {
    let Arguments { rows, columns, count, effort } = Arguments::parse();
    common::run(|out| {
        let puzzle = Puzzle::new(Region::rectangle(rows, columns)?, Region::pentominoes());
        let mut solver =
            Solver::new().parallel(true).limits(common::with_progress(effort.limits()?));
        if count {
            out.value(solver.count(&puzzle))
        } else {
            out.solution("", solver.solve(&puzzle))
        }
    })
}
