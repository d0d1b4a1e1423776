//! Rows of cells, and the puzzle that they make.

use search_core::internal::bits;
use search_core::text::{check_utf8, excerpt};

use super::symbols::{Mark, X};
use super::{ParseError, ParseErrorKind, Symbols};
use crate::sudoku::{Shape, Sudoku};

/// The cells on one line: a row, or a whole grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    pub marks: Vec<Mark>,
    /// The first cell that can't be read, with its position counted from 1.
    pub unknown: Option<(usize, String)>,
    /// Whether each cell stands apart from the next.
    pub is_separated: bool,
    /// The number of cells between two drawn borders.
    pub box_width: Option<usize>,
}

impl Row {
    pub fn new<'a>(cells: impl Iterator<Item = &'a str> + Clone, is_separated: bool) -> Self {
        let marks = Vec::from_iter(cells.clone().map(Mark::of));
        let unknown = (1..).zip(cells).zip(&marks).find(|it| *it.1 == Mark::Unknown);
        let unknown = unknown.map(|((position, cell), _)| (position, excerpt(cell)));
        Self { marks, unknown, is_separated, ..Self::default() }
    }

    pub fn of_runs(runs: &[&str]) -> Self {
        Self::new(runs.iter().flat_map(|run| run.split_inclusive(|_| true)), false)
    }

    pub fn width(&self) -> usize {
        self.marks.len()
    }

    pub fn is_all(&self, mark: Mark) -> bool {
        self.marks.iter().all(|&it| it == mark)
    }

    /// Whether it is a puzzle's number, such as `12.`, and too short to be a row.
    pub fn is_number(&self, narrowest_row: usize) -> bool {
        self.width() < narrowest_row && self.unknown.is_none()
    }

    /// Whether over three quarters of its numbers are above `side`, which typing errors don't explain.
    /// Letters are left out, because their values depend on the symbols.
    pub fn is_mostly_above(&self, side: usize) -> bool {
        let count = |above: usize| {
            let is_above = |it: &&Mark| matches!(**it, Mark::Number(n) if usize::from(n) > above);
            self.marks.iter().filter(is_above).count()
        };
        self.is_separated && 4 * count(side) > 3 * count(0)
    }

    /// The error for the cell at this position, counted from 1.
    pub fn bad_cell(&self, position: usize, side: usize) -> ParseErrorKind {
        match self.marks[position - 1] {
            Mark::Unknown => self.misfit(side, side),
            mark => ParseErrorKind::Symbol { position, symbol: mark.to_string(), side },
        }
    }

    /// The error for a row with an unknown cell, or without the `expected` width.
    pub fn misfit(&self, expected: usize, side: usize) -> ParseErrorKind {
        match self.unknown.clone() {
            Some((position, symbol)) => match check_utf8(&symbol) {
                Ok(_) => ParseErrorKind::Symbol { position, symbol, side },
                Err(cause) => cause.into(),
            },
            None => ParseErrorKind::Cells { found: self.width(), expected },
        }
    }
}

/// The puzzle whose cells are in `rows`.
pub(super) fn puzzle(
    rows: &[Row],
    mut shape: Shape,
    symbols: Symbols,
) -> Result<Sudoku, ParseError> {
    let marks: Vec<_> = rows.iter().flat_map(|row| &row.marks).copied().collect();
    let side = shape.side();
    let symbols = match symbols {
        Symbols::Automatic if side <= 9 => Symbols::FromOne,
        Symbols::Automatic => {
            detect(&marks, side).ok_or(ParseErrorKind::AmbiguousZero.at(rows[0].line))?
        }
        chosen => chosen,
    };
    let read = |mark: Mark| mark.digit(symbols).filter(|&digit| usize::from(digit) <= side);
    let x_is_blank = read(X).is_none() || marks.iter().filter(|&&mark| mark == X).count() > side;

    // Beside blanks, or in only one cell of a grid in rows, several digits are a typing error.
    let marked = marks.iter().filter(|mark| matches!(mark, Mark::Candidates(_))).count();
    let has_marks = (marked > 1 || rows.len() == 1) && marks.iter().all(|&it| read(it) != Some(0));

    let mut digits = Vec::with_capacity(marks.len());
    for (row, (position, &mark)) in
        rows.iter().flat_map(|row| (1..).zip(&row.marks).map(move |it| (row, it)))
    {
        let digit = match mark {
            X if x_is_blank => Some(0),
            Mark::Candidates(set) if has_marks && u64::from(set) <= bits::first(side) => {
                shape = shape.restricting(digits.len(), set.into());
                Some(0)
            }
            _ => read(mark),
        };
        digits.push(digit.ok_or_else(|| row.bad_cell(position, side).at(row.line))?);
    }
    Ok(Sudoku::from_parts(shape, digits))
}

fn detect(marks: &[Mark], side: usize) -> Option<Symbols> {
    let has = |test: fn(Mark) -> bool| marks.iter().copied().any(test);
    if has(|mark| matches!(mark, Mark::Letter(_)) && mark != X)
        && !has(|mark| matches!(mark, Mark::Number(1..)))
    {
        let is_hexadecimal = has(Mark::is_blank) && has(|mark| mark == Mark::Number(0));
        return Some(if is_hexadecimal { Symbols::FromZero } else { Symbols::Letters });
    }
    let zeros: Vec<_> = (0..marks.len()).filter(|&cell| marks[cell] == Mark::Number(0)).collect();
    if zeros.is_empty() || marks.iter().any(|mark| mark.value() >= Some(side)) {
        return Some(Symbols::FromOne);
    }
    if has(|mark| mark.is_blank() || mark == X) {
        return Some(Symbols::FromZero);
    }
    let in_line = |a: usize, b: usize| a / side == b / side || a % side == b % side;
    let clash =
        zeros.len() > side || zeros.iter().any(|&a| zeros.iter().any(|&b| a < b && in_line(a, b)));
    clash.then_some(Symbols::FromOne)
}
