//! Tours as text.

use std::fmt;
use std::str::FromStr;

use super::{Flaw, Tour};
use crate::{Cell, listing};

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
        let index = |(line, word)| {
            listing::index(word)
                .ok_or_else(|| ParseErrorKind::Word(listing::excerpt(word)).at(line))
        };
        let (mut words, mut squares) = (listing::located_words(text), Vec::new());
        while let Some(word @ (line, _)) = words.next() {
            let row = index(word)?;
            let column = words.next().ok_or_else(|| ParseErrorKind::NoColumn.at(line))?;
            squares.push(Cell::new(row, index(column)?));
        }
        Self::new(squares.iter().copied()).map_err(|flaw| {
            let step = culprit(flaw, &squares).unwrap_or(squares.len().saturating_sub(1));
            let line = listing::located_words(text).nth(2 * step).map_or(1, |(line, _)| line);
            ParseErrorKind::Tour(flaw).at(line)
        })
    }
}

/// The step at which a flaw shows, unless it is one of the whole tour.
fn culprit(flaw: Flaw, squares: &[Cell]) -> Option<usize> {
    match flaw {
        Flaw::NoMove(from, to) => (1..squares.len()).find(|&it| squares[it - 1..=it] == [from, to]),
        Flaw::Repeated(square) => (0..squares.len()).filter(|&it| squares[it] == square).nth(1),
        _ => None,
    }
}

search_core::line_error! {
    /// Text that isn't a [`Tour`], and where.
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// This word is not a number from 1 up.
    #[error("`{0}` is no row or column, counted from 1")]
    Word(String),
    /// The text ends after a row.
    #[error("the last square has a row but no column")]
    NoColumn,
    /// The squares make no tour.
    #[error(transparent)]
    Tour(Flaw),
}
