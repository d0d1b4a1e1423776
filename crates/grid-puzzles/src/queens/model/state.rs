//! A partial placement with one queen in each row from the top, as a state for the core's
//! backtracking.

use std::ops::Range;

use search_core::{State, Undo};

/// A board that is filled row by row, as a [`State`] for searches of your own. A choice is the
/// column of the next queen, and must be [free](Self::is_free).
///
/// ```
/// use grid_puzzles::queens::Model;
/// use grid_puzzles::search_core::Backtrack;
///
/// let mut search = Backtrack::new(Model::new(4), Model::columns).filter(Model::is_free);
/// assert_eq!(search.solve()?.placed(), [1, 3, 0, 2]);
/// assert_eq!(search.stats().nodes(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Model {
    size: usize,
    placed: Vec<usize>,
}

impl Model {
    /// An empty board of that many rows and columns.
    pub const fn new(size: usize) -> Self {
        Self { size, placed: Vec::new() }
    }

    /// The number of rows and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The column of each queen so far, from the top row.
    pub fn placed(&self) -> &[usize] {
        &self.placed
    }

    /// Every column.
    pub fn columns(&self) -> Range<usize> {
        0..self.size
    }

    /// Whether the next row has this column, and no queen attacks it.
    pub fn is_free(&self, &column: &usize) -> bool {
        let attacks =
            |(distance, &queen): (usize, &usize)| [0, distance].contains(&queen.abs_diff(column));
        column < self.size && !(1..).zip(self.placed.iter().rev()).any(attacks)
    }
}

impl State for Model {
    type Choice = usize;

    fn apply(&mut self, &column: &usize) {
        self.placed.push(column);
    }

    fn is_solution(&self) -> bool {
        self.placed.len() == self.size
    }
}

impl Undo for Model {
    fn undo(&mut self, _: &usize) {
        self.placed.pop();
    }
}
