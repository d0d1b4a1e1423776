//! The residual problem: the rows, columns and diagonals that the given queens leave open.

use fixedbitset::FixedBitSet;
use search_core::{Budget, Meter, Stopped, Unsolved};

use crate::Cell;
use crate::queens::{Placement, Puzzle, Reason};

pub struct Residual<'a> {
    pub puzzle: &'a Puzzle,
    /// The rows and the columns without a queen.
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    /// The [`lines`] of the given queens.
    taken: FixedBitSet,
    /// Declares these tables for as long as they live.
    _memory: Meter<'a>,
}

impl<'a> Residual<'a> {
    pub fn of(puzzle: &'a Puzzle, budget: &'a Budget) -> Result<Self, Unsolved<Reason>> {
        let (size, mut meter) = (puzzle.size, budget.meter()?);
        let open = size.saturating_sub(puzzle.queens.len());
        meter.hold(6 * size / 8 + 2 * open * size_of::<u32>())?;

        let mut taken = FixedBitSet::with_capacity(6 * size);
        for queen in puzzle.queens() {
            meter.tick(1)?;
            if puzzle.blocked.contains(&queen) {
                return Err(Unsolved::Impossible(Reason::Blocked(queen)));
            }
            if let Some(line) = lines(size, queen).into_iter().find(|&line| taken.put(line)) {
                let attacker = first_on(line, puzzle, &mut meter)?.unwrap_or(queen);
                return Err(Unsolved::Impossible(Reason::Attack(attacker, queen)));
            }
        }
        let (mut rows, mut columns) = (Vec::with_capacity(open), Vec::with_capacity(open));
        for index in 0..size {
            meter.tick(1)?;
            let [.., row, column] = lines(size, Cell::new(index, index));
            rows.extend((!taken[row]).then_some(index as u32));
            columns.extend((!taken[column]).then_some(index as u32));
        }
        Ok(Self { puzzle, rows, columns, taken, _memory: meter })
    }

    /// The numbers of a square's two diagonals, which are below [`diagonal_count`](Self::diagonal_count).
    pub fn diagonals(&self, square: Cell) -> [usize; 2] {
        let [rising, falling, ..] = lines(self.puzzle.size, square);
        [rising, falling]
    }

    pub fn diagonal_count(&self) -> usize {
        4 * self.puzzle.size
    }

    /// Whether a square in an open row and column may have a queen.
    pub fn is_free(&self, square: Cell) -> bool {
        self.diagonals(square).iter().all(|&line| !self.taken[line])
            && !self.puzzle.blocked.contains(&square)
    }

    /// The given queens together with one for each open row.
    pub fn completed(
        &self,
        queens: impl Iterator<Item = Cell>,
        budget: &Budget,
    ) -> Result<Placement, Stopped> {
        let mut meter = budget.meter()?;
        meter.hold(self.puzzle.size * size_of::<u32>())?;
        let mut columns = vec![0; self.puzzle.size];
        for queen in queens.chain(self.puzzle.queens()) {
            meter.tick(1)?;
            columns[queen.row()] = queen.column() as u32;
        }
        Ok(Placement(columns))
    }
}

/// The square in a row and a column of a [`Residual`].
pub fn square(row: u32, column: u32) -> Cell {
    Cell::new(row as usize, column as usize)
}

/// A square's two diagonals, its row and its column. All lines have different numbers, below 6 × `size`.
fn lines(size: usize, square: Cell) -> [usize; 4] {
    let (row, column) = square.into();
    [row + column, 3 * size + row - column, 4 * size + row, 5 * size + column]
}

/// The first given queen on a line.
fn first_on(line: usize, puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Option<Cell>, Stopped> {
    for queen in puzzle.queens() {
        meter.tick(1)?;
        if lines(puzzle.size, queen).contains(&line) {
            return Ok(Some(queen));
        }
    }
    Ok(None)
}
