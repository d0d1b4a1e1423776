//! The candidates of all cells, in registers and in memory.

use super::vector::{Stored, Vector, thrice};
use super::{ALL_DIGITS, Grid};

/// By row and column within a box, the candidates of that cell of every box.
pub(super) type Cells<V> = [[V; 3]; 3];

/// A cell, by its box and its place in the box, both in reading order.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub box_number: usize,
    pub place: usize,
}

impl Spot {
    pub fn of(cell: usize) -> Self {
        let (row, column) = (cell / 9, cell % 9);
        Self { box_number: row / 3 * 3 + column / 3, place: row % 3 * 3 + column % 3 }
    }

    /// Its index in a [`Grid`].
    #[inline(always)]
    pub fn cell(self) -> usize {
        const CORNERS: [usize; 9] = [0, 3, 6, 27, 30, 33, 54, 57, 60];
        const OFFSETS: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];
        CORNERS[self.box_number] + OFFSETS[self.place]
    }
}

/// [`Cells`] in memory. Only the back end that wrote a board can read it.
#[derive(Clone, Debug, Default)]
pub(super) struct Board([Stored; 9]);

impl Board {
    #[inline(always)]
    pub fn load<V: Vector>(&self) -> Cells<V> {
        thrice!(|row| thrice!(|column| V::load(&self.0[3 * row + column])))
    }

    #[inline(always)]
    pub fn store<V: Vector>(&mut self, cells: Cells<V>) {
        thrice!(|row| thrice!(|column| cells[row][column].store(&mut self.0[3 * row + column])));
    }

    #[inline(always)]
    pub fn at<V: Vector>(&self, place: usize) -> V {
        V::load(&self.0[place])
    }

    #[inline(always)]
    pub fn remove<V: Vector>(&mut self, place: usize, digits: V) {
        self.at::<V>(place).without(digits).store(&mut self.0[place]);
    }

    /// Becomes a puzzle's clues, apart from some digits that are `excluded` from one cell.
    #[inline(always)]
    pub fn start<V: Vector>(&mut self, grid: &Grid, excluded: Option<(Spot, u16)>) {
        static CANDIDATES: [u16; 256] = {
            let (mut candidates, mut digit) = ([ALL_DIGITS; 256], 1);
            while digit <= 9 {
                candidates[digit] = 1 << (digit - 1);
                digit += 1;
            }
            candidates
        };
        for (place, stored) in self.0.iter_mut().enumerate() {
            let digit = |box_number| grid[Spot { box_number, place }.cell()];
            V::from_boxes(std::array::from_fn(|it| CANDIDATES[usize::from(digit(it))]))
                .store(stored);
        }
        if let Some((spot, digits)) = excluded {
            self.remove(spot.place, V::in_box(spot.box_number, digits));
        }
    }

    /// The digits of a board whose cells have one candidate each.
    #[inline(always)]
    pub fn write<V: Vector>(&self, grid: &mut Grid) {
        for place in 0..9 {
            for (box_number, digits) in self.at::<V>(place).to_boxes().into_iter().enumerate() {
                grid[Spot { box_number, place }.cell()] = digits.trailing_zeros() as u8 + 1;
            }
        }
    }
}
