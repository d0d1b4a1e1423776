//! A board, its pieces, and how they may be used.

use super::{Region, Shading};

/// A board to be covered by pieces. By default each piece is used once, and may be turned and
/// flipped. Two pieces are distinct even if they have one shape, and an empty piece is never used.
///
/// ```
/// use grid_puzzles::polyomino::{Puzzle, Region, Supply};
///
/// let dominoes = Puzzle::new(Region::rectangle(4, 4)?, ["##".parse()?]).supply(Supply::Unlimited);
/// assert_eq!(dominoes.count()?, 36);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[must_use]
pub struct Puzzle {
    pub(super) board: Region,
    pub(super) pieces: Vec<Region>,
    pub(super) supply: Supply,
    #[cfg_attr(feature = "serde", serde(rename = "flips"))]
    may_flip: bool,
}

/// How often each piece of a [`Puzzle`] is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Supply {
    /// Exactly once.
    #[default]
    Once,
    /// Once or not at all.
    AtMostOnce,
    /// Any number of times.
    Unlimited,
}

impl Puzzle {
    /// This board and these pieces.
    pub fn new(board: Region, pieces: impl IntoIterator<Item = Region>) -> Self {
        Self { board, pieces: pieces.into_iter().collect(), supply: Supply::Once, may_flip: true }
    }

    /// Sets how often each piece is used.
    pub fn supply(self, supply: Supply) -> Self {
        Self { supply, ..self }
    }

    /// Sets whether pieces may be flipped over. They can always be turned.
    pub fn flips(self, may_flip: bool) -> Self {
        Self { may_flip, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Region {
        &self.board
    }

    /// The pieces.
    pub fn pieces(&self) -> &[Region] {
        &self.pieces
    }

    /// How many of the [symmetries](Region::image) pieces may be laid in.
    pub(super) fn symmetries(&self) -> usize {
        if self.may_flip { 8 } else { 4 }
    }

    /// Passes unless the areas alone rule out a tiling.
    pub(super) fn check_area(&self) -> Result<(), Reason> {
        let (board, pieces) = (self.board.0.len(), self.pieces.iter().map(|it| it.0.len()).sum());
        let unit = self.pieces.iter().fold(0, |unit, piece| gcd(unit, piece.0.len()));
        let fits = match self.supply {
            Supply::Once => board == pieces,
            Supply::AtMostOnce => board <= pieces,
            Supply::Unlimited => true,
        };
        if fits && board.is_multiple_of(unit) {
            Ok(())
        } else {
            Err(Reason::Area { board, pieces })
        }
    }
}

pub(super) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Why a [`Puzzle`] has no tiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// The pieces can't add up to the board's area.
    #[error("pieces with {pieces} squares in all can't make up the board's {board}")]
    Area {
        /// The squares of the board.
        board: usize,
        /// The squares of one of each piece.
        pieces: usize,
    },
    /// Every way to lay the pieces fails.
    #[error("every way to lay the pieces fails")]
    Exhausted,
    /// With some squares painted dark, the pieces can't cover just as many of those as the board has.
    #[error(
        "the board has {dark} squares where {shading}, and the pieces can't cover just that many of them"
    )]
    Coloring {
        /// Which squares are dark.
        shading: Shading,
        /// The dark squares of the board.
        dark: usize,
    },
}
