//! The types around [`Backtrack`](crate::Backtrack): its observers, its other modes and their results.

// The page of `Backtrack` lists its methods in the order of these modules.
pub(crate) mod search;

mod sequential;

mod solutions;

mod cached;
mod estimate;
mod laws;
mod minimize;
mod observer;
#[cfg(feature = "rayon")]
mod parallel;
mod place;
mod sample;
#[cfg(feature = "rayon")]
mod task;
pub mod trace;
pub mod tree;
pub mod units;
mod walker;
pub(crate) mod within;

pub use cached::Cached;
pub use estimate::{Estimate, TreeEstimate};
pub use laws::{BrokenLaw, Law};
pub use minimize::{Best, Minimize};
pub use observer::{Event, Observer};
pub use solutions::Solutions;
