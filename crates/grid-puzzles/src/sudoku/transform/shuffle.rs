//! Applies a random symmetry to a puzzle. Seeded results are promised, so the order of the random
//! draws must never change.

use std::collections::BTreeSet;

use search_core::internal::Random;

use crate::sudoku::Sudoku;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::rules::relation::Relation;

impl Sudoku {
    /// An image of the puzzle under a random symmetry: it looks new, but has as many solutions and
    /// yields to the same reasoning. A seed gives the same image on every target and in every release.
    ///
    /// The digits are renamed. With plain boxes, the bands, the stacks and the lines within each are
    /// reordered, and square boxes may be transposed. A shape with a jigsaw or added groups is turned
    /// or mirrored, in one of the ways that leave its groups as they are. With
    /// [other rules](crate::sudoku::Shape::has_only_groups), the digits and those rules stay as well.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// let puzzle: Sudoku = "1... ..2. .3.. ...4".parse()?;
    /// assert_eq!(puzzle.shuffled(2024).count()?, puzzle.count()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        let (layout, random) = (self.shape().layout(), &mut Random::new(seed));
        let mut names = Vec::from_iter(0..=layout.side as u8);
        if layout.has_only_groups() {
            random.shuffle(&mut names[1..]);
        }
        let sources = match self.shape().layout().plain_boxes() {
            Some(boxes) => reordering(boxes, random),
            None => turning(layout, random),
        };
        let digits = sources.into_iter().map(|cell| names[usize::from(self.digits()[cell])]);
        Self::from_parts(self.shape().clone(), digits)
    }
}

/// Where each cell comes from, when lines move and boxes stay boxes.
fn reordering((rows, columns): (usize, usize), random: &mut Random) -> Vec<usize> {
    let side = rows * columns;
    let mut lines = |per_box: usize| {
        let mut blocks: Vec<_> =
            (0..side).step_by(per_box).map(|at| Vec::from_iter(at..at + per_box)).collect();
        random.shuffle(&mut blocks);
        blocks.iter_mut().for_each(|block| random.shuffle(block));
        blocks.concat()
    };
    let (row_order, column_order) = (lines(rows), lines(columns));
    let is_transposed = (rows == columns || rows.min(columns) == 1) && random.index(2) == 1;
    let (down, across) = if is_transposed { (1, side) } else { (side, 1) };
    let source = |cell: usize| row_order[cell / side] * down + column_order[cell % side] * across;
    (0..side * side).map(source).collect()
}

/// Where each cell comes from, under a symmetry of the square that keeps the groups.
fn turning(layout: &Layout, random: &mut Random) -> Vec<usize> {
    let side = layout.side;
    let image = |turn: usize, cell: usize| {
        let mirror = |line: usize, bit: usize| if turn & bit == 0 { line } else { side - 1 - line };
        let (row, column) = (mirror(cell / side, 1), mirror(cell % side, 2));
        if turn & 4 == 0 { row * side + column } else { column * side + row }
    };
    let groups = |turn: usize| -> BTreeSet<BTreeSet<usize>> {
        let group = |group| layout.cells_of(group).map(|cell| image(turn, cell)).collect();
        (0..layout.groups.len()).map(group).collect()
    };
    let keeps_digits =
        |turn| (0..side * side).all(|it| layout.allowed(image(turn, it)) == layout.allowed(it));
    let keeps_rules = |turn| {
        let cells = layout.relations.iter().flat_map(Relation::indices);
        cells.into_iter().all(|cell| image(turn, cell) == cell)
    };
    let unturned = groups(0);
    let turns = Vec::from_iter(
        (0..8).filter(|&turn| groups(turn) == unturned && keeps_digits(turn) && keeps_rules(turn)),
    );
    let turn = turns[random.index(turns.len())];
    (0..side * side).map(|cell| image(turn, cell)).collect()
}
