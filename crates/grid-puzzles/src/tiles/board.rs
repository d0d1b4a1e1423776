//! An arrangement of tiles.

use search_core::TooLarge;
use search_core::internal::Random;

use super::{Move, moves};
use crate::Cell;
use crate::distances::orders;

pub(super) const MOST_CELLS: usize = 1_000_000;

/// Tiles numbered from 1, and a blank numbered 0, on a board of up to a million cells.
///
/// `{}` prints the rows with `/` between them, and `{:#}` on lines of their own. `parse` reads
/// both, and takes a single list of numbers for a square board. Spaces, commas, semicolons, bars
/// and brackets all separate numbers, and `_` or `.` is a blank too. Groups of numbers, as in
/// `[[1, 2], [3, 0]]` or `1 2; 3 0`, are rows.
///
/// ```
/// use grid_puzzles::tiles::{Board, Move};
///
/// let mut board = Board::blank_last(2, 3)?;
/// assert!(board.slide(Move::Up) && !board.slide(Move::Right));
/// assert_eq!(board.to_string(), "1 2 0 / 4 5 3");
/// assert_eq!(board, Board::new(2, 3, [1, 2, 0, 4, 5, 3])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    rows: usize,
    columns: usize,
    pub(super) tiles: Vec<u32>,
    blank: Cell,
    /// What no move changes: each is one swap, and takes the blank to a cell of the other color.
    pub(super) is_odd: bool,
}

impl Board {
    /// The board with these tiles, row by row.
    ///
    /// # Errors
    ///
    /// [`BoardError`] unless the tiles are the numbers below `rows * columns`, each once.
    pub fn new(
        rows: usize,
        columns: usize,
        tiles: impl IntoIterator<Item = usize>,
    ) -> Result<Self, BoardError> {
        let expected = cell_count(rows, columns)?;
        let tiles = Vec::from_iter(tiles.into_iter().take(MOST_CELLS + 1));
        if tiles.len() != expected {
            return Err(BoardError::Count { found: tiles.len(), expected });
        }
        let mut places = vec![None; expected];
        for (index, &tile) in tiles.iter().enumerate() {
            let cell = Cell::at(index, columns);
            let place = places.get_mut(tile).ok_or(BoardError::NoSuchTile { tile, cell })?;
            if let Some(first) = place.replace(cell) {
                return Err(BoardError::Repeated { tile, cells: [first, cell] });
            }
        }
        Ok(Self::from_valid(columns, tiles.into_iter().map(|tile| tile as u32).collect()))
    }

    /// The usual goal: the tiles in order, and then the blank.
    ///
    /// # Errors
    ///
    /// [`BoardError`] for no cells or more than a million.
    pub fn blank_last(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Ok(Self::in_order(columns, cell_count(rows, columns)?))
    }

    /// The goal of most papers: the blank, and then the tiles in order.
    ///
    /// # Errors
    ///
    /// [`BoardError`] for no cells or more than a million.
    pub fn blank_first(rows: usize, columns: usize) -> Result<Self, BoardError> {
        Ok(Self::from_valid(columns, (0..cell_count(rows, columns)? as u32).collect()))
    }

    pub(super) fn in_order(columns: usize, cells: usize) -> Self {
        Self::from_valid(columns, (1..cells as u32).chain([0]).collect())
    }

    pub(super) fn from_valid(columns: usize, tiles: Vec<u32>) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a board has a blank");
        let blank = Cell::at(blank, columns);
        let is_odd = orders::is_odd(tiles.iter().map(|&tile| tile as usize))
            != (moves::between(blank, Cell::new(0, 0)) % 2 == 1);
        Self { rows: tiles.len() / columns, columns, tiles, blank, is_odd }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The tiles, row by row, with 0 for the blank.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        self.tiles.iter().map(|&tile| tile as usize)
    }

    /// The tile in a cell, 0 for the blank, or `None` off the board.
    pub fn tile(&self, cell: impl Into<Cell>) -> Option<usize> {
        cell.into().index(self.rows, self.columns).map(|index| self.tiles[index] as usize)
    }

    /// Where the blank is.
    pub fn blank(&self) -> Cell {
        self.blank
    }

    /// The moves that keep the blank on the board.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        let (rows, columns, blank) = (self.rows, self.columns, self.blank);
        Move::ALL.into_iter().filter(move |way| way.beside(blank).index(rows, columns).is_some())
    }

    /// Makes a move, unless it would take the blank off the board. Says whether it did.
    #[inline]
    pub fn slide(&mut self, way: Move) -> bool {
        let next = way.beside(self.blank);
        let Some(index) = next.index(self.rows, self.columns) else { return false };
        self.tiles.swap(index, self.blank.row() * self.columns + self.blank.column());
        self.blank = next;
        true
    }

    /// A board drawn uniformly from all that moves can turn into this one, in linear time. A seed
    /// gives the same board on every target and in every release.
    ///
    /// ```
    /// use grid_puzzles::tiles::{Board, Puzzle};
    ///
    /// let board = Board::blank_last(4, 4)?.shuffled(2024);
    /// assert_eq!(Puzzle::new(board).check(), Ok(()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        let (mut random, mut tiles) = (Random::new(seed), self.tiles.clone());
        if self.is_line() {
            tiles.retain(|&tile| tile != 0);
            tiles.insert(random.index(self.tiles.len()), 0);
            return Self::from_valid(self.columns, tiles);
        }
        random.shuffle(&mut tiles);
        let mut board = Self::from_valid(self.columns, tiles);
        if board.is_odd != self.is_odd {
            // Two tiles of a row that the blank isn't in.
            let first = if board.blank.row() == 0 { self.columns } else { 0 };
            board.tiles.swap(first, first + 1);
            board.is_odd = self.is_odd;
        }
        board
    }

    /// Whether there is only one row or column, so that tiles can't pass each other.
    pub(super) fn is_line(&self) -> bool {
        self.rows.min(self.columns) == 1
    }

    /// The cell of each tile.
    pub(super) fn places(&self) -> Vec<Cell> {
        let mut places = vec![self.blank; self.tiles.len()];
        for (index, tile) in self.tiles().enumerate() {
            places[tile] = Cell::at(index, self.columns);
        }
        places
    }
}

fn cell_count(rows: usize, columns: usize) -> Result<usize, BoardError> {
    let cells = rows.saturating_mul(columns);
    TooLarge::check("the number of cells", cells, MOST_CELLS)?;
    if cells == 0 { Err(BoardError::Empty) } else { Ok(cells) }
}

/// Why numbers make no [`Board`], or two boards no [`Puzzle`](super::Puzzle).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are no rows, or no columns.
    #[error("a board needs at least one cell")]
    Empty,
    /// There are more than a million cells.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// There isn't one number for each cell.
    #[error("found {found} numbers, expected {expected}")]
    Count {
        /// The numbers given. Counting ends just past a million.
        found: usize,
        /// The cells of the board.
        expected: usize,
    },
    /// A number isn't below the number of cells.
    #[error("tile {tile} at {cell} is too high for this board, whose blank is 0")]
    NoSuchTile {
        /// The number.
        tile: usize,
        /// Where it is.
        cell: Cell,
    },
    /// A number is there twice.
    #[error("tile {tile} is both at {} and at {}", cells[0], cells[1])]
    Repeated {
        /// The number.
        tile: usize,
        /// Where it is.
        cells: [Cell; 2],
    },
    /// The goal has other rows or columns than the board.
    #[error("the goal doesn't have the board's shape")]
    OtherShape,
}
