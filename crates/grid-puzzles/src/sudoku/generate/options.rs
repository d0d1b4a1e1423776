//! What a caller can ask for, and why a request may be refused.

use std::fmt;
use std::str::FromStr;

use smallvec::{SmallVec, smallvec};

use crate::sudoku::logic::{ParseNameError, Technique, parse_name};

/// A way of turning seeds into puzzles, which later releases keep.
///
/// The same version, seed and options give the same puzzles in the same order: in every release, on
/// every CPU and target, on any number of threads, and in slices of any size. That covers every
/// option, levels, ratings and techniques included, as a version keeps the way in which it rates.
/// Limits decide only whether a call gets that far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Version {
    /// The first. It rates as [`Sudoku::rate`](crate::sudoku::Sudoku::rate) does in this release.
    V1,
}

/// The cells that are clues or blanks together.
pub(super) type Orbit = SmallVec<[u16; 4]>;

/// A symmetry of the clues' places. It says nothing about their digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Symmetry {
    /// Clues may be anywhere.
    #[default]
    None,
    /// The same upside down, as in most newspapers.
    HalfTurn,
    /// The same after a quarter turn.
    QuarterTurn,
    /// The left half mirrors the right.
    Mirror,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        [Self::None, Self::HalfTurn, Self::QuarterTurn, Self::Mirror, Self::Diagonal]
            .iter()
            .copied()
    }

    /// In order of their first cells.
    pub(super) fn orbits(self, side: usize) -> Vec<Orbit> {
        let cells = 0..(side * side) as u16;
        if self == Self::None {
            return cells.map(|cell| smallvec![cell]).collect();
        }
        let (side, last) = (side as u16, side as u16 - 1);
        let image = |cell: u16| {
            let (row, column) = (cell / side, cell % side);
            let (row, column) = match self {
                Self::None => (row, column),
                Self::HalfTurn => (last - row, last - column),
                Self::QuarterTurn => (column, last - row),
                Self::Mirror => (row, last - column),
                Self::Diagonal => (column, row),
            };
            row * side + column
        };
        let orbit = |first| {
            std::iter::successors(Some(first), move |&cell| {
                Some(image(cell)).filter(|&it| it != first)
            })
        };
        let firsts = cells.filter(|&first| orbit(first).all(|cell| cell >= first));
        firsts.map(|first| orbit(first).collect()).collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::Mirror => "mirror",
            Self::Diagonal => "diagonal",
        })
    }
}

impl FromStr for Symmetry {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name(text, Self::all())
    }
}

/// Why no puzzle can meet a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Unmet {
    /// No full grid has that shape.
    #[error("the shape can't be filled")]
    Unfillable,
    /// The range of clues ends below this number, which is proved to be needed.
    #[error("a puzzle of this shape needs at least {0} clues")]
    TooFewClues(usize),
    /// The range of clues is empty, is above what there are, or doesn't suit the symmetry.
    #[error("no number of clues in that range is possible")]
    ClueCount,
    /// No technique that is allowed has a rating in the range.
    #[error("no technique that is allowed has a rating in that range")]
    Ratings,
    /// This technique is required, but isn't allowed or is above the ratings.
    #[error("{0} is required, but ruled out by the other options")]
    Technique(Technique),
    /// The shape is too large for the rules, or the puzzle to start from breaks them.
    #[error("the rules don't suit the shape, or the puzzle to start from")]
    Rules,
    /// The puzzle to start from doesn't have exactly one solution.
    #[error("the puzzle to start from doesn't have exactly one solution")]
    StartNotUnique,
    /// The clues of the puzzle to start from don't have the symmetry.
    #[error("the puzzle to start from doesn't have that symmetry")]
    StartNotSymmetric,
}
