//! The Manhattan distance with linear conflicts: an estimate that needs no tables.
//!
//! Tiles that are in their goal row, but in the wrong order, can't pass each other there. All but a
//! longest rising run of them have to step out and back, which takes two moves each that the
//! Manhattan distance doesn't count. The same goes for columns.

use smallvec::SmallVec;

use super::{Board, moves};
use crate::Cell;

/// A row or a column.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    /// The number of its cells.
    pub fn len(self, board: &Board) -> usize {
        match self {
            Self::Row(_) => board.columns(),
            Self::Column(_) => board.rows(),
        }
    }

    fn tiles(self, board: &Board) -> impl Iterator<Item = usize> {
        let (first, stride) = match self {
            Self::Row(row) => (row * board.columns(), 1),
            Self::Column(column) => (column, board.columns()),
        };
        (0..self.len(board)).map(move |index| board.tiles[first + index * stride] as usize)
    }
}

/// The sum of the tiles' distances from their `homes`.
pub fn manhattan(board: &Board, homes: &[Cell]) -> u64 {
    let distance = |(index, tile)| moves::between(Cell::at(index, board.columns()), homes[tile]);
    board.tiles().enumerate().filter(|&(_, tile)| tile != 0).map(|it| distance(it) as u64).sum()
}

/// The estimate with the conflicts of the lines that have at most `longest` cells.
pub fn estimate(board: &Board, homes: &[Cell], longest: usize) -> u64 {
    let lines = (0..board.rows()).map(Line::Row).chain((0..board.columns()).map(Line::Column));
    let lines = lines.filter(|line| line.len(board) <= longest);
    manhattan(board, homes) + lines.map(|line| detours(line, homes, line.tiles(board))).sum::<u64>()
}

/// The detours that a tile adds to a line by being at `cell`, which is either its own or the blank's.
pub fn detours_for(board: &Board, homes: &[Cell], tile: usize, cell: Cell, line: Line) -> u64 {
    let there = board.tile(cell);
    let with = line.tiles(board).map(|it| if Some(it) == there { tile } else { it });
    detours(line, homes, with) - detours(line, homes, line.tiles(board).filter(|&it| it != tile))
}

/// The further moves that these tiles need if they are in a line.
fn detours(line: Line, homes: &[Cell], tiles: impl Iterator<Item = usize>) -> u64 {
    // The least that a rising run of each length can end with.
    let (mut ends, mut residents) = (SmallVec::<[usize; 16]>::new(), 0);
    for tile in tiles.filter(|&tile| tile != 0) {
        let place = match (line, homes[tile].into()) {
            (Line::Row(line), (row, column)) if row == line => column,
            (Line::Column(line), (row, column)) if column == line => row,
            _ => continue,
        };
        residents += 1;
        let shorter = ends.partition_point(|&end| end < place);
        match ends.get_mut(shorter) {
            Some(end) => *end = place,
            None => ends.push(place),
        }
    }
    2 * (residents - ends.len() as u64)
}
