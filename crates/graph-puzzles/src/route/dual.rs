//! The dual solutions, which show that no walk is cheaper. They are in half units.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub(super) enum Dual {
    /// For an undirected network. Each free end of the walk is one more vertex, whose edges to the ends of the
    /// required edges cost the `toll`.
    Cuts { cuts: Cuts, toll: i64 },
    /// For a directed one, a number for each vertex that no edge raises by more than it costs.
    Potentials(Vec<i64>),
}

/// Nested sets of vertices, each with a width. An edge costs at least the widths of the sets that it leaves or
/// enters. A set with an odd number of terminals needs one more pass across it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cuts {
    /// The earlier set around each, and its width. The first has all vertices.
    pub sets: Vec<(u32, u64)>,
    /// For each vertex, the smallest set that has it.
    pub innermost: Vec<u32>,
}

impl Cuts {
    pub fn new(order: usize) -> Self {
        Self { sets: vec![(0, 0)], innermost: vec![0; order] }
    }

    /// A new set within another, or that one if it would have no width.
    pub fn add(&mut self, outside: u32, width: i64) -> u32 {
        if width == 0 {
            return outside;
        }
        self.sets.push((outside, width.unsigned_abs()));
        self.sets.len() as u32 - 1
    }
}
