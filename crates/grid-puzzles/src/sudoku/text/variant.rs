//! Puzzles with their shapes and rules, as text.
//!
//! Each line gives one fact. A blank line ends a puzzle, `#` starts a title or a comment, and a cell is
//! written `r1c2`. Letter case doesn't matter, and words may be separated by commas or semicolons too.
//!
//! | line | means |
//! |---|---|
//! | `box 2x3` | the rows and columns of a box; 3x3 by default |
//! | `regions 1112…` | a jigsaw: a label for each cell, row by row, as one word or with separators |
//! | `grid 1..4…` | the clues, in any [form of one line](super::Format); none by default |
//! | `group CELLS` | an [added group](Shape::with_group) |
//! | `only 2468 CELL` | the cell's allowed digits; above 9×9, separate them, as in `only 1,12 CELL` or `only 12, CELL` |
//! | `cage 17 CELLS`, `thermo CELLS`, `anti-knight`, … | a rule, by the name of its [`RuleKind`], with its number if it has one |
//!
//! ```
//! use grid_puzzles::sudoku::variant;
//!
//! let text = "box 2x2\ncage 3 r2c4 r3c4\nthermo r1c1 r1c2 r1c3 r1c4\nanti-knight\n";
//! let puzzle = variant::parse(text)?;
//! assert_eq!(puzzle.solve()?.to_string(), "1234432134122143");
//! assert_eq!(variant::to_text(&puzzle), text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::BufRead;
use std::iter::FusedIterator;

use search_core::text::{Lines, check_utf8, excerpt};

#[cfg(feature = "f-puzzles")]
pub use super::f_puzzles::{FPuzzlesError, from_f_puzzles, to_f_puzzles};
use super::{Format, ParseError, ParseErrorKind};
use crate::Cell;
use crate::sudoku::model::digits;
use crate::sudoku::{Rule, RuleKind, Shape, ShapeError, Sudoku};

const LONGEST_LINE: usize = 1 << 16;
/// No shape has more facts than this.
const MOST_LINES: usize = 2 * Shape::MAX_ADDED_GROUPS;
const SEPARATORS: [char; 2] = [',', ';'];

/// The one puzzle in a text. The [module](self) has an example.
///
/// # Errors
///
/// The first line that is wrong, or if there isn't exactly one puzzle.
pub fn parse(text: &str) -> Result<Sudoku, ParseError> {
    let mut reader = read(text.as_bytes());
    let puzzle = reader.next().unwrap_or(Err(ParseErrorKind::NoPuzzle.at(1)))?;
    reader.next().map_or(Ok(puzzle), |_| Err(ParseErrorKind::SeveralPuzzles.at(reader.line())))
}

/// The puzzles of a list. After one that is wrong, it goes on with the next. A line can have 65,536 bytes.
pub fn read<R: BufRead>(source: R) -> Reader<R> {
    let lines = Some(Lines::new(source, LONGEST_LINE));
    Reader { lines, shape: Shape::CLASSIC, line: 0, has_text: false }
}

/// The text that [`parse`] reads back as the same puzzle.
pub fn to_text(puzzle: &Sudoku) -> String {
    let (shape, layout, mut lines) = (puzzle.shape(), puzzle.shape().layout(), Vec::new());
    match shape.box_size() {
        Some((3, 3)) => {}
        Some((rows, columns)) => lines.push(format!("box {rows}x{columns}")),
        None => {
            let labels = Vec::from_iter(layout.regions.iter().map(|it| (it + 1).to_string()));
            lines.push(format!("regions {}", labels.join(if layout.side > 9 { "," } else { "" })));
        }
    }
    if puzzle.clue_count() > 0 || *shape == Shape::CLASSIC {
        lines.push(format!("grid {puzzle}"));
    }
    let diagonals = layout.diagonals();
    let mut groups = &layout.added[..];
    while let Some((group, rest)) = groups.split_first() {
        if let Some(after) = groups.strip_prefix(&diagonals[..]) {
            lines.push(RuleKind::Diagonals.to_string());
            groups = after;
        } else {
            let cells =
                group.iter().map(|&it| format!(" {}", Cell::at(it.into(), layout.side).short()));
            lines.push(format!("group{}", String::from_iter(cells)));
            groups = rest;
        }
    }
    let limited = shape.cells().filter(|&it| shape.allowed_digits(it).len() < layout.side);
    let only =
        limited.map(|it| Rule::new(RuleKind::Only, [it]).with_number(shape.allowed_digits(it).0));
    lines.extend(
        only.chain(shape.rules().iter().cloned())
            .map(|rule| if layout.side > 9 { format!("{rule:#}") } else { rule.to_string() }),
    );
    lines.join("\n") + "\n"
}

/// The iterator of [`read`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Reader<R> {
    /// `None` after the end.
    lines: Option<Lines<R>>,
    shape: Shape,
    line: u64,
    has_text: bool,
}

/// A line's number, its first word in lower case, and the rest.
type Fact = (u64, String, String);

impl<R: BufRead> Reader<R> {
    /// Sets the shape of the puzzles that have no line for their boxes or regions.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.shape = shape;
        self
    }

    /// The line, counted from 1, on which the latest entry begins.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The facts up to the end of the next puzzle. If some can't be read, it has the first such error.
    fn block(&mut self) -> Result<Vec<Fact>, ParseError> {
        let (mut facts, mut error) = (Vec::new(), None);
        while let Some(lines) = &mut self.lines {
            let is_started = !facts.is_empty() || error.is_some();
            let (number, text) = match lines.next_line() {
                Ok(Some(line)) => (line.number, line.text.trim_matches(is_separator)),
                Ok(None) => {
                    self.lines = None;
                    break;
                }
                Err(failure) => {
                    error.get_or_insert(ParseError::from(failure));
                    continue;
                }
            };
            if text.is_empty() && is_started {
                break;
            }
            self.has_text |= !text.is_empty();
            let text = text.split('#').next().unwrap_or_default().trim_matches(is_separator);
            if let Err(cause) = check_utf8(text) {
                error.get_or_insert((number, cause).into());
            } else if facts.len() == MOST_LINES {
                error.get_or_insert(ParseErrorKind::SeveralPuzzles.at(number));
            } else if !text.is_empty() {
                let (name, rest) = text.split_once(is_separator).unwrap_or((text, ""));
                facts.push((number, name.to_lowercase(), rest.trim().into()));
            }
        }
        self.line = facts
            .first()
            .map(|it| it.0)
            .or(error.as_ref().map(ParseError::line))
            .unwrap_or(self.line);
        error.map_or(Ok(facts), Err)
    }

    fn puzzle(&self, facts: &[Fact]) -> Result<Sudoku, ParseError> {
        let single = |names: &[&str]| {
            let mut found = facts.iter().filter(|it| names.contains(&&it.1[..]));
            let first = found.next();
            found.next().map_or(Ok(first), |it| Err(ParseErrorKind::SeveralPuzzles.at(it.0)))
        };
        let (base, grid) = (single(&["box", "regions"])?, single(&["grid"])?);
        let mut shape = match base {
            Some((line, name, text)) => base_shape(name, text).map_err(|why| why.at(*line))?,
            None => self.shape.clone(),
        };
        for (line, name, text) in facts {
            if !matches!(&name[..], "box" | "regions" | "grid") {
                shape = add(shape, name, text).map_err(|why| why.at(*line))?;
            }
        }
        grid.map_or(Ok(Sudoku::empty(shape.clone())), |(line, _, text)| {
            Format::new().shape(shape).parse(text).map_err(|why| why.kind().clone().at(*line))
        })
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Sudoku, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.block() {
            Ok(facts) if facts.is_empty() => (std::mem::take(&mut self.has_text) && self.line == 0)
                .then(|| Err(ParseErrorKind::NoPuzzle.at(1))),
            block => Some(block.and_then(|facts| self.puzzle(&facts))),
        }
    }
}

impl<R: BufRead> FusedIterator for Reader<R> {}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || SEPARATORS.contains(&symbol)
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|it| !it.is_empty())
}

fn unexpected(word: &str, expected: &'static str) -> ParseErrorKind {
    ParseErrorKind::Word { found: excerpt(word), expected }
}

fn base_shape(name: &str, text: &str) -> Result<Shape, ParseErrorKind> {
    let shape = if name == "box" {
        let number = |it: &str| it.trim().parse().ok();
        let size = text.split_once(['x', 'X', '×']).and_then(|it| number(it.0).zip(number(it.1)));
        let (rows, columns) = size.ok_or_else(|| unexpected(text, "a size such as 2x3"))?;
        Shape::boxes(rows, columns)
    } else if words(text).count() <= 9 && words(text).any(|it| it.chars().count() > 1) {
        Shape::jigsaw(words(text).flat_map(str::chars))
    } else {
        Shape::jigsaw(words(text))
    };
    shape.map_err(ParseErrorKind::Shape)
}

/// A cell as `r1c2`, in either case. Its row and its column count from `first`.
pub(super) fn cell(word: &str, first: usize) -> Option<Cell> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let line = |it: &str| it.parse::<usize>().ok()?.checked_sub(first);
    Some(Cell::new(line(row)?, line(column)?))
}

fn add(shape: Shape, name: &str, text: &str) -> Result<Shape, ParseErrorKind> {
    let (number, cells) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let kind = (name != "group").then(|| name.parse()).transpose();
    let kind = kind.map_err(|_| ParseErrorKind::UnknownRule(excerpt(name)))?;
    let cells =
        words(cells).map(|it| cell(it, 1).ok_or_else(|| unexpected(it, "a cell such as r1c2")));
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    let number = match (kind, number.trim()) {
        (_, "") => None,
        (None, number) => return Err(unexpected(number, "a cell such as r1c2")),
        (Some(RuleKind::Only), list) => Some(digit_set(list, shape.side())?),
        (_, number) => {
            let number = number.trim_matches(is_separator);
            Some(number.parse().map_err(|_| unexpected(number, "a whole number"))?)
        }
    };
    match kind {
        Some(kind) => shape.with_rule(Rule { kind, number, cells }),
        None => shape.with_group(cells),
    }
    .map_err(ParseErrorKind::Shape)
}

fn digit_set(list: &str, side: usize) -> Result<u64, ParseErrorKind> {
    let has_numbers = side > 9 && list.contains(is_separator);
    let as_number = list.parse().is_ok_and(|it: usize| (10..=side).contains(&it));
    if as_number {
        return Err(unexpected(list, "a comma after one number, or between two digits"));
    }
    let items = words(list).flat_map(|it| it.split_inclusive(move |_| !has_numbers));
    items.map(|it| it.parse::<u8>().map_err(|_| unexpected(it, "a digit"))).try_fold(
        0,
        |set, digit| match digit? {
            digit if (1..=side).contains(&digit.into()) => Ok(set | digits::bit(digit)),
            digit => Err(ParseErrorKind::Shape(ShapeError::Digit { digit, side })),
        },
    )
}
