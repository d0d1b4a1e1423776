//! The types around [`Backtrack`](crate::Backtrack): its observers, its other modes and their results.

// The page of `Backtrack` lists its methods in the order of these modules.
pub(crate) mod search;

mod cached;
mod estimate;
mod laws;
mod minimize;
mod observer;
#[cfg(feature = "rayon")]
pub(crate) mod parallel;
pub(crate) mod sample;
pub mod trace;
pub mod tree;
pub mod units;
pub(crate) mod walker;

pub use cached::Cached;
pub use estimate::{Estimate, TreeEstimate};
pub use laws::{BrokenLaw, Law};
pub use minimize::{Best, Minimize};
pub use observer::{Event, Observer};
pub use search::solutions::Solutions;
