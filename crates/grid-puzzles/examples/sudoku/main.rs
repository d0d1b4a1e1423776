//! Solves, counts, makes, rates and explains Sudokus:
//! `cargo run --release --example sudoku -- solve FILE`.

#[path = "../batches/mod.rs"]
mod batches;
#[path = "../../../../docs/examples/common/mod.rs"]
mod common;
mod game;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use batches::in_batches;
use clap::{Parser, Subcommand, ValueEnum};
use common::{Answers, Effort, Outcome};
use grid_puzzles::search_core::{Stopped, Unsolved};
use grid_puzzles::sudoku::{
    Format, ParseError, Shape, Solver, Sudoku, Symbols, Uniqueness, variant,
};

/// Sudoku of any size. Prints one line per puzzle. FILE may be `-` for standard input.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The rows and columns of a box [default: as square as can be]
    #[arg(long = "box", global = true, value_name = "RxC", value_parser = boxes)]
    shape: Option<Shape>,
    /// The first digit, if the file leaves that open
    #[arg(long, global = true)]
    first: Option<FirstDigit>,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Subcommand)]
enum Command {
    /// Solves each puzzle, and says whether its solution is unique
    Solve {
        #[command(flatten)]
        file: Input,
        /// Skips the proof of uniqueness
        #[arg(long)]
        any: bool,
    },
    /// Counts each puzzle's solutions
    Count(Input),
    /// Counts the filled grids, or past 9×9 estimates their number
    Grids {
        /// The rows and columns of a box
        #[arg(value_name = "RxC", value_parser = boxes)]
        boxes: Shape,
        /// The random walks of an estimate [default: a few seconds' worth]
        #[arg(long)]
        samples: Option<u64>,
    },
    #[command(flatten)]
    Game(game::Command),
}

#[derive(clap::Args)]
struct Input {
    file: PathBuf,
    /// Reads variants: a line for each rule, and a blank line between puzzles
    #[arg(long)]
    rules: bool,
}

type Entries = Box<dyn Iterator<Item = Result<Sudoku, ParseError>>>;

impl Input {
    fn entries(&self, shape: Option<Shape>, format: &Format) -> Outcome<Entries> {
        let source = common::open(&self.file)?;
        Ok(if self.rules {
            Box::new(variant::read(source).shape(shape.unwrap_or_default()))
        } else {
            Box::new(format.read(source))
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum FirstDigit {
    #[value(name = "0")]
    Zero,
    #[value(name = "1")]
    One,
    A,
}

fn boxes(text: &str) -> Result<Shape, Box<dyn Error + Send + Sync>> {
    let (rows, columns) = common::pair(text)?;
    Ok(Shape::boxes(rows, columns)?)
}

fn print_uniqueness(answer: Result<Uniqueness, Stopped>, out: &mut Answers) -> Outcome {
    match answer {
        Ok(Uniqueness::Unique(grid)) => out.line(format_args!("unique {grid}")),
        Ok(Uniqueness::Multiple(grid, _)) => out.line(format_args!("multiple {grid}")),
        Ok(Uniqueness::Unsolvable(why)) => out.unsolved(Unsolved::Impossible(why)),
        Err(why) => out.stopped(why),
    }
}

fn grids(empty: &Sudoku, samples: Option<u64>, mut solver: Solver, out: &mut Answers) -> Outcome {
    let is_latin = empty.shape().box_size().is_some_and(|(rows, columns)| rows.min(columns) == 1);
    if empty.shape().side() <= if is_latin { 7 } else { 9 } {
        return out.value(solver.count(empty));
    }
    // A walk makes a choice for each cell, and looks at every cell to make it.
    let samples = samples.unwrap_or(200_000_000 / empty.shape().side().pow(4) as u64);
    match solver.estimate_count(empty, samples, 0) {
        Ok(grids) if grids.mean() == 0.0 => {
            out.error("no random walk filled the grid: raise --samples")
        }
        estimate => out.value(estimate.map(|grids| format!("about {grids}"))),
    }
}

fn main() -> ExitCode {
    let Arguments { command, shape, first, effort } = Arguments::parse();
    let format = shape.iter().cloned().fold(Format::new(), Format::shape).symbols(match first {
        None => Symbols::Automatic,
        Some(FirstDigit::Zero) => Symbols::FromZero,
        Some(FirstDigit::One) => Symbols::FromOne,
        Some(FirstDigit::A) => Symbols::Letters,
    });
    common::run(|out| {
        let limits = effort.limits()?;
        let mut solver = Solver::new().parallel(true).limits(limits.clone());
        match command {
            Command::Game(command) => command.run(shape, &format, limits, out),
            Command::Solve { file, any } => {
                in_batches(file.entries(shape, &format)?, out, |puzzles, out| {
                    if any {
                        let grids = solver.solve_each(puzzles);
                        grids.into_iter().try_for_each(|grid| out.solution("solved ", grid))
                    } else {
                        let answers = solver.uniqueness_each(puzzles);
                        answers.into_iter().try_for_each(|answer| print_uniqueness(answer, out))
                    }
                })
            }
            Command::Grids { boxes, samples } => {
                let solver = solver.limits(common::with_progress(limits));
                grids(&Sudoku::empty(boxes), samples, solver, out)
            }
            Command::Count(file) => {
                in_batches(file.entries(shape, &format)?, out, |puzzles, out| {
                    let mut solver = solver.clone().limits(common::with_progress(limits.clone()));
                    solver.count_each(puzzles).into_iter().try_for_each(|count| out.value(count))
                })
            }
        }
    })
}
