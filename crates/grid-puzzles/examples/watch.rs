//! Animates backtracking in the terminal: `cargo run --example watch -- queens 8`.

#[path = "../../../docs/examples/common/mod.rs"]
mod common;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::{Parser, Subcommand};
use common::{Answers, Outcome};
use grid_puzzles::queens;
use grid_puzzles::sudoku::{Entry, FewestCandidates, Model, Sudoku};
use search_core::backtrack::{Event, tree::Tree};
use search_core::{Backtrack, Limits};

const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Shows each step of a search, until its first solution.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    puzzle: Puzzle,
    /// The pause after each step, on a terminal
    #[arg(long, global = true, value_name = "MILLISECONDS", default_value_t = 120)]
    delay: u64,
}

#[derive(Subcommand)]
enum Puzzle {
    /// Places a queen in each row, on the first square that is free
    Queens {
        #[arg(default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=40))]
        n: u8,
    },
    /// Guesses where there are the fewest options, and fills in the singles that follow
    Sudoku {
        /// One puzzle [default: a hard one]
        file: Option<PathBuf>,
    },
}

/// Colors, as a terminal numbers them.
#[derive(Clone, Copy)]
enum Color {
    Red = 31,
    Green = 32,
    Yellow = 33,
    Cyan = 36,
    Gray = 90,
}

struct Screen {
    /// If not, frames follow each other at once, as plain text.
    is_terminal: bool,
    delay: Duration,
}

impl Screen {
    fn paint(&self, text: &str, color: Color) -> String {
        if self.is_terminal { format!("\x1b[{}m{text}\x1b[0m", color as u8) } else { text.into() }
    }

    /// Runs a search, with a frame for each event. `draw` shows a state, with its latest choice in the
    /// given color, and `name` puts a choice into words.
    fn play<T: Tree<Choice: Clone>>(
        &self,
        out: &mut Answers,
        search: Backtrack<T>,
        draw: impl Fn(&T::State, &[T::Choice], Color) -> String,
        name: impl Fn(&T::Choice) -> String,
    ) -> Outcome {
        let (mut choices, mut nodes, mut printed) = (Vec::new(), 0_u64, Ok(()));
        let has_failed = Arc::new(AtomicBool::new(false));
        let mut wipe = "\x1b[2J";
        let show = |event: Event<'_, T::State, T::Choice>| {
            let (state, color, news) = match event {
                Event::Choice(state, choice) => {
                    choices.push(choice.clone());
                    nodes += 1;
                    (state, Color::Yellow, format!("try {}", name(choice)))
                }
                Event::Undo(state, choice) => {
                    choices.pop();
                    (state, Color::Yellow, format!("take back {}", name(choice)))
                }
                Event::DeadEnd(state) => (state, Color::Red, "dead end".into()),
                Event::Solution(state) => (state, Color::Green, "solved".into()),
                _ => return,
            };
            let status =
                format!("node {nodes}, depth {}: {}", choices.len(), self.paint(&news, color));
            let mut frame = format!("{}\n{status}", draw(state, &choices, color));
            if self.is_terminal {
                // Drawing over the last frame doesn't flicker, as clearing each time would.
                frame = format!("{}\x1b[H{frame}\x1b[K", std::mem::take(&mut wipe));
            }
            if let Err(error) = out.line(frame).and_then(|()| out.flush()) {
                printed = Err(error);
                has_failed.store(true, Ordering::Relaxed);
            } else if self.is_terminal {
                std::thread::sleep(self.delay);
            }
        };
        let limits = Limits::new().cancel_flag(Arc::clone(&has_failed));
        let is_solved = search.limits(limits).observe(show).next_solution().map(|it| it.is_some());
        printed?;
        if is_solved? { Ok(()) } else { out.line("none the search tried every possibility") }
    }

    /// The row that is next shows which of its squares are free.
    fn queens(&self, board: &queens::Model, latest: Color) -> String {
        let placed = board.placed().len();
        let square = |row: usize, column: usize| match board.placed().get(row) {
            Some(&queen) if queen == column && row + 1 == placed => self.paint(" Q", latest),
            Some(&queen) if queen == column => " Q".into(),
            None if row == placed && !board.is_free(&column) => self.paint(" x", Color::Gray),
            _ => self.paint(" .", Color::Gray),
        };
        let row = |row| String::from_iter(board.columns().map(|column| square(row, column))) + "\n";
        (0..board.size()).map(row).collect()
    }

    /// Clues are plain, guesses are yellow, and what follows from them is cyan.
    fn sudoku(&self, puzzle: &Sudoku, model: &Model, guesses: &[Entry], latest: Color) -> String {
        let mut cells = puzzle.shape().cells();
        let mut paint = |word: &str| {
            let Some(cell) = cells.next() else { return word.into() };
            match guesses.iter().position(|guess| guess.cell() == cell) {
                Some(depth) if depth + 1 == guesses.len() => self.paint(word, latest),
                Some(_) => self.paint(word, Color::Yellow),
                None if puzzle.get(cell).is_some() => word.into(),
                None => self.paint(word, if word == "." { Color::Gray } else { Color::Cyan }),
            }
        };
        let is_cell = |word: &str| word == "." || word.parse::<u8>().is_ok();
        let boxed = format!("{:#}\n", model.grid());
        let words =
            boxed.split(' ').map(|word| if is_cell(word) { paint(word) } else { word.into() });
        Vec::from_iter(words).join(" ")
    }
}

fn main() -> ExitCode {
    let Arguments { puzzle, delay } = Arguments::parse();
    let screen =
        Screen { is_terminal: io::stdout().is_terminal(), delay: Duration::from_millis(delay) };
    common::run(|out| match puzzle {
        Puzzle::Queens { n } => screen.play(
            out,
            Backtrack::new(queens::Model::new(n.into()), queens::Model::columns)
                .filter(queens::Model::is_free),
            |board, _, latest| screen.queens(board, latest),
            |column| format!("column {}", column + 1),
        ),
        Puzzle::Sudoku { file } => {
            let puzzle: Sudoku = match file {
                Some(file) => io::read_to_string(common::open(&file)?)?.parse()?,
                None => HARD.parse()?,
            };
            screen.play(
                out,
                Backtrack::new_with(Model::new(&puzzle), FewestCandidates),
                |model, guesses, latest| screen.sudoku(&puzzle, model, guesses, latest),
                |guess| format!("{} at {}", guess.digit(), guess.cell()),
            )
        }
    })
}
