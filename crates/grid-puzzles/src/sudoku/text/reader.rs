//! A stream of puzzles.

use std::io::BufRead;
use std::iter::FusedIterator;

use search_core::text::{Lines, Unreadable, excerpt, is_comment};

use super::block::{Assembler, End};
use super::container::{self, Container};
use super::line::{Content, Lexer, SHORTEST_GRID};
use super::{Format, ParseError, ParseErrorKind, Symbols, symbols};
use crate::sudoku::{Shape, Sudoku};

/// The iterator of [`read`](super::read) and [`Format::read`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Reader<R> {
    /// `None` after the end.
    lines: Option<Lines<R>>,
    /// `None` before the start.
    container: Option<Container>,
    lexer: Lexer,
    assembler: Assembler,
    allows_classic: bool,
    /// Whether any line so far has more than white space.
    has_text: bool,
    line: u64,
}

impl<R: BufRead> Reader<R> {
    pub(super) fn new(format: Format, lines: Lines<R>) -> Self {
        let allows_classic = format.shape.as_ref().map_or(!format.is_boxless, Shape::is_classic)
            && matches!(format.symbols, Symbols::Automatic | Symbols::FromOne);
        let (lines, lexer, assembler) = (Some(lines), Lexer::new(&format), Assembler::new(format));
        Self { lines, container: None, lexer, assembler, allows_classic, has_text: false, line: 0 }
    }

    /// The line, counted from 1, on which the latest entry begins.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Hands the current line to the assembler.
    fn take_line(&mut self) -> Result<(), (u64, Unreadable)> {
        let Self { lines: Some(lines), container: Some(container), lexer, assembler, .. } = self
        else {
            return Ok(());
        };
        let (number, text) = (lines.current().number, lines.current().text);
        self.has_text |= !text.trim().is_empty();
        let allows_classic = self.allows_classic;
        let mut whole_puzzle = |cell: &str| {
            if let Some(puzzle) = classic(cell).filter(|_| allows_classic) {
                return assembler.entries.push_back((number, Ok(puzzle)));
            }
            match lexer.read(cell, number) {
                Ok(Content::Cells(row)) if cell.len() >= SHORTEST_GRID => assembler.one_line(row),
                Err(why) => assembler.fail(number, why),
                _ if is_no_value(cell) => assembler.fail(number, ParseErrorKind::NoPuzzle),
                _ => assembler.fail(number, ParseErrorKind::NotAPuzzle(excerpt(cell))),
            }
        };
        match container {
            Container::Plain => match lexer.read(text, number) {
                Ok(Content::Decoration) => {}
                Ok(Content::Blank) => assembler.end(End::BlankLine),
                Ok(Content::Title) => assembler.end(End::Break),
                Ok(Content::Cells(_)) if is_no_value(text.trim()) && !text.trim().is_empty() => {
                    assembler.refuse(number, ParseErrorKind::NoPuzzle);
                }
                Ok(Content::Cells(row)) => assembler.add(row),
                Err(why) => assembler.refuse(number, why),
            },
            Container::Table { header, .. }
                if number <= *header || is_comment(text.trim_start()) => {}
            Container::Table { table, column, width, .. } => {
                let row = table.read(lines)?;
                if !row.cells().all(str::is_empty) && !container::is_header(row, *column) {
                    // In a row of another width, the solution may have slipped into the column.
                    match row.get(*column).filter(|_| row.width() == *width) {
                        Some(cell) => whole_puzzle(cell),
                        None => assembler.fail(
                            number,
                            ParseErrorKind::Cells { found: row.width(), expected: *width },
                        ),
                    }
                }
            }
            Container::OpenSudoku { is_in_comment } => {
                container::games(text, is_in_comment).into_iter().for_each(whole_puzzle);
            }
            Container::OtherXml => {
                self.lines = None;
                return Err((number, Unreadable::ForeignFormat("XML")));
            }
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Sudoku, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((line, entry)) = self.assembler.entries.pop_front() {
                self.line = line;
                return Some(entry);
            }
            let Some(lines) = &mut self.lines else {
                let is_fruitless = std::mem::take(&mut self.has_text) && self.line == 0;
                return is_fruitless.then(|| Err(ParseErrorKind::NoPuzzle.at(1)));
            };
            let container = self.container.get_or_insert_with(|| lines.preview(Container::of));
            let taken = match lines.next_line() {
                Ok(Some(line)) => {
                    if self.allows_classic
                        && matches!(container, Container::Plain)
                        && self.assembler.is_between_grids()
                        && let Some(puzzle) = classic(line.text)
                    {
                        self.line = line.number;
                        return Some(Ok(puzzle));
                    }
                    self.take_line()
                }
                Ok(None) => {
                    self.assembler.end(End::Break);
                    self.lines = None;
                    Ok(())
                }
                Err(failure) => Err(failure),
            };
            if let Err((line, cause)) = taken {
                self.assembler.refuse(line, cause.into());
            }
        }
    }
}

impl<R: BufRead> FusedIterator for Reader<R> {}

/// Whether a cell is empty, a missing value, or a formula's error.
fn is_no_value(cell: &str) -> bool {
    cell.is_empty()
        || symbols::is_missing(cell)
        || cell.starts_with('#') && !cell.contains([' ', ',', ';', '\t'])
}

/// A shortcut for the most common line of all: 81 digits and dots.
#[inline]
fn classic(line: &str) -> Option<Sudoku> {
    let cells: &[u8; 81] = line.as_bytes().try_into().ok()?;
    let is_plain = cells.iter().fold(true, |all, cell| all & matches!(cell, b'0'..=b'9' | b'.'));
    is_plain.then(|| Sudoku::from_classic(&cells.map(|cell| cell.saturating_sub(b'0'))))
}
