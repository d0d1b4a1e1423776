//! Places and counts queens: `cargo run --release --example queens -- count 16`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use common::{Answers, Effort, Outcome};
use grid_puzzles::queens::{self, Puzzle, Solver};
use search_core::backtrack::units::{self, Tally};
use search_core::{Integer, Limits};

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
        #[arg(long, conflicts_with_all = ["shard", "checkpoint"])]
        up_to_symmetry: bool,
        /// Counts only part I of K, from 1. The parts add up to the whole
        #[arg(long, value_name = "I/K", value_parser = shard)]
        shard: Option<(usize, usize)>,
        /// Saves the count in this file as it goes, and resumes from it if it exists
        #[arg(long, value_name = "FILE")]
        checkpoint: Option<PathBuf>,
    },
    /// Adds up the checkpoints of shards, if they have every placement exactly once
    Merge {
        n: usize,
        #[arg(required = true, value_name = "FILE")]
        checkpoints: Vec<PathBuf>,
    },
    /// Prints the column of each row's queen
    Place {
        n: usize,
        /// Keeps the queens of this file, which has a row and a column on each line
        #[arg(long, value_name = "FILE")]
        fixed: Option<PathBuf>,
    },
}

fn shard(text: &str) -> Result<(usize, usize), Box<dyn Error + Send + Sync>> {
    let (shard, shards) = text.split_once('/').ok_or("expected two numbers, such as 3/10")?;
    let (shard, shards) = (shard.trim().parse()?, shards.trim().parse()?);
    if (1..=shards).contains(&shard) {
        Ok((shard, shards))
    } else {
        Err("I must be from 1 to K".into())
    }
}

fn count_part(
    n: usize,
    (shard, shards): (usize, usize),
    checkpoint: Option<&Path>,
    limits: Limits,
) -> Result<Integer, units::Error> {
    let mut job = queens::job(n)?.parallel(true).limits(limits);
    let unit = job.split(&job.whole(), shards)?.swap_remove(shard - 1);
    match checkpoint {
        Some(file) => job.count_with_checkpoint(&unit, file),
        None => job.count(&unit)?.total(),
    }
}

fn merge(out: &mut Answers, n: usize, checkpoints: &[PathBuf]) -> Outcome {
    let mut all = Tally::new(queens::job(n)?.whole());
    for file in checkpoints {
        let merged = Tally::load(file).and_then(|part| all.merge(&part));
        merged.map_err(|error| format!("{}: {error}", file.display()))?;
    }
    out.line(all.total()?)
}

fn main() -> ExitCode {
    let Arguments { command, effort } = Arguments::parse();
    common::run(|out| {
        let limits = common::with_progress(effort.limits()?);
        let mut solver = Solver::new().parallel(true).limits(limits.clone());
        match command {
            Command::Count { n, up_to_symmetry: true, .. } => {
                out.value(solver.count_up_to_symmetry(n))
            }
            Command::Count { n, shard: None, checkpoint: None, .. } => out.value(solver.count(n)),
            Command::Count { n, shard, checkpoint, .. } => {
                match count_part(n, shard.unwrap_or((1, 1)), checkpoint.as_deref(), limits) {
                    Ok(count) => out.line(count),
                    Err(units::Error::Stopped(why)) => out.stopped(why),
                    Err(error) => {
                        Err(format!("{}: {error}", checkpoint.unwrap_or_default().display()).into())
                    }
                }
            }
            Command::Merge { n, checkpoints } => merge(out, n, &checkpoints),
            Command::Place { n, fixed: None } => out.solution("", solver.solve(n)),
            Command::Place { n, fixed: Some(file) } => {
                match Puzzle::new(n)?.with_queens_from(common::open(&file)?) {
                    Ok(puzzle) => out.solution("", solver.complete(&puzzle)),
                    Err(error) => out.error(error),
                }
            }
        }
    })
}
