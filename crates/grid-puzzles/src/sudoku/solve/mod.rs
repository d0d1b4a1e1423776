//! Finding solutions.
//!
//! The entry points are in [`solver`], [`batch`], [`unique`], [`setting`] and [`units`]. They all
//! call [`strategy`], which alone picks an engine: [`classic`] for plain 9×9 puzzles, [`variant`]
//! for those with rules, and [`general`] for any groups. The general engine runs the [`local`]
//! search as one of its methods.

mod batch;
pub(super) mod classic;
pub(super) mod general;
mod local;
pub(super) mod setting;
pub(super) mod solver;
mod strategy;
pub(super) mod unique;
mod units;
pub(super) mod variant;
