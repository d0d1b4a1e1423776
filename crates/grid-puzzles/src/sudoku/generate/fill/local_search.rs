//! Local search for a full grid, for the large and irregular shapes on which backtracking gets lost.
//!
//! Each region holds every digit once. A step takes a cell that clashes, and swaps it within its
//! region for the fewest clashes. Seeded grids depend on every step, so this is not the solver's
//! own local search, which is free to change.

use std::sync::Arc;

use search_core::internal::Random;

use crate::sudoku::model::layout::Layout;
use crate::sudoku::{Shape, Sudoku};

/// A swap that adds a clash is made once in this many times.
const NOISE: usize = 12;

#[derive(Clone, Debug)]
pub(in crate::sudoku::generate) struct LocalSearch {
    shape: Shape,
    /// A group that was given twice weighs twice.
    layout: Arc<Layout>,
    regions: Vec<Vec<usize>>,
    digits: Vec<u8>,
    /// For each group and digit, the number of cells that have it.
    counts: Vec<[u8; Shape::MAX_SIDE + 1]>,
    /// The cells that clashed at the last survey, and haven't had their step since.
    suspects: Vec<usize>,
}

impl LocalSearch {
    pub fn new(shape: &Shape, random: &mut Random) -> Self {
        let layout = Arc::new(shape.layout().with_repeats());
        let (mut regions, mut digits) =
            (vec![Vec::new(); layout.side], vec![0; layout.regions.len()]);
        for (cell, &region) in layout.regions.iter().enumerate() {
            regions[usize::from(region)].push(cell);
        }
        for cells in &mut regions {
            random.shuffle(cells);
            cells.iter().zip(1..).for_each(|(&cell, digit)| digits[cell] = digit);
        }
        let mut counts = vec![[0_u8; Shape::MAX_SIDE + 1]; layout.groups.len()];
        for (group, counts) in counts.iter_mut().enumerate() {
            layout.cells_of(group).for_each(|cell| counts[usize::from(digits[cell])] += 1);
        }
        Self { shape: shape.clone(), layout, regions, digits, counts, suspects: Vec::new() }
    }

    /// Takes a step, unless the grid is valid.
    pub fn advance(&mut self, random: &mut Random) -> Option<Sudoku> {
        let layout = &*Arc::clone(&self.layout);
        if self.suspects.is_empty() {
            self.suspects =
                (0..self.digits.len()).filter(|&cell| self.clashes(layout, cell)).collect();
            random.shuffle(&mut self.suspects);
        }
        let Some(cell) = self.suspects.pop() else {
            return Some(Sudoku::from_parts(self.shape.clone(), self.digits.iter().copied()));
        };
        if self.clashes(layout, cell) {
            let region = self.regions[usize::from(layout.regions[cell])].iter();
            let swaps = region.filter(|&&other| other != cell).map(|&other| {
                let change = self.change(layout, cell, other) + self.change(layout, other, cell);
                let tie_break = random.bits();
                (change, tie_break, other)
            });
            let (change, _, other) = swaps.min()?;
            if (0..change).all(|_| random.index(NOISE) == 0) {
                self.swap(layout, cell, other);
            }
        }
        None
    }

    /// How many cells of the group have the same digit as the cell `like`.
    fn count(&self, group: u32, like: usize) -> u8 {
        self.counts[group as usize][usize::from(self.digits[like])]
    }

    fn clashes(&self, layout: &Layout, cell: usize) -> bool {
        layout.groups_of[cell].iter().any(|&group| self.count(group, cell) > 1)
    }

    /// How many more clashes there are in a cell's own groups if it gets the other's digit.
    fn change(&self, layout: &Layout, cell: usize, other: usize) -> i32 {
        let own = layout.groups_of[cell].iter().filter(|it| !layout.groups_of[other].contains(it));
        own.map(|&it| i32::from(self.count(it, other) > 0) - i32::from(self.count(it, cell) > 1))
            .sum()
    }

    fn swap(&mut self, layout: &Layout, cell: usize, other: usize) {
        for (from, to) in [(cell, other), (other, cell)] {
            for &group in &layout.groups_of[from] {
                self.counts[group as usize][usize::from(self.digits[from])] -= 1;
                self.counts[group as usize][usize::from(self.digits[to])] += 1;
            }
        }
        self.digits.swap(cell, other);
    }
}
