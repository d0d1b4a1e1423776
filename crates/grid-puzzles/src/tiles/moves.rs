//! The four ways that the blank can go.

use std::fmt::{self, Write};

use crate::Cell;

/// The way that the blank goes. The tile that it trades places with goes the opposite way.
///
/// It prints as `U`, `D`, `L` or `R`, and `parse` reads that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Move {
    /// Toward the first row.
    Up,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

impl Move {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that takes this one back.
    #[must_use]
    #[inline]
    pub const fn inverse(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The same move on a board whose rows and columns have traded roles.
    pub(super) const fn transposed(self) -> Self {
        [Self::Left, Self::Right, Self::Up, Self::Down][self as usize]
    }

    /// The next cell this way. Past the first row or column, its number is huge.
    #[inline]
    pub(super) const fn beside(self, cell: Cell) -> Cell {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize];
        Cell::new(cell.row().wrapping_add_signed(down), cell.column().wrapping_add_signed(right))
    }

    pub(super) const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// The fewest moves from one cell to another.
#[inline]
pub(super) const fn between(one: Cell, other: Cell) -> usize {
    one.row().abs_diff(other.row()) + one.column().abs_diff(other.column())
}
