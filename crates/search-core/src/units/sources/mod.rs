//! A user's `Backtrack` as the source of a job's tree.

pub(crate) mod fingerprint;
pub(crate) mod searcher;
