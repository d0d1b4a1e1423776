//! Files of boards.
//!
//! Two boards always have tiles in common, and two rows of one board never do. That tells the two
//! formats apart, and shows where a board in rows ends.

use std::collections::HashSet;
use std::io::BufRead;
use std::iter::FusedIterator;
use std::slice;

use search_core::text::{Lines, without_comment};

use super::board::MOST_CELLS;
use super::text::{board, cells, is_packed, tile};
use super::{Board, ParseError, ParseErrorKind};
use crate::text::{Entries, Entry, is_title};

const LONGEST_LINE: usize = 16 << 20;

/// Reads the [`Board`]s of a file, whose lines may have up to 16 MiB.
///
/// Either each line is a board, or each line is a row, and the first two lines decide which. A board in
/// rows may have any shape, and ends where it has all its tiles and a blank line, a title or the next
/// board follows.
///
/// Blank lines, comments after `#` and titles before the first board are skipped. A bad board yields an
/// error, and reading goes on. A file with text but no board yields an error too.
///
/// ```
/// use grid_puzzles::tiles;
///
/// let file = "# two rows\n1 2 3 4 0 5\n1 2 3 4 5\n";
/// let mut boards = tiles::read(file.as_bytes()).size(2, 3);
/// assert_eq!(boards.next().unwrap()?.to_string(), "1 2 3 / 4 0 5");
/// assert_eq!(boards.next().unwrap().unwrap_err().to_string(), "line 3: found 5 numbers, expected 6");
///
/// let mut boards = tiles::read("1 2 3\n4 0 5\n".as_bytes());
/// assert_eq!(boards.next().unwrap()?.to_string(), "1 2 3 / 4 0 5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Reader<R> {
    entries: Entries<R>,
    size: Option<(usize, usize)>,
    /// Whether each line is a row. It is `None` until the first board is read.
    is_in_rows: Option<bool>,
}

/// Reads a file of boards. A board on one line is square, unless it marks its rows or you give the
/// [size](Reader::size). [`Reader`] has the format and an example.
pub fn read<R: BufRead>(source: R) -> Reader<R> {
    let entries = Entries::new(Lines::new(source, LONGEST_LINE), without_comment);
    Reader { entries, size: None, is_in_rows: None }
}

impl<R> Reader<R> {
    /// Reads boards of this size only.
    pub fn size(mut self, rows: usize, columns: usize) -> Self {
        self.size = Some((rows, columns));
        self
    }
}

impl<R: BufRead> Reader<R> {
    /// Whether the next two lines are rows. One tile in common is taken for a typing error in rows,
    /// unless a line is a whole board.
    fn has_rows(&mut self) -> bool {
        let [Some((one, is_board)), Some((other, is_other_board))] = [0, 1].map(|skipped| {
            let line = self.entries.peek(skipped)?;
            Some((tiles(line), board(slice::from_ref(line), self.size).is_ok()))
        }) else {
            return false;
        };
        let known: HashSet<_> = one.iter().flatten().collect();
        let shared = other.iter().flatten().filter(|tile| known.contains(tile)).count();
        if is_board || is_other_board {
            shared == 0 && one.len() == other.len()
        } else {
            shared < 2
        }
    }

    /// The number of lines that the next board in rows has.
    fn count_rows(&mut self) -> usize {
        let (mut seen, mut highest, mut rows, mut width) = (HashSet::new(), 0, 0, 0);
        while let Some(line) = self.entries.peek(rows).filter(|line| !is_title(&line.text)) {
            let row = tiles(line);
            let fits = row.len() == width && row.iter().flatten().all(|it| !seen.contains(it));
            let is_whole = rows > 1 && seen.len() == rows * width && highest < seen.len();
            // A row that doesn't fit still belongs to a board that is too short, so that a typing error
            // spoils one board and not the next.
            let belongs = match self.size {
                Some((height, _)) => rows < height && (fits || !line.follows_gap),
                None if fits => !(is_whole && line.follows_gap),
                None => !is_whole && !line.follows_gap && rows < width,
            };
            if rows > 0 && (!belongs || rows * width > MOST_CELLS) {
                break;
            }
            (rows, width) = (rows + 1, width.max(row.len()));
            highest = row.iter().flatten().fold(highest, |highest, &tile| highest.max(tile));
            seen.extend(row.into_iter().flatten());
        }
        rows
    }
}

/// The tile in each cell of a line, or `None` for a cell that holds something else.
fn tiles(line: &Entry) -> Vec<Option<usize>> {
    cells(&line.text, is_packed(slice::from_ref(line))).take(MOST_CELLS + 1).map(tile).collect()
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Board, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_in_rows != Some(false) {
            self.entries.skip_titles(is_title);
        }
        if self.is_in_rows.is_none() {
            self.is_in_rows = Some(self.has_rows());
            if let Some((line, text)) = self.entries.text_without_data() {
                return Some(Err(ParseErrorKind::NoPuzzle(text).at(line)));
            }
        }
        let count = if self.is_in_rows == Some(true) { self.count_rows() } else { 1 };
        let lines = self.entries.take_lines(count)?.map_err(ParseError::from);
        Some(lines.and_then(|lines| {
            let (board, found) = (board(&lines, self.size)?, lines.len());
            let could_be_square = found > 1 && found.isqrt().pow(2) == found;
            if board.columns() == 1 && could_be_square && self.size.is_none() {
                return Err(ParseErrorKind::OneColumn { found }.at(lines[0].line));
            }
            Ok(board)
        }))
    }
}

impl<R: BufRead> FusedIterator for Reader<R> {}
