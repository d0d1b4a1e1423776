//! Coloring with given colors, and with a list of allowed colors for each vertex.

pub(super) mod model;
pub(super) mod puzzle;
pub(super) mod search;
