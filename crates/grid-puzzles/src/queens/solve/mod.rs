//! The engines that produce placements.
//!
//! | question | engine |
//! |---|---|
//! | one placement on an empty board | [`explicit`], a formula |
//! | one completion of a puzzle | [`completion`], which runs [`local_search`] and clause learning |
//! | every completion, or their number | [`enumeration`], by exact cover |
//!
//! The last two work on the [`residual`] problem: the rows and columns that have no given queen.

pub(super) mod completion;
pub(super) mod enumeration;
pub(super) mod explicit;
mod local_search;
pub(super) mod residual;
mod squares;
