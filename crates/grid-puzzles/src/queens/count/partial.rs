//! A board with some of its queens, as the columns that each other row has left.

use search_core::internal::bits;

/// A row is the bits of one word.
pub(super) const LARGEST: usize = u32::BITS as usize;

#[derive(Clone)]
pub(super) struct Partial {
    /// The rows without a queen.
    open: u32,
    free: [u32; LARGEST],
}

impl Partial {
    /// The board with these peaceful queens.
    pub fn new(size: usize, queens: &[(usize, usize)]) -> Self {
        let all = bits::first(size) as u32;
        let empty = Self { open: all, free: [all; LARGEST] };
        queens.iter().fold(empty, |board, &(row, column)| board.with_queen(row, column))
    }

    pub fn with_queen(mut self, row: usize, column: usize) -> Self {
        self.open &= !(1 << row);
        for other in bits::ones(self.open) {
            let (queen, distance) = (1_u32 << column, row.abs_diff(other));
            self.free[other] &= !(queen | queen << distance | queen >> distance);
        }
        self
    }

    /// Each row without a queen and its free columns, from the top.
    pub fn open_rows(&self) -> impl Iterator<Item = (usize, u32)> {
        bits::ones(self.open).map(|row| (row, self.free[row]))
    }

    pub fn queens_to_place(&self) -> usize {
        self.open.count_ones() as usize
    }
}
