//! All completions, as exact cover: an item for each line, and an option for each free square.

use search_core::cover::numbered::{CoverSearch, Matrix};
use search_core::{Budget, Integer, Stopped, TooLarge, Unsolved};

use super::completion;
use super::residual::Residual;
use super::squares::Squares;
use crate::Cell;
use crate::queens::{Placement, Puzzle};

/// An option of the matrix, and its cell.
const BYTES_PER_SQUARE: usize = 5 * size_of::<u32>() + size_of::<Cell>();

#[derive(Debug)]
pub struct Enumeration {
    search: CoverSearch,
    /// The square of each option.
    cells: Vec<Cell>,
    /// One completion, from which the others take the given queens.
    known: Placement,
}

impl Enumeration {
    /// `None` if there is no completion.
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let Some(residual) = Unsolved::optional(Residual::of(puzzle, budget))? else {
            return Ok(None);
        };
        // A board that is too large to list is refused before the work of completing it.
        Squares::hold(&residual, BYTES_PER_SQUARE, &mut budget.meter()?)?;
        let Some(known) = completion::complete(&residual, budget)? else { return Ok(None) };

        let mut meter = budget.meter()?;
        Squares::hold(&residual, BYTES_PER_SQUARE, &mut meter)?;
        let squares = Squares::of(&residual, &mut meter)?;
        TooLarge::check("the number of free squares", squares.all.len(), Matrix::MAX_SIZE / 4)?;
        let mut matrix = Matrix::new(squares.straight_lines, squares.diagonals);
        let mut cells = Vec::with_capacity(squares.all.len());
        // With the known squares first, the search goes straight to them, and then stays near.
        for wants_known in [true, false] {
            for row in squares.rows() {
                meter.tick(1)?;
                for square in row {
                    let cell = square.cell();
                    if wants_known == (known.column(cell.row()) == Some(cell.column())) {
                        matrix.add(square.lines());
                        cells.push(cell);
                    }
                }
            }
        }
        Ok(Some(Self { search: matrix.search(budget)?, cells, known }))
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Placement>, Stopped> {
        let Some(options) = self.search.next(budget)? else { return Ok(None) };
        let mut columns = self.known.0.clone();
        for queen in options.into_iter().map(|option| self.cells[option]) {
            columns[queen.row()] = queen.column() as u32;
        }
        Ok(Some(Placement(columns)))
    }

    pub fn count(self, budget: &Budget) -> Result<Integer, Stopped> {
        self.search.count(budget)
    }
}
