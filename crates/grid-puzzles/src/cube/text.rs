//! Cubes and moves as text.

use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::str::FromStr;

use search_core::text::{Lines, excerpt};

use super::scramble::{self, PRIMES};
use super::{ColorError, Cube, Face, Move, Solution};
use crate::text::{Entries, Entry, words};

/// The most letters that are read as moves when there are no spaces between them.
const MOST_UNSPACED_MOVES: usize = 20;

search_core::stored_as_text!(Cube, Move, Solution);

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
        let mut entries = Entries::new(Lines::of(text), scramble::without_comment);
        if let Some((line, text)) = entries.text_without_data() {
            return Err(ParseErrorKind::NoPuzzle(text).at(line));
        }
        cube(&entries.collect::<Result<Vec<_>, _>>()?)
    }
}

/// The one cube that these lines hold.
pub(super) fn cube(lines: &[Entry]) -> Result<Cube, ParseError> {
    match facelets(lines) {
        Some(cube) => cube.map_err(|kind| kind.at(lines[0].line)),
        None => Ok(scramble(lines)?.cube()),
    }
}

/// The characters of a line, without separators.
pub(super) fn symbols(line: &Entry) -> impl Iterator<Item = char> {
    words(&line.text).flat_map(str::chars)
}

/// Reads the lines as facelets, or returns `None` if they are meant as a scramble.
pub(super) fn facelets(lines: &[Entry]) -> Option<Result<Cube, ParseErrorKind>> {
    let all = Vec::from_iter(lines.iter().flat_map(symbols));
    let (found, colors) = (all.len(), BTreeSet::from_iter(all.iter().copied()));
    let mut words = lines.iter().flat_map(|line| words(&line.text));
    let are_moves = words.clone().all(scramble::is_move);
    let Ok(mut symbols) = <[char; 54]>::try_from(all) else {
        // Two stray letters leave room for typing errors, and still tell facelets from prose.
        let are_colors = colors.len() <= 8 && colors.iter().all(|it| it.is_alphabetic());
        let is_miscounted = found > MOST_UNSPACED_MOVES && are_colors && !are_moves;
        return is_miscounted.then_some(Err(ParseErrorKind::Facelets { found }));
    };
    if lines.iter().map(|line| self::symbols(line).count()).eq(net().map(|line| line.len())) {
        net().flatten().zip(symbols).for_each(|(index, color)| symbols[index] = color);
    }
    let cube = Cube::from_facelets(&symbols).map_err(ParseErrorKind::Colors);
    let has_nine = |color: &char| symbols.iter().filter(|&it| it == color).count() == 9;
    let has_face_centers = Face::ALL.iter().all(|&it| symbols[9 * it as usize + 4] == it.letter());
    if has_face_centers || cube.is_ok() && colors.iter().all(has_nine) {
        Some(cube)
    } else if are_moves {
        (colors.len() == 6 && words.nth(53).is_some()).then_some(Err(ParseErrorKind::Ambiguous))
    } else {
        (!colors.iter().any(|it| PRIMES.contains(it))).then_some(cube)
    }
}

fn scramble(lines: &[Entry]) -> Result<scramble::Scramble, ParseError> {
    let mut scramble = scramble::Scramble::new();
    for Entry { line, text, .. } in lines {
        scramble.add_line(text).map_err(|word| ParseErrorKind::Move(excerpt(word)).at(*line))?;
    }
    Ok(scramble)
}

impl FromStr for Solution {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let entries = Entries::new(Lines::of(text), scramble::without_comment);
        Ok(Self::from_iter(scramble(&entries.collect::<Result<Vec<_>, _>>()?)?.face_turns))
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        scramble::face_turn(text.trim()).ok_or_else(|| ParseErrorKind::Move(excerpt(text)).at(1))
    }
}

impl FromStr for Face {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let face = Self::ALL.into_iter().find(|face| text.trim().chars().eq([face.letter()]));
        face.ok_or_else(|| ParseErrorKind::Face(excerpt(text)).at(1))
    }
}

search_core::parse_error! {
    /// Text that isn't a [`Cube`], a [`Face`], a [`Move`] or a [`Solution`], and the line where that shows.
    pub enum ParseErrorKind {
        /// This word is not a move. Repeats such as `(R U)3` and commutators such as `[R, U]` are not
        /// read, and a single [`Move`] is always the turn of one face.
        #[error("`{0}` is not a move such as R, U2 or F' (a title or a comment starts with `#`)")]
        Move(String),
        /// This word names no face.
        #[error("`{0}` is none of the faces U, R, F, D, L and B")]
        Face(String),
        /// There are too many letters for a scramble without spaces, but not the 54 of facelets.
        #[error("found {found} facelets, expected 54 (a scramble needs spaces between its moves)")]
        Facelets {
            /// How many letters there are.
            found: usize,
        },
        /// The 54 facelets don't have the six colors of their centers.
        #[error("{0}")]
        Colors(ColorError),
        /// The text is 54 separate letters of six kinds, which could be moves or facelets with a mistake.
        #[error("these 54 letters could be facelets or moves: join facelets into one word, or write a move such as R as R1")]
        Ambiguous,
        /// The text, which starts like this, has only titles and comments.
        #[error("found no puzzle, only titles or comments such as `{0}`")]
        NoPuzzle(String),
    }
}
