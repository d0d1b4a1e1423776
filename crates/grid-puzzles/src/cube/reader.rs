//! Files of cubes.

use std::io::BufRead;
use std::iter::FusedIterator;

use search_core::text::Lines;

use super::text::{cube, facelets, symbols};
use super::{Cube, ParseError, ParseErrorKind, scramble};
use crate::text::{self, Entries, Entry, words};

const LONGEST_LINE: usize = 1 << 20;

/// Reads the [`Cube`]s of a file, whose lines may have up to 1 MiB.
///
/// Each line is a scramble or 54 facelets. If the file starts with facelets that take several lines, as
/// a net or with a line for each face, then all of its cubes are read that way.
///
/// Blank lines, comments after `#` or `//`, and titles before the first cube are skipped. A bad cube
/// yields an error, and reading goes on. A file with text but no cube yields an error too.
///
/// ```
/// use grid_puzzles::cube::{self, Cube};
///
/// let mut cubes = cube::read("R R'\n\nR Q\n".as_bytes());
/// assert_eq!(cubes.next(), Some(Ok(Cube::SOLVED)));
/// assert_eq!(cubes.next().unwrap().unwrap_err().line(), 3);
/// ```
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Reader<R> {
    entries: Entries<R>,
    /// Whether each cube takes several lines. It is `None` until the first one is read.
    is_multiline: Option<bool>,
}

/// Reads a file of cubes. [`Reader`] has the format and an example.
pub fn read<R: BufRead>(source: R) -> Reader<R> {
    let entries = Entries::new(Lines::new(source, LONGEST_LINE), scramble::without_comment);
    Reader { entries, is_multiline: None }
}

impl<R: BufRead> Reader<R> {
    /// The next lines, up to the one with the 54th symbol.
    fn peek_facelets(&mut self) -> Vec<Entry> {
        let (mut lines, mut found) = (Vec::new(), 0);
        while let Some(line) = (found < 54).then(|| self.entries.peek(lines.len())).flatten() {
            found += symbols(line).count();
            lines.push(line.clone());
        }
        lines
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Cube, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_multiline.is_none() {
            self.entries.skip_titles(is_title);
            let is_row_or_face = |line: &Entry| [3, 9].contains(&symbols(line).count());
            self.is_multiline = Some(
                (0..2).all(|skipped| self.entries.peek(skipped).is_some_and(is_row_or_face))
                    && facelets(&self.peek_facelets()).is_some(),
            );
            if let Some((line, text)) = self.entries.text_without_data() {
                return Some(Err(ParseErrorKind::NoPuzzle(text).at(line)));
            }
        }
        let count = if self.is_multiline == Some(true) { self.peek_facelets().len() } else { 1 };
        let lines = match self.entries.take_lines(count)? {
            Ok(lines) => lines,
            Err(failure) => return Some(Err(failure.into())),
        };
        Some(if self.is_multiline == Some(true) {
            let found = lines.iter().flat_map(symbols).count();
            let cube = facelets(&lines).unwrap_or(Err(ParseErrorKind::Facelets { found }));
            cube.map_err(|kind| kind.at(lines[0].line))
        } else {
            cube(&lines)
        })
    }
}

impl<R: BufRead> FusedIterator for Reader<R> {}

/// Whether a line is prose: it has no move, and has small letters that name no face and no color.
fn is_title(line: &str) -> bool {
    let mut letters = line.chars().filter(|&it| it.is_lowercase() && !"urfdlbwyog".contains(it));
    text::is_title(line)
        && letters.nth(1).is_some()
        && words(line).all(|word| !scramble::is_move(word) && word.len() <= 20)
}
