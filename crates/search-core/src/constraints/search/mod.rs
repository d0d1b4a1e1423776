//! The questions that can be asked of a problem, and the searches that answer them.

mod branching;
mod conflict;
mod counting;
mod engine;
mod listing;
mod optimizing;
mod session;
mod solver;
#[cfg(test)]
mod tests;

pub use optimizing::Best;
pub use session::{Candidates, FailedAssumptions, Session};
pub use solver::{Solutions, Solver};
