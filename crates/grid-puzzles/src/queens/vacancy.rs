//! What the given queens leave open, and its forms for the core's engines.

use std::collections::HashMap;

use search_core::Stopped;
use search_core::internal::Meter;

use super::{Placement, Puzzle, Reason};
use crate::Cell;

#[derive(Debug)]
pub(super) struct Vacancy {
    pub puzzle: Puzzle,
    /// The rows and the columns without a queen.
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    /// For the diagonals of both kinds, whether a given queen is on it.
    pub is_taken: Vec<bool>,
}

impl Vacancy {
    pub fn of(puzzle: &Puzzle) -> Result<Self, Reason> {
        let size = puzzle.size;
        let mut owners = HashMap::new();
        for queen in puzzle.queens() {
            if puzzle.blocked.contains(&queen) {
                return Err(Reason::Blocked(queen));
            }
            let [rising, falling] = diagonals(size, queen);
            let lines = [rising, falling, 4 * size + queen.row(), 5 * size + queen.column()];
            if let Some(attacker) = lines.into_iter().find_map(|line| owners.insert(line, queen)) {
                return Err(Reason::Attack(attacker, queen));
            }
        }
        let mut is_taken = vec![false; 6 * size];
        owners.into_keys().for_each(|line| is_taken[line] = true);
        let open = |first: usize| (0..size).filter(|line| !is_taken[first + line]).collect();
        Ok(Self { puzzle: puzzle.clone(), rows: open(4 * size), columns: open(5 * size), is_taken })
    }

    pub fn diagonals(&self, square: Cell) -> [usize; 2] {
        diagonals(self.puzzle.size, square)
    }

    /// Whether a square in an open row and column may have a queen.
    pub fn is_free(&self, square: Cell) -> bool {
        self.diagonals(square).iter().all(|&line| !self.is_taken[line])
            && !self.puzzle.blocked.contains(&square)
    }

    /// The free squares, each with its four lines. Open rows and columns are numbered in turn,
    /// from the middle outward, which is where queens are hardest to place.
    pub fn squares(&self, meter: &mut Meter<'_>) -> Result<Vec<(Cell, [usize; 4])>, Stopped> {
        let (open, size) = (self.rows.len(), self.puzzle.size);
        meter
            .hold(open.saturating_mul(open).saturating_mul(2 * size_of::<(Cell, [usize; 4])>()))?;
        let [rows, columns] = [&self.rows, &self.columns].map(|lines| {
            let mut lines = lines.clone();
            lines.sort_by_key(|&line| (2 * line).abs_diff(size));
            lines
        });
        let mut squares = Vec::new();
        for (down, &row) in rows.iter().enumerate() {
            for (across, &column) in columns.iter().enumerate() {
                let square = Cell::new(row, column);
                let [rising, falling] = self.diagonals(square).map(|line| 2 * open + line);
                squares.extend(
                    self.is_free(square)
                        .then_some((square, [2 * down, 2 * across + 1, rising, falling])),
                );
            }
            meter.tick(1)?;
        }
        Ok(squares)
    }

    /// The number of lines that need a queen, and of the others.
    pub fn line_counts(&self) -> (usize, usize) {
        (2 * self.rows.len(), 4 * self.puzzle.size)
    }

    /// The given queens together with one for each open row.
    pub fn completed(&self, queens: impl Iterator<Item = Cell>) -> Placement {
        let mut columns = vec![0; self.puzzle.size];
        queens
            .chain(self.puzzle.queens())
            .for_each(|queen| columns[queen.row()] = queen.column() as u32);
        Placement(columns)
    }
}

fn diagonals(size: usize, square: Cell) -> [usize; 2] {
    [square.row() + square.column(), 3 * size + square.row() - square.column()]
}
