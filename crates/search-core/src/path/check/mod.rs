//! Checks of paths and of estimates.

pub(crate) mod audit;
pub(crate) mod verify;
