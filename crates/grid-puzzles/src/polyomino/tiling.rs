//! Pieces as they lie, and their check.

use search_core::TooLarge;

use super::{Puzzle, Region, Supply, region};
use crate::Cell;

/// Pieces that lie side by side, such as a solution of a [`Puzzle`]. It prints as the board, with a
/// letter for each piece that lies there.
///
/// ```
/// use grid_puzzles::polyomino::{Puzzle, Tiling};
///
/// let puzzle = Puzzle::new("###".parse()?, ["##".parse()?, "#".parse()?]);
/// let tiling = Tiling::new([(0, ".##".parse()?), (1, "#".parse()?)])?;
/// tiling.verify(&puzzle)?;
/// assert_eq!(tiling.to_string(), "BAA");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiling(Vec<(usize, Region)>);

impl Tiling {
    /// These pieces, each as its position in [`Puzzle::pieces`] and the squares that it covers.
    ///
    /// # Errors
    ///
    /// If a piece covers nothing, if two overlap, or if together they reach further than a [`Region`] can.
    pub fn new(pieces: impl IntoIterator<Item = (usize, Region)>) -> Result<Self, Flaw> {
        let tiling = Self::sorted(pieces.into_iter().collect());
        if let Some((piece, _)) = tiling.pieces().find(|(_, squares)| squares.0.is_empty()) {
            return Err(Flaw::Shape(piece));
        }
        let mut cells = Vec::from_iter(tiling.pieces().flat_map(|(_, at)| at.0.iter().copied()));
        region::check(region::extent(cells.iter().copied()))?;
        cells.sort_unstable();
        let overlap = cells.windows(2).find(|pair| pair[0] == pair[1]);
        overlap.map_or(Ok(tiling), |pair| Err(Flaw::Square(pair[0])))
    }

    pub(super) fn sorted(mut pieces: Vec<(usize, Region)>) -> Self {
        pieces.sort_unstable();
        Self(pieces)
    }

    /// For each piece that is laid, its position in [`Puzzle::pieces`] and the squares that it covers.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (usize, &Region)> + Clone {
        self.0.iter().map(|(piece, squares)| (*piece, squares))
    }

    /// Checks that it covers each of the board's squares once, with the puzzle's pieces.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    pub fn verify(&self, puzzle: &Puzzle) -> Result<(), Flaw> {
        let (mut uses, mut is_covered) =
            (vec![0_usize; puzzle.pieces.len()], vec![false; puzzle.board.0.len()]);
        for (piece, squares) in self.pieces() {
            let laid = Region(squares.image(0).collect());
            let fits = |shape: &Region| {
                (0..puzzle.symmetries()).any(|it| Region::sorted(shape.image(it).collect()) == laid)
            };
            puzzle.pieces.get(piece).filter(|&shape| fits(shape)).ok_or(Flaw::Shape(piece))?;
            uses[piece] += 1;
            for &cell in &squares.0 {
                let index = puzzle.board.0.binary_search(&cell).map_err(|_| Flaw::Square(cell))?;
                if std::mem::replace(&mut is_covered[index], true) {
                    return Err(Flaw::Square(cell));
                }
            }
        }
        let is_misused = |&piece: &usize| match puzzle.supply {
            Supply::Once => uses[piece] != usize::from(!puzzle.pieces[piece].0.is_empty()),
            Supply::AtMostOnce => uses[piece] > 1,
            Supply::Unlimited => false,
        };
        let bare =
            is_covered.iter().position(|it| !it).map(|index| Flaw::Square(puzzle.board.0[index]));
        bare.or((0..uses.len()).find(is_misused).map(Flaw::Supply)).map_or(Ok(()), Err)
    }
}

/// Why pieces make no [`Tiling`], or it doesn't [solve](Tiling::verify) a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The piece at this position doesn't have the shape that it covers.
    #[error("piece {} doesn't have the shape that it covers", .0.saturating_add(1))]
    Shape(usize),
    /// The piece at this position is used too often, or not at all.
    #[error("piece {} is used the wrong number of times", .0.saturating_add(1))]
    Supply(usize),
    /// This square is bare, covered twice, or covered but not on the board.
    #[error("{0} is covered the wrong number of times")]
    Square(Cell),
    /// The pieces reach too far.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}
