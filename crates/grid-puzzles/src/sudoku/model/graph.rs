//! A Sudoku as a graph to be colored, in plain numbers that any graph library takes.

use crate::sudoku::{GridError, Shape, Sudoku};

impl Shape {
    /// Each pair of cells that must differ, once and in order. A cell is its place in reading order,
    /// so petgraph's `UnGraph::from_edges` takes the pairs as they are.
    ///
    /// ```
    /// assert_eq!(grid_puzzles::sudoku::Shape::CLASSIC.edges().count(), 810);
    /// ```
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        let layout = self.layout();
        (0..layout.side.pow(2)).flat_map(|cell| {
            layout.later_peers(cell).into_iter().map(move |peer| (cell as u32, peer as u32))
        })
    }
}

impl Sudoku {
    /// Each clue as a vertex of [`Shape::edges`] and a color, which is its digit less one.
    ///
    /// A puzzle with [other rules](Shape::has_only_groups) than groups is no coloring problem. Its
    /// list ends with the vertex `u32::MAX`, so that a solver refuses it instead of ignoring them.
    pub fn to_coloring(&self) -> impl Iterator<Item = (u32, usize)> {
        (0..)
            .zip(self.digits())
            .filter_map(|(cell, &digit)| Some((cell, usize::from(digit).checked_sub(1)?)))
            .chain((!self.shape().has_only_groups()).then_some((u32::MAX, 0)))
    }

    /// The inverse of [`to_coloring`](Self::to_coloring). A cell that has no color is blank.
    ///
    /// # Errors
    ///
    /// If a vertex or a color is out of range.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// let grid = Sudoku::from_coloring(Shape::rank(2)?, [(0, 3), (15, 0)])?;
    /// assert_eq!(grid.to_string(), "4..............1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_coloring(
        shape: Shape,
        coloring: impl IntoIterator<Item = (u32, usize)>,
    ) -> Result<Self, GridError> {
        let (side, mut grid) = (shape.side(), Self::empty(shape));
        for (cell, color) in coloring {
            let digit = u8::try_from(color).unwrap_or(u8::MAX).saturating_add(1);
            grid.set(crate::Cell::at(cell as usize, side), Some(digit))?;
        }
        Ok(grid)
    }
}
