//! A finished tour, and its check.

use std::fmt;

use fixedbitset::FixedBitSet;
use search_core::TooLarge;

use super::puzzle::{MOST_SQUARES, Puzzle};
use crate::Cell;

/// A knight's path through every square of a board. It takes 4 bytes per square.
///
/// `{}` prints `row,column` for each square, counted from 1, and `parse` reads that. `{:#}` draws
/// the board, with the squares numbered in order.
///
/// ```
/// use grid_puzzles::knight::Tour;
///
/// let tour: Tour = "1,1 2,3 3,1 1,2 2,4 3,2 1,3 3,4 2,2 1,4 3,3 2,1".parse()?;
/// assert_eq!((tour.rows(), tour.columns(), tour.is_closed()), (3, 4, false));
/// assert_eq!(format!("{tour:#}"), " 1  4  7 10\n12  9  2  5\n 3  6 11  8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tour {
    pub(super) columns: usize,
    /// Of the squares, row by row.
    pub(super) indices: Vec<u32>,
}

impl Tour {
    /// The tour through these squares, on the smallest board that has them all.
    ///
    /// # Errors
    ///
    /// As for [`verify`](Self::verify), or if that board has over a hundred million squares.
    pub fn new(squares: impl IntoIterator<Item = impl Into<Cell>>) -> Result<Self, Flaw> {
        let squares = Vec::from_iter(squares.into_iter().map(Into::into).take(MOST_SQUARES + 1));
        let lines = |line: fn(Cell) -> usize| {
            squares.iter().map(|&square| line(square).saturating_add(1)).max().unwrap_or(1)
        };
        let (rows, columns) = (lines(Cell::row), lines(Cell::column));
        check(squares.iter().copied(), rows, columns)?;
        let index = |square: &Cell| (square.row() * columns + square.column()) as u32;
        Ok(Self { columns, indices: squares.iter().map(index).collect() })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.indices.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every square once, in the knight's order.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone {
        self.indices.iter().map(|&index| Cell::at(index as usize, self.columns))
    }

    /// Whether the last square is a knight's move from the first.
    pub fn is_closed(&self) -> bool {
        let ends = self.squares().next().zip(self.squares().next_back());
        ends.is_some_and(|(first, last)| is_move(last, first))
    }

    /// Checks the tour against the rules, in linear time.
    ///
    /// # Errors
    ///
    /// The first step that is no knight's move or returns to a square, or a square that is missed.
    pub fn verify(&self) -> Result<(), Flaw> {
        check(self.squares(), self.rows(), self.columns)
    }

    /// Like [`verify`](Self::verify), and checks that it is the tour that `puzzle` asks for.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    pub fn verify_for(&self, puzzle: &Puzzle) -> Result<(), Flaw> {
        if (self.rows(), self.columns) != (puzzle.rows, puzzle.columns) {
            Err(Flaw::OtherSize)
        } else if puzzle.start.is_some() && puzzle.start != self.squares().next() {
            Err(Flaw::OtherStart)
        } else if puzzle.is_closed && !self.is_closed() {
            Err(Flaw::NotClosed)
        } else {
            self.verify()
        }
    }
}

fn is_move(from: Cell, to: Cell) -> bool {
    matches!((from.row().abs_diff(to.row()), from.column().abs_diff(to.column())), (1, 2) | (2, 1))
}

/// The squares must be on the board.
fn check(
    squares: impl ExactSizeIterator<Item = Cell>,
    rows: usize,
    columns: usize,
) -> Result<(), Flaw> {
    TooLarge::check("the number of squares", rows.saturating_mul(columns), MOST_SQUARES)?;
    // If there are too few squares, one of the first is missed, however large the board is.
    let watched = (rows * columns).min(squares.len() + 1);
    let (mut visited, mut last) = (FixedBitSet::with_capacity(watched), None);
    for square in squares {
        if let Some(last) = last.replace(square).filter(|&last| !is_move(last, square)) {
            return Err(Flaw::NoMove(last, square));
        }
        let index = square.row() * columns + square.column();
        if index < watched && visited.put(index) {
            return Err(Flaw::Repeated(square));
        }
    }
    visited.zeroes().next().map_or(Ok(()), |index| Err(Flaw::Missed(Cell::at(index, columns))))
}

impl fmt::Debug for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tour").field(&self.to_string()).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Tour {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.squares().map(<(usize, usize)>::from))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Tour {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let squares = Vec::<(usize, usize)>::deserialize(deserializer)?;
        Self::new(squares).map_err(serde::de::Error::custom)
    }
}

/// Why squares are no [`Tour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The board has too many squares.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// One square follows the other, but is not a knight's move from it.
    #[error("no knight moves from {0} to {1}")]
    NoMove(Cell, Cell),
    /// This square is visited twice.
    #[error("{0} is visited twice")]
    Repeated(Cell),
    /// This square is not visited.
    #[error("{0} is not visited")]
    Missed(Cell),
    /// The puzzle's board has another size.
    #[error("the board doesn't have the puzzle's size")]
    OtherSize,
    /// The puzzle has another start.
    #[error("the tour doesn't begin at the puzzle's start")]
    OtherStart,
    /// The puzzle asks for a closed tour.
    #[error("the last square is not a knight's move from the first")]
    NotClosed,
}
