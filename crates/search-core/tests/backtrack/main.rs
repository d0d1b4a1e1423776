//! The engine against plain recursion, on random trees.

mod control;
mod laws;
mod oracle;
#[cfg(feature = "rayon")]
mod parallel;
mod sequential;
