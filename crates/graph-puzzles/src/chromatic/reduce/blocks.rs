//! Biconnected components, by Hopcroft and Tarjan's depth-first search.

use search_core::{Meter, Stopped};

use crate::graph::neighbors::Neighbors;

/// The vertices of each block in order, and the number of components.
pub(super) fn of(
    graph: &Neighbors,
    meter: &mut Meter<'_>,
) -> Result<(Vec<Vec<usize>>, usize), Stopped> {
    let (mut blocks, mut components) = (Vec::new(), 0);
    // A vertex's place among those that are in no block yet. It is compared only while it is there.
    let mut places = vec![None; graph.order()];
    for root in 0..graph.order() {
        if places[root].is_some() {
            continue;
        }
        (places[root], components) = (Some(0), components + 1);
        let mut waiting = vec![root];
        // Each vertex's place, its untried neighbors, and the lowest place that its subtree reaches.
        let mut path = vec![(0, graph.of_vertex(root), 0)];
        while let Some((place, neighbors, lowest)) = path.last_mut() {
            meter.tick(1)?;
            if let Some(next) = neighbors.next() {
                if let Some(reached) = places[next] {
                    *lowest = reached.min(*lowest);
                } else {
                    places[next] = Some(waiting.len());
                    path.push((waiting.len(), graph.of_vertex(next), waiting.len()));
                    waiting.push(next);
                }
                continue;
            }
            let (place, lowest) = (*place, *lowest);
            path.pop();
            let Some((parent, _, parents_lowest)) = path.last_mut() else { break };
            if lowest < *parent {
                *parents_lowest = lowest.min(*parents_lowest);
            } else {
                let mut block = waiting.split_off(place);
                block.push(waiting[*parent]);
                block.sort_unstable();
                blocks.push(block);
            }
        }
    }
    Ok((blocks, components))
}
