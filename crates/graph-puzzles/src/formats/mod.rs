//! Reading and writing graph files: DIMACS, graph6, sparse6, digraph6, Matrix Market and edge lists.
//!
//! ```
//! use graph_puzzles::formats;
//!
//! let graph = formats::parse("c a loop, and an edge twice\np edge 3 3\ne 1 1\ne 1 2\ne 2 1\n")?;
//! assert_eq!(Vec::from_iter(graph.loops()), ["1"]);
//! let graph = graph.without_loops();
//! assert_eq!((graph.vertices().len(), graph.edges().len()), (3, 1));
//!
//! let mut text = Vec::new();
//! formats::write_graph6(&graph, &mut text)?;
//! assert_eq!(text, b"B_\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`Format`] is chosen once, from the first lines, and then read strictly. A line that could mean
//! two things is an error that says how to choose. Loops are kept: see
//! [`LabeledGraph::loops`](crate::LabeledGraph::loops).
//!
//! In every format, blank lines and lines that start with `#`, `%` or `//` are skipped. Text is UTF-8,
//! or UTF-16 with a byte order mark, and any line ending is fine. A file can declare up to ten million
//! vertices, a line can have 64 MiB, and a graph must fit in the reader's [memory](Reader::memory).

mod error;
mod groups;
mod nauty;
mod numbered;
mod pairs;
mod reader;
mod source;
mod table;
mod write;

pub use error::{ParseError, ParseErrorKind, WriteError};
pub use groups::read_groups;
pub use reader::{Format, Reader, parse, read};
pub use write::{
    write_digraph6, write_dimacs, write_edge_list, write_graph6, write_matrix_market, write_sparse6,
};
