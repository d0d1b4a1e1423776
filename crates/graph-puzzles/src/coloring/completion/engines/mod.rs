//! The searches for a coloring within lists, given colors and capacities.

pub(super) mod finder;
pub(super) mod formula;
pub(super) mod greedy;
pub(super) mod optimize;
pub(super) mod reduction;
