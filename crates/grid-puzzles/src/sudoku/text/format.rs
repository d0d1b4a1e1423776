//! The caller's say in how text is read.

use std::io::BufRead;
use std::str::FromStr;

use search_core::text::Lines;

use super::line::NARROWEST_ROW;
use super::{ParseError, ParseErrorKind, Reader, Symbols};
use crate::sudoku::{Shape, Sudoku};

const LONGEST_LINE: usize = 64 << 10;

/// How to read Sudoku text. The default works out the size and the symbols of each puzzle.
///
/// - A puzzle is one line, or a line per row. Blank lines may lie between its rows or its bands.
/// - `.`, `0`, `_`, `*`, `-`, `x`, an empty field, `NaN`, `NA`, `None` and `null` are blanks.
/// - Commas, semicolons, tabs, spaces, brackets, quotes and drawn borders may separate the cells.
/// - `#` and `//` start a comment. A line of words, such as `Grid 01`, is a title. What stands
///   beside a one-line puzzle, such as a rating or its solution, is skipped.
/// - If the file's header names a column `puzzle`, `quiz`, `question`, `sudoku` or `grid`, each row
///   must have a puzzle there.
/// - A link that has the cells in its address is a puzzle, and so is each game of an `.opensudoku` file.
/// - Pencil marks become [allowed digits](Shape::with_allowed_digits), and a single mark is a clue. They
///   are a grid of candidates in rising order, a line with nine characters for each of 81 cells, or a
///   line of `HoDoKu`'s library format with its deleted candidates.
/// - A table may number its rows and columns, in a first column and row whose corner is empty. Its
///   digits may be written as floats, such as `5.0`.
/// - Digits above 9 are numbers or letters: see [`Symbols`].
/// - Text is UTF-8, or UTF-16 with a byte order mark. Any line ending is fine, and a line can have 64 KiB.
/// - Text with no puzzle in it is an error.
///
/// Where text could mean two things, these are the defaults. [`shape`](Self::shape) settles each.
///
/// | question | default |
/// |---|---|
/// | Which way do the boxes lie? | As `\|` borders show them, or else as in [`Shape::with_side`]. |
/// | Is a line of 16 cells a row or a 4×4 grid? | A row if a quarter of the digits around are above 4, or if there are just 16 such lines with separated cells. Likewise for 25, 36, 49 and 64. |
/// | Is a run of 729 characters a 27×27 grid? | No: it is the pencil marks of a 9×9 one. |
/// | Is a line of up to 3 cells a row? | No: beside rows or before a one-line puzzle it is a title, such as a puzzle's number. Grids below 4×4 need their shape. |
///
/// ```
/// use grid_puzzles::sudoku::{Format, Shape};
///
/// let text = "123456 456123 231564 564231 312645 645312";
/// assert!(Format::new().parse(text)?.solve().is_ok());
/// assert!(Format::new().shape(Shape::boxes(3, 2)?).parse(text)?.solve().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Format {
    pub(super) shape: Option<Shape>,
    pub(super) symbols: Symbols,
    /// Whether a grid with no given shape is a Latin square.
    pub(super) is_boxless: bool,
}

impl Format {
    /// The default format.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives every puzzle this shape, and refuses those of another size.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.shape = Some(shape);
        self
    }

    /// Says how the digits are written.
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.symbols = symbols;
        self
    }

    /// Reads exactly one puzzle, in linear time. [`Format`] has an example.
    ///
    /// # Errors
    ///
    /// If the text has no puzzle, several, or one that can't be read.
    pub fn parse(&self, text: &str) -> Result<Sudoku, ParseError> {
        let mut reader = self.read(text.as_bytes());
        let puzzle = reader.next().ok_or(ParseErrorKind::NoPuzzle.at(1))??;
        match reader.next().transpose()? {
            None => Ok(puzzle),
            Some(_) => Err(ParseErrorKind::SeveralPuzzles.at(reader.line())),
        }
    }

    /// Reads a list of any length in constant memory. A bad entry is one error, and the rest goes on.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Format;
    ///
    /// let file = "# two of three\n1.....2..3.....4\n1.....2..3....4\n.....1..1.43.31.\n";
    /// let entries: Vec<_> = Format::new().read(file.as_bytes()).collect();
    /// assert!(entries[0].is_ok() && entries[2].is_ok());
    /// assert_eq!(entries[1].clone().unwrap_err().to_string(), "line 3: found 15 cells, expected 16");
    /// ```
    pub fn read<R: BufRead>(&self, source: R) -> Reader<R> {
        Reader::new(self.clone(), Lines::new(source, LONGEST_LINE))
    }

    pub(crate) fn boxless() -> Self {
        Self { is_boxless: true, ..Self::new() }
    }

    /// A line with fewer cells, beside longer ones, is a title.
    pub(super) fn narrowest_row(&self) -> usize {
        self.side().map_or(NARROWEST_ROW, |side| side.min(NARROWEST_ROW))
    }

    pub(super) fn side(&self) -> Option<usize> {
        self.shape.as_ref().map(Shape::side)
    }
}

/// Reads a list of puzzles in the default [`Format`], in constant memory. A bad entry is one error,
/// and the rest goes on.
///
/// ```
/// use grid_puzzles::sudoku;
///
/// let file = "1.....2..3.....4\n.....1..1.43.31.\n".as_bytes();
/// let puzzles = sudoku::read(file).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(puzzles[1].count()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read<R: BufRead>(source: R) -> Reader<R> {
    Format::new().read(source)
}

impl FromStr for Sudoku {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Format::new().parse(text)
    }
}
