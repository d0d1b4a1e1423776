//! The names of a shape's groups.

use std::fmt;

use crate::Cell;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::{RuleKind, Shape};

/// A set of cells whose digits must differ, or that a rule ties together. Numbers count from 0, and from 1 when it is printed.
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
    /// The cells of a cage, a line or another rule.
    Rule {
        /// Its position in [`Shape::rules`].
        position: usize,
        /// Its kind.
        kind: RuleKind,
        /// Its first cell.
        cell: Cell,
    },
    /// Two cells that a [global](RuleKind::is_global) rule of this kind ties together.
    Pair(RuleKind, [Cell; 2]),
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
        let cells = cells.into_iter().flatten().map(|&cell| Cell::at(cell.into(), layout.side));
        match self {
            Self::Rule { position, .. } => {
                shape.rules().get(position).map_or(Vec::new(), |it| it.cells.clone())
            }
            Self::Pair(_, cells) => {
                cells.into_iter().filter(|&it| shape.index(it).is_some()).collect()
            }
            _ => cells.collect(),
        }
        .into_iter()
    }

    /// The name for some `cells` that a rule ties together.
    pub(super) fn of_rule(position: usize, cells: &[u16], layout: &Layout) -> Self {
        let rule = &layout.rules[position];
        match rule.cells.first() {
            Some(&cell) => Self::Rule { position, kind: rule.kind, cell },
            None => Self::Pair(rule.kind, [0, 1].map(|it| Cell::at(cells[it].into(), layout.side))),
        }
    }

    pub(super) fn at(index: usize, layout: &Layout) -> Self {
        let side = layout.side;
        let runs = |first: usize, stride: usize| {
            layout.cells_of(index).eq((0..side).map(|row| first + row * stride))
        };
        match index.checked_sub(layout.first_extra) {
            Some(extra) if extra >= layout.extra_numbers.len() => {
                let position = layout.rule_numbers[extra - layout.extra_numbers.len()];
                Self::of_rule(position, &layout.groups[index], layout)
            }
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
            Self::Rule { kind, cell, .. } => {
                return write!(f, "the {} at {}", kind.noun(), cell.short());
            }
            Self::Pair(kind, [a, b]) => {
                return write!(f, "the {} between {} and {}", kind.noun(), a.short(), b.short());
            }
            Self::Diagonal => return f.write_str("the diagonal"),
            Self::Antidiagonal => return f.write_str("the antidiagonal"),
        };
        write!(f, "{kind} {}", number as u128 + 1)
    }
}
