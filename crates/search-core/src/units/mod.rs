//! Work units, tallies and checkpoints, over any engine that can count a stretch of its tree.
//!
//! Users reach these as [`backtrack::units`](crate::backtrack::units), which documents the stored format.

pub mod counter;
mod error;
mod job;
mod route;
mod run;
mod sources;
mod split;
mod stored;
mod stretch;
mod tally;
mod unit;

pub use error::Error;
pub use job::Job;
pub use tally::Tally;
pub(crate) use unit::Identity;
pub use unit::Unit;
