//! A board with some queens given and some squares blocked.

use std::collections::BTreeSet;

use search_core::TooLarge;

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
    pub(in crate::queens) size: usize,
    pub(in crate::queens) queens: BTreeSet<Cell>,
    pub(in crate::queens) blocked: BTreeSet<Cell>,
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

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct Stored {
    size: usize,
    queens: Vec<(usize, usize)>,
    blocked: Vec<(usize, usize)>,
}

#[cfg(feature = "serde")]
impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [queens, blocked] = [&self.queens, &self.blocked]
            .map(|squares| squares.iter().map(|&square| square.into()).collect());
        Stored { size: self.size, queens, blocked }.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Puzzle {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let Stored { size, queens, blocked } = Stored::deserialize(deserializer)?;
        let empty = Self::new(size).map_err(Error::custom)?;
        empty.with_queens(queens).and_then(|it| it.with_blocked(blocked)).map_err(Error::custom)
    }
}

/// Why a square can't be added to a [`Puzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has no such square.
    #[error("{0} is off the board")]
    OffBoard(Cell),
}

/// Why a board has no placement, or a [`Puzzle`] no completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// Two given queens share a line.
    #[error("the queens at {0} and at {1} attack each other")]
    Attack(Cell, Cell),
    /// A given queen is on a blocked square.
    #[error("the queen at {0} is on a blocked square")]
    Blocked(Cell),
    /// Every way to fill the open rows fails.
    #[error("every way to place the queens fails")]
    Exhausted,
}
