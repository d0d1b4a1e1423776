//! The steps of a sweep. Each vertex has a slot for as long as it is in the frontier.

use search_core::TooLarge;
use search_core::internal::bits;

use crate::graph::neighbors::Neighbors;
use crate::graph::sweep::Sweep;

/// What happens at one vertex.
pub(super) struct Step {
    pub slot: usize,
    /// The slots that are handed out at this step: to later neighbors, and perhaps to the vertex.
    pub new: u64,
    /// The slots in use, with those.
    pub used: u64,
    /// The slots of its later neighbors.
    pub later: u64,
    /// For each slot, the slots of its vertex's neighbors.
    pub neighbors: [u64; 64],
}

/// The steps, unless they need more than `most_slots`.
pub(super) fn steps(
    graph: &Neighbors,
    sweep: &Sweep,
    most_slots: usize,
) -> Result<impl Iterator<Item = Step>, TooLarge> {
    TooLarge::check("the width of the graph", sweep.width(), most_slots)?;
    let (mut slots, mut is_reached) = (vec![None; graph.order()], vec![false; graph.order()]);
    let (mut neighbors, mut used) = ([0; 64], 0_u64);
    Ok(sweep.order.iter().map(move |&vertex| {
        let before = used;
        for newcomer in graph.of_vertex(vertex).chain([vertex]) {
            if std::mem::replace(&mut is_reached[newcomer], true) {
                continue;
            }
            let slot = used.trailing_ones() as usize;
            (slots[newcomer], used) = (Some(slot), used | 1 << slot);
            for other in graph.of_vertex(newcomer).filter_map(|other| slots[other]) {
                neighbors[slot] |= 1 << other;
                neighbors[other] |= 1 << slot;
            }
        }
        let slot = slots[vertex].take().unwrap_or_default();
        let step = Step { slot, new: used ^ before, used, later: neighbors[slot], neighbors };
        for other in bits::ones(std::mem::take(&mut neighbors[slot])) {
            neighbors[other] ^= 1 << slot;
        }
        used ^= 1 << slot;
        step
    }))
}
