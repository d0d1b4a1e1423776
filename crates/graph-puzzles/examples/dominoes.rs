//! Lays dominoes in a chain: `echo "[1,2] [3,2]" | cargo run --release --example dominoes -- -`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use common::Effort;
use graph_puzzles::dominoes::{self, Solver};

/// Chains of dominoes.
#[derive(Parser)]
struct Arguments {
    /// One set of tiles, such as `[1,2] [2,3]`; `-` for standard input
    file: PathBuf,
    /// Makes the two ends match
    #[arg(long)]
    closed: bool,
    /// Prints the number of chains instead
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    effort: Effort,
}

fn main() -> ExitCode {
    let Arguments { file, closed, count, effort } = Arguments::parse();
    common::run(|out| {
        let mut solver = Solver::new().closed(closed).limits(effort.limits()?);
        match dominoes::read::<u64>(common::open(&file)?) {
            Ok(tiles) if count => out.value(solver.count(tiles)),
            Ok(tiles) => {
                out.solution(if tiles.is_empty() { "chain" } else { "chain " }, solver.solve(tiles))
            }
            Err(error) => out.error(error),
        }
    })
}
