//! A set of squares, as a piece or as a board.

use std::fmt;
use std::str::FromStr;

use search_core::TooLarge;

use crate::Cell;

const MOST_SQUARES: usize = 1 << 20;

/// A set of squares: a piece, or a board, which may have holes or several parts.
///
/// It is printed and parsed as a drawing, with `#` for a square and `.` for none. `X`, `*` and `1`
/// are squares too, and a space, `_` and `0` are none. Empty lines around the drawing are skipped.
/// The rectangle from the origin to its last row and column can have 2²⁰ squares.
///
/// ```
/// use grid_puzzles::polyomino::Region;
///
/// let frame = Region::rectangle(3, 3)?.without([(1, 1)]);
/// assert_eq!(frame, "###\n#.#\n###".parse()?);
/// assert_eq!(frame.cells().len(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region(pub(super) Vec<Cell>);

impl Region {
    /// These squares. Repeated ones count once.
    ///
    /// # Errors
    ///
    /// If they reach too far.
    pub fn new(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Result<Self, TooLarge> {
        let (mut all, mut extent) = (Vec::new(), (0, 0));
        for cell in cells.into_iter().map(Into::into) {
            extent = (
                extent.0.max(cell.row().saturating_add(1)),
                extent.1.max(cell.column().saturating_add(1)),
            );
            check(extent)?;
            all.push(cell);
        }
        Ok(Self::sorted(all))
    }

    /// A full rectangle.
    ///
    /// # Errors
    ///
    /// Above 2²⁰ squares.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, TooLarge> {
        check((rows, columns))?;
        Ok(Self((0..rows * columns).map(|index| Cell::at(index, columns)).collect()))
    }

    /// The twelve pentominoes, in the order F, I, L, N, P, T, U, V, W, X, Y, Z.
    pub fn pentominoes() -> Vec<Self> {
        let drawings = [
            ".##/##./.#.",
            "#####",
            "####/#...",
            "###./..##",
            "###/##.",
            "###/.#./.#.",
            "#.#/###",
            "#../#../###",
            "#../##./.##",
            ".#./###/.#.",
            "####/.#..",
            "##./.#./.##",
        ];
        drawings.iter().filter_map(|drawing| drawing.replace('/', "\n").parse().ok()).collect()
    }

    /// The region with holes at these squares.
    #[must_use]
    pub fn without(mut self, holes: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        let holes = Self::sorted(holes.into_iter().map(Into::into).collect());
        self.0.retain(|&cell| !holes.contains(cell));
        self
    }

    /// The squares, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// Whether it has this square.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.0.binary_search(&cell.into()).is_ok()
    }

    pub(super) fn sorted(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }

    /// The rows and columns from the origin to its last ones.
    pub(super) fn extent(&self) -> (usize, usize) {
        self.0.iter().fold((0, 0), |(rows, columns), it| {
            (rows.max(it.row() + 1), columns.max(it.column() + 1))
        })
    }

    /// Where each square goes under one of the eight symmetries, of which the first four are turns.
    /// The image touches both axes.
    pub(super) fn image(&self, symmetry: usize) -> Vec<Cell> {
        let turned = Vec::from_iter(self.0.iter().map(|cell| {
            let (row, column) = (cell.row().cast_signed(), cell.column().cast_signed());
            let start = if symmetry < 4 { (row, column) } else { (column, row) };
            (0..symmetry % 4).fold(start, |(row, column), _| (column, -row))
        }));
        let corner = turned
            .iter()
            .fold((isize::MAX, isize::MAX), |least, it| (least.0.min(it.0), least.1.min(it.1)));
        turned
            .iter()
            .map(|it| Cell::new(it.0.abs_diff(corner.0), it.1.abs_diff(corner.1)))
            .collect()
    }

    /// Draws a character for each square of the extent.
    pub(super) fn draw(
        &self,
        f: &mut fmt::Formatter<'_>,
        symbol: impl Fn(usize) -> char,
    ) -> fmt::Result {
        let (rows, columns) = self.extent();
        let at = |row, column| self.0.binary_search(&Cell::new(row, column)).map_or('.', &symbol);
        let lines =
            (0..rows).map(|row| String::from_iter((0..columns).map(|column| at(row, column))));
        f.write_str(&Vec::from_iter(lines).join("\n"))
    }
}

fn check((rows, columns): (usize, usize)) -> Result<(), TooLarge> {
    TooLarge::check("the number of squares", rows.saturating_mul(columns), MOST_SQUARES)
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.draw(f, |_| '#')
    }
}

impl FromStr for Region {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (mut cells, lines) =
            (Vec::new(), text.lines().zip(1..).skip_while(|(line, _)| line.trim().is_empty()));
        for (row, (text, line)) in lines.enumerate() {
            for (column, character) in text.trim_end().chars().enumerate() {
                match character {
                    '#' | 'X' | 'x' | '*' | '1' => cells.push((row, column)),
                    '.' | ' ' | '_' | '0' => {}
                    _ => return Err(ParseError::Character { line, column: column + 1, character }),
                }
            }
        }
        Ok(Self::new(cells)?)
    }
}

/// Text that isn't a drawing of a [`Region`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// A character is neither a square nor a gap.
    #[error("line {line}, column {column}: expected `#` or `.`, found `{}`", character.escape_debug())]
    Character {
        /// The line, counted from 1.
        line: u64,
        /// The place on it, counted from 1.
        column: usize,
        /// What is there.
        character: char,
    },
    /// The drawing reaches too far.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}
