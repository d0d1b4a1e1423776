//! Vertex weights that bound the colors, as a solution of the dual of the fractional coloring.

use std::sync::Arc;

/// Weights on the vertices of a subgraph, such that k color classes can't carry them all.
///
/// No independent set weighs more than some W. If the total T is more than kW, that settles it.
///
/// Otherwise, the classes of a coloring can be grown into k maximal independent sets that cover the
/// vertices, and each must weigh at least T − (k − 1)W. The witness then has a tree of cases about
/// those sets. Each case brings weights of its own, which rule out more sets in the same way. If any are
/// left, it names a few vertices and splits in two: one of the k sets has them all, or none has. In the
/// first half, that group of vertices is one more thing to cover, and has a weight too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[expect(clippy::struct_field_names, reason = "it is their name")]
pub struct Weights<V> {
    pub(in crate::coloring) too_few: usize,
    pub(in crate::coloring) vertices: Vec<V>,
    pub(in crate::coloring) weights: Vec<u32>,
    pub(in crate::coloring) heaviest: u64,
    /// In preorder.
    pub(in crate::coloring) cases: Arc<[Case]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(in crate::coloring) struct Case {
    /// Of the vertices, and then of the groups that must be covered.
    pub weights: Vec<u32>,
    /// The positions of the vertices that it splits on.
    pub split: Vec<usize>,
}

/// The most vertices that have weights.
pub(in crate::coloring) const MOST_WEIGHTED: usize = 512;

impl<V> Weights<V> {
    /// Each vertex of the subgraph, with its weight.
    pub fn iter(&self) -> impl Iterator<Item = (&V, u32)> + Clone {
        self.vertices.iter().zip(self.weights.iter().copied())
    }

    /// A weight that no independent set exceeds.
    pub fn heaviest(&self) -> u64 {
        self.heaviest
    }

    pub(super) fn is_well_formed(&self) -> bool {
        let order = self.vertices.len();
        order <= MOST_WEIGHTED
            && (1..order).contains(&self.too_few)
            && self.weights.len() == order
            && self.cases.iter().flat_map(|case| &case.split).all(|&it| it < order)
    }
}
