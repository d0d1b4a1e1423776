//! A list of moves, and its check.

use std::fmt;

use super::{Cube, Move};

/// Moves that solve a cube. It prints as `R U2 F'`, and `parse` reads that.
///
/// `parse` also takes wide turns, slices and rotations, and rewrites them as the face turns that do
/// the same while the centers stay in place.
///
/// ```
/// use grid_puzzles::cube::{Cube, Solution};
///
/// let cube: Cube = "R U".parse()?;
/// assert!("U' R'".parse::<Solution>()?.verify(&cube).is_ok());
/// assert!("R' U'".parse::<Solution>()?.verify(&cube).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solution(Vec<Move>);

impl Solution {
    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Makes the moves on the cube's stickers, and checks that each face then has one color.
    ///
    /// # Errors
    ///
    /// The first facelet that ends up wrong.
    pub fn verify(&self, cube: &Cube) -> Result<(), Flaw> {
        let mut cube = *cube;
        self.0.iter().for_each(|&turn| cube.turn(turn));
        let wrong = (0..54).find(|index| cube.0[*index] != cube.0[index / 9 * 9 + 4]);
        wrong.map_or(Ok(()), |index| Err(Flaw::Misplaced { index }))
    }
}

impl FromIterator<Move> for Solution {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gaps = std::iter::once("").chain(std::iter::repeat(" "));
        gaps.zip(&self.0).try_for_each(|(gap, turn)| write!(f, "{gap}{turn}"))
    }
}

/// Why moves don't solve a cube. See [`Solution::verify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// After the last move, a facelet differs from its center.
    #[error("after the last move, facelet {} differs from its center", index + 1)]
    Misplaced {
        /// The facelet, counted from 0.
        index: usize,
    },
}
