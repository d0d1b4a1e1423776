//! Regions and tilings as drawings.

use std::fmt::{self, Write};
use std::str::FromStr;

use search_core::TooLarge;

use super::{Region, Tiling, region};
use crate::{Cell, listing};

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, self.0.iter().map(|&cell| (cell, '#')))
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = self.pieces().zip(('A'..='Z').chain('a'..='z').cycle());
        draw(f, pieces.flat_map(|((_, at), letter)| at.0.iter().map(move |&cell| (cell, letter))))
    }
}

/// Draws the rectangle from the origin to the last row and column of these squares.
fn draw(
    f: &mut fmt::Formatter<'_>,
    squares: impl Iterator<Item = (Cell, char)> + Clone,
) -> fmt::Result {
    let (rows, columns) = region::extent(squares.clone().map(|(cell, _)| cell));
    let mut symbols = vec!['.'; rows * columns];
    squares.for_each(|(cell, symbol)| symbols[cell.row() * columns + cell.column()] = symbol);
    for (index, symbol) in symbols.into_iter().enumerate() {
        if index > 0 && index % columns == 0 {
            f.write_char('\n')?;
        }
        f.write_char(symbol)?;
    }
    Ok(())
}

impl FromStr for Region {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut cells, mut columns) = (Vec::new(), 0);
        let lines = listing::lines(text).skip_while(|(_, line)| line.trim().is_empty());
        for (row, (line, text)) in lines.enumerate() {
            for (column, character) in text.trim_end().chars().enumerate() {
                match character {
                    '#' | 'X' | 'x' | '*' | '1' => cells.push(Cell::new(row, column)),
                    '.' | ' ' | '_' | '0' => continue,
                    _ => return Err(ParseErrorKind::Character { column, character }.at(line)),
                }
                columns = columns.max(column + 1);
                region::check((row + 1, columns))
                    .map_err(|refusal| ParseErrorKind::TooLarge(refusal).at(line))?;
            }
        }
        Ok(Self(cells))
    }
}

search_core::line_error! {
    /// Text that isn't a drawing of a [`Region`], and where.
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// A character is neither a square nor a gap.
    #[error("expected `#` or `.` in column {}, found `{}`", column + 1, character.escape_debug())]
    Character {
        /// The place on the line, counted from 0.
        column: usize,
        /// What is there.
        character: char,
    },
    /// The drawing reaches too far.
    #[error(transparent)]
    TooLarge(TooLarge),
}
