//! Boards and moves as text.

use std::fmt;
use std::io::{self, BufRead};
use std::iter::FusedIterator;
use std::str::FromStr;

use super::board::MOST_CELLS;
use super::{Board, BoardError, Move, Solution};
use crate::listing::{self, Listing, Unreadable, stored_as_text};

const LONGEST_LINE: usize = 16 << 20;

stored_as_text!(Board, Solution);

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
        let (entries, mut rows) = (Vec::from_iter(listing::entries(text)), Rows::default());
        if let [(line, entry)] = entries[..] {
            return from_line(entry, None).map_err(|kind| kind.at(line));
        }
        for &(line, entry) in &entries {
            rows.add(entry).map_err(|kind| kind.at(line))?;
        }
        rows.board(None).map_err(|kind| kind.at(entries.first().map_or(1, |&(line, _)| line)))
    }
}

impl FromStr for Solution {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let words = listing::located_words(text);
        let letters = words.flat_map(|(line, word)| word.chars().map(move |letter| (line, letter)));
        letters.map(|(line, letter)| named(letter).map_err(|kind| kind.at(line))).collect()
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let unknown = || ParseErrorKind::Move(listing::excerpt(text));
        text.trim().parse().map_err(|_| unknown()).and_then(named).map_err(|kind| kind.at(1))
    }
}

fn named(letter: char) -> Result<Move, ParseErrorKind> {
    let way = Move::ALL.into_iter().find(|way| way.letter() == letter.to_ascii_uppercase());
    way.ok_or_else(|| ParseErrorKind::Move(letter.into()))
}

/// A whole board from one line.
fn from_line(line: &str, size: Option<(usize, usize)>) -> Result<Board, ParseErrorKind> {
    let mut rows = Rows::default();
    rows.add(spaced_out(line).as_deref().unwrap_or(line))?;
    rows.board(size)
}

/// The numbers of one board so far.
#[derive(Default)]
struct Rows {
    tiles: Vec<usize>,
    count: usize,
    width: usize,
    has_slash: bool,
}

impl Rows {
    fn add(&mut self, line: &str) -> Result<(), ParseErrorKind> {
        self.has_slash |= line.contains('/');
        for row in line.split(row_ends(line)) {
            let start = self.tiles.len();
            listing::words(row).try_for_each(|word| self.push(word))?;
            let found = self.tiles.len() - start;
            if found == 0 {
                continue;
            }
            if self.count > 0 && found != self.width {
                let (row, expected) = (self.count, self.width);
                return Err(ParseErrorKind::Ragged { row, found, expected });
            }
            (self.count, self.width) = (self.count + 1, found);
        }
        Ok(())
    }

    fn push(&mut self, word: &str) -> Result<(), ParseErrorKind> {
        let tile = if matches!(word, "_" | ".") { Ok(0) } else { word.parse() };
        self.tiles.push(tile.map_err(|_| ParseErrorKind::Word(listing::excerpt(word)))?);
        search_core::TooLarge::check("the number of cells so far", self.tiles.len(), MOST_CELLS)
            .map_err(|refusal| ParseErrorKind::Board(refusal.into()))
    }

    fn board(self, size: Option<(usize, usize)>) -> Result<Board, ParseErrorKind> {
        let (found, side) = (self.tiles.len(), self.tiles.len().isqrt());
        let drawn = (self.has_slash || self.count > 1).then_some((self.count, self.width));
        let (rows, columns) = match (drawn, size) {
            (Some(drawn), Some(size)) if drawn != size => {
                return Err(ParseErrorKind::OtherSize { rows: drawn.0, columns: drawn.1 });
            }
            (Some(size), _) | (_, Some(size)) => size,
            (None, None) if side * side == found => (side, side),
            (None, None) => return Err(ParseErrorKind::NotSquare { found }),
        };
        Board::new(rows, columns, self.tiles).map_err(ParseErrorKind::Board)
    }
}

/// What ends a row within a line. Without slashes, that is the punctuation of `[[1, 2], [3, 0]]` or
/// `1 2; 3 0`, unless it only stands between single numbers.
fn row_ends(line: &str) -> &'static [char] {
    const GROUP_ENDS: &[char] = &[']', ')', ';', '|'];
    let has_groups = || line.split(GROUP_ENDS).any(|group| listing::words(group).nth(1).is_some());
    if !line.contains('/') && has_groups() { GROUP_ENDS } else { &['/'] }
}

/// Puts spaces into a small board that is written as one word, such as `123456780` or `123/450`.
fn spaced_out(text: &str) -> Option<String> {
    let mut words = listing::words(text);
    let word = words.next().filter(|word| word.len() > 1 && words.next().is_none())?;
    let is_board = word.bytes().all(|it| it.is_ascii_digit() || b"_./".contains(&it))
        && word.bytes().filter(|&it| it != b'/').count() <= 10;
    is_board.then(|| word.chars().flat_map(|symbol| [symbol, ' ']).collect())
}

/// Reads a file with one [`Board`] on each line, of up to 16 MiB.
///
/// Blank lines, and what follows a `#`, are skipped. A bad line yields an error, and the rest goes
/// on.
///
/// ```
/// use grid_puzzles::tiles;
///
/// let file = "# two rows\n1 2 3 4 0 5\n1 2 3 4 5\n";
/// let mut boards = tiles::read(file.as_bytes()).size(2, 3);
/// assert_eq!(boards.next().unwrap()?.to_string(), "1 2 3 / 4 0 5");
/// assert_eq!(boards.next().unwrap().unwrap_err().to_string(), "line 3: found 5 numbers, expected 6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Reader<R> {
    listing: Listing<R>,
    size: Option<(usize, usize)>,
}

/// Reads a board from each line. Boards are square, or have `/` between their rows, unless you give
/// their [size](Reader::size). [`Reader`] has an example.
pub fn read<R: BufRead>(source: R) -> Reader<R> {
    Reader { listing: Listing::new(source, LONGEST_LINE), size: None }
}

impl<R> Reader<R> {
    /// Reads boards of this size only.
    pub fn size(mut self, rows: usize, columns: usize) -> Self {
        self.size = Some((rows, columns));
        self
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Board, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (line, entry) = self.listing.next_entry()?;
        let board = match entry {
            Ok(text) => from_line(&text, self.size),
            Err(Unreadable::TooLong) => Err(ParseErrorKind::LineTooLong),
            Err(Unreadable::Io(error)) => Err(ParseErrorKind::Io(error.kind(), error.to_string())),
        };
        Some(board.map_err(|kind| kind.at(line)))
    }
}

impl<R: BufRead> FusedIterator for Reader<R> {}

search_core::line_error! {
    /// Text that isn't a [`Board`], a [`Move`] or a [`Solution`], and where.
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// This word is neither a number nor a blank.
    #[error("`{0}` is no tile's number (a title or a comment starts with `#`)")]
    Word(String),
    /// The numbers make no square, and nothing says how long a row is.
    #[error("{found} numbers make no square: give the size, or put `/` between the rows")]
    NotSquare {
        /// The numbers that there are.
        found: usize,
    },
    /// A row isn't as long as those before it.
    #[error("row {} has {found} numbers, expected {expected}", row + 1)]
    Ragged {
        /// The row, counted from 0.
        row: usize,
        /// Its numbers.
        found: usize,
        /// The numbers in each earlier row.
        expected: usize,
    },
    /// The rows as written don't have the [size](Reader::size) that was asked for.
    #[error("the board is {rows}×{columns}, which isn't the size that was given")]
    OtherSize {
        /// The rows as written.
        rows: usize,
        /// The columns as written.
        columns: usize,
    },
    /// The numbers make no board.
    #[error(transparent)]
    Board(BoardError),
    /// This letter or word names no move.
    #[error("`{0}` is none of the moves U, D, L and R")]
    Move(String),
    /// The line is longer than 16 MiB.
    #[error("the line is too long for any board")]
    LineTooLong,
    /// Reading failed, with this message. Nothing follows.
    #[error("{1}")]
    Io(io::ErrorKind, String),
}
