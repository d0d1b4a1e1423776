//! The cube as 54 stickers.

use std::{array, fmt};

use search_core::internal::Random;
use search_core::{Inverse, State, Undo};

use super::geometry::TURNS;
use super::pieces::Pieces;
use super::{Face, Move, Reason};

/// The colors of a cube's 54 facelets, each named for the [`Face`] whose center has it.
///
/// Facelets go face by face in the order U, R, F, D, L, B, and row by row within a face, as they
/// lie in the net that `{:#}` draws:
///
/// ```text
///     UUU
///     UUU
///     UUU
/// LLL FFF RRR BBB
/// LLL FFF RRR BBB
/// LLL FFF RRR BBB
///     DDD
///     DDD
///     DDD
/// ```
///
/// `{}` prints them as one word. `parse` reads that word, with any six symbols for the colors, or
/// the net. Stickers may be anywhere, so a cube that was read from its facelets may be
/// [impossible](Self::check).
///
/// `parse` also reads a scramble: turns of faces (`R U2 F'`), wide turns (`Rw` or `r`), slices (`M`,
/// `E`, `S`) and rotations (`x`, `y`, `z`), with comments after `//` or `#`. The result is the cube as
/// you hold it after the last move, so its solution can follow the scramble with no regrip.
///
/// It is also a [`State`] for searches of your own:
///
/// ```
/// use grid_puzzles::cube::{Cube, Move};
/// use grid_puzzles::search_core::path::Search;
///
/// let search = Search::cloning("R U2 F'".parse::<Cube>()?, |_| Move::ALL).iddfs();
/// let way = search.skip_after(|&last, next| !next.may_follow(last)).solve()?;
/// assert_eq!(format!("{:?}", way.moves()), "[F, U2, R']");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube(pub(super) [Face; 54]);

impl Cube {
    /// The cube with one color on each face.
    pub const SOLVED: Self = {
        let (mut facelets, mut index) = ([Face::Up; 54], 0);
        while index < 54 {
            facelets[index] = Face::ALL[index / 9];
            index += 1;
        }
        Self(facelets)
    };

    /// The cube with these colors, which can be of any type. The centers say which is whose.
    ///
    /// # Errors
    ///
    /// [`ColorError`] unless the centers have six different colors, and the rest have no others.
    ///
    /// ```
    /// use grid_puzzles::cube::Cube;
    ///
    /// let colors = ["white", "red", "green", "yellow", "orange", "blue"];
    /// assert_eq!(Cube::from_facelets(&std::array::from_fn(|it| colors[it / 9]))?, Cube::SOLVED);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_facelets<C: PartialEq>(colors: &[C; 54]) -> Result<Self, ColorError> {
        let center = |face: Face| &colors[9 * face as usize + 4];
        let owner = |color: &C| Face::ALL.into_iter().find(|&face| center(face) == color);
        for face in Face::ALL {
            if let Some(first) = owner(center(face)).filter(|&first| first != face) {
                return Err(ColorError::Centers(first, face));
            }
        }
        let mut cube = Self::SOLVED;
        for (index, color) in colors.iter().enumerate() {
            cube.0[index] = owner(color).ok_or(ColorError::Stray { index })?;
        }
        Ok(cube)
    }

    /// A cube drawn uniformly from all that can be solved. A seed gives the same cube on every
    /// target and in every release.
    ///
    /// ```
    /// use grid_puzzles::cube::Cube;
    ///
    /// assert_eq!(Cube::random(2024).check(), Ok(()));
    /// ```
    pub fn random(seed: u64) -> Self {
        Pieces::random(&mut Random::new(seed)).cube()
    }

    /// The color of each facelet.
    pub fn facelets(&self) -> &[Face; 54] {
        &self.0
    }

    /// Makes a move.
    pub fn turn(&mut self, turn: Move) {
        let sources = &TURNS[turn.index()];
        self.0 = array::from_fn(|index| self.0[usize::from(sources[index])]);
    }

    /// Checks that there is a solution, without looking for one.
    ///
    /// # Errors
    ///
    /// Why there is none.
    ///
    /// ```
    /// use grid_puzzles::cube::{Cube, Reason};
    ///
    /// let mut colors = *Cube::SOLVED.facelets();
    /// colors.swap(5, 10);
    /// assert_eq!(Cube::from_facelets(&colors)?.check(), Err(Reason::FlippedEdge));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self) -> Result<(), Reason> {
        Pieces::of(self).map(drop)
    }
}

impl Default for Cube {
    fn default() -> Self {
        Self::SOLVED
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cube").field(&self.to_string()).finish()
    }
}

impl State for Cube {
    type Choice = Move;

    fn apply(&mut self, &turn: &Move) {
        self.turn(turn);
    }

    fn is_solution(&self) -> bool {
        *self == Self::SOLVED
    }
}

impl Undo for Cube {
    fn undo(&mut self, turn: &Move) {
        self.turn(turn.inverse());
    }
}

impl Inverse for Cube {
    fn inverse(&self, turn: &Move) -> Move {
        turn.inverse()
    }
}

/// Why colors can't be named for faces. See [`Cube::from_facelets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ColorError {
    /// The centers of these faces have the same color.
    #[error("the centers of {0} and {1} have the same color")]
    Centers(Face, Face),
    /// A facelet has a color that no center has.
    #[error("facelet {} has the color of no center", index + 1)]
    Stray {
        /// The facelet, counted from 0.
        index: usize,
    },
}
