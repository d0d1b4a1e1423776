//! What is asked for: the board, the kind of tour and its start.

use search_core::TooLarge;

use crate::Cell;

pub(super) const MOST_SQUARES: usize = 100_000_000;

/// A board, and what its tours must be like. By default they may start and end anywhere.
///
/// ```
/// use grid_puzzles::{Cell, knight::Puzzle};
///
/// let tour = Puzzle::new(8, 8)?.closed(true).with_start((7, 1))?.solve()?;
/// assert!(tour.is_closed());
/// assert_eq!(tour.squares().next(), Some(Cell::new(7, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) is_closed: bool,
    pub(super) start: Option<Cell>,
}

impl Puzzle {
    /// A board of that many rows and columns.
    ///
    /// # Errors
    ///
    /// If it has no square, or more than a hundred million.
    pub fn new(rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        let squares = rows.saturating_mul(columns);
        TooLarge::check("the number of squares", squares, MOST_SQUARES)?;
        if squares == 0 { Err(PuzzleError::Empty) } else { Ok(Self::plain(rows, columns)) }
    }

    /// Sets whether the last square must be a knight's move from the first. If not, it still may be.
    #[must_use]
    pub fn closed(mut self, is_closed: bool) -> Self {
        self.is_closed = is_closed;
        self
    }

    /// Sets the first square.
    ///
    /// # Errors
    ///
    /// If it is off the board.
    pub fn with_start(mut self, square: impl Into<Cell>) -> Result<Self, PuzzleError> {
        let square = square.into();
        self.index(square).ok_or(PuzzleError::OffBoard(square))?;
        self.start = Some(square);
        Ok(self)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether tours must be [closed](Self::closed).
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The first square, if one is set.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// A board whose size is known to be allowed.
    pub(super) fn plain(rows: usize, columns: usize) -> Self {
        Self { rows, columns, is_closed: false, start: None }
    }

    pub(super) fn area(&self) -> usize {
        self.rows * self.columns
    }

    pub(super) fn index(&self, square: Cell) -> Option<usize> {
        square.index(self.rows, self.columns)
    }

    /// Every square, row by row.
    pub(super) fn squares(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    /// The squares that are a knight's move from `square`.
    pub(super) fn jumps(&self, square: Cell) -> impl Iterator<Item = Cell> + Clone + use<> {
        const JUMPS: [(isize, isize); 8] =
            [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
        let (&Self { rows, columns, .. }, (row, column)) = (self, square.into());
        let land = move |(down, right)| {
            Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right))
        };
        JUMPS.into_iter().map(land).filter(move |it| it.row() < rows && it.column() < columns)
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct Stored {
    rows: usize,
    columns: usize,
    closed: bool,
    start: Option<(usize, usize)>,
}

#[cfg(feature = "serde")]
impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { rows, columns, is_closed: closed, start } = self;
        Stored { rows, columns, closed, start: start.map(Into::into) }.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Puzzle {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { rows, columns, closed, start } = Stored::deserialize(deserializer)?;
        Self::new(rows, columns)
            .and_then(|board| start.into_iter().try_fold(board.closed(closed), Self::with_start))
            .map_err(serde::de::Error::custom)
    }
}

/// Whether a square has the color of the top left corner.
pub(super) fn is_light(square: Cell) -> bool {
    (square.row() + square.column()).is_multiple_of(2)
}

/// Why a [`Puzzle`] can't be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// There are no rows or no columns.
    #[error("a board needs at least one square")]
    Empty,
    /// There are too many squares.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The board has no such square.
    #[error("{0} is off the board")]
    OffBoard(Cell),
}
