//! The names of a shape's groups.

use std::fmt;

use crate::Cell;
use crate::sudoku::Shape;
use crate::sudoku::model::layout::Layout;

/// A set of cells whose digits must differ. Numbers count from 0, and from 1 when it is printed.
///
/// ```
/// use grid_puzzles::sudoku::{Shape, logic::Group};
///
/// assert_eq!(Group::Box(4).to_string(), "box 5");
/// assert_eq!(Group::Box(4).cells(&Shape::CLASSIC).next(), Some((3, 3).into()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Group {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A box, numbered as by [`Shape::region`].
    Box(usize),
    /// A jigsaw's region, numbered in the same way.
    Region(usize),
    /// The diagonal from the top left.
    Diagonal,
    /// The diagonal from the top right.
    Antidiagonal,
    /// A window or another group, numbered in the order in which they were added to the shape.
    Extra(usize),
}

impl Group {
    /// Its cells, or none if the shape has no such group.
    pub fn cells(self, shape: &Shape) -> impl Iterator<Item = Cell> {
        let layout = shape.layout();
        let index = (0..layout.groups.len()).find(|&index| Self::at(index, layout) == self);
        let cells = match self {
            Self::Extra(number) => layout.added.get(number),
            _ => index.map(|index| &layout.groups[index]),
        };
        cells.into_iter().flatten().map(|&cell| Cell::at(cell.into(), layout.side))
    }

    pub(super) fn at(index: usize, layout: &Layout) -> Self {
        let side = layout.side;
        let runs = |first: usize, stride: usize| {
            layout.cells_of(index).eq((0..side).map(|row| first + row * stride))
        };
        match index.checked_sub(layout.first_extra) {
            Some(_) if runs(0, side + 1) => Self::Diagonal,
            Some(_) if runs(side - 1, side - 1) => Self::Antidiagonal,
            Some(extra) => Self::Extra(layout.extra_numbers[extra]),
            None if index < side => Self::Row(index),
            None if index < 2 * side => Self::Column(index - side),
            None if layout.boxes.is_some() => Self::Box(index - 2 * side),
            None => Self::Region(index - 2 * side),
        }
    }

    pub(super) fn is_region(self) -> bool {
        matches!(self, Self::Box(_) | Self::Region(_))
    }

    pub(super) fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = match *self {
            Self::Row(number) => ("row", number),
            Self::Column(number) => ("column", number),
            Self::Box(number) => ("box", number),
            Self::Region(number) => ("region", number),
            Self::Extra(number) => ("extra group", number),
            Self::Diagonal => return f.write_str("the diagonal"),
            Self::Antidiagonal => return f.write_str("the antidiagonal"),
        };
        write!(f, "{kind} {}", number as u128 + 1)
    }
}
