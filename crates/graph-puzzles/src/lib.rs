//! Exact solvers for puzzles on graphs. They take [any petgraph graph or plain pairs](AnyGraph), and
//! answer in your own ids. Their answers can be checked, and every search can be stopped.
//!
//! ```
//! use graph_puzzles::{LabeledGraph, chromatic, coloring, dominoes, euler};
//!
//! let streets = LabeledGraph::undirected([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")]);
//! assert_eq!(euler::path(&streets)?.to_string(), "c b a c d");
//! assert_eq!(coloring::minimize(&streets)?.color_count(), 3);
//! assert_eq!(chromatic::polynomial(&streets)?.at(3), 12);
//!
//! let ring = dominoes::ring([(1, 2), (3, 1), (3, 2)])?;
//! assert_eq!(ring.to_string(), "[1,2] [2,3] [3,1]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each puzzle has plain calls with good defaults, and a `Solver` for [limits](search_core::Limits).
//!
//! The [`guide`] walks through each topic, and has the source of the example programs.
//!
//! # Features
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `rayon` | yes | each `Solver`'s `parallel` |
//! | `serde` | no | `Serialize` and `Deserialize` for labeled graphs, trails, routes, chains, colorings, witnesses and polynomials; reading validates |

pub mod chromatic;
pub mod classic;
pub mod coloring;
pub mod dominoes;
pub mod dot;
pub mod euler;
mod first_few;
pub mod formats;
mod graph;
#[path = "../guide/mod.rs"]
pub mod guide;
mod product;
pub mod properties;
pub mod route;

pub use graph::any::AnyGraph;
pub use graph::labeled::LabeledGraph;
pub use {petgraph, search_core};
