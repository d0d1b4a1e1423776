//! A greedy cover of the edges by cliques, each of which is one constraint in place of many.

use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Pace;

/// Shows `visit` cliques that have every edge among them.
pub(in crate::coloring) fn cover_edges<P: Pace>(
    graph: &Neighbors,
    pace: &P,
    mut visit: impl FnMut(&[usize]) -> Result<(), P::Stop>,
) -> Result<(), P::Stop> {
    let mut is_covered = vec![false; graph.items.len()];
    let edges = |vertex| graph.range(vertex).map(|at| at as usize).zip(graph.of_vertex(vertex));
    for first in 0..graph.order() {
        for (edge, second) in edges(first) {
            if is_covered[edge] {
                continue;
            }
            let is_first_rarer = graph[first].len() < graph[second].len();
            let (few, many) = if is_first_rarer { (first, second) } else { (second, first) };
            // Each candidate comes with the number of uncovered edges that it would add.
            let mut candidates =
                Vec::from_iter(edges(few).map(|(at, it)| (usize::from(!is_covered[at]), it)));
            let (mut clique, mut next) = (vec![few], Some(many));
            while let Some(vertex) = next {
                pace.step(clique.len() + candidates.len())?;
                for &member in &clique {
                    let both_ways = [graph.edge(member, vertex), graph.edge(vertex, member)];
                    both_ways.into_iter().flatten().for_each(|at| is_covered[at] = true);
                }
                clique.push(vertex);
                candidates.retain_mut(|(gain, other)| {
                    let Some(at) = graph.edge(vertex, *other) else { return false };
                    *gain += usize::from(!is_covered[at]);
                    true
                });
                next = candidates.iter().max().filter(|it| it.0 > 0).map(|it| it.1);
            }
            visit(&clique)?;
        }
    }
    Ok(())
}
