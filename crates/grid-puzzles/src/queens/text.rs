//! Placements and given queens as text.

use std::fmt;
use std::io::BufRead;
use std::str::FromStr;

use search_core::text::{Lines, Table, excerpt, without_comment};

use super::{Flaw, Placement, Puzzle};
use crate::text::{Entries, Entry, index, is_title, words};

const LONGEST_LINE: usize = 1 << 16;

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, column) in self.queens().map(Into::into) {
            if f.alternate() {
                let (left, right) = (". ".repeat(column), " .".repeat(self.size() - 1 - column));
                write!(f, "{}{left}Q{right}", if row == 0 { "" } else { "\n" })?;
            } else {
                write!(f, "{}{}", if row == 0 { "" } else { " " }, column + 1)?;
            }
        }
        Ok(())
    }
}

impl FromStr for Placement {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut entries = Entries::of(text);
        if let Some((line, text)) = entries.text_without_data() {
            return Err(ParseErrorKind::NoQueens(text).at(line));
        }
        let columns = entries.parse_words(|line, word| {
            index(word).ok_or_else(|| ParseErrorKind::Column(excerpt(word)).at(line))
        })?;
        Self::new(columns).map_err(|flaw| {
            let row = match flaw {
                Flaw::OffBoard { row } => row,
                Flaw::Attack(_, queen) => queen.row(),
                _ => usize::MAX,
            };
            ParseErrorKind::Placement(flaw).at(Entries::of(text).line_of_word(row))
        })
    }
}

impl Puzzle {
    /// Adds the given queens of a file that has a row and a column on each line, counted from 1.
    ///
    /// `#` starts a comment. Lines before the first queen are titles if they start with a word and have
    /// at most one number. A header such as `column,row` or `id,row,column` says where the two numbers
    /// are, and any other columns of such a table are ignored. A line may have up to 64 KiB.
    ///
    /// # Errors
    ///
    /// The first line that isn't a square of the board, a title with no queen after it, or a failure
    /// to read.
    ///
    /// ```
    /// use grid_puzzles::queens::Puzzle;
    ///
    /// let puzzle = Puzzle::new(8)?.with_queens_from("row,column\n1,2\n8,3\n".as_bytes())?;
    /// assert_eq!(puzzle, Puzzle::new(8)?.with_queens([(0, 1), (7, 2)])?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_queens_from(mut self, source: impl BufRead) -> Result<Self, ParseError> {
        let mut entries = Entries::new(Lines::new(source, LONGEST_LINE), without_comment);
        let title = entries.skip_titles(is_title);
        let header = title.as_ref().map(Columns::named_by).transpose()?.flatten();
        if title.is_some()
            && header.is_none()
            && let Some((line, text)) = entries.text_without_data()
        {
            return Err(ParseErrorKind::NoQueens(text).at(line));
        }
        let mut columns = header.unwrap_or(Columns { places: [0, 1], table: None });
        for entry in entries {
            let Entry { line, text, .. } = entry?;
            let square = columns.square(&text, self.size).map_err(|kind| kind.at(line))?;
            self.queens.insert(square.into());
        }
        Ok(self)
    }
}

/// Where each line of a file has a queen's row and column.
struct Columns {
    places: [usize; 2],
    /// Splits the lines of a table with more than two columns. Other lines are just two words.
    table: Option<Table>,
}

impl Columns {
    /// The columns of a header, or `None` for a title that isn't one.
    fn named_by(title: &Entry) -> Result<Option<Self>, ParseError> {
        let text = title.text.to_lowercase();
        let places = |names: Vec<&str>| {
            let place = |start| names.iter().position(|name| name.starts_with(start));
            Some([place("row")?, place("col")?])
        };
        let mut table = text.bytes().find(|it| b",;\t|".contains(it)).map(Table::new);
        let header = table.as_mut().and_then(|table| table.split(&text).ok());
        if let Some(places) =
            header.filter(|it| it.width() > 2).and_then(|it| places(it.cells().collect()))
        {
            return Ok(Some(Self { places, table }));
        }
        let places = places(words(&text).collect());
        if places.is_none()
            && header.is_some_and(|it| it.cells().filter(|it| !it.is_empty()).count() == 2)
        {
            return Err(ParseErrorKind::Header(excerpt(&title.text)).at(title.line));
        }
        let in_order = |[row, column]: [usize; 2]| if row < column { [0, 1] } else { [1, 0] };
        Ok(places.map(|places| Self { places: in_order(places), table: None }))
    }

    fn square(&mut self, text: &str, size: usize) -> Result<(usize, usize), ParseErrorKind> {
        let coordinate = |cell: &str| {
            let unknown = || ParseErrorKind::Coordinate { cell: excerpt(cell), size };
            index(cell).filter(|&it| it < size).ok_or_else(unknown)
        };
        let [row, column] = self.places;
        if let Some(table) = &mut self.table {
            let cells = table.split(text)?;
            let at = |place| coordinate(cells.get(place).unwrap_or_default());
            return Ok((at(row)?, at(column)?));
        }
        let both: Vec<_> =
            text.split(':').flat_map(words).map(coordinate).collect::<Result<_, _>>()?;
        if both.len() == 2 {
            Ok((both[row], both[column]))
        } else {
            Err(ParseErrorKind::Square { size })
        }
    }
}

search_core::parse_error! {
    /// Text that isn't a [`Placement`] or a list of given queens, and the line where that shows.
    pub enum ParseErrorKind {
        /// This word of a placement is not a number from 1 up.
        #[error("`{0}` is no column, counted from 1")]
        Column(String),
        /// The columns don't make a valid placement.
        #[error("{0}")]
        Placement(Flaw),
        /// The line of a given queen doesn't have exactly two numbers.
        #[error("expected a row and a column, each from 1 to {size}")]
        Square {
            /// The size of the board.
            size: usize,
        },
        /// A cell on the line of a given queen isn't one of the board's rows or columns.
        #[error("`{cell}` is not a row or a column from 1 to {size}")]
        Coordinate {
            /// What the cell holds.
            cell: String,
            /// The size of the board.
            size: usize,
        },
        /// This header has two columns, and doesn't say which of them is the row.
        #[error("the header `{0}` doesn't say which column is which: name them `row` and `column`")]
        Header(String),
        /// The text, which starts like this, has only titles and comments.
        #[error("found no queens, only titles or comments such as `{0}`")]
        NoQueens(String),
    }
}
