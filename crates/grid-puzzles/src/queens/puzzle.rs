//! A board with some queens given and some squares blocked.

use std::collections::BTreeSet;
use std::io::{self, BufRead};

use search_core::TooLarge;
use search_core::internal::Lines;

use super::{Flaw, Placement};
use crate::Cell;

const LARGEST: usize = 10_000_000;

/// A board to be completed: some queens are given, and some squares must stay empty.
///
/// ```
/// use grid_puzzles::queens::Puzzle;
///
/// let puzzle = Puzzle::new(100)?.with_queens([(0, 0), (50, 7)])?.with_blocked([(1, 2)])?;
/// let placement = puzzle.solve()?;
/// placement.verify_for(&puzzle)?;
/// assert_eq!(placement.column(50), Some(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(super) size: usize,
    pub(super) queens: BTreeSet<Cell>,
    pub(super) blocked: BTreeSet<Cell>,
}

impl Puzzle {
    /// An empty board of that many rows and columns.
    ///
    /// # Errors
    ///
    /// Above ten million.
    pub fn new(size: usize) -> Result<Self, TooLarge> {
        TooLarge::check("the size of a board to complete", size, LARGEST)?;
        Ok(Self { size, queens: BTreeSet::new(), blocked: BTreeSet::new() })
    }

    /// Gives these queens. They may attack each other, which solving then reports.
    ///
    /// # Errors
    ///
    /// If one is off the board.
    pub fn with_queens(
        mut self,
        squares: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Self, PuzzleError> {
        insert(&mut self.queens, squares, self.size).map(|()| self)
    }

    /// Forbids a queen on these squares. They don't shield one queen from another.
    ///
    /// # Errors
    ///
    /// If one is off the board.
    pub fn with_blocked(
        mut self,
        squares: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Result<Self, PuzzleError> {
        insert(&mut self.blocked, squares, self.size).map(|()| self)
    }

    /// Gives the queens of a file that has a row and a column on each line, counted from 1. `#`
    /// starts a comment, and a first line that starts with a word is a title.
    ///
    /// # Errors
    ///
    /// The first line that isn't a square of the board, or if reading fails.
    pub fn with_queens_from(mut self, source: impl BufRead) -> Result<Self, PuzzleError> {
        let (mut lines, mut is_first) = (Lines::new(source, 1 << 16), true);
        while let Some(line) =
            lines.next_line().map_err(|it| PuzzleError::Io(it.kind(), it.to_string()))?
        {
            let text = line.text();
            let code = text.split('#').next().unwrap_or_default();
            let words = Vec::from_iter(
                code.split(|it: char| it.is_whitespace() || ",;:()[]\"".contains(it))
                    .filter(|it| !it.is_empty()),
            );
            if words.is_empty() || std::mem::take(&mut is_first) && is_title(code) {
                continue;
            }
            let index = |word: &str| {
                word.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < self.size)
            };
            let square = <[_; 2]>::try_from(words)
                .ok()
                .and_then(|[row, column]| index(row).zip(index(column)));
            self.queens.insert(
                square.ok_or(PuzzleError::Line { line: line.number, size: self.size })?.into(),
            );
        }
        Ok(self)
    }

    /// The number of rows and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The given queens, in reading order.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.queens.iter().copied()
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.blocked.iter().copied()
    }
}

/// A word, and not a square in chess notation or one with a bad row.
fn is_title(text: &str) -> bool {
    let has_column =
        text.split([',', ';', '\t']).skip(1).any(|it| it.trim().parse::<usize>().is_ok());
    text.trim_start_matches([' ', '"']).chars().take_while(|it| it.is_alphabetic()).count() > 1
        && !has_column
}

fn insert(
    set: &mut BTreeSet<Cell>,
    squares: impl IntoIterator<Item = impl Into<Cell>>,
    size: usize,
) -> Result<(), PuzzleError> {
    for square in squares.into_iter().map(Into::into) {
        if square.row().max(square.column()) >= size {
            return Err(PuzzleError::OffBoard(square));
        }
        set.insert(square);
    }
    Ok(())
}

impl Placement {
    /// Like [`verify`](Self::verify), and checks that it completes `puzzle` too.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    pub fn verify_for(&self, puzzle: &Puzzle) -> Result<(), Flaw> {
        let has_queen = |square: &Cell| self.column(square.row()) == Some(square.column());
        if self.size() != puzzle.size {
            return Err(Flaw::OtherSize);
        }
        let missing = puzzle.queens().find(|it| !has_queen(it)).map(Flaw::Missing);
        missing
            .or_else(|| puzzle.blocked().find(has_queen).map(Flaw::Blocked))
            .map_or_else(|| self.verify(), Err)
    }
}

/// Why a square can't be added to a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has no such square.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// A line of a file isn't a square of the board.
    #[error("line {line}: expected a row and a column, each from 1 to {size}")]
    Line {
        /// The line, counted from 1.
        line: u64,
        /// The size of the board.
        size: usize,
    },
    /// Reading failed, with this message.
    #[error("{1}")]
    Io(io::ErrorKind, String),
}

/// Why a [`Puzzle`] has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// Two given queens share a line.
    #[error("the queens at {0} and at {1} attack each other")]
    Attack(Cell, Cell),
    /// A given queen is on a blocked square.
    #[error("the queen at {0} is on a blocked square")]
    Blocked(Cell),
    /// Every way to place the other queens fails.
    #[error("every way to place the other queens fails")]
    Exhausted,
}
