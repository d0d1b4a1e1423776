//! What to tell a player.

use std::fmt;

use crate::Cell;
use crate::sudoku::Entry;
use crate::sudoku::logic::Step;

/// What to tell a player who asks for help. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Hint {
    /// This has to be mended first.
    Mistake(Mistake),
    /// This follows from what is on the board.
    Step(Step),
    /// There is nothing left to do.
    Solved,
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mistake(mistake) => mistake.fmt(f),
            Self::Step(step) => step.fmt(f),
            Self::Solved => f.write_str("The puzzle is solved."),
        }
    }
}

/// Something that contradicts the solution. Its sentence doesn't give the right digit away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Mistake {
    /// The player wrote this, and it is wrong.
    WrongDigit(Entry),
    /// The player eliminated this, and it is right.
    WrongElimination(Entry),
}

impl Mistake {
    /// Where it is.
    pub fn cell(&self) -> Cell {
        let (Self::WrongDigit(entry) | Self::WrongElimination(entry)) = self;
        entry.cell()
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongDigit(entry) => write!(f, "The {entry} is wrong."),
            Self::WrongElimination(it) => {
                write!(f, "The right digit at {} was ruled out.", it.cell())
            }
        }
    }
}
