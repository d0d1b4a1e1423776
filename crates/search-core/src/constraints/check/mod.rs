//! Solutions and their checks. The meaning of each constraint is written here once more, with no code
//! from the engine.

mod meaning;
mod propagator;
mod solution;

#[cfg(test)]
pub(super) use meaning::{holds, value};
pub use propagator::{PropagatorFault, check_propagator};
pub use solution::{Flaw, Solution};
