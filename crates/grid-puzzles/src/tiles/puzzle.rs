//! A board and its goal, as a state for the core's searches.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use search_core::{Inverse, State, Undo};

use super::{Board, BoardError, Move, conflicts};
use crate::Cell;

/// A board, and the goal that it has to be turned into.
///
/// It is also a [`State`] for searches of your own. A choice must be one of its
/// [`moves`](Self::moves), and clones share their goal.
///
/// ```
/// use grid_puzzles::search_core::path::Search;
/// use grid_puzzles::tiles::Puzzle;
///
/// let puzzle = Puzzle::new("4 1 3 / 7 2 5 / 8 0 6".parse()?);
/// let search = Search::new(puzzle, Puzzle::moves).idastar(|it| it.manhattan_distance() as u32);
/// assert_eq!(search.skip_inverses().solve()?.cost(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "Stored", try_from = "Stored"))]
pub struct Puzzle {
    board: Board,
    goal: Arc<Goal>,
}

#[derive(Debug, PartialEq, Eq)]
struct Goal {
    board: Board,
    homes: Vec<Cell>,
}

impl Puzzle {
    /// The puzzle with the usual goal: the tiles in order, and the blank last.
    pub fn new(board: Board) -> Self {
        let goal = Board::in_order(board.columns(), board.tiles.len());
        Self::toward(board, goal)
    }

    /// Sets another goal.
    ///
    /// # Errors
    ///
    /// [`BoardError::OtherShape`] unless it has the board's rows and columns.
    ///
    /// ```
    /// use grid_puzzles::tiles::Puzzle;
    ///
    /// let spiral = Puzzle::new("2 8 3 1 6 4 7 0 5".parse()?).with_goal("1 2 3 8 0 4 7 6 5".parse()?)?;
    /// assert_eq!(spiral.solve()?.to_string(), "UULDR");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_goal(self, goal: Board) -> Result<Self, BoardError> {
        let board = self.board;
        let fits = (board.rows(), board.columns()) == (goal.rows(), goal.columns());
        fits.then(|| Self::toward(board, goal)).ok_or(BoardError::OtherShape)
    }

    fn toward(board: Board, goal: Board) -> Self {
        Self { board, goal: Arc::new(Goal { homes: goal.places(), board: goal }) }
    }

    /// The tiles as they are now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The tiles as they should be.
    pub fn goal(&self) -> &Board {
        &self.goal.board
    }

    /// The goal cell of each tile.
    pub(super) fn homes(&self) -> &[Cell] {
        &self.goal.homes
    }

    /// The moves that keep the blank on the board.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        self.board.moves()
    }

    /// The sum of the rows and columns that lie between each tile and its goal.
    pub fn manhattan_distance(&self) -> u64 {
        conflicts::manhattan(&self.board, self.homes())
    }

    /// The [Manhattan distance](Self::manhattan_distance), plus two moves for each tile that has to
    /// leave its goal row or column to let others pass. No solution is shorter.
    ///
    /// ```
    /// use grid_puzzles::tiles::Puzzle;
    ///
    /// let puzzle = Puzzle::new("3 1 2 / 4 5 0".parse()?);
    /// assert_eq!((puzzle.manhattan_distance(), puzzle.estimate()), (4, 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self) -> u64 {
        conflicts::estimate(&self.board, self.homes(), usize::MAX)
    }

    /// Checks that there is a solution, in linear time and without looking for one.
    ///
    /// # Errors
    ///
    /// Why there is none.
    ///
    /// ```
    /// use grid_puzzles::tiles::{Puzzle, Reason};
    ///
    /// let loyd = Puzzle::new("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0".parse()?);
    /// assert_eq!(loyd.check(), Err(Reason::Parity));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self) -> Result<(), Reason> {
        let reason = if self.board.is_line() {
            let [now, wanted] =
                [&self.board, self.goal()].map(|it| it.tiles().filter(|&it| it != 0));
            now.zip(wanted)
                .find(|(one, other)| one != other)
                .map(|(one, other)| Reason::Order(one, other))
        } else {
            (self.board.is_odd != self.goal().is_odd).then_some(Reason::Parity)
        };
        reason.map_or(Ok(()), Err)
    }
}

/// The states of one search all have the same goal, so it would only slow their hashing down.
impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.board.tiles.hash(hasher);
    }
}

impl State for Puzzle {
    type Choice = Move;

    #[inline]
    fn apply(&mut self, &way: &Move) {
        self.board.slide(way);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.board.blank() == self.goal().blank() && self.board.tiles == self.goal().tiles
    }
}

impl Undo for Puzzle {
    #[inline]
    fn undo(&mut self, way: &Move) {
        self.board.slide(way.inverse());
    }
}

impl Inverse for Puzzle {
    #[inline]
    fn inverse(&self, way: &Move) -> Move {
        way.inverse()
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct Stored {
    board: Board,
    goal: Board,
}

#[cfg(feature = "serde")]
impl From<Puzzle> for Stored {
    fn from(puzzle: Puzzle) -> Self {
        Self { goal: puzzle.goal().clone(), board: puzzle.board }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Puzzle {
    type Error = BoardError;

    fn try_from(Stored { board, goal }: Stored) -> Result<Self, BoardError> {
        Self::new(board).with_goal(goal)
    }
}

/// Why no moves lead to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// With the blank in its place, the tiles are an odd number of swaps from the goal. Moves that
    /// bring the blank back always make an even number.
    #[error("the board has the wrong parity: two of its tiles would have to be swapped")]
    Parity,
    /// In a single row or column, the first of these tiles is before the second, and in the goal it
    /// is after it.
    #[error("tiles {0} and {1} can't pass each other in a single line")]
    Order(usize, usize),
}
