//! Where the candidates of a Sudoku go within a cell: in rows, as on a keypad.

use super::canvas::{self, UNIT};
use crate::Cell;
use crate::sudoku::{RuleKind, Shape};

/// The space between the candidates and the cell's frame.
const INSET: f64 = 3.0;
/// The same where a cage's outline and sum need room.
const CAGED_INSET: f64 = 9.0;

#[derive(Clone, Copy)]
pub(super) struct Keypad {
    digits: usize,
    columns: usize,
    inset: f64,
}

impl Keypad {
    pub fn new(shape: &Shape) -> Self {
        let has_cages = shape.rules().iter().any(|it| it.kind() == RuleKind::Cage);
        let (digits, inset) = (shape.side(), if has_cages { CAGED_INSET } else { INSET });
        Self { digits, columns: (digits - 1).isqrt() + 1, inset }
    }

    pub fn has(self, digit: u8) -> bool {
        (1..=self.digits).contains(&digit.into())
    }

    /// The center of a digit that the keypad has.
    pub fn place(self, cell: Cell, digit: u8) -> [f64; 2] {
        let (key, [x, y]) = (Cell::at(usize::from(digit) - 1, self.columns), canvas::corner(cell));
        let offset = |line, lines| {
            self.inset + (UNIT - 2.0 * self.inset) * (line as f64 + 0.5) / lines as f64
        };
        let rows = self.digits.div_ceil(self.columns);
        [x + offset(key.column(), self.columns), y + offset(key.row(), rows)]
    }

    /// That of a disk around one digit.
    pub fn radius(self) -> f64 {
        (UNIT / 2.0 - self.inset) / self.columns.max(3) as f64
    }

    pub fn font_size(self) -> f64 {
        self.radius() * if self.digits > 9 { 1.4 } else { 1.65 }
    }
}
