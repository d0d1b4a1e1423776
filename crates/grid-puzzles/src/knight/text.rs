//! Tours as text.

use std::fmt;
use std::str::FromStr;

use search_core::text::excerpt;

use super::{Flaw, Tour};
use crate::Cell;
use crate::text::{Entries, index};

impl fmt::Display for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return self.squares().enumerate().try_for_each(|(step, square)| {
                let gap = if step == 0 { "" } else { " " };
                write!(f, "{gap}{},{}", square.row() + 1, square.column() + 1)
            });
        }
        let mut steps = vec![0_u32; self.indices.len()];
        self.indices.iter().zip(1..).for_each(|(&index, step)| steps[index as usize] = step);
        let width = steps.len().ilog10() as usize + 1;
        steps.iter().enumerate().try_for_each(|(index, step)| {
            let gap = if index % self.columns == 0 { "\n" } else { " " };
            write!(f, "{}{step:width$}", if index == 0 { "" } else { gap })
        })
    }
}

impl FromStr for Tour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let indices = Entries::of(text).parse_words(|line, word| {
            index(word).ok_or_else(|| ParseErrorKind::Word(excerpt(word)).at(line))
        })?;
        let line_of = |step: usize| Entries::of(text).line_of_word(2 * step);
        let (pairs, []) = indices.as_chunks() else {
            return Err(ParseErrorKind::NoColumn.at(line_of(indices.len())));
        };
        let squares = Vec::from_iter(pairs.iter().map(|&[row, column]| Cell::new(row, column)));
        Self::new(squares.iter().copied()).map_err(|flaw| {
            ParseErrorKind::Tour(flaw).at(line_of(step_of(flaw, &squares).unwrap_or(pairs.len())))
        })
    }
}

/// The step at which a flaw shows, or `None` if it concerns the whole tour.
fn step_of(flaw: Flaw, squares: &[Cell]) -> Option<usize> {
    match flaw {
        Flaw::NoMove(from, to) => (1..squares.len()).find(|&it| squares[it - 1..=it] == [from, to]),
        Flaw::Repeated(square) => (0..squares.len()).filter(|&it| squares[it] == square).nth(1),
        _ => None,
    }
}

search_core::parse_error! {
    /// Text that isn't a [`Tour`], and the line where that shows.
    pub enum ParseErrorKind {
        /// This word is not a number from 1 up.
        #[error("`{0}` is no row or column, counted from 1")]
        Word(String),
        /// The text ends after a row.
        #[error("the last square has a row but no column")]
        NoColumn,
        /// The squares don't make a tour.
        #[error("{0}")]
        Tour(Flaw),
    }
}
