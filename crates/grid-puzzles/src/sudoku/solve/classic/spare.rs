//! Tests whether a clue is redundant, that is, whether the solution stays unique without it.
//!
//! Each question has the clue blanked already. The clue is redundant if no solution has another
//! digit in that cell.

use search_core::internal::bits;
use wide::u8x16;

use super::Grid;
use super::search::ClassicSearch;
use crate::backend::Backend;

/// For each cell: its row, its column and its box.
static GROUPS: [[u128; 3]; 81] = {
    let (row, column, block) = (0x1ff, 0x100_8040_2010_0804_0201, 0x1c_0e07);
    let mut groups = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
        groups[cell] = [row << (cell / 9 * 9), column << (cell % 9), block << corner];
        cell += 1;
    }
    groups
};

#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Question<'a> {
    pub grid: &'a Grid,
    pub solution: &'a Grid,
    pub cell: usize,
}

impl Question<'_> {
    /// Whether the cell is a naked or hidden single by the clues alone.
    pub fn is_single(self) -> bool {
        let groups = GROUPS[self.cell];
        let mut covered = !cells_with(self.grid, 0) | 1 << self.cell;
        for clue in members(cells_with(self.grid, self.solution[self.cell])) {
            covered |= seen_from(clue);
        }
        groups.iter().any(|group| group & !covered == 0) || self.other_candidates() == 0
    }

    /// The wrong digits that no clue rules out in the cell, with bit 1 for the digit 1.
    fn other_candidates(self) -> u32 {
        let (row, column) = (self.cell / 9, self.cell % 9);
        let corner = row / 3 * 27 + column / 3 * 3;
        (0..9).fold(0x3fe ^ 1 << self.solution[self.cell], |left, i| {
            let peers = [9 * row + i, 9 * i + column, corner + i / 3 * 9 + i % 3];
            peers.iter().fold(left, |left, &peer| left & !(1 << self.grid[peer]))
        })
    }

    /// Whether the cell's digit and one other could swap among blanks. That is a cheap proof, for
    /// many clues, that they are needed.
    fn is_plainly_needed(self) -> bool {
        let (blanks, own) = (cells_with(self.grid, 0), self.solution[self.cell]);
        let own_cells = cells_with(self.solution, own);
        bits::ones(self.other_candidates()).any(|other| {
            let (mut unreached, mut waiting) =
                (own_cells | cells_with(self.solution, other as u8), 1 << self.cell);
            while let Some(cell) = members(waiting).next().filter(|_| waiting & !blanks == 0) {
                unreached ^= 1 << cell;
                waiting = (waiting | seen_from(cell)) & unreached;
            }
            waiting == 0
        })
    }

    /// Answers in microseconds, and adds the work to `nodes`.
    pub fn is_spare(self, backend: Backend, nodes: &mut u64) -> bool {
        if self.is_plainly_needed() {
            return false;
        }
        let mut search = ClassicSearch::new(backend);
        search.start_on_rivals(self.grid, self.solution, self.cell);
        let has_rival = search.has_solution();
        *nodes += 1 + search.take_stats().nodes();
        !has_rival
    }
}

#[inline]
fn seen_from(cell: usize) -> u128 {
    GROUPS[cell][0] | GROUPS[cell][1] | GROUPS[cell][2]
}

#[inline]
fn cells_with(grid: &Grid, digit: u8) -> u128 {
    let sixteens = grid.as_chunks::<16>().0.iter();
    sixteens.rfold(u128::from(grid[80] == digit), |cells, &sixteen| {
        cells << 16 | u128::from(u8x16::from(sixteen).simd_eq(u8x16::splat(digit)).to_bitmask())
    })
}

#[inline]
fn members(mut cells: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}
