//! Pieces as they lie, and their check.

use std::fmt;

use super::{Puzzle, Region, Supply};
use crate::Cell;

/// A solution of a [`Puzzle`]. It prints as the board, with a letter for each piece that lies there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiling(Vec<(usize, Region)>);

impl Tiling {
    pub(super) fn new(mut pieces: Vec<(usize, Region)>) -> Self {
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
            let fits = |shape| puzzle.orientations(shape).contains(&Region(squares.image(0)));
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

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = self.0.iter().zip(('A'..='Z').chain('a'..='z').cycle());
        let mut squares = Vec::from_iter(
            letters.flat_map(|((_, at), letter)| at.0.iter().map(move |&it| (it, letter))),
        );
        squares.sort_unstable();
        Region(squares.iter().map(|&(cell, _)| cell).collect()).draw(f, |index| squares[index].1)
    }
}

/// Why a tiling doesn't solve a puzzle. See [`Tiling::verify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The piece at this position doesn't have the shape that it covers.
    #[error("piece {} doesn't have the shape that it covers", .0 + 1)]
    Shape(usize),
    /// The piece at this position is used too often, or not at all.
    #[error("piece {} is used the wrong number of times", .0 + 1)]
    Supply(usize),
    /// This square is bare, covered twice, or covered but not on the board.
    #[error("{0} is covered the wrong number of times")]
    Square(Cell),
}
