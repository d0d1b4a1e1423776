//! From what a cell says to the digit that it means.

use std::fmt;

use super::line::Row;
use super::{ParseError, ParseErrorKind};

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
    /// otherwise an [error](ParseErrorKind::AmbiguousZero).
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
    Unknown(char),
}

const X: Mark = Mark::Letter(b'X');

impl From<char> for Mark {
    fn from(character: char) -> Self {
        match character {
            '-' => Self::Dash,
            '.' | '_' | '*' | '·' => Self::OtherBlank,
            '0'..='9' => Self::Number(character as u8 - b'0'),
            'a'..='z' | 'A'..='Z' => Self::Letter(character.to_ascii_uppercase() as u8),
            _ => Self::Unknown(character),
        }
    }
}

impl Mark {
    /// The mark of a cell of up to two characters.
    pub fn of(cell: &str) -> Self {
        let mut characters = cell.chars();
        let Some(first) = characters.next() else { return Self::Empty };
        let Some(second) = characters.next() else { return first.into() };
        match (first.into(), second.into()) {
            (Self::Number(tens), Self::Number(ones)) => Self::Number(10 * tens + ones),
            (blank, _) if first == second && (blank.is_blank() || blank == X) => blank,
            (Self::Number(_), _) => Self::Unknown(second),
            _ => Self::Unknown(first),
        }
    }

    fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Dash | Self::OtherBlank)
    }

    /// Its value, if it is surely a digit, where `A` is 10.
    pub fn value(self) -> Option<usize> {
        self.digit(Symbols::FromOne).filter(|&value| value > 0 && self != X).map(usize::from)
    }

    /// The digit that it means, with 0 for a blank.
    fn digit(self, symbols: Symbols) -> Option<u8> {
        let offset = u8::from(symbols == Symbols::FromZero);
        match (self, symbols) {
            (Self::Empty | Self::Dash | Self::OtherBlank, _) => Some(0),
            (Self::Unknown(_), _) | (Self::Number(1..), Symbols::Letters) => None,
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
            Self::Unknown(character) => character.escape_debug().fmt(f),
        }
    }
}

/// The digits of the `side`² cells in `rows`.
pub(super) fn digits(rows: &[Row], side: usize, symbols: Symbols) -> Result<Vec<u8>, ParseError> {
    let marks: Vec<_> = rows.iter().flat_map(|row| &row.marks).copied().collect();
    let symbols = match symbols {
        Symbols::Automatic if side <= 9 => Symbols::FromOne,
        Symbols::Automatic => {
            detect(&marks, side).ok_or(ParseErrorKind::AmbiguousZero.at(rows[0].line))?
        }
        chosen => chosen,
    };
    let read = |mark: Mark| mark.digit(symbols).filter(|&digit| usize::from(digit) <= side);
    let x_is_blank = read(X).is_none() || marks.iter().filter(|&&mark| mark == X).count() > side;

    let cells = rows.iter().flat_map(|row| (1..).zip(&row.marks).map(|cell| (row.line, cell)));
    cells
        .map(|(line, (position, &mark))| {
            let digit = if mark == X && x_is_blank { Some(0) } else { read(mark) };
            digit.ok_or_else(|| {
                ParseErrorKind::Symbol { position, symbol: mark.to_string(), side }.at(line)
            })
        })
        .collect()
}

fn detect(marks: &[Mark], side: usize) -> Option<Symbols> {
    let has = |test: fn(Mark) -> bool| marks.iter().copied().any(test);
    if has(|mark| matches!(mark, Mark::Letter(_)) && mark != X)
        && !has(|mark| matches!(mark, Mark::Number(1..)))
    {
        let is_hexadecimal = has(Mark::is_blank) && has(|mark| mark == Mark::Number(0));
        return Some(if is_hexadecimal { Symbols::FromZero } else { Symbols::Letters });
    }
    let zeros: Vec<_> = (0..marks.len()).filter(|&cell| marks[cell] == Mark::Number(0)).collect();
    if zeros.is_empty() || marks.iter().any(|mark| mark.value() >= Some(side)) {
        return Some(Symbols::FromOne);
    }
    if has(|mark| mark.is_blank() || mark == X) {
        return Some(Symbols::FromZero);
    }
    let in_line = |a: usize, b: usize| a / side == b / side || a % side == b % side;
    let clash =
        zeros.len() > side || zeros.iter().any(|&a| zeros.iter().any(|&b| a < b && in_line(a, b)));
    clash.then_some(Symbols::FromOne)
}
