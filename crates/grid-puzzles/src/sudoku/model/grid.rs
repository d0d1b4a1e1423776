//! A grid of digits. Every digit is in range, but digits may clash, as in a game in progress.

use smallvec::{SmallVec, smallvec};

use super::digits::{self, Digits};
use crate::Cell;
use crate::sudoku::Shape;
use crate::sudoku::rules::filter::Filter;

/// A grid with some or all of its digits: a puzzle, a game in progress or a solution.
///
/// Digits run from 1 to the side. `parse` reads [text as people write it](crate::sudoku::Format). `{}`
/// prints one line and `{:#}` a boxed grid. Text doesn't say which shape it has, so a grid of an
/// [unusual](Shape::with_side) one reads back the same only with [`Format::shape`](crate::sudoku::Format::shape),
/// or as a [`variant`](crate::sudoku::variant).
///
/// ```
/// use grid_puzzles::sudoku::Sudoku;
///
/// let mut puzzle: Sudoku = "1... ..2. .3.. ....".parse()?;
/// puzzle.set((3, 3), Some(4))?;
/// assert_eq!(puzzle.solve()?.to_string(), "1243342143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sudoku {
    shape: Shape,
    digits: SmallVec<[u8; 81]>,
}

impl Sudoku {
    /// The grid with these digits, row by row, where 0 is a blank.
    ///
    /// # Errors
    ///
    /// If there isn't one digit for each cell, or one is above the side.
    pub fn new(shape: Shape, digits: impl IntoIterator<Item = u8>) -> Result<Self, GridError> {
        let side = shape.side();
        let most = Shape::MAX_SIDE.pow(2) + 1;
        let digits: SmallVec<_> = digits.into_iter().take(most).collect();
        if digits.len() != side * side {
            return Err(GridError::Length { found: digits.len(), expected: side * side });
        }
        if let Some(index) = digits.iter().position(|&digit| usize::from(digit) > side) {
            return Err(GridError::Digit {
                cell: Cell::at(index, side),
                digit: digits[index],
                side,
            });
        }
        Ok(Self { shape, digits })
    }

    /// The grid with no digits.
    pub fn empty(shape: Shape) -> Self {
        Self { digits: smallvec![0; shape.side().pow(2)], shape }
    }

    /// Its size and groups.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The digits, row by row, with 0 for a blank.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The digit in a cell, or `None` if it is blank or off the grid.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<u8> {
        Some(self.digits[self.shape.index(cell.into())?]).filter(|&digit| digit != 0)
    }

    /// Writes a digit in a cell, or clears it. The digit may [clash](Self::clashes) with others.
    ///
    /// # Errors
    ///
    /// If the cell is off the grid, or the digit is not from 1 to the side.
    pub fn set(&mut self, cell: impl Into<Cell>, digit: Option<u8>) -> Result<(), GridError> {
        let (cell, side) = (cell.into(), self.shape.side());
        let index = self.shape.index(cell).ok_or(GridError::OffGrid(cell))?;
        if let Some(digit) = digit.filter(|&digit| !(1..=side).contains(&digit.into())) {
            return Err(GridError::Digit { cell, digit, side });
        }
        self.digits[index] = digit.unwrap_or(0);
        Ok(())
    }

    /// The number of cells that aren't blank.
    pub fn clue_count(&self) -> usize {
        self.digits.iter().map(|&digit| usize::from(digit != 0)).sum()
    }

    /// The digits that a blank cell is allowed, and can take without a clash, and without
    /// [breaking a rule](Self::broken_rules). Any other cell has none.
    pub fn candidates(&self, cell: impl Into<Cell>) -> Digits {
        let blank = self.shape.index(cell.into()).filter(|&index| self.digits[index] == 0);
        let seen =
            |index| self.shape.layout().peers(index).map(|peer| digits::bit(self.digits[peer]));
        let all = |index| {
            self.shape.layout().fitting(
                index,
                |it| self.digits[it],
                &mut Filter::new(self.shape.side()),
            )
        };
        Digits(blank.map_or(0, |index| seen(index).fold(all(index), |left, digit| left & !digit)))
    }

    /// A grid whose digits are known to fit.
    pub(in crate::sudoku) fn from_parts(
        shape: Shape,
        digits: impl IntoIterator<Item = u8>,
    ) -> Self {
        Self { shape, digits: digits.into_iter().collect() }
    }

    /// A copy with this digit, or with 0 for a blank, in a cell.
    pub(in crate::sudoku) fn with_digit(&self, cell: usize, digit: u8) -> Self {
        let mut copy = self.clone();
        copy.digits[cell] = digit;
        copy
    }

    #[inline]
    pub(in crate::sudoku) fn from_classic(grid: &[u8; 81]) -> Self {
        Self { shape: Shape::CLASSIC, digits: SmallVec::from_buf(*grid) }
    }

    #[inline]
    pub(in crate::sudoku) fn as_classic(&self) -> Option<&[u8; 81]> {
        self.digits.first_chunk().filter(|_| self.shape.is_classic())
    }
}

/// Why digits don't fit a [`Sudoku`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There isn't one digit for each cell.
    #[error("found {found} cells, expected {expected}")]
    Length {
        /// The number of digits, counted no further than 4,097.
        found: usize,
        /// The number of cells.
        expected: usize,
    },
    /// A digit is out of range.
    #[error("the digit at {cell} is {digit}, but must be from 1 to {side}")]
    Digit {
        /// Where it was to go.
        cell: Cell,
        /// The digit.
        digit: u8,
        /// The largest digit allowed.
        side: usize,
    },
    /// There is no such cell.
    #[error("{0} is off the grid")]
    OffGrid(Cell),
}
