//! Exact cover: choose options so that every item is in exactly one.
//!
//! Tilings, rosters and many placement puzzles have this form. *Secondary* items may also stay
//! uncovered. The search branches on the item with the fewest options left, as dancing links does.
//!
//! ```
//! use search_core::cover::Problem;
//!
//! // Staff each day once. Two of the shifts need the only van.
//! let mut week = Problem::new(["Mon", "Tue", "Wed"])?.with_secondary(["van"])?;
//! week.add("early run", ["Mon", "van"])?;
//! week.add("late run", ["Tue", "Wed", "van"])?;
//! week.add("desk", ["Tue", "Wed"])?;
//!
//! let plan = week.solve()?;
//! assert_eq!(Vec::from_iter(plan.options()), [&"early run", &"desk"]);
//! plan.verify()?;
//! assert_eq!(week.count()?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine;
mod links;
mod masks;
mod matrix;
mod problem;
mod rings;
mod solver;
mod strategy;

/// Exact cover over items that are already numbered. It serves the puzzle crates, and is outside the
/// compatibility promise.
#[doc(hidden)]
pub mod numbered {
    pub use super::matrix::Matrix;
    pub use super::strategy::CoverSearch;
}

pub use problem::{Cover, Flaw, Problem, ProblemError};
pub use solver::{Solutions, Solver};
