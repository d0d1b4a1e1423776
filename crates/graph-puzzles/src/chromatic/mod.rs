//! Chromatic polynomials: the number of ways to color a graph with x colors, for every x at once.
//!
//! Direction and parallel edges change nothing. A graph with a loop has the polynomial 0, and the
//! empty graph has 1.
//!
//! ```
//! use graph_puzzles::{chromatic, classic};
//!
//! let square = chromatic::polynomial(&classic::cycle(4)?)?;
//! assert_eq!(square.to_string(), "x**4 - 4*x**3 + 6*x**2 - 3*x");
//! assert_eq!(square.at(3), 18);
//! assert_eq!(chromatic::count(&classic::grid(8, 8)?, 3)?, 40_724_629_633_188_u64);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | get the whole [`Polynomial`] | [`polynomial`] |
//! | count for one number of colors, which reaches further | [`count`] |
//! | keep given colors | [`Partial`] |
//! | set limits, or use all cores | [`Solver`] |

mod partial;
mod polynomial;
mod reduce;
mod route;
mod solver;
mod strategy;
mod sweep;
mod text;

pub use partial::{Partial, PartialError};
pub use polynomial::Polynomial;
pub use solver::{Solver, count, polynomial};
pub use text::ParseError;
