//! Placements and given queens as text.

use std::fmt;
use std::io::{self, BufRead};
use std::str::FromStr;

use super::{Flaw, Placement, Puzzle};
use crate::listing::{self, Listing, Unreadable};

const LONGEST_LINE: usize = 1 << 16;

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, column) in self.queens().map(Into::into) {
            if f.alternate() {
                let (left, right) = (". ".repeat(column), " .".repeat(self.size() - 1 - column));
                write!(f, "{}{left}Q{right}", if row == 0 { "" } else { "\n" })?;
            } else {
                write!(f, "{}{}", if row == 0 { "" } else { " " }, column + 1)?;
            }
        }
        Ok(())
    }
}

impl FromStr for Placement {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut words = listing::located_words(text);
        let column = |(line, word)| {
            listing::index(word)
                .ok_or_else(|| ParseErrorKind::Column(listing::excerpt(word)).at(line))
        };
        let columns: Vec<_> = words.clone().map(column).collect::<Result<_, _>>()?;
        Self::new(columns).map_err(|flaw| {
            let culprit = match flaw {
                Flaw::OffBoard { row } => words.nth(row),
                Flaw::Attack(_, queen) => words.nth(queen.row()),
                _ => words.last(),
            };
            ParseErrorKind::Placement(flaw).at(culprit.map_or(1, |(line, _)| line))
        })
    }
}

impl Puzzle {
    /// Gives the queens of a file that has a row and a column on each line, counted from 1. `#`
    /// starts a comment, and a first line that starts with a word is a title. If it is a
    /// header such as `column,row`, the columns come first.
    ///
    /// # Errors
    ///
    /// The first line that isn't a square of the board, or if reading fails.
    ///
    /// ```
    /// use grid_puzzles::queens::Puzzle;
    ///
    /// let puzzle = Puzzle::new(8)?.with_queens_from("row,column\n1,2\n8,3\n".as_bytes())?;
    /// assert_eq!(puzzle, Puzzle::new(8)?.with_queens([(0, 1), (7, 2)])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_queens_from(mut self, source: impl BufRead) -> Result<Self, ParseError> {
        let (mut listing, mut is_first) = (Listing::new(source, LONGEST_LINE), true);
        let mut is_transposed = false;
        while let Some((line, entry)) = listing.next_entry() {
            let text = entry.map_err(|why| match why {
                Unreadable::TooLong => ParseErrorKind::LineTooLong.at(line),
                Unreadable::Io(error) => {
                    ParseErrorKind::Io(error.kind(), error.to_string()).at(line)
                }
            })?;
            if std::mem::take(&mut is_first) && is_title(&text) {
                is_transposed = names_column_first(&text);
                continue;
            }
            let unknown = || ParseErrorKind::Square { size: self.size }.at(line);
            let (first, second) = two_lines(&text, self.size).ok_or_else(unknown)?;
            self.queens
                .insert(if is_transposed { (second, first) } else { (first, second) }.into());
        }
        Ok(self)
    }
}

/// The indices of a row and a column, in the order of the text.
fn two_lines(text: &str, size: usize) -> Option<(usize, usize)> {
    let words = text.split(':').flat_map(listing::words);
    let mut lines = words.map(|word| listing::index(word).filter(|&line| line < size));
    let both = (lines.next()??, lines.next()??);
    lines.next().is_none().then_some(both)
}

/// A word, and not a square in chess notation or one with a bad row.
fn is_title(text: &str) -> bool {
    let has_column =
        text.split([',', ';', '\t']).skip(1).any(|it| it.trim().parse::<usize>().is_ok());
    text.trim_start_matches([' ', '"']).chars().take_while(|it| it.is_alphabetic()).count() > 1
        && !has_column
}

fn names_column_first(title: &str) -> bool {
    let title = title.to_lowercase();
    let names = Vec::from_iter(listing::words(&title));
    matches!(names[..], ["col" | "column" | "columns", "row" | "rows"])
}

search_core::line_error! {
    /// Text that isn't a [`Placement`] or a list of given queens, and where.
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// This word of a placement is not a number from 1 up.
    #[error("`{0}` is no column, counted from 1")]
    Column(String),
    /// The columns make no placement.
    #[error(transparent)]
    Placement(Flaw),
    /// The line of a given queen isn't a square of the board.
    #[error("expected a row and a column, each from 1 to {size}")]
    Square {
        /// The size of the board.
        size: usize,
    },
    /// The line of a given queen is longer than 64 KiB.
    #[error("the line is too long for a square")]
    LineTooLong,
    /// Reading failed, with this message.
    #[error("{1}")]
    Io(io::ErrorKind, String),
}
