//! What can be wrong with a puzzle's text.

search_core::parse_error! {
    /// Text that isn't a Sudoku, and where.
    pub enum ParseErrorKind {
        /// A line has the wrong number of cells, for a row or for a whole grid.
        #[error("found {found} cells, expected {expected}")]
        Cells {
            /// The cells on the line.
            found: usize,
            /// The nearest number that would do.
            expected: usize,
        },
        /// The grid that starts here has the wrong number of rows.
        #[error("found {found} rows of {expected} cells, expected {expected} rows")]
        Rows {
            /// The rows that there are.
            found: usize,
            /// The cells in a row.
            expected: usize,
        },
        /// A cell is neither a blank nor one of the grid's digits.
        #[error("cell {position} is `{symbol}`, which is no digit of a {side}×{side} grid")]
        Symbol {
            /// Its place on the line, counted from 1.
            position: usize,
            /// What it says.
            symbol: String,
            /// The side of the grid.
            side: usize,
        },
        /// Both readings of 0 fit. Choose with [`Format::symbols`](super::Format::symbols).
        #[error(
            "0 could be a blank or the first digit: say whether the symbols count from 0 or from 1"
        )]
        AmbiguousZero,
        /// A puzzle was expected, and there is none: in the whole text, or in this row of a table.
        #[error("found no puzzle")]
        NoPuzzle,
        /// One puzzle was expected, and there is more.
        #[error("found more than one puzzle")]
        SeveralPuzzles,
        /// This cell of a table, or this link, should hold a puzzle and doesn't.
        #[error("found no puzzle in `{0}`")]
        NotAPuzzle(String),
        /// This text should name a candidate, by its digit, row and column.
        #[error("`{0}` is no candidate: expected a digit, a row and a column")]
        Candidate(String),
        /// A line of a [variant](super::variant) starts with this word, which names no rule.
        #[error("`{0}` is no rule that this reader knows")]
        UnknownRule(String),
        /// A line of a variant has a word that doesn't belong there.
        #[error("found `{found}`, expected {expected}")]
        Word {
            /// The word.
            found: String,
            /// What would do.
            expected: &'static str,
        },
        /// The grid is too large, or a line of a variant gives a shape or a rule that is malformed.
        #[error("{0}")]
        Shape(crate::sudoku::ShapeError),
        /// A line of 729 characters has one that is neither a blank nor the candidate for its place.
        #[error("character {position} of 729 pencil marks is out of place; a 27×27 grid needs its shape, or separators")]
        PencilMark {
            /// Its place on the line, counted from 1.
            position: usize,
        },
    }
}
