//! Rows of a table, split into cells by `csv-core`.
//!
//! Spaces around a cell are dropped, unless they are inside its quotes. Where the delimiter is a
//! space, a run of spaces counts as one.

use std::io::Read;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use super::{Lines, Unreadable, excerpt};

/// Splits rows at one delimiter. Making one takes microseconds, so make it once for a file.
#[derive(Debug)]
pub struct Table {
    reader: Box<Reader>,
    is_space_delimited: bool,
    /// The cells' contents are in `bytes[..length]`.
    bytes: Vec<u8>,
    length: usize,
    /// Each cell's place in `bytes`, and whether it was quoted.
    cells: Vec<(Range<usize>, bool)>,
}

impl Table {
    /// For an ASCII `delimiter`.
    pub fn new(delimiter: u8) -> Self {
        let reader =
            ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        let (reader, is_space_delimited) = (Box::new(reader), delimiter == b' ');
        Self { reader, is_space_delimited, bytes: Vec::new(), length: 0, cells: Vec::new() }
    }

    /// The row that is all in `line`.
    pub fn split(&mut self, line: &str) -> Result<Row<'_>, Unreadable> {
        if self.feed(line, false)? { Err(self.bad_quotes()) } else { self.row() }
    }

    /// The row that starts on the [current](Lines::current) line, and goes on for as long as a quoted
    /// cell has line breaks. An error comes with the number of its line.
    pub fn read(&mut self, lines: &mut Lines<impl Read>) -> Result<Row<'_>, (u64, Unreadable)> {
        let (first, longest) = (lines.current(), lines.longest());
        let number = first.number;
        let mut is_open = self.feed(first.text, false).map_err(|cause| (number, cause))?;
        while is_open {
            let line = lines.next_line()?.filter(|_| self.length <= longest);
            let line = line.ok_or_else(|| (number, self.bad_quotes()))?;
            is_open = self.feed(line.text, true).map_err(|cause| (number, cause))?;
        }
        self.row().map_err(|cause| (number, cause))
    }

    /// Takes a line that starts a row or continues an open quote, and says whether a quote is open.
    fn feed(&mut self, line: &str, mut is_open: bool) -> Result<bool, Unreadable> {
        if !is_open {
            self.reader.reset();
            self.cells.clear();
            self.length = 0;
        }
        self.bytes.resize(self.bytes.len().max(self.length + line.len() + 1), 0);
        let mut rest = if self.is_space_delimited { line.trim_end_matches(' ') } else { line };
        loop {
            if !std::mem::take(&mut is_open) {
                rest = rest.trim_start_matches([' ', '\u{feff}']);
                self.cells.push((self.length..self.length, rest.starts_with('"')));
            }
            let (mut result, used) = self.copy(rest);
            let is_last = result == ReadFieldResult::InputEmpty;
            let raw = &rest[..used - usize::from(!is_last)];
            if is_last {
                (result, _) = self.copy("\n");
            }
            let (last, trimmed) = (self.cells.len() - 1, raw.trim_end_matches(' '));
            let (place, is_quoted) = &mut self.cells[last];
            if *is_quoted && result == ReadFieldResult::InputEmpty {
                return Ok(true);
            }
            if *is_quoted && !trimmed.ends_with('"') {
                return Err(self.bad_quotes());
            }
            place.end = self.length - (raw.len() - trimmed.len());
            if is_last {
                return Ok(false);
            }
            rest = &rest[used..];
        }
    }

    /// Copies up to the end of a cell, and returns the bytes of `text` that this took.
    fn copy(&mut self, text: &str) -> (ReadFieldResult, usize) {
        // To the reader, empty input means the end of the file.
        if text.is_empty() {
            return (ReadFieldResult::InputEmpty, 0);
        }
        let (result, used, written) =
            self.reader.read_field(text.as_bytes(), &mut self.bytes[self.length..]);
        self.length += written;
        (result, used)
    }

    fn bad_quotes(&self) -> Unreadable {
        let start = self.cells.last().map_or(0, |(place, _)| place.start);
        let cell = String::from_utf8_lossy(&self.bytes[start..self.length]);
        Unreadable::Quotes(excerpt(cell.lines().next().unwrap_or_default()))
    }

    fn row(&self) -> Result<Row<'_>, Unreadable> {
        let text = str::from_utf8(&self.bytes[..self.length]).map_err(|_| self.bad_quotes())?;
        Ok(Row { text, cells: &self.cells })
    }
}

/// The cells of one row, of which there is at least one.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    text: &'a str,
    cells: &'a [(Range<usize>, bool)],
}

impl<'a> Row<'a> {
    /// The number of cells.
    #[inline]
    pub fn width(self) -> usize {
        self.cells.len()
    }

    /// The content of a cell, without its quotes.
    #[inline]
    pub fn get(self, column: usize) -> Option<&'a str> {
        self.cells.get(column).map(|(place, _)| &self.text[place.clone()])
    }

    /// Whether there is such a cell, and it was in quotes.
    #[inline]
    pub fn is_quoted(self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|&(_, is_quoted)| is_quoted)
    }

    /// The contents of all cells.
    #[inline]
    pub fn cells(self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator + Clone {
        self.cells.iter().map(move |(place, _)| &self.text[place.clone()])
    }
}

#[cfg(test)]
mod tests {
    use super::{Lines, Table, Unreadable};

    fn rows(text: &str, delimiter: u8) -> Vec<Result<String, (u64, Unreadable)>> {
        let (mut lines, mut table, mut rows) = (Lines::of(text), Table::new(delimiter), Vec::new());
        while lines.next_line().unwrap().is_some() {
            rows.push(table.read(&mut lines).map(|row| Vec::from_iter(row.cells()).join("|")));
        }
        rows
    }

    #[test]
    fn quotes_keep_delimiters_spaces_and_line_breaks() {
        let text = "a , \" b,\"\"c\" ,\n\n\"x\r\n\r\ny\",5\" pipe\n,é,\"\"";
        let expected = ["a| b,\"c|", "", "x\n\ny|5\" pipe", "|é|"];
        assert_eq!(rows(text, b','), expected.map(|row| Ok(row.into())));
        assert_eq!(rows("  a   \"b c\" d ", b' '), [Ok("a|b c|d".into())]);
        assert_eq!(rows("a\t\tb", b'\t'), [Ok("a||b".into())]);
    }

    #[test]
    fn a_stray_quote_is_an_error_at_the_start_of_its_row() {
        let refusal = |line, cell: &str| Err((line, Unreadable::Quotes(cell.into())));
        assert_eq!(rows("a,b\n\"c,d\ne,f", b','), [Ok("a|b".into()), refusal(2, "c,d")]);
        assert_eq!(rows("\"a,b\nc,\"d\ne,f", b','), [refusal(1, "a,b"), Ok("e|f".into())]);
    }
}
