//! Reading and writing graph files: DIMACS, graph6 and edge lists.
//!
//! ```
//! use graph_puzzles::formats;
//!
//! let graph = formats::parse("c a loop, and an edge twice\np edge 3 9\ne 1 1\ne 1 2\ne 2 1\n")?;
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
//! Loops are kept: see [`LabeledGraph::loops`](crate::LabeledGraph::loops). In every format, blank
//! lines and lines that start with `#`, `%` or `//` are skipped, and any line ending, a byte order
//! mark and UTF-16 are fine. A file can declare up to ten million vertices, and a line can have 64 MiB.

mod dimacs;
mod edge_list;
mod error;
mod graph6;
mod reader;
mod source;

pub use dimacs::write_dimacs;
pub use edge_list::write_edge_list;
pub use error::{ParseError, ParseErrorKind, WriteError};
pub use graph6::write_graph6;
pub use reader::{Format, Reader, parse, read};
