//! Tables with a puzzle in each row.
//!
//! A row may hold a solution too, which looks like a puzzle. So where a header names the puzzles'
//! column, a grid there is the puzzle, and a row that has no value there is an error.

use search_core::internal::without_comment;

use super::Symbols;
use super::line::{
    self, Content, DELIMITERS, NARROWEST_ROW, SHORTEST_GRID, is_filler, is_separator, trim,
};

const PUZZLE_COLUMNS: [&str; 6] = ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku"];
const MISSING_VALUES: [&str; 6] = ["nan", "inf", "na", "n/a", "none", "null"];

/// Reads lines in the light of the latest header.
#[derive(Debug, Default)]
pub(super) struct Table {
    header: Option<Header>,
}

impl Table {
    /// Returns `None` for a line that should have a puzzle and has none.
    pub fn read(&mut self, text: &str, line: u64, symbols: Symbols) -> Option<Content> {
        let code = without_comment(text);
        let field = self.header.as_ref().and_then(|header| header.puzzle_in(code));
        if let Some(field) = field.filter(|field| field.len() >= SHORTEST_GRID)
            && let cells @ Content::Cells(_) = line::read(field, line, symbols)
        {
            return Some(cells);
        }
        let content = line::read(text, line, symbols);
        match &content {
            Content::Cells(row) if row.is_separated && row.width() >= NARROWEST_ROW => {}
            _ if !is_filler(code) && is_missing(field.unwrap_or(code)) => return None,
            Content::Title => self.header = Header::parse(code).or(self.header.take()),
            _ => {}
        }
        Some(content)
    }
}

#[derive(Debug)]
struct Header {
    delimiter: char,
    columns: usize,
    puzzle_column: usize,
}

impl Header {
    fn parse(title: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().find(|&it| title.contains(it))?;
        let names = || title.split(delimiter);
        let puzzle_column = names().position(|name| is_one_of(name, &PUZZLE_COLUMNS))?;
        // A spreadsheet pads a title with empty fields.
        let is_padded = names().filter(|name| !is_filler(name)).count() == 1;
        (!is_padded).then(|| Self { delimiter, columns: names().count(), puzzle_column })
    }

    fn puzzle_in<'a>(&self, row: &'a str) -> Option<&'a str> {
        let fields = || row.split(self.delimiter);
        fields().nth(self.puzzle_column).filter(|_| fields().count() == self.columns)
    }
}

fn is_one_of(field: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(trim(field)))
}

/// Comments are gone by now, so a `#` opens a formula's error.
fn is_missing(field: &str) -> bool {
    let value = trim(field);
    let has_failed = value.starts_with('#') && !value.contains(is_separator);
    value.is_empty() || has_failed || is_one_of(value, &MISSING_VALUES)
}
