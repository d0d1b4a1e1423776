//! Searches for subgraphs that need many colors, each of which gives a lower bound.

pub(crate) mod bitgraph;
pub(crate) mod cliques;
pub(crate) mod cover;
pub(crate) mod mycielski;
pub(crate) mod odd_cycle;
