//! Boards and moves as text.

use std::fmt;
use std::str::FromStr;

use search_core::TooLarge;
use search_core::text::excerpt;

use super::board::MOST_CELLS;
use super::{Board, BoardError, Move, Solution};
use crate::text::{Entries, Entry, number, words};

search_core::stored_as_text!(Board, Solution);

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let highest = self.tiles.len() - 1;
        let (width, row_break) =
            if f.alternate() { (highest.to_string().len(), "\n") } else { (0, " / ") };
        for (index, tile) in self.tiles().enumerate() {
            let gap = if index % self.columns() == 0 { row_break } else { " " };
            write!(f, "{}{tile:width$}", if index == 0 { "" } else { gap })?;
        }
        // Without this, one row would be taken for a list of all the rows of a square.
        if self.rows() == 1 { f.write_str(" /") } else { Ok(()) }
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        board(&Entries::of(text).collect::<Result<Vec<_>, _>>()?, None)
    }
}

impl FromStr for Solution {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut moves = Vec::new();
        Entries::of(text).parse_words(|line, word| {
            let unknown = || ParseErrorKind::Move(excerpt(word)).at(line);
            word.chars().try_for_each(|it| named(it).map(|way| moves.push(way))).ok_or_else(unknown)
        })?;
        Ok(Self::from_iter(moves))
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let way = text.trim().parse().ok().and_then(named);
        way.ok_or_else(|| ParseErrorKind::Move(excerpt(text)).at(1))
    }
}

fn named(letter: char) -> Option<Move> {
    Move::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase())
}

/// The one board that these lines hold. The end of a line also ends a row.
pub(super) fn board(lines: &[Entry], size: Option<(usize, usize)>) -> Result<Board, ParseError> {
    let (mut tiles, mut row_lines, mut width) = (Vec::new(), Vec::new(), 0);
    let is_packed = is_packed(lines);
    for &Entry { line, ref text, .. } in lines {
        for row in text.split(row_ends(text)) {
            let start = tiles.len();
            for cell in cells(row, is_packed) {
                tiles.push(tile(cell).ok_or_else(|| ParseErrorKind::Word(excerpt(cell)).at(line))?);
                TooLarge::check("the number of cells so far", tiles.len(), MOST_CELLS)
                    .map_err(|refusal| ParseErrorKind::Board(refusal.into()).at(line))?;
            }
            match (row_lines.len(), tiles.len() - start) {
                (_, 0) => continue,
                (row @ 1.., found) if found != width => {
                    return Err(ParseErrorKind::Ragged { row, found, expected: width }.at(line));
                }
                (_, found) => width = found,
            }
            row_lines.push(line);
        }
    }
    let line_of = |row: usize| row_lines.get(row).or(row_lines.first()).map_or(1, |&line| line);
    let (found, side) = (tiles.len(), tiles.len().isqrt());
    let has_rows = row_lines.len() > 1 || lines.iter().any(|it| it.text.contains('/'));
    let (rows, columns) = match (has_rows.then_some((row_lines.len(), width)), size) {
        (Some((rows, columns)), Some(size)) if (rows, columns) != size => {
            return Err(ParseErrorKind::OtherSize { rows, columns }.at(line_of(0)));
        }
        (Some(size), _) | (_, Some(size)) => size,
        (None, None) if side * side == found => (side, side),
        (None, None) => return Err(ParseErrorKind::NotSquare { found }.at(line_of(0))),
    };
    Board::new(rows, columns, tiles).map_err(|error| {
        ParseErrorKind::Board(error).at(line_of(match error {
            BoardError::NoSuchTile { cell, .. } | BoardError::Repeated { cells: [_, cell], .. } => {
                cell.row()
            }
            _ => 0,
        }))
    })
}

pub(super) fn tile(cell: &str) -> Option<usize> {
    if matches!(cell, "_" | ".") { Some(0) } else { number(cell) }
}

/// The words of a row, or its single characters if the board [is packed](is_packed).
pub(super) fn cells(row: &str, is_packed: bool) -> impl Iterator<Item = &str> {
    row.split('/').flat_map(words).flat_map(move |word| word.split_inclusive(move |_| is_packed))
}

/// Whether a board of at most ten cells has nothing between its tiles, as in `123456780` or `123/450`.
pub(super) fn is_packed(lines: &[Entry]) -> bool {
    let mut cells = lines.iter().flat_map(|line| cells(&line.text, true));
    lines.iter().all(|line| words(&line.text).nth(1).is_none())
        && cells.by_ref().take(10).all(|cell| tile(cell).is_some())
        && cells.next().is_none()
}

/// The marks that end a row within a line: slashes if there are any, or else the punctuation of
/// `[[1, 2], [3, 0]]` and `1 2; 3 0`, unless that only stands between single numbers.
fn row_ends(line: &str) -> &'static [char] {
    const GROUP_ENDS: &[char] = &[']', ')', ';', '|'];
    let has_groups = || line.split(GROUP_ENDS).any(|group| words(group).nth(1).is_some());
    if !line.contains('/') && has_groups() { GROUP_ENDS } else { &['/'] }
}

search_core::parse_error! {
    /// Text that isn't a [`Board`], a [`Move`] or a [`Solution`], and the line where that shows.
    pub enum ParseErrorKind {
        /// This word is neither a number nor a blank.
        #[error("`{0}` is no tile's number (a title or a comment starts with `#`)")]
        Word(String),
        /// The count of numbers isn't a square, and nothing says how long a row is.
        #[error("{found} numbers make no square: give the size, or put `/` between the rows")]
        NotSquare {
            /// How many numbers there are.
            found: usize,
        },
        /// Each line has one number, and together they could also fill a square board.
        #[error("these {found} lines could be one column or a square: write the board in rows, or give its size")]
        OneColumn {
            /// How many lines there are.
            found: usize,
        },
        /// A row isn't as long as those before it.
        #[error("row {} has {found} numbers, expected {expected}", row + 1)]
        Ragged {
            /// The row, counted from 0.
            row: usize,
            /// How many numbers it has.
            found: usize,
            /// How many numbers each earlier row has.
            expected: usize,
        },
        /// The rows as written don't have the [size](super::Reader::size) that was asked for.
        #[error("the board is {rows}×{columns}, which isn't the size that was given")]
        OtherSize {
            /// The rows as written.
            rows: usize,
            /// The columns as written.
            columns: usize,
        },
        /// The numbers don't make a board.
        #[error("{0}")]
        Board(BoardError),
        /// This word has something other than the letters of moves.
        #[error("`{0}` is none of the moves U, D, L and R")]
        Move(String),
        /// The file, which starts like this, has only titles and comments.
        #[error("found no puzzle, only titles or comments such as `{0}`")]
        NoPuzzle(String),
    }
}
