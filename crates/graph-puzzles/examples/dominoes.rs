//! Lays dominoes in a chain: `echo "[1,2] [3,2]" | cargo run --release --example dominoes -- -`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use common::{Answers, Effort, Outcome};
use graph_puzzles::dominoes::{self, ParseErrorKind, Solver};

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
    let arguments = Arguments::parse();
    common::run(|out| {
        let mut text = Vec::new();
        common::open(&arguments.file)?.read_to_end(&mut text)?;
        match dominoes::read::<u64>(&text[..]) {
            Err(error) if matches!(error.kind(), ParseErrorKind::Pip(_)) => {
                answer(dominoes::read::<String>(&text[..]), &arguments, out)
            }
            numbers => answer(numbers, &arguments, out),
        }
    })
}

fn answer<P>(
    tiles: Result<Vec<(P, P)>, impl Display>,
    arguments: &Arguments,
    out: &mut Answers,
) -> Outcome
where
    P: Clone + Eq + Hash + Debug + Display,
{
    let mut solver = Solver::new().closed(arguments.closed).limits(arguments.effort.limits()?);
    match tiles {
        Ok(tiles) if arguments.count => out.value(solver.count(tiles)),
        Ok(tiles) => {
            out.solution(if tiles.is_empty() { "chain" } else { "chain " }, solver.solve(tiles))
        }
        Err(error) => out.error(error),
    }
}
