//! Draws the guide's pictures: `cargo run --example pictures -- crates/search-core/guide/pictures`.
//! The two graphs need Graphviz's `neato`. Afterward, `cargo test -p guide --test manual` says how to
//! update their copies for rustdoc.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use graph_puzzles::{LabeledGraph, coloring, dot, euler};
use grid_puzzles::knight;
use grid_puzzles::queens::{self, Model};
use grid_puzzles::sudoku::logic::{Game, Hint};
use grid_puzzles::sudoku::{Shape, Sudoku};
use grid_puzzles::svg::{QueensPicture, SudokuPicture, TourPicture};
use search_core::Backtrack;
use search_core::backtrack::Event;
use search_core::backtrack::trace::Trace;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write to")?);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("steps.svg"), steps()?)?;
    fs::write(folder.join("tree.svg"), tree()?)?;
    fs::write(folder.join("boards.svg"), boards()?)?;
    fs::write(folder.join("banner.svg"), banner()?)?;
    graphs(&folder)
}

/// Each node on the way to the first placement of 4 queens.
fn steps() -> Outcome<String> {
    let mut nodes = Vec::new();
    Backtrack::new(Model::new(4), Model::columns)
        .filter(Model::is_free)
        .observe(|event| match (event, nodes.last_mut()) {
            (Event::Choice(board, _), _) => nodes.push((QueensPicture::from(board), "")),
            (Event::DeadEnd(_), Some((_, note))) => *note = ": dead end",
            (Event::Solution(_), Some((_, note))) => *note = ": solution",
            _ => {}
        })
        .solve()?;
    let frames = nodes.into_iter().zip(1..).map(|((picture, note), number)| {
        picture.attacks(true).caption(format_args!("node {number}{note}")).to_string()
    });
    sheet(&Vec::from_iter(frames), 4, [176, 200])
}

/// The whole tree of 4 queens.
fn tree() -> Outcome<String> {
    let draw = |board: &Model| {
        let square =
            |row, column| if board.placed().get(row) == Some(&column) { "Q" } else { "·" };
        [0, 1, 2, 3].map(|row| [0, 1, 2, 3].map(|column| square(row, column)).join(" ")).join("\n")
    };
    let mut trace = Trace::new(100);
    Backtrack::new(Model::new(4), Model::columns)
        .filter(Model::is_free)
        .observe(|event| trace.record(event, |board, _| draw(board)))
        .count()?;
    Ok(trace.to_svg())
}

fn boards() -> Outcome<String> {
    let regions = ["AAABBB", "ACABBD", "ACCBDD", "ECCCDD", "EEEFFD", "EEFFFF"].concat();
    let mut jigsaw = Sudoku::empty(Shape::jigsaw(regions.chars())?).solve()?;
    let solution = jigsaw.clone();
    for cell in solution.shape().cells().filter(|it| (it.row() + 2 * it.column()) % 3 > 0) {
        jigsaw.set(cell, None)?;
    }
    let puzzle = queens::Puzzle::new(8)?.with_queens([(1, 5), (4, 1)])?.with_blocked([(7, 0)])?;
    let tour = knight::Puzzle::new(6, 6)?.closed(true).solve()?;
    let pictures = [
        SudokuPicture::from(&jigsaw).entries(&solution).to_string(),
        QueensPicture::from(&puzzle).attacks(true).to_string(),
        TourPicture::from(&tour).numbers(true).to_string(),
    ];
    sheet(&pictures, 3, [280, 280])
}

fn banner() -> Outcome<String> {
    let placement = queens::Puzzle::new(12)?.with_queens([(3, 5)])?.solve()?;
    let board = knight::Model::new(&knight::Puzzle::new(18, 18)?);
    let spiral = Backtrack::new_with(board, knight::Warnsdorff).solve()?;
    let tour = knight::Tour::new(spiral.path().iter().copied())?;
    let pictures = [
        QueensPicture::from(&placement).to_string(),
        chain()?.to_string(),
        TourPicture::from(&tour).to_string(),
    ];
    sheet(&pictures, 3, [330, 330])
}

/// A game, at the first step that takes a short chain through several boxes.
fn chain() -> Outcome<SudokuPicture> {
    const PUZZLE: &str =
        "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    let mut game = Game::new(&PUZZLE.parse()?)?;
    while let Hint::Step(step) = game.hint()? {
        let regions =
            step.links().iter().map(|link| Shape::CLASSIC.region(link.consequence().cell()));
        if step.links().len() <= 10 && BTreeSet::from_iter(regions).len() >= 4 {
            let picture = SudokuPicture::from(game.puzzle()).entries(game.grid());
            return Ok(picture.candidates(|cell| game.candidates(cell)).step(&step));
        }
        game.apply(&step)?;
    }
    Err("the puzzle needs no such chain".into())
}

fn graphs(folder: &Path) -> Outcome {
    let house = LabeledGraph::undirected(
        ["ab", "bc", "cd", "da", "ce", "ed", "bf", "fg", "gb"].map(|ends| ends.split_at(1)),
    );
    let colored = dot::coloring(&house, coloring::minimize(&house)?.coloring(), |&name| name);
    let walked = dot::trail(&house, &euler::path(&house)?, |&name| name);
    for (name, text) in [("coloring.svg", colored), ("trail.svg", walked)] {
        let file = folder.join(name);
        fs::write(&file, text)?;
        let run = Command::new("neato").args(["-Tsvg", "-Elen=1.3"]).arg(&file).output();
        let image = run.map_err(|error| format!("neato: {error}"))?.stdout;
        fs::write(file, image)?;
    }
    Ok(())
}

/// Lays pictures out in rows, each scaled to fit a frame of that width and height.
fn sheet(pictures: &[String], columns: usize, [width, height]: [usize; 2]) -> Outcome<String> {
    let size = [width * columns, height * pictures.len().div_ceil(columns)];
    let mut sheet = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}"><rect width="{0}" height="{1}" fill="white"/>"#,
        size[0], size[1]
    );
    for (index, picture) in pictures.iter().enumerate() {
        let (x, y) = (index % columns * width, index / columns * height);
        let (_, rest) = picture.split_once("viewBox").ok_or("a picture has no view box")?;
        write!(
            sheet,
            "\n<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" viewBox{rest}"
        )?;
    }
    Ok(sheet + "</svg>\n")
}
