//! From what a cell says to the digit that it means.

use std::fmt;

use search_core::internal::bits;

/// What programs write for a value that is missing.
const MISSING: [&str; 6] = ["nan", "na", "n/a", "<na>", "none", "null"];

/// How digits are written. A [`Sudoku`](crate::sudoku::Sudoku)'s own digits always count from 1.
///
/// ```
/// use grid_puzzles::sudoku::{Format, Symbols};
///
/// let puzzle = Format::new().symbols(Symbols::FromZero).parse("0123 .... .... ....")?;
/// assert_eq!(puzzle.to_string(), "1234............");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symbols {
    /// [`FromOne`](Self::FromOne) up to 9×9. Above that it is [`Letters`](Self::Letters) if there are
    /// only letters, and [`FromZero`](Self::FromZero) if `0` stands beside another kind of blank and
    /// the highest digit fits. With no other blank, `0` is one if it would clash as a digit, and
    /// otherwise an [error](super::ParseErrorKind::AmbiguousZero).
    #[default]
    Automatic,
    /// `1` to `9`, and then `10` or `A`, and so on. `0` is a blank.
    FromOne,
    /// `0` to `9`, and then `10` or `A`, as in hexadecimal. `0` is the first digit.
    FromZero,
    /// `A` is the first digit. `0` is a blank.
    Letters,
}

/// What a cell says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// An empty field.
    Empty,
    Dash,
    OtherBlank,
    Number(u8),
    /// In upper case.
    Letter(u8),
    /// Pencil marks, with bit 0 for the digit 1.
    Candidates(u16),
    Unknown,
}

pub(super) const X: Mark = Mark::Letter(b'X');

impl From<char> for Mark {
    fn from(character: char) -> Self {
        match character {
            '-' => Self::Dash,
            '.' | '_' | '*' | '·' => Self::OtherBlank,
            '0'..='9' => Self::Number(character as u8 - b'0'),
            'a'..='z' | 'A'..='Z' => Self::Letter(character.to_ascii_uppercase() as u8),
            _ => Self::Unknown,
        }
    }
}

impl Mark {
    /// The mark of a cell that stands apart from the others.
    pub fn of(cell: &str) -> Self {
        let mut characters = cell.chars().map(Self::from);
        match [(); 3].map(|()| characters.next()) {
            [None, ..] => Self::Empty,
            [Some(only), None, _] => only,
            [Some(Self::Number(tens)), Some(Self::Number(ones)), None] => {
                Self::Number(10 * tens + ones)
            }
            [Some(blank), Some(same), None]
                if blank == same && (blank.is_blank() || blank == X) =>
            {
                blank
            }
            _ if is_missing(cell) => Self::OtherBlank,
            _ => whole_number(cell).map_or(Self::Unknown, Self::Number),
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Dash | Self::OtherBlank)
    }

    /// Its value, if it is surely a digit, where `A` is 10.
    pub fn value(self) -> Option<usize> {
        self.digit(Symbols::FromOne).filter(|&value| value > 0 && self != X).map(usize::from)
    }

    /// The digit that it means, with 0 for a blank.
    pub fn digit(self, symbols: Symbols) -> Option<u8> {
        let offset = u8::from(symbols == Symbols::FromZero);
        match (self, symbols) {
            (Self::Empty | Self::Dash | Self::OtherBlank, _) => Some(0),
            (Self::Unknown | Self::Candidates(_), _) | (Self::Number(1..), Symbols::Letters) => {
                None
            }
            (Self::Number(number), _) => Some(number + offset),
            (Self::Letter(letter), Symbols::Letters) => Some(letter - b'A' + 1),
            (Self::Letter(letter), _) => Some(letter - b'A' + 10 + offset),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty | Self::Dash | Self::OtherBlank => f.write_str("."),
            Self::Number(number) => number.fmt(f),
            Self::Letter(letter) => char::from(letter).fmt(f),
            Self::Candidates(set) => bits::ones(set).try_for_each(|digit| (digit + 1).fmt(f)),
            Self::Unknown => f.write_str("?"),
        }
    }
}

pub(super) fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// 5 for `5.0` or `5.00e+00`, as a table of floats has it.
fn whole_number(cell: &str) -> Option<u8> {
    let (whole, fraction) = cell.split_once('.')?;
    let is_float = (1..=2).contains(&whole.len()) && !fraction.is_empty();
    let value = cell.parse::<f64>().ok().filter(|_| is_float && !whole.starts_with(['-', '+']))?;
    (0..100).find(|&it| f64::from(it).total_cmp(&value).is_eq())
}
