//! All of Korf's 100 fifteen-puzzles, optimally. Every round builds its tables anew.
//!
//! A round is long, so `ROUNDS` can set another number of them than 3.

use benches::{Race, data};
use grid_puzzles::tiles::{Board, Puzzle, Solver};

/// The tiles of each board, whose goal has the blank first, and its published length.
fn korf() -> (Vec<Vec<usize>>, Vec<usize>) {
    let number = |word: &str| word.parse::<usize>().unwrap();
    let instance = |line: &str| {
        let fields = Vec::from_iter(line.split('\t'));
        (fields[1].split(' ').map(number).collect(), number(fields[2]))
    };
    data("tiles/korf100.tsv").lines().skip(1).map(instance).unzip()
}

#[cfg(feature = "peers")]
fn with_slidy(boards: &[Vec<usize>]) -> Vec<usize> {
    use slidy::solver::solver::Solver;

    let solver = slidy::solver::Solver4x4Stm::default();
    let solve = |tiles: &Vec<usize>| {
        // Its goal has the blank last, so the board is turned around and its tiles are renamed.
        let turned = Vec::from_iter(tiles.iter().rev().map(|tile| ((16 - tile) % 16).to_string()));
        let text = Vec::from_iter(turned.chunks(4).map(|row| row.join(" "))).join("/");
        let puzzle: slidy::puzzle::puzzle::Puzzle = text.parse().unwrap();
        solver.solve(&puzzle).unwrap().len_stm::<usize>()
    };
    boards.iter().map(solve).collect()
}

fn with_tiles(boards: &[Vec<usize>]) -> Vec<usize> {
    let (mut solver, goal) = (Solver::new(), Board::blank_first(4, 4).unwrap());
    let solve = |tiles: &Vec<usize>| {
        let board = Board::new(4, 4, tiles.iter().copied()).unwrap();
        solver.solve(&Puzzle::new(board).with_goal(goal.clone()).unwrap()).unwrap().len()
    };
    boards.iter().map(solve).collect()
}

fn main() {
    let (boards, published) = korf();
    let rounds = std::env::var("ROUNDS").map_or(3, |text| text.parse().unwrap());
    let race = Race::new("Korf's 100, with tables", rounds);
    #[cfg(feature = "peers")]
    let race = race.rival("the slidy crate", || assert_eq!(with_slidy(&boards), published));
    race.rival("tiles::Solver", || assert_eq!(with_tiles(&boards), published)).run();

    let large = Puzzle::new(Board::blank_last(100, 100).unwrap().shuffled(0));
    Race::new("a random 100×100 board", 5)
        .rival("solve_quickly", || large.solve_quickly().unwrap().len())
        .run();
}
