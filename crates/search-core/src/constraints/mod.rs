//! Variables with finite domains, and constraints between them.
//!
//! Each choice is propagated through the constraints until nothing changes, and the search then
//! branches on the variable with the fewest values left.
//!
//! ```
//! use search_core::constraints::Problem;
//!
//! // TO + GO = OUT, with a different digit for each letter.
//! let mut problem = Problem::new();
//! let [t, o, g, u] = problem.variables(0..=9)?;
//! problem.all_different([t, o, g, u])?;
//! problem.require(o, |&o| o != 0)?;
//! problem.linear([(10, t), (1, o), (10, g), (1, o), (-100, o), (-10, u), (-1, t)], 0..=0)?;
//!
//! let solution = problem.solve()?;
//! assert_eq!([t, o, g, u].map(|letter| solution[letter]), [2, 1, 8, 0]);
//! assert_eq!(problem.count()?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The examples `zebra` and `killer` are larger problems.

mod domains;
mod network;
mod problem;
mod propagators;
mod solution;
mod solver;
mod variable;

pub use problem::{Problem, ProblemError};
pub use solution::{Flaw, Solution};
pub use solver::{Solutions, Solver};
pub use variable::Variable;
