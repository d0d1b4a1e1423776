//! A stream of puzzles.

use std::io::BufRead;
use std::iter::FusedIterator;

use search_core::internal::Lines;

use super::block::{Assembler, End};
use super::line::Content;
use super::table::Table;
use super::{Format, ParseError, ParseErrorKind, Symbols};
use crate::sudoku::{Shape, Sudoku};

const LONGEST_LINE: usize = 64 << 10;

/// The iterator of [`read`](super::read) and [`Format::read`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Reader<R> {
    /// `None` after the end.
    lines: Option<Lines<R>>,
    table: Table,
    assembler: Assembler,
    allows_classic: bool,
    line: u64,
}

impl<R: BufRead> Reader<R> {
    pub(super) fn new(format: Format, source: R) -> Self {
        let allows_classic = format.shape.as_ref().map_or(!format.is_boxless, Shape::is_classic)
            && matches!(format.symbols, Symbols::Automatic | Symbols::FromOne);
        let lines = Some(Lines::new(source, LONGEST_LINE));
        let (table, assembler) = (Table::default(), Assembler::new(format));
        Self { lines, table, assembler, allows_classic, line: 0 }
    }

    /// The line, counted from 1, on which the latest entry begins.
    pub fn line(&self) -> u64 {
        self.line
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Sudoku, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { lines, table, assembler, .. } = self;
        loop {
            if let Some((line, entry)) = assembler.entries.pop_front() {
                self.line = line;
                return Some(entry);
            }
            let source = lines.as_mut()?;
            let number = source.number() + 1;
            let line = match source.next_line() {
                Ok(Some(line)) => line,
                end => {
                    assembler.end(End::Break);
                    if let Err(error) = end {
                        assembler.fail(number, ParseErrorKind::Io(error.kind(), error.to_string()));
                    }
                    *lines = None;
                    continue;
                }
            };
            if self.allows_classic
                && assembler.is_between_grids()
                && let Some(puzzle) = classic(line.bytes)
            {
                self.line = number;
                return Some(Ok(puzzle));
            }
            match table.read(&line.text(), number, assembler.format.symbols) {
                Some(Content::Decoration) => {}
                _ if line.is_cut => assembler.refuse(number, ParseErrorKind::LineTooLong),
                None => assembler.refuse(number, ParseErrorKind::NoPuzzle),
                Some(Content::Blank) => assembler.end(End::BlankLine),
                Some(Content::Title) => assembler.end(End::Break),
                Some(Content::Cells(row)) => assembler.add(row),
            }
        }
    }
}

impl<R: BufRead> FusedIterator for Reader<R> {}

/// A shortcut for the most common line of all: 81 digits and dots.
fn classic(line: &[u8]) -> Option<Sudoku> {
    let cells: &[u8; 81] = line.try_into().ok()?;
    let is_plain = cells.iter().fold(true, |all, cell| all & matches!(cell, b'0'..=b'9' | b'.'));
    is_plain.then(|| Sudoku::from_classic(&cells.map(|cell| cell.saturating_sub(b'0'))))
}
