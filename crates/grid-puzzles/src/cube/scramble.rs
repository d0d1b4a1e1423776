//! Singmaster notation with wide turns, slices and rotations, reduced to turns of faces.
//!
//! A move that takes the middle layer along is a rotation of the whole cube, together with turning back
//! the outer layers that it leaves behind: `Rw` is `x L`, and `M` is `x' R L'`. Rotations only change
//! which face is held where.

use super::Face::{self, Back, Down, Front, Left, Right, Up};
use super::{Cube, Move};
use crate::text::words;

/// The apostrophe, and what editors turn it into.
pub const PRIMES: [char; 6] = ['\'', '’', '‘', '′', '´', '`'];

/// The layers that a move turns: the one at its face, the middle one and the opposite one.
type Layers = [bool; 3];

const FACE: Layers = [true, false, false];
const WIDE: Layers = [true, true, false];

/// The letters of each kind of move, in the order of [`Face::ALL`] for the face that it turns like.
const LETTERS: [(&str, Layers); 5] = [
    ("URFDLB", FACE),
    ("urfdlb", WIDE),
    ("  SEM", [false, true, false]),
    ("yxz", [true; 3]),
    ("YXZ", [true; 3]),
];

/// The faces around U, R and F, clockwise.
const AROUND: [[Face; 4]; 3] =
    [[Right, Front, Left, Back], [Front, Up, Back, Down], [Up, Right, Down, Left]];

/// The moves read so far.
pub struct Scramble {
    /// Their faces are named as the cube was held at the start.
    pub face_turns: Vec<Move>,
    /// For each side, the face that is held there now.
    held: [Face; 6],
}

impl Scramble {
    pub fn new() -> Self {
        Self { face_turns: Vec::new(), held: Face::ALL }
    }

    /// Adds the moves of a line, or returns its first word that isn't one.
    pub fn add_line<'a>(&mut self, line: &'a str) -> Result<(), &'a str> {
        // `[R, U]` is a commutator unless its moves are quoted, and `(R U)x2` is a repeat.
        let is_bracket = |word: &str| word.contains(['[', ']']) && !line.contains('"');
        let is_repeat = |word: &str| word.contains(")x") || word.contains(")X") || word == "x3";
        line.split_whitespace().find(|it| is_bracket(it) || is_repeat(it)).map_or(Ok(()), Err)?;
        for word in words(line) {
            let (mut rest, is_one_move) = (word, is_move(word));
            while !rest.is_empty() {
                // Only face turns may be run together, or words such as `SEEDS` would be scrambles.
                let next = take(&mut rest).filter(|&(_, layers, _)| is_one_move || layers == FACE);
                let (side, layers, quarters) = next.ok_or(word)?;
                self.add(side as usize, layers, quarters);
            }
        }
        Ok(())
    }

    fn add(&mut self, side: usize, layers: Layers, quarters: i32) {
        let [near, middle, far] = layers.map(|turns| i32::from(turns) * quarters);
        self.face_turns.extend(Move::new(self.held[side], near - middle));
        self.face_turns.extend(Move::new(self.held[(side + 3) % 6], middle - far));
        let [a, b, c, d] = AROUND[side % 3].map(|side| side as usize);
        for _ in 0..if side < 3 { middle } else { -middle }.rem_euclid(4) {
            [b, c, d].into_iter().for_each(|other| self.held.swap(a, other));
        }
    }

    /// A solved cube after these moves, with its faces named as it is held at the end.
    pub fn cube(&self) -> Cube {
        let (mut cube, mut sides) = (Cube::SOLVED, Face::ALL);
        Face::ALL.into_iter().zip(self.held).for_each(|(side, face)| sides[face as usize] = side);
        let renamed = |turn: &Move| Move::new(sides[turn.face() as usize], turn.quarter_turns());
        self.face_turns.iter().filter_map(renamed).for_each(|turn| cube.turn(turn));
        cube
    }
}

/// A line up to its `//` or `#`.
pub fn without_comment(line: &str) -> &str {
    search_core::text::without_comment(line.split_once("//").map_or(line, |(moves, _)| moves))
}

/// Whether a word is exactly one move, of any kind.
pub fn is_move(mut word: &str) -> bool {
    take(&mut word).is_some() && word.is_empty()
}

/// The move, if the word is exactly one turn of one face.
pub fn face_turn(mut word: &str) -> Option<Move> {
    let (face, layers, quarters) = take(&mut word)?;
    Move::new(face, quarters).filter(|_| layers == FACE && word.is_empty())
}

/// Takes one move from the start of a text: its side, its layers and its clockwise quarter turns.
fn take(text: &mut &str) -> Option<(Face, Layers, i32)> {
    let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
    let (side, layers) =
        LETTERS.iter().find_map(|&(all, layers)| Some((all.find(letter)?, layers)))?;
    *text = &text[1..];
    let mut skip = |marks: &[char]| text.strip_prefix(marks).map(|rest| *text = rest).is_some();
    let layers = if layers == FACE && skip(&['w', 'W']) { WIDE } else { layers };
    let quarters = (1..).zip(['1', '2', '3']).find(|it| skip(&[it.1])).map_or(1, |it| it.0);
    Some((Face::ALL[side], layers, if skip(&PRIMES) { -quarters } else { quarters }))
}
