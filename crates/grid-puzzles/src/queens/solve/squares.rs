//! The free squares of a [`Residual`], and the lines through them, for the core's engines.
//!
//! The open rows and columns need a queen each. They are numbered in turn, from the middle outward,
//! which is where queens are hardest to place. After them come the diagonals that have a free square.

use rustc_hash::FxHashMap;
use search_core::{Meter, Stopped};

use super::residual::{self, Residual};
use crate::Cell;

pub struct Squares {
    pub all: Vec<Square>,
    /// The number of rows and columns, and that of diagonals.
    pub straight_lines: usize,
    pub diagonals: usize,
}

#[derive(Clone, Copy)]
pub struct Square {
    row: u32,
    column: u32,
    lines: [u32; 4],
}

impl Square {
    pub fn cell(self) -> Cell {
        residual::square(self.row, self.column)
    }

    /// The numbers of its row, its column and its two diagonals.
    pub fn lines(self) -> [usize; 4] {
        self.lines.map(|line| line as usize)
    }
}

impl Squares {
    /// Declares the most memory that the squares can take, if the caller adds `extra` bytes to each.
    pub fn hold(
        residual: &Residual<'_>,
        extra: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stopped> {
        /// A diagonal's entry in a hash table that may be half empty, and the caller's list for it.
        const BYTES_PER_DIAGONAL: usize = 80;
        let squares = residual.rows.len().saturating_mul(residual.columns.len());
        let diagonals = squares.saturating_mul(2).min(residual.diagonal_count());
        let bytes = squares.saturating_mul(size_of::<Square>() + extra);
        meter.hold(bytes.saturating_add(diagonals.saturating_mul(BYTES_PER_DIAGONAL)))
    }

    /// Call [`hold`](Self::hold) first.
    pub fn of(residual: &Residual<'_>, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let [rows, columns] = [&residual.rows, &residual.columns].map(|lines| {
            let mut lines = lines.clone();
            lines.sort_by_key(|&line| (2 * line as usize).abs_diff(residual.puzzle.size));
            lines
        });
        let (straight_lines, mut numbers) = (rows.len() + columns.len(), FxHashMap::default());
        let mut all = Vec::new();
        for (&row, row_line) in rows.iter().zip((0..).step_by(2)) {
            meter.tick(1)?;
            for (&column, column_line) in columns.iter().zip((1..).step_by(2)) {
                let cell = residual::square(row, column);
                if residual.is_free(cell) {
                    let [rising, falling] = residual.diagonals(cell).map(|diagonal| {
                        let next = (straight_lines + numbers.len()) as u32;
                        *numbers.entry(diagonal).or_insert(next)
                    });
                    all.push(Square {
                        row,
                        column,
                        lines: [row_line, column_line, rising, falling],
                    });
                }
            }
        }
        Ok(Self { all, straight_lines, diagonals: numbers.len() })
    }

    /// All of them in order, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = &[Square]> {
        self.all.chunk_by(|one, other| one.row == other.row)
    }
}
