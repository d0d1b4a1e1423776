//! Printing a grid, on one line or in boxes.

use std::fmt::{self, Write};

use crate::sudoku::Sudoku;

impl fmt::Display for Sudoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { boxed(self, f) } else { one_line(self, f) }
    }
}

impl fmt::Debug for Sudoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sudoku").field(&self.to_string()).field(self.shape()).finish()
    }
}

fn one_line(grid: &Sudoku, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let digits = grid.digits();
    if grid.shape().side() <= 9 {
        let mut text = [0; 81];
        for (byte, &digit) in text.iter_mut().zip(digits) {
            *byte = if digit == 0 { b'.' } else { b'0' + digit };
        }
        return f.pad(str::from_utf8(&text[..digits.len()]).map_err(|_| fmt::Error)?);
    }
    digits.iter().enumerate().try_for_each(|(index, &digit)| {
        f.write_str(if index == 0 { "" } else { "," })?;
        cell(digit, 0, f)
    })
}

fn boxed(grid: &Sudoku, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let side = grid.shape().side();
    let boxes = grid.shape().box_size().filter(|&(rows, columns)| rows > 1 && columns > 1);
    let (box_rows, box_columns) = boxes.unwrap_or((side, side));
    let width = if side <= 9 { 1 } else { 2 };
    let border =
        format!("+{}", "-".repeat(box_columns * (width + 1) + 1)).repeat(side / box_columns) + "+";

    for band in grid.digits().chunks(side * box_rows) {
        writeln!(f, "{border}")?;
        for row in band.chunks(side) {
            for part in row.chunks(box_columns) {
                f.write_str("| ")?;
                for &digit in part {
                    cell(digit, width, f)?;
                    f.write_char(' ')?;
                }
            }
            f.write_str("|\n")?;
        }
    }
    f.write_str(&border)
}

fn cell(digit: u8, width: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if digit == 0 { write!(f, "{:>width$}", ".") } else { write!(f, "{digit:>width$}") }
}
