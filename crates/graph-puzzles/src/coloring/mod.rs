//! Vertex coloring: neighbors get different colors, which are numbers from 0.
//!
//! Direction and parallel edges change nothing. A loop makes a graph impossible to color, and the
//! empty graph needs no colors.
//!
//! ```
//! use graph_puzzles::{classic, coloring, search_core::Limits};
//! use std::time::Duration;
//!
//! let graph = classic::queens(6, 6)?;
//! let limits = Limits::new().time(Duration::from_secs(10));
//! let best = coloring::Solver::new().limits(limits).minimize(&graph)?;
//! best.coloring().verify(&graph)?;
//! assert_eq!((best.color_count(), best.lower_bound()), (7, 7));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | color a large graph at once | [`greedy`] |
//! | color what fits in a number of colors | [`fit`] |
//! | know whether that many colors suffice | [`solve`] |
//! | find the fewest colors, or bounds on them | [`minimize`], or a [`Solver`] with a limit |
//! | keep given colors, or limit a vertex's colors | [`Puzzle`] |
//! | end a timetable with such rules as early as can be | [`Puzzle::minimize`] |
//! | fit sizes into capacities, as evenly as can be | [`Puzzle::with_sizes`], [`Solver::balance`] |
//! | do the best with too few colors | [`Solver::least_left_out`], [`Solver::fewest_clashes`], [`Solver::obstruction`] |
//! | have a lower bound that can be checked | [`Solver::evidence`] |
//! | go through millions of small graphs | [`chromatic_number`] |
//! | add a rule of your own | [`Puzzle::to_problem`], or [`Model`] for your own backtracking |
//! | color edges | [`edges`] |

mod answer;
mod completion;
pub mod edges;
mod exact;
mod heuristics;
mod names;
mod obstruction;
mod small;
mod solver;
mod witness;

pub use answer::{Best, Coloring, Flaw, Reason};
pub use completion::listing::Solutions;
pub(crate) use completion::listing::count_beyond;
pub use completion::minimize::BestCompletion;
pub use completion::model::{FewestColors, Model, Paint};
pub use completion::optimized::Optimized;
pub use completion::problem::ColorVariables;
pub use completion::puzzle::{Puzzle, PuzzleError};
pub use completion::solver::Uniqueness;
pub(crate) use exact::is_plainly_too_few;
pub use obstruction::Obstruction;
pub use solver::{Solver, chromatic_number, fit, greedy, minimize, solve};
pub use witness::{Mycielski, Refutation, Weights, Witness, WitnessFlaw};
