//! The types that describe a question and its answer. They depend on no engine.

pub(super) mod placement;
pub(super) mod puzzle;
pub(super) mod state;
