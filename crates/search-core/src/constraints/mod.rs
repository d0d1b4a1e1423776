//! Variables with finite domains, and constraints between them.
//!
//! Each choice is propagated through the constraints until nothing changes, and the search then
//! branches on the variable with the fewest values left.
//!
//! ```
//! use search_core::constraints::Model;
//!
//! // TO + GO = OUT, with a different digit for each letter.
//! let mut model = Model::new();
//! let [t, o, g, u] = model.variables(0..=9)?;
//! model.all_different([t, o, g, u])?;
//! model.require(o, |&o| o != 0)?;
//! model.linear([(10, t), (1, o), (10, g), (1, o), (-100, o), (-10, u), (-1, t)], 0..=0)?;
//!
//! let solution = model.solve()?;
//! assert_eq!([t, o, g, u].map(|letter| solution[letter]), [2, 1, 8, 0]);
//! assert_eq!(model.count()?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The examples `zebra` and `killer` are larger models.

mod domains;
mod model;
mod network;
mod propagators;
mod solver;
mod variable;

pub use model::{Model, ModelError};
pub use solver::{Solutions, Solver};
pub use variable::{Solution, Variable, Violation};
