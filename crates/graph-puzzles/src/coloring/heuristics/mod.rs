//! Quick colorings with no proof, and the vertex orders behind them.

pub(super) mod degeneracy;
pub(super) mod first_fit;
pub(super) mod heuristic;
pub(super) mod spill;
pub(super) mod start;
