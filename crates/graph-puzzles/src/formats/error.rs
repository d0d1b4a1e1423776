//! What can go wrong with a graph file.

use std::io;

use search_core::TooLarge;
use search_core::text::{check_utf8, excerpt};

search_core::parse_error! {
    /// Text that isn't a graph, and where.
    pub enum ParseErrorKind {
        /// The line doesn't have the form that is described.
        #[error("expected {0}")]
        Expected(&'static str),
        /// A cell isn't what its place asks for.
        #[error("expected {expected}, found `{found}`")]
        Cell {
            /// What belongs there.
            expected: &'static str,
            /// What the cell says.
            found: String,
        },
        /// An edge names a vertex that the header doesn't have.
        #[error("there is no vertex {vertex}: the header has 1 to {order}")]
        NoSuchVertex {
            /// The edge's end.
            vertex: u64,
            /// The number of vertices.
            order: usize,
        },
        /// The file doesn't have the edges that its header declares, so it was probably cut short.
        #[error("the header declares {declared} edges, but the file has {found}")]
        EdgeCount {
            /// The header's number.
            declared: u64,
            /// The lines with an edge.
            found: u64,
        },
        /// A line of an edge list has more or fewer fields than the others.
        #[error("found {found} fields, expected {expected}; start a title with `#`, and end a lone vertex with a comma")]
        Fields {
            /// The fields on this line.
            found: usize,
            /// The fields on most lines.
            expected: usize,
        },
        /// The first row of an edge list could be data or something else. Choose with
        /// [`Reader::header`](super::Reader::header).
        #[error("`{row}` could be data or {or}: say whether the first row is a header")]
        AmbiguousFirstRow {
            /// The start of the row.
            row: String,
            /// What else it could be.
            or: &'static str,
        },
        /// This text could be a label, or could be or end in a comment.
        #[error("`{0}` could be a label or have a comment: put a label in quotes, and a comment on its own line after `# `")]
        AmbiguousComment(String),
        /// No column has the name or the number that [`Reader::weight_column`](super::Reader::weight_column) gave.
        #[error("there is no column `{0}`")]
        NoSuchColumn(String),
        /// This column comes before the labels, so it isn't taken for the weights unless it is chosen.
        #[error("the column `{0}` may or may not hold the weights; choose a column of weights, or remove this one")]
        AmbiguousWeight(String),
        /// A graph6 line doesn't have the length that its number of vertices asks for.
        #[error("found {found} characters of edges, expected {expected}")]
        Length {
            /// The characters after the number of vertices.
            found: usize,
            /// How many there should be.
            expected: u64,
        },
        /// The graph is past a limit.
        #[error("{0}")]
        TooLarge(TooLarge),
    }
}

impl From<TooLarge> for ParseErrorKind {
    fn from(refusal: TooLarge) -> Self {
        Self::TooLarge(refusal)
    }
}

impl ParseErrorKind {
    pub(super) fn cell(expected: &'static str, found: &str) -> Self {
        check_utf8(found).map_or_else(Self::from, |it| Self::Cell { expected, found: excerpt(it) })
    }
}

/// Why a graph wasn't written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The graph has what is described, and the format would lose it. Nothing was written.
    #[error("the format can't hold {0}")]
    Unsupported(&'static str),
    /// The file would be too large to read back. Nothing was written.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}
