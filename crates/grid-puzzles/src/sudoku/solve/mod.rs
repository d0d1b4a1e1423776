//! Finding solutions.
//!
//! The entry points are in [`solver`], [`batch`], [`unique`] and [`units`]. They all call
//! [`strategy`], which alone picks an engine: [`classic`] for plain 9×9 puzzles, and [`general`] for
//! every shape. The general engine runs the [`local`] search as one of its methods.

mod batch;
pub(super) mod classic;
pub(super) mod general;
mod local;
pub(super) mod solver;
mod strategy;
pub(super) mod unique;
mod units;
