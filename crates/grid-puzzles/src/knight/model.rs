//! A partial tour, as a state for the core's backtracking.

use fixedbitset::FixedBitSet;
use search_core::{State, Undo};

use super::Puzzle;
use crate::Cell;

/// A knight and the squares that it has visited, as a [`State`] for searches of your own. A choice
/// is the next square, and must be one of the [`moves`](Self::moves).
///
/// ```
/// use grid_puzzles::knight::{Model, Puzzle};
/// use grid_puzzles::search_core::Backtrack;
///
/// let mut search = Backtrack::new(Model::new(&Puzzle::new(3, 4)?), Model::moves);
/// assert_eq!(search.solve()?.path().len(), 12);
/// assert_eq!(search.count()?, 2); // from the top left corner
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    puzzle: Puzzle,
    /// Never empty.
    path: Vec<Cell>,
    visited: FixedBitSet,
}

impl Model {
    /// The knight on the puzzle's start, or in the top left corner if that isn't set.
    pub fn new(puzzle: &Puzzle) -> Self {
        let visited = FixedBitSet::with_capacity(puzzle.area());
        let mut board = Self { puzzle: puzzle.clone(), path: Vec::new(), visited };
        board.apply(&puzzle.start.unwrap_or(Cell::new(0, 0)));
        board
    }

    /// The board's size, and the kind of tour that solves it.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The squares visited so far, in order.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// Where the knight stands.
    pub fn knight(&self) -> Cell {
        self.path[self.path.len() - 1]
    }

    /// Whether the board has this square, and the knight hasn't been there.
    pub fn is_free(&self, square: impl Into<Cell>) -> bool {
        self.puzzle.index(square.into()).is_some_and(|index| !self.visited[index])
    }

    /// The free squares that the knight can move to, in reading order.
    pub fn moves(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let mut free = self.exits(self.knight());
        [(); 8].map(|()| free.next()).into_iter().flatten()
    }

    /// The free squares that are a knight's move from `square`, in reading order.
    pub fn exits(&self, square: impl Into<Cell>) -> impl Iterator<Item = Cell> + Clone {
        let square = Some(square.into()).filter(|&square| self.puzzle.index(square).is_some());
        square.into_iter().flat_map(|it| self.puzzle.jumps(it)).filter(|&next| self.is_free(next))
    }

    fn mark(&mut self, square: Cell, is_visited: bool) {
        if let Some(index) = self.puzzle.index(square) {
            self.visited.set(index, is_visited);
        }
    }
}

impl State for Model {
    type Choice = Cell;

    fn apply(&mut self, &square: &Cell) {
        self.path.push(square);
        self.mark(square, true);
    }

    fn is_solution(&self) -> bool {
        let can_close = || self.puzzle.jumps(self.path[0]).any(|last| last == self.knight());
        self.path.len() == self.puzzle.area() && (!self.puzzle.is_closed || can_close())
    }
}

impl Undo for Model {
    fn undo(&mut self, &square: &Cell) {
        self.path.pop();
        self.mark(square, false);
    }
}
