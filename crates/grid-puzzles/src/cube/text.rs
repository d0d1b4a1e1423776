//! Cubes and moves as text.

use std::fmt::{self, Write};
use std::io::{self, BufRead};
use std::iter::FusedIterator;
use std::str::FromStr;

use super::{ColorError, Cube, Face, Move, Solution};
use crate::listing::{self, Listing, Unreadable, stored_as_text};

const LONGEST_LINE: usize = 1 << 20;
/// The apostrophe, and what editors turn it into.
const PRIMES: [char; 6] = ['\'', '’', '‘', '′', '´', '`'];
/// More letters than this, with no space between some of them, are meant as facelets.
const MOST_BARE_MOVES: usize = 20;

stored_as_text!(Cube, Move, Solution);

/// The facelets of each line of the net.
fn net() -> impl Iterator<Item = Vec<usize>> {
    use Face::{Back, Down, Front, Left, Right, Up};
    [&[Up][..], &[Left, Front, Right, Back], &[Down]].into_iter().flat_map(|faces| {
        (0..3).map(|row| {
            let firsts = faces.iter().map(|&face| 9 * face as usize + 3 * row);
            firsts.flat_map(|first| first..first + 3).collect()
        })
    })
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return self.0.iter().try_for_each(|face| f.write_char(face.letter()));
        }
        let word = |row: &[usize]| String::from_iter(row.iter().map(|&it| self.0[it].letter()));
        let lines =
            net().map(|line| format!("{:>7}", Vec::from_iter(line.chunks(3).map(word)).join(" ")));
        f.write_str(&Vec::from_iter(lines).join("\n"))
    }
}

impl FromStr for Cube {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lines = Vec::from_iter(listing::entries(text));
        let first_line = lines.first().map_or(1, |&(line, _)| line);
        let words = lines.iter().flat_map(|(_, text)| listing::words(text));
        let mut symbols = Vec::from_iter(words.clone().flat_map(str::chars));
        let is_single = |word: &str| word.chars().nth(1).is_none();

        if let Ok(colors) = <&mut [char; 54]>::try_from(&mut symbols[..]) {
            let len = |(_, text): &(_, &str)| listing::words(text).flat_map(str::chars).count();
            if lines.iter().map(len).eq(net().map(|line| line.len())) {
                net().flatten().zip(*colors).for_each(|(index, color)| colors[index] = color);
            }
            let could_be_scramble = words.clone().all(|word| word.parse::<Move>().is_ok())
                || colors.iter().any(|symbol| PRIMES.contains(symbol));
            if !could_be_scramble || are_surely_facelets(colors) {
                let cube = Self::from_facelets(colors);
                return cube.map_err(|error| ParseErrorKind::Colors(error).at(first_line));
            }
        }
        if symbols.len() > MOST_BARE_MOVES
            && symbols.iter().all(|symbol| symbol.is_alphabetic())
            && !words.clone().all(is_single)
        {
            return Err(ParseErrorKind::Facelets { found: symbols.len() }.at(first_line));
        }
        let mut cube = Self::SOLVED;
        text.parse::<Solution>()?.moves().iter().for_each(|&turn| cube.turn(turn));
        Ok(cube)
    }
}

/// Whether symbols have a pattern that a scramble hardly ever has by chance: the faces' own letters as
/// centers, or six different centers and nine of each symbol.
fn are_surely_facelets(symbols: &[char; 54]) -> bool {
    let is_nine = |symbol| symbols.iter().filter(|&it| it == symbol).count() == 9;
    Face::ALL.into_iter().all(|face| symbols[9 * face as usize + 4] == face.letter())
        || Cube::from_facelets(symbols).is_ok() && symbols.iter().all(is_nine)
}

impl FromStr for Solution {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut moves = Vec::new();
        for (line, text) in listing::entries(text) {
            // Unless it is a list of quoted moves, `[R, U]` is a commutator, and not `R U`.
            if let Some(word) = text.split_whitespace().find(|word| word.contains(['[', ']']))
                && !text.contains('"')
            {
                return Err(ParseErrorKind::Move(listing::excerpt(word)).at(line));
            }
            for word in listing::words(text) {
                let mut rest = word;
                while !rest.is_empty() {
                    let unknown = || ParseErrorKind::Move(listing::excerpt(word)).at(line);
                    moves.push(take_move(&mut rest).ok_or_else(unknown)?);
                }
            }
        }
        Ok(moves.into_iter().collect())
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut rest = text.trim();
        let turn = take_move(&mut rest).filter(|_| rest.is_empty());
        turn.ok_or_else(|| ParseErrorKind::Move(listing::excerpt(text)).at(1))
    }
}

impl FromStr for Face {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let face = Self::ALL.into_iter().find(|face| text.trim().chars().eq([face.letter()]));
        face.ok_or_else(|| ParseErrorKind::Face(listing::excerpt(text)).at(1))
    }
}

/// Takes a face, perhaps a number of quarter turns, and perhaps a prime from the start of a text.
fn take_move(text: &mut &str) -> Option<Move> {
    let mut take = |symbols: &[char]| text.strip_prefix(symbols).map(|rest| *text = rest).is_some();
    let face = Face::ALL.into_iter().find(|face| take(&[face.letter()]))?;
    let quarters =
        (1..).zip(['1', '2', '3']).find(|&(_, digit)| take(&[digit])).map_or(1, |it| it.0);
    Move::new(face, if take(&PRIMES) { -quarters } else { quarters })
}

/// Reads a file with one [`Cube`] on each line, as a scramble or as facelets, in up to 1 MiB.
///
/// Blank lines, and what follows a `#`, are skipped. A bad line yields an error, and the rest goes
/// on.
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
pub struct Reader<R>(Listing<R>);

/// Reads a cube from each line. [`Reader`] has an example.
pub fn read<R: BufRead>(source: R) -> Reader<R> {
    Reader(Listing::new(source, LONGEST_LINE))
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Cube, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (line, entry) = self.0.next_entry()?;
        let cube = match entry {
            Ok(text) => text.parse().map_err(|error: ParseError| error.kind),
            Err(Unreadable::TooLong) => Err(ParseErrorKind::LineTooLong),
            Err(Unreadable::Io(error)) => Err(ParseErrorKind::Io(error.kind(), error.to_string())),
        };
        Some(cube.map_err(|kind| kind.at(line)))
    }
}

impl<R: BufRead> FusedIterator for Reader<R> {}

search_core::line_error! {
    /// Text that isn't a [`Cube`], a [`Face`], a [`Move`] or a [`Solution`], and where.
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// This word is no turn of a face. Wide turns such as `r` and `Rw`, slices, turns of the whole
    /// cube, repeats and commutators are not read.
    #[error(
        "`{0}` is no turn of a face, such as R, U2 or F' (a title or a comment starts with `#`)"
    )]
    Move(String),
    /// This word names no face.
    #[error("`{0}` is none of the faces U, R, F, D, L and B")]
    Face(String),
    /// There are too many letters for a scramble without spaces, and not 54.
    #[error("found {found} facelets, expected 54 (a scramble needs spaces between its moves)")]
    Facelets {
        /// The letters that there are.
        found: usize,
    },
    /// The 54 facelets don't have the six colors of their centers.
    #[error(transparent)]
    Colors(ColorError),
    /// The line is longer than 1 MiB.
    #[error("the line is too long for a cube")]
    LineTooLong,
    /// Reading failed, with this message. Nothing follows.
    #[error("{1}")]
    Io(io::ErrorKind, String),
}
