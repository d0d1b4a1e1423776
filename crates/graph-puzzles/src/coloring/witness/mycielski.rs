//! A generalized Mycielski graph, as the recipe that builds it.

/// A clique that has been extended by Mycielski's construction, once for each of its
/// [`layers`](Self::layers).
///
/// One step copies the graph so far into some layers. A copy is joined to the copies of its
/// neighbors in the layer before, where the graph itself comes before the first. A new vertex is then
/// joined to the whole last layer. With one layer that is the classic construction. By a theorem of
/// Stiebitz, every step needs one more color, whatever its number of layers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Mycielski<V> {
    pub(in crate::coloring) clique_size: usize,
    /// None is 0, so each step at least doubles the vertices.
    pub(in crate::coloring) layers: Vec<usize>,
    pub(in crate::coloring) vertices: Vec<V>,
}

impl<V> Mycielski<V> {
    /// The size of the clique.
    pub fn clique_size(&self) -> usize {
        self.clique_size
    }

    /// The number of layers of each step.
    pub fn layers(&self) -> &[usize] {
        &self.layers
    }

    /// The clique, and then for each step its layers and its new vertex. A vertex may serve twice.
    pub fn vertices(&self) -> &[V] {
        &self.vertices
    }
}

/// Shows `visit` each edge of a graph of that `order` that steps of these `layers` made from a
/// clique. There are far more edges than vertices, so they aren't stored.
pub(super) fn try_edges<E>(
    order: usize,
    layers: &[usize],
    visit: &mut dyn FnMut(usize, usize) -> Result<(), E>,
) -> Result<(), E> {
    let Some((&copies, earlier)) = layers.split_last() else {
        return (0..order).try_for_each(|b| (0..b).try_for_each(|a| visit(a, b)));
    };
    let (apex, base) = (order - 1, (order - 1) / (copies + 1));
    try_edges(base, earlier, &mut |a, b| {
        visit(a, b)?;
        (0..copies).map(|layer| layer * base).try_for_each(|before| {
            visit(before + a, before + base + b)?;
            visit(before + b, before + base + a)
        })
    })?;
    (apex - base..apex).try_for_each(|copy| visit(copy, apex))
}
