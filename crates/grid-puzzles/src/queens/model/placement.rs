//! A full board of queens, and its check.

use fixedbitset::FixedBitSet;
use search_core::TooLarge;

use super::puzzle::Puzzle;
use crate::Cell;

pub const MOST_QUEENS: usize = 100_000_000;

/// n queens on an n×n board, none attacking another.
///
/// `{}` prints each row's column, counted from 1, and `parse` reads that. `{:#}` draws the board.
///
/// ```
/// use grid_puzzles::queens::Placement;
///
/// let placement: Placement = "2 4 1 3".parse()?;
/// assert_eq!(placement, Placement::new([1, 3, 0, 2])?);
/// assert_eq!(format!("{placement:#}"), ". Q . .\n. . . Q\nQ . . .\n. . Q .");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Placement(pub(in crate::queens) Vec<u32>);

impl Placement {
    /// The placement with each row's queen in the given column.
    ///
    /// # Errors
    ///
    /// As for [`verify`](Self::verify), or for more than a hundred million queens.
    pub fn new(columns: impl IntoIterator<Item = usize>) -> Result<Self, Flaw> {
        let narrow = |column| u32::try_from(column).unwrap_or(u32::MAX);
        let placement = Self(columns.into_iter().take(MOST_QUEENS + 1).map(narrow).collect());
        TooLarge::check("the number of queens so far", placement.size(), MOST_QUEENS)?;
        placement.verify().map(|()| placement)
    }

    /// The number of queens, rows and columns.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The square of each queen, from the top row.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone {
        self.0.iter().enumerate().map(|(row, &column)| Cell::new(row, column as usize))
    }

    /// The column of the queen in a row, or `None` off the board.
    pub fn column(&self, row: usize) -> Option<usize> {
        self.0.get(row).map(|&column| column as usize)
    }

    /// Checks the placement against the rules, in linear time.
    ///
    /// # Errors
    ///
    /// The first queen that is off the board or under attack.
    pub fn verify(&self) -> Result<(), Flaw> {
        let size = self.size();
        let lines = |queen: Cell| {
            let (row, column) = queen.into();
            [column, size + row + column, 4 * size + row - column]
        };
        let mut taken = FixedBitSet::with_capacity(5 * size);
        for queen in self.queens() {
            if queen.column() >= size {
                return Err(Flaw::OffBoard { row: queen.row() });
            }
            if let Some(line) = lines(queen).into_iter().find(|&line| taken.put(line)) {
                let attacker = self.queens().find(|&other| lines(other).contains(&line));
                return Err(Flaw::Attack(attacker.unwrap_or(queen), queen));
            }
        }
        Ok(())
    }

    /// Like [`verify`](Self::verify), and checks that it completes `puzzle` too.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    pub fn verify_for(&self, puzzle: &Puzzle) -> Result<(), Flaw> {
        let has_queen = |square: &Cell| self.column(square.row()) == Some(square.column());
        if self.size() != puzzle.size() {
            Err(Flaw::OtherSize)
        } else if let Some(square) = puzzle.queens().find(|square| !has_queen(square)) {
            Err(Flaw::Missing(square))
        } else if let Some(square) = puzzle.blocked().find(has_queen) {
            Err(Flaw::Blocked(square))
        } else {
            self.verify()
        }
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Placement {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let columns = Vec::<u32>::deserialize(deserializer)?;
        Self::new(columns.into_iter().map(|it| it as usize)).map_err(serde::de::Error::custom)
    }
}

/// Why queens are no [`Placement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// What is given for a row is not one of the board's columns.
    #[error("the queen of row {} is in none of the board's columns", row + 1)]
    OffBoard {
        /// The row, counted from 0.
        row: usize,
    },
    /// There are too many queens.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// Two queens share a line.
    #[error("the queens at {0} and at {1} attack each other")]
    Attack(Cell, Cell),
    /// The puzzle's board has another size.
    #[error("the board doesn't have the puzzle's size")]
    OtherSize,
    /// The puzzle gives a queen here, and there is none.
    #[error("the given queen at {0} is missing")]
    Missing(Cell),
    /// The puzzle blocks this square, and it has a queen.
    #[error("the queen at {0} is on a blocked square")]
    Blocked(Cell),
}
