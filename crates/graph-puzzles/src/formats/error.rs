//! What can go wrong with a graph file.

use std::io;

use search_core::TooLarge;

search_core::line_error! {
    /// Text that isn't a graph, and where.
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The line doesn't have the form that is described.
    #[error("expected {0}")]
    Expected(&'static str),
    /// A DIMACS edge names a vertex that the header doesn't have.
    #[error("there is no vertex {vertex}: the header has 1 to {order}")]
    NoSuchVertex {
        /// The edge's end.
        vertex: u64,
        /// The number of vertices.
        order: usize,
    },
    /// A line of an edge list has more or fewer fields than the others.
    #[error(
        "found {found} fields, expected {expected}; start a title with `#`, and end a lone vertex with a comma"
    )]
    Fields {
        /// The fields on this line.
        found: usize,
        /// The fields on most lines.
        expected: usize,
    },
    /// A graph6 line doesn't have the length that its number of vertices asks for.
    #[error("found {found} characters of edges, expected {expected}")]
    Length {
        /// The characters after the number of vertices.
        found: usize,
        /// How many there should be.
        expected: u64,
    },
    /// The graph or the line is past its limit.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// Reading failed, with this message. Nothing follows.
    #[error("{1}")]
    Io(io::ErrorKind, String),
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
