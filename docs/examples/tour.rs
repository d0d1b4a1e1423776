//! Each puzzle with its answer: `cargo run --release --example tour`.

use std::error::Error;
use std::io::{self, Write};

use graph_puzzles::euler::{self, Goal};
use graph_puzzles::{LabeledGraph, chromatic, classic, coloring, dominoes};
use grid_puzzles::polyomino::{self, Region};
use grid_puzzles::sudoku::generate::{Generator, Version};
use grid_puzzles::sudoku::logic::{Game, Level, Step};
use grid_puzzles::sudoku::{Shape, Sudoku, Uniqueness};
use grid_puzzles::{cube, knight, latin, queens, tiles};
use search_core::{Backtrack, path};

type Outcome = Result<(), Box<dyn Error>>;
type Stop = fn(&mut dyn Write) -> Outcome;

const STOPS: &[(&str, Stop)] = &[
    ("Sudoku", sudoku),
    ("A Sudoku game", game),
    ("Killer Sudoku", killer),
    ("Queens", eight_queens),
    ("Large grids", large_grids),
    ("Pentominoes", pentominoes),
    ("Knight's tours", knights_tour),
    ("Sliding tiles and the cube", tiles_and_cube),
    ("Euler paths", euler_paths),
    ("Dominoes", domino_chains),
    ("Coloring", vertex_coloring),
    ("Counting", counting),
    ("A puzzle of your own", your_own),
    ("A shortest path of your own", your_own_path),
];

fn main() -> Outcome {
    let out = &mut io::stdout().lock();
    let outcome = STOPS.iter().try_for_each(|(title, stop)| {
        writeln!(out, "\n== {title}\n")?;
        stop(out)
    });
    let is_closed_pipe = |it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe;
    outcome.or_else(|error| {
        if error.downcast_ref().is_some_and(is_closed_pipe) { Ok(()) } else { Err(error) }
    })
}

fn sudoku(out: &mut dyn Write) -> Outcome {
    let text = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let mut puzzle: Sudoku = text.parse()?;
    if let Uniqueness::Unique(grid) = puzzle.uniqueness()? {
        writeln!(out, "A hard puzzle, and its only solution:")?;
        for (left, right) in format!("{puzzle:#}").lines().zip(format!("{grid:#}").lines()) {
            writeln!(out, "{left}   {right}")?;
        }
    }
    puzzle.set((0, 0), None)?;
    Ok(writeln!(out, "Without its first clue it has {} solutions.", puzzle.count()?)?)
}

fn game(out: &mut dyn Write) -> Outcome {
    let puzzle = Generator::new(Version::V1, 1).level(Level::Hard).generate()?;
    writeln!(out, "A new puzzle, rated {}:\n{puzzle:#}\nIts hardest step:", puzzle.rate()?)?;
    let hardest = puzzle.explain()?.into_iter().max_by_key(Step::rating);
    Ok(hardest.map_or(Ok(()), |step| writeln!(out, "{step}"))?)
}

fn killer(out: &mut dyn Write) -> Outcome {
    let puzzle = Generator::new(Version::V1, 1).killer().level(Level::Medium).generate()?;
    let cages = puzzle.shape().rules();
    writeln!(out, "A new killer, rated {}, has {} cages, such as:", puzzle.rate()?, cages.len())?;
    cages.iter().take(3).try_for_each(|cage| writeln!(out, "  {cage}"))?;
    Ok(writeln!(out, "{}\nIts solution:\n{:#}", Game::new(&puzzle)?.hint()?, puzzle.solve()?)?)
}

fn eight_queens(out: &mut dyn Write) -> Outcome {
    let (all, classes) = (queens::count(8)?, queens::count_up_to_symmetry(8)?);
    writeln!(
        out,
        "{:#}\nThat is one of {all} ways, or {classes} up to symmetry.",
        queens::solve(8)?
    )?;
    Ok(writeln!(out, "15 queens can be placed in {} ways.", queens::count(15)?)?)
}

fn large_grids(out: &mut dyn Write) -> Outcome {
    let shape = Shape::rank(4)?.with_diagonals();
    writeln!(
        out,
        "A 16×16 grid whose diagonals have every digit too:\n{:#}",
        Sudoku::filled(shape)?
    )?;
    Ok(writeln!(out, "There are {} Latin squares of order 6.", latin::empty(6)?.count()?)?)
}

fn pentominoes(out: &mut dyn Write) -> Outcome {
    let puzzle = polyomino::Puzzle::new(Region::rectangle(4, 15)?, Region::pentominoes());
    Ok(writeln!(out, "{}\nThat is one of {} tilings of 4×15.", puzzle.solve()?, puzzle.count()?)?)
}

fn knights_tour(out: &mut dyn Write) -> Outcome {
    let puzzle = knight::Puzzle::new(6, 6)?.closed(true);
    Ok(writeln!(out, "{:#}\nThat is one of {} closed tours.", puzzle.solve()?, puzzle.count()?)?)
}

fn tiles_and_cube(out: &mut dyn Write) -> Outcome {
    let board = tiles::Board::blank_last(4, 4)?.shuffled(1);
    let slides = tiles::Puzzle::new(board.clone()).solve()?;
    writeln!(out, "{board:#}\nThat takes {} moves at the least: {slides}", slides.len())?;
    Ok(writeln!(out, "\nA random cube is solved by {}", cube::Cube::random(1).solve()?)?)
}

fn euler_paths(out: &mut dyn Write) -> Outcome {
    let city = classic::konigsberg();
    writeln!(out, "The seven bridges of Königsberg take more than one walk:")?;
    for trail in euler::fewest_trails(&city)? {
        let parts = Vec::from_iter(trail.vertices().iter().map(|&part| city[part]));
        writeln!(out, "  {}", parts.join(" → "))?;
    }
    let house =
        LabeledGraph::undirected([(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4), (3, 5), (4, 5)]);
    let (stroke, ways) = (euler::path(&house)?, euler::count(&house, Goal::Path)?);
    Ok(writeln!(
        out,
        "A house with a cross in it takes one stroke, in {ways} ways, such as {stroke}."
    )?)
}

fn domino_chains(out: &mut dyn Write) -> Outcome {
    let text = "[1,1] [3,1] [2,1] [1,3] [2,2] [1,2]";
    writeln!(out, "{text} make the ring\n{}", dominoes::ring(dominoes::parse::<u8>(text)?)?)?;
    let double_six = (0..=6).flat_map(|high| (0..=high).map(move |low| (low, high)));
    Ok(writeln!(out, "The double-six set makes {} chains.", dominoes::count(double_six)?)?)
}

fn vertex_coloring(out: &mut dyn Write) -> Outcome {
    let best = coloring::minimize(&classic::queens(8, 8)?)?;
    writeln!(out, "A chessboard in the fewest colors, so that no queen sees her own:")?;
    for row in
        Vec::from_iter(best.coloring().iter().map(|(_, color)| (color + 1).to_string())).chunks(8)
    {
        writeln!(out, "{}", row.join(" "))?;
    }
    Ok(writeln!(out, "It takes {}, as {}.", best.color_count(), best.witness())?)
}

fn counting(out: &mut dyn Write) -> Outcome {
    let petersen = chromatic::polynomial(&classic::petersen())?;
    writeln!(out, "With x colors, the Petersen graph has this many colorings:\n{petersen}")?;
    Ok(writeln!(out, "There are {} Sudoku grids.", Sudoku::empty(Shape::CLASSIC).count()?)?)
}

fn your_own(out: &mut dyn Write) -> Outcome {
    let longer = |row: &Vec<u32>| {
        Vec::from_iter((1..=15).filter(|it| !row.contains(it)).map(|it| [&row[..], &[it]].concat()))
    };
    let row = Backtrack::from_fn(Vec::new(), longer, |row| row.len() == 15)
        .prune(|row| matches!(row[..], [.., a, b] if (a + b).isqrt().pow(2) != a + b))
        .solve()?;
    Ok(writeln!(out, "1 to 15, so that neighbors add up to squares: {row:?}")?)
}

fn your_own_path(out: &mut dyn Write) -> Outcome {
    let way = path::bfs(1, |&n| [n + 1, 2 * n], |&n| n == 100)?;
    Ok(writeln!(out, "1 to 100, by adding one or doubling: {:?}", way.states())?)
}
