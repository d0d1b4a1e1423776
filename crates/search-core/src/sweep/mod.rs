//! Counting by frontier-based dynamic programming, which is also called the transfer-matrix method.
//!
//! A sweep takes the parts of a problem in a fixed order. The *frontier* is all that the parts so far
//! mean for the rest. After each step, a [`Layer`] has every state that the frontier can be in, each
//! with a weight: a count or a polynomial. A [`Rule`] says which states follow a state at the next step,
//! and what each move multiplies the weight by. Moves that reach the same state add their weights.
//!
//! This module serves the puzzle crates, and is outside the compatibility promise.

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

mod layer;
mod weights;

pub use layer::{Layer, Rule};
pub use weights::{Factor, Layout};
