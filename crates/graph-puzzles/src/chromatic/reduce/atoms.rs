//! Decomposition by clique minimal separators, after Berry, Pogorelcnik and Simonet.
//!
//! Maximum cardinality search (MCS-M) orders the vertices for a minimal triangulation. Every clique
//! that is a minimal separator is then the set of earlier neighbors, in that triangulation, of a
//! vertex at which the cardinality didn't rise.

use search_core::Stopped;

use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The search takes vertices × edges steps. Past this many, a graph is left whole.
const MOST_STEPS: usize = 1 << 26;

/// The vertices of each atom of a connected graph in order, and how many it shares with later ones.
pub(super) fn of(
    graph: &Neighbors,
    watch: &Watch<'_>,
) -> Result<Vec<(Vec<usize>, usize)>, Stopped> {
    let (mut atoms, mut is_gone) = (Vec::new(), vec![false; graph.order()]);
    let is_affordable = graph.order().saturating_mul(graph.items.len()) <= MOST_STEPS;
    let is_cycle = graph.iter().all(|neighbors| neighbors.len() == 2);
    let cuts = if is_affordable && !is_cycle { cuts(graph, watch)? } else { Vec::new() };
    for (behind, clique) in cuts.into_iter().rev() {
        clique.iter().for_each(|&vertex| is_gone[vertex] = true);
        let mut atom = graph.flood(behind, &mut is_gone, watch)?;
        atom.extend(&clique);
        clique.iter().for_each(|&vertex| is_gone[vertex] = false);
        atom.sort_unstable();
        atoms.push((atom, clique.len()));
    }
    atoms.push(((0..graph.order()).filter(|&vertex| !is_gone[vertex]).collect(), 0));
    Ok(atoms)
}

/// Each separating clique, with a vertex behind it.
fn cuts(graph: &Neighbors, watch: &Watch<'_>) -> Result<Vec<(usize, Vec<usize>)>, Stopped> {
    let order = graph.order();
    // Each vertex's numbered neighbors in the triangulation: how many, and which if they are a clique.
    let (mut labels, mut cliques) = (vec![0; order], vec![Some(Vec::new()); order]);
    let (mut is_numbered, mut by_level) = (vec![false; order], vec![Vec::new(); order]);
    let (mut cuts, mut last_label) = (Vec::new(), None);
    while let Some(vertex) = (0..order).filter(|&it| !is_numbered[it]).max_by_key(|&it| labels[it])
    {
        if last_label.replace(labels[vertex]) >= Some(labels[vertex]) {
            cuts.extend(cliques[vertex].take().map(|clique| (vertex, clique)));
        }
        is_numbered[vertex] = true;

        // The triangulation joins it to each vertex that a path of lower labels leads to.
        let mut is_reached = is_numbered.clone();
        let mut reach = |other: &usize| !std::mem::replace(&mut is_reached[*other], true);
        let mut joined = Vec::from_iter(graph.of_vertex(vertex).filter(&mut reach));
        joined.iter().for_each(|&other| by_level[labels[other]].push(other));
        for level in 0..=labels[vertex] {
            while let Some(inner) = by_level[level].pop() {
                for other in graph.of_vertex(inner).filter(&mut reach) {
                    joined.extend((labels[other] > level).then_some(other));
                    by_level[labels[other].max(level)].push(other);
                }
            }
        }
        for other in joined {
            labels[other] += 1;
            cliques[other].take_if(|clique| clique.iter().any(|&it| !graph.are_joined(it, vertex)));
            cliques[other].iter_mut().for_each(|clique| clique.push(vertex));
        }
        watch.step(order + graph.items.len())?;
    }
    Ok(cuts)
}
