//! A problem as the user states it. Nothing here depends on the engine.
//!
//! Every variable is an integer: a typed one stands for a position in its list of values, and a boolean
//! is 0 or 1. The public methods check their arguments, and turn them into [`constraint`]s.

pub(super) mod branching;
pub(super) mod constraint;
pub(super) mod domain;
mod functions;
pub(super) mod globals;
pub(super) mod handles;
mod logic;
pub(super) mod problem;
pub(super) mod sum;
mod typed;
