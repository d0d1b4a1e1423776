//! Solves sliding tiles from a file: `cargo run --release --example tiles -- FILE`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;
mod lists;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use grid_puzzles::tiles::{self, Board, Puzzle, Solver};

/// Sliding tiles. Prints, for each board, the least number of moves and the blank's moves.
#[derive(Parser)]
struct Arguments {
    /// Boards, each on one line or in rows, with 0 for the blank, or `-` for standard input
    file: PathBuf,
    /// The rows and columns of each board [default: square]
    #[arg(long, value_name = "RxC", value_parser = common::pair)]
    size: Option<(usize, usize)>,
    /// Where the goal has its blank
    #[arg(long, value_enum, default_value_t = Blank::Last)]
    blank: Blank,
    /// Finds some solution at once, and not the shortest
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    effort: common::Effort,
}

#[derive(Clone, Copy, ValueEnum)]
enum Blank {
    First,
    Last,
}

fn main() -> ExitCode {
    let Arguments { file, size, blank, quick, effort } = Arguments::parse();
    let goal = match blank {
        Blank::First => Board::blank_first,
        Blank::Last => Board::blank_last,
    };
    let method = if quick { Solver::solve_quickly } else { Solver::solve };
    common::run(|out| {
        let mut boards = tiles::read(common::open(&file)?);
        if let Some((rows, columns)) = size {
            goal(rows, columns)?;
            boards = boards.size(rows, columns);
        }
        let puzzles = boards.map(|board| -> Result<_, Box<dyn Error + Send + Sync>> {
            let board = board?;
            let goal = goal(board.rows(), board.columns())?;
            Ok(Puzzle::new(board).with_goal(goal)?)
        });
        let solve = |solver: &mut _, puzzle| method(solver, &puzzle).map(|it| (it.len(), it));
        lists::answer(puzzles, &Solver::new().limits(effort.limits()?), solve, out)
    })
}
