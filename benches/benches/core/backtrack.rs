//! The generic engine against hand-written recursion over the same tree: 13 queens on bit masks.

use std::hint::black_box;

use benches::{Race, two_threads};
use search_core::{Backtrack, Integer, State, Undo};

#[derive(Clone)]
struct Board {
    all: u64,
    row: u32,
    columns: u64,
    rising: u64,
    falling: u64,
}

impl Board {
    fn new() -> Self {
        Self { all: (1 << black_box(13)) - 1, row: 0, columns: 0, rising: 0, falling: 0 }
    }

    fn free_squares(&self) -> impl Iterator<Item = u64> + use<> {
        let attacked = self.columns | self.rising >> self.row | self.falling >> (32 - self.row);
        let mut free = self.all & !attacked;
        std::iter::from_fn(move || {
            let square = Some(free & free.wrapping_neg()).filter(|&square| square != 0)?;
            free ^= square;
            Some(square)
        })
    }

    fn toggle(&mut self, square: u64) {
        self.columns ^= square;
        self.rising ^= square << self.row;
        self.falling ^= square << (32 - self.row);
    }
}

impl State for Board {
    type Choice = u64;

    fn apply(&mut self, &square: &u64) {
        self.toggle(square);
        self.row += 1;
    }

    fn is_solution(&self) -> bool {
        self.columns == self.all
    }
}

impl Undo for Board {
    fn undo(&mut self, &square: &u64) {
        self.row -= 1;
        self.toggle(square);
    }
}

fn recursion(board: &mut Board) -> u64 {
    let mut count = u64::from(board.is_solution());
    for square in board.free_squares() {
        board.apply(&square);
        count += recursion(board);
        board.undo(&square);
    }
    count
}

fn main() {
    let pool = two_threads();
    let in_place = || Backtrack::new(Board::new(), Board::free_squares);
    Race::new("13 queens", 21)
        .rival("hand-written recursion", || Integer::from(recursion(&mut Board::new())))
        .rival("Backtrack::new", || in_place().count().unwrap())
        .rival("Backtrack::cloning", || {
            Backtrack::cloning(Board::new(), Board::free_squares).count().unwrap()
        })
        .rival("Backtrack::new, two threads", || pool.install(|| in_place().par_count().unwrap()))
        .run();
}
