//! A full board of queens, and its check.

use std::fmt;
use std::str::FromStr;

use fixedbitset::FixedBitSet;

use crate::Cell;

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
pub struct Placement(pub(super) Vec<u32>);

impl Placement {
    /// The placement with each row's queen in the given column.
    ///
    /// # Errors
    ///
    /// As for [`verify`](Self::verify).
    pub fn new(columns: impl IntoIterator<Item = usize>) -> Result<Self, Flaw> {
        let narrow = |column| u32::try_from(column).unwrap_or(u32::MAX);
        let placement = Self(columns.into_iter().map(narrow).collect());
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
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, column) in self.queens().map(Into::into) {
            if f.alternate() {
                let (left, right) = (". ".repeat(column), " .".repeat(self.size() - 1 - column));
                write!(f, "{}{left}Q{right}", if row == 0 { "" } else { "\n" })?;
            } else {
                write!(f, "{}{}", if row == 0 { "" } else { " " }, column + 1)?;
            }
        }
        Ok(())
    }
}

impl FromStr for Placement {
    type Err = Flaw;

    fn from_str(text: &str) -> Result<Self, Flaw> {
        let words = text.split(|it: char| it.is_whitespace() || "\u{feff},;[]()".contains(it));
        let column = |word: &str| word.parse().map_or(usize::MAX, |it: usize| it.wrapping_sub(1));
        Self::new(words.filter(|word| !word.is_empty()).map(column))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Placement {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let placement = Self(Vec::deserialize(deserializer)?);
        placement.verify().map(|()| placement).map_err(serde::de::Error::custom)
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
