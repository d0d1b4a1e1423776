//! Limits, statistics, outcomes and threads, kept apart from the engines.

pub(crate) mod budget;
pub(crate) mod limits;
pub(crate) mod lock;
pub(crate) mod outcome;
pub(crate) mod stats;
pub(crate) mod turns;
pub(crate) mod workers;
