//! Conflict-driven clause learning: the kernel under `constraints`, large Sudoku, queens and coloring.
//!
//! At-most-one groups are constraints of their own, because as clauses they would be quadratically
//! many. The rest is the usual design: two watched literals (`propagate`), first-UIP learning
//! (`analyze`), decisions by activity (`order`) or by `beliefs`, and restarts with a bounded store
//! of learned clauses (`search`, `store`). A `Theory` adds propagators that explain their
//! inferences on demand, which is lazy clause generation (Ohrimenko, Stuckey and Codish).

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

mod analyze;
mod assignment;
mod beliefs;
mod clauses;
mod literal;
mod order;
mod proof;
mod propagate;
mod search;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use assignment::Cause;
pub use clauses::{Clauses, Phases, Policy};
pub use literal::Literal;
pub use proof::Proof;
pub(crate) use propagate::Conflict;
pub(crate) use search::Theory;
pub use search::Verdict;
