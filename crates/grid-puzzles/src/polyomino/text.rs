//! Regions and tilings as drawings.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::str::FromStr;

use search_core::TooLarge;
use search_core::text::{Line, Lines};

use super::{Region, Tiling, region};
use crate::Cell;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, &[self], "#")
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, &Vec::from_iter(self.pieces().map(|(_, squares)| squares)), LETTERS)
    }
}

/// Draws the rectangle from the origin to the last row and column of these regions. They take the
/// `marks` in turn, and skip any that a neighbor has, so that two regions don't look like one.
fn draw(f: &mut fmt::Formatter<'_>, regions: &[&Region], marks: &str) -> fmt::Result {
    let (rows, columns) = region::extent(regions.iter().flat_map(|it| it.0.iter().copied()));
    let (mut symbols, mut marks_in_turn) = (vec!['.'; rows * columns], marks.chars().cycle());
    for Region(cells) in regions {
        let neighbors = cells.iter().map(|&cell| cell.into()).flat_map(|(r, c): (usize, usize)| {
            [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)]
        });
        let neighbors = neighbors.filter_map(|it| Cell::from(it).index(rows, columns));
        let taken = BTreeSet::from_iter(neighbors.map(|index| symbols[index]));
        let mark = marks_in_turn.by_ref().take(marks.len()).find(|it| !taken.contains(it));
        cells.iter().for_each(|it| symbols[it.row() * columns + it.column()] = mark.unwrap_or('#'));
    }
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
        let (mut lines, mut first_line) = (Lines::of(text), None);
        let (mut cells, mut columns, mut has_gap_marks) = (Vec::new(), 0, false);
        // Whether there are marks in even and in odd columns, and whether a line has several.
        let (mut has_parity, mut is_wide) = ([false; 2], false);
        while let Some(Line { number: line, text }) = lines.next_line()? {
            let marks = text.trim_end().chars().enumerate().filter(|&(_, mark)| mark != ' ');
            for (place, (column, character)) in marks.enumerate() {
                let row = (line - *first_line.get_or_insert(line)) as usize;
                (has_parity[column % 2], is_wide) = (true, is_wide || place > 0);
                match character {
                    '#' | 'X' | 'x' | '*' | '1' => {
                        columns = columns.max(column + 1);
                        region::check((row + 1, columns))
                            .map_err(|refusal| ParseErrorKind::TooLarge(refusal).at(line))?;
                        cells.push(Cell::new(row, column));
                    }
                    '.' | '_' | '0' => has_gap_marks = true,
                    _ => return Err(ParseErrorKind::Character { column, character }.at(line)),
                }
            }
        }
        let is_spaced = is_wide && has_parity != [true; 2];
        if is_spaced && has_gap_marks {
            cells.iter_mut().for_each(|cell| *cell = Cell::new(cell.row(), cell.column() / 2));
        } else if is_spaced && cells.len() > 2 {
            return Err(ParseErrorKind::Spaces.at(first_line.unwrap_or(1)));
        }
        Ok(Self(cells))
    }
}

search_core::parse_error! {
    /// Text that isn't a drawing of a [`Region`], and the line where that shows.
    pub enum ParseErrorKind {
        /// A character is neither a square nor a gap.
        #[error("expected `#` or `.` in column {}, found `{}`", column + 1, character.escape_debug())]
        Character {
            /// The place on the line, counted from 0.
            column: usize,
            /// The character that is there.
            character: char,
        },
        /// Every other column holds only spaces, and the drawing has no other mark for a gap.
        #[error("the spaces could be gaps or only separate the squares: write gaps as `.`, with no spaces")]
        Spaces,
        /// The drawing is larger than a [`Region`] can be.
        #[error("{0}")]
        TooLarge(TooLarge),
    }
}
