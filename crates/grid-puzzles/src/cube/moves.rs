//! Faces, and their turns.

use std::fmt::{self, Write};

/// A side of the cube, and also the color of its center. It prints as its first letter, and
/// `parse` reads that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Face {
    /// The top.
    Up,
    /// The right side.
    Right,
    /// The side that you look at.
    Front,
    /// The bottom.
    Down,
    /// The left side.
    Left,
    /// The far side.
    Back,
}

impl Face {
    /// All six, in the order of a cube's facelets.
    pub const ALL: [Self; 6] =
        [Self::Up, Self::Right, Self::Front, Self::Down, Self::Left, Self::Back];

    pub(super) const fn letter(self) -> char {
        ['U', 'R', 'F', 'D', 'L', 'B'][self as usize]
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// A turn of one face: `R` is a quarter turn clockwise as you look at that face, `R2` is a half
/// turn, and `R'` is a quarter turn back.
///
/// ```
/// use grid_puzzles::cube::{Face, Move};
///
/// let turn: Move = "R'".parse()?;
/// assert_eq!((turn.face(), turn.quarter_turns()), (Face::Right, 3));
/// assert_eq!(Move::new(Face::Right, 1), Some(turn.inverse()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u8);

impl Move {
    /// All eighteen, face by face.
    pub const ALL: [Self; 18] = {
        let (mut all, mut index) = ([Self(0); 18], 0);
        while index < 18 {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    /// That many quarter turns clockwise, or `None` if they make whole turns.
    pub const fn new(face: Face, quarter_turns: i32) -> Option<Self> {
        match quarter_turns.rem_euclid(4).unsigned_abs() as u8 {
            0 => None,
            quarters => Some(Self(3 * face as u8 + quarters - 1)),
        }
    }

    /// The face that turns.
    pub const fn face(self) -> Face {
        Face::ALL[self.index() / 3]
    }

    /// How far it turns clockwise: 1, 2 or 3.
    pub const fn quarter_turns(self) -> i32 {
        (self.0 % 3 + 1) as i32
    }

    /// The move that takes this one back.
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self(self.0 + 2 - 2 * (self.0 % 3))
    }

    /// The place in [`ALL`](Self::ALL).
    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this move is worth trying right after `last`. Turns of one face merge, and those of
    /// opposite faces commute, so only one of their orders is kept.
    pub const fn may_follow(self, last: Self) -> bool {
        let (face, last) = (self.0 / 3, last.0 / 3);
        face != last && face + 3 != last
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.face(), ["", "2", "'"][self.index() % 3])
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
