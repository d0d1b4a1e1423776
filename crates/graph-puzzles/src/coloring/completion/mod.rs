//! Coloring with given colors, a list of allowed colors for each vertex, and a capacity for each color.

mod capacity;
mod engines;
mod list;
pub(super) mod listing;
pub(super) mod minimize;
pub(super) mod model;
pub(super) mod optimized;
pub(super) mod problem;
pub(super) mod puzzle;
pub(super) mod solver;

use super::Witness;

/// What an engine has found out about a puzzle.
enum Outcome {
    /// The color of each vertex.
    Solved(Vec<usize>),
    /// With a witness, if one turned up that the graph itself needs more colors than the palette.
    Impossible(Option<Witness<usize>>),
}
