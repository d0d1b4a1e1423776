//! One board, laid out so that scalar code and short vectors can both read it.

use std::ops::{Index, IndexMut};

use bytemuck::{cast, cast_mut, cast_ref};
use wide::{i16x8, u8x16};

use super::kernel::Vector;
use super::{ALL_DIGITS, Grid};

/// The candidates of each cell, with bit 0 for the digit 1, and then empty cells as padding.
#[derive(Clone, Debug)]
pub(super) struct Board([i16x8; 11]);

impl Board {
    #[inline(always)]
    pub fn from_fn(candidates: impl Fn(usize) -> u16) -> Self {
        let mut board = Self([i16x8::ZERO; 11]);
        for (index, eight) in board.0[..10].iter_mut().enumerate() {
            let at = |offset| candidates(8 * index + offset);
            *eight = cast([at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)]);
        }
        board.0[10] = cast([candidates(80), 0, 0, 0, 0, 0, 0, 0]);
        board
    }

    pub fn new(grid: &Grid) -> Self {
        static CANDIDATES: [u16; 16] =
            [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        Self::from_fn(|cell| CANDIDATES[usize::from(grid[cell] % 16)])
    }

    /// The digits of a board whose cells have one candidate each.
    #[inline]
    pub fn to_grid(&self) -> Grid {
        /// For each bit of a digit, the digits that have it.
        const HAVING_BIT: [u16; 4] = [0b1_0101_0101, 0b0_0110_0110, 0b0_0111_1000, 0b1_1000_0000];
        let digits = |cells: i16x8| {
            let bit = |bit: usize| {
                i16x8::splat(1 << bit).without(cells.and(Vector::splat(HAVING_BIT[bit])).if_zero())
            };
            bit(0) | bit(1) | bit(2) | bit(3)
        };
        let mut grid = [self[80].trailing_zeros() as u8 + 1; 81];
        for (sixteen, cells) in
            grid.as_chunks_mut::<16>().0.iter_mut().zip(self.0.as_chunks::<2>().0)
        {
            *sixteen = u8x16::narrow_i16x8(digits(cells[0]), digits(cells[1])).to_array();
        }
        grid
    }

    /// The number of cells with several candidates, and the set of those with two.
    #[inline]
    pub fn survey(&self) -> (u16, u128) {
        let without_lowest = |cells: i16x8| cells & (cells - i16x8::ONE);
        let (mut open, mut pairs) = (i16x8::splat(11), [0; 16]);
        for (&cells, pairs) in self.0.iter().zip(&mut pairs) {
            let rest = without_lowest(cells);
            open += rest.if_zero();
            *pairs = without_lowest(rest).if_zero().without(rest.if_zero()).to_bitmask() as u8;
        }
        (open.reduce_add().cast_unsigned(), u128::from_le_bytes(pairs))
    }
}

impl Index<usize> for Board {
    type Output = u16;

    #[inline(always)]
    fn index(&self, cell: usize) -> &u16 {
        &cast_ref::<_, [u16; 88]>(&self.0)[cell]
    }
}

impl IndexMut<usize> for Board {
    #[inline(always)]
    fn index_mut(&mut self, cell: usize) -> &mut u16 {
        &mut cast_mut::<_, [u16; 88]>(&mut self.0)[cell]
    }
}
