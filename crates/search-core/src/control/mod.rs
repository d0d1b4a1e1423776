//! Stopping, counting and reporting, kept apart from the engines.

pub(crate) mod crew;
pub(crate) mod limits;
pub(crate) mod meter;
pub(crate) mod outcome;
pub(crate) mod stats;
