//! The board as an array, which maps a position to the number of its square in constant time.

use search_core::{Meter, Stopped};

use super::region::{self, Region};
use crate::Cell;

/// A look at so many squares is about as much work as a node of a search.
pub(super) const SQUARES_PER_NODE: u64 = 64;
const NO_SQUARE: u32 = u32::MAX;

/// The rectangle from the origin to the board's last row and column. The board's squares are numbered in
/// reading order.
pub(super) struct Grid {
    rows: usize,
    columns: usize,
    numbers: Vec<u32>,
}

/// One way for a piece to lie, in the top left corner of a [`Grid`].
#[derive(PartialEq)]
pub(super) struct Pose {
    rows: usize,
    columns: usize,
    /// The index of each square in the grid, in rising order.
    offsets: Vec<u32>,
}

impl Grid {
    /// The most memory that the grid of a board takes, with the poses of one piece.
    pub fn bytes(board: &Region) -> usize {
        let (rows, columns) = region::extent(board.0.iter().copied());
        (rows * columns + 8 * board.0.len()) * size_of::<u32>()
    }

    pub fn of(board: &Region) -> Self {
        let (rows, columns) = region::extent(board.0.iter().copied());
        let mut numbers = vec![NO_SQUARE; rows * columns];
        for (cell, number) in board.0.iter().zip(0..) {
            numbers[cell.row() * columns + cell.column()] = number;
        }
        Self { rows, columns, numbers }
    }

    /// The number of a square of the board.
    pub fn number(&self, cell: Cell) -> Option<u32> {
        Some(self.numbers[cell.index(self.rows, self.columns)?]).filter(|&it| it != NO_SQUARE)
    }

    /// The different poses of a piece under the first so many [symmetries](Region::image), without
    /// those that are too long or too wide.
    pub fn poses(
        &self,
        piece: &Region,
        symmetries: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Pose>, Stopped> {
        let mut poses = Vec::new();
        for image in (0..symmetries).map(|symmetry| piece.image(symmetry)) {
            meter.tick(piece.0.len() as u64)?;
            let (rows, columns) = region::extent(image.clone());
            if rows <= self.rows && columns <= self.columns {
                let offset = |cell: Cell| (cell.row() * self.columns + cell.column()) as u32;
                let mut pose = Pose { rows, columns, offsets: image.map(offset).collect() };
                pose.offsets.sort_unstable();
                if !poses.contains(&pose) {
                    poses.push(pose);
                }
            }
        }
        Ok(poses)
    }

    /// The numbers of the squares that a pose covers with its first one on `anchor`. They end early
    /// where the board does.
    pub fn covered(&self, pose: &Pose, anchor: Cell) -> impl Iterator<Item = usize> {
        // The first square is in the pose's top row, so its offset is its column.
        let left = anchor.column().checked_sub(pose.offsets[0] as usize);
        let corner = left
            .filter(|left| {
                anchor.row() + pose.rows <= self.rows && left + pose.columns <= self.columns
            })
            .map(|left| anchor.row() * self.columns + left);
        let number = move |&offset| Some(self.numbers[corner? + offset as usize]);
        let numbers = pose.offsets.iter().map_while(number);
        numbers.take_while(|&number| number != NO_SQUARE).map(|number| number as usize)
    }
}
