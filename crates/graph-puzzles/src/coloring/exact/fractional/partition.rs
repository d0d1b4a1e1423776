//! A coloring whose classes must all be among the heaviest sets, as an exact cover of the vertices.
//!
//! Every such cover has exactly k classes. So each class meets every clique of k vertices, and exactly one
//! class misses a clique of k − 1 (Vasquez). The first fact drops sets, and the second is one more item.

use fixedbitset::FixedBitSet;
use search_core::Stopped;
use search_core::cover::numbered::Matrix;
use search_core::internal::Random;

use super::simplex::Rows;
use crate::coloring::exact::subgraphs::cover::cover_edges;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// Of each size. More would slow the search more than they prune it.
const MOST_CLIQUES: usize = 64;

/// The items are the vertices, and then the cliques that one class misses.
pub(super) fn matrix<'a>(
    graph: &Neighbors,
    colors: usize,
    sets: impl Iterator<Item = &'a Rows>,
    watch: &Watch<'_>,
) -> Result<Matrix, Stopped> {
    let mut by_slack = [Vec::new(), Vec::new()];
    cover_edges(graph, watch, |clique| {
        let cliques = by_slack.get_mut(colors.saturating_sub(clique.len()));
        if let Some(cliques) = cliques.filter(|it| it.len() < MOST_CLIQUES) {
            cliques.push(FixedBitSet::from_iter(clique.iter().copied()));
        }
        Ok(())
    })?;
    let [met_by_all, missed_once] = by_slack;
    let mut matrix = Matrix::new(graph.order() + missed_once.len(), 0);
    // Pricing lists similar sets together, and a search in that order stays in one corner for long.
    let mut sets = Vec::from_iter(sets);
    Random::new(0).shuffle(&mut sets);
    for set in sets {
        watch.step(set.len() * (1 + met_by_all.len() + missed_once.len()))?;
        let vertices = || set.iter().map(|&it| usize::from(it));
        let misses = |clique: &FixedBitSet| !vertices().any(|it| clique.contains(it));
        if !met_by_all.iter().any(misses) {
            let missed = (graph.order()..).zip(&missed_once).filter(|it| misses(it.1));
            matrix.add(vertices().chain(missed.map(|it| it.0)));
        }
    }
    Ok(matrix)
}

#[cfg(test)]
mod tests {
    use search_core::{Budget, Integer, Limits};

    use super::{Neighbors, Random, Rows, Watch, matrix};

    /// The ways to split the vertices of `left` into some of the sets.
    fn partitions(left: u32, sets: &[u32]) -> u64 {
        let first = left & left.wrapping_neg();
        let fitting = sets.iter().filter(|&&set| set & first != 0 && set & !left == 0);
        u64::from(left == 0) + fitting.map(|set| partitions(left & !set, sets)).sum::<u64>()
    }

    #[test]
    fn cliques_lose_no_partition() {
        let (random, budget) = (&mut Random::new(1), Budget::new(&Limits::new()));
        let (mut solvable, mut pruned) = (0, 0);
        for round in 0..200 {
            let (colors, size) = [(4, 3), (3, 4), (5, 2)][round % 3];
            let order = colors * size;
            let pairs = (0..order).flat_map(|a| (0..a).map(move |b| (a, b)));
            let edges = Vec::from_iter(pairs.filter(|_| random.index(size + 1) == 0));
            let has = |set: u32, vertex: usize| set >> vertex & 1 == 1;
            let sets = Vec::from_iter((0..1_u32 << order).filter(|&set| {
                set.count_ones() as usize == size
                    && !edges.iter().any(|&(a, b)| has(set, a) && has(set, b))
            }));
            let members =
                |&set: &u32| (0..order as u16).filter(|&it| has(set, it.into())).collect();
            let rows: Vec<Rows> = sets.iter().map(members).collect();
            let arcs = edges.iter().flat_map(|&(a, b)| [(a, b as u32), (b, a as u32)]);

            let matrix =
                matrix(&Neighbors::new(order, arcs), colors, rows.iter(), &Watch::new(&budget))
                    .unwrap();
            let truth = partitions((1 << order) - 1, &sets);
            assert_eq!(
                matrix.search(&budget).unwrap().count(&budget),
                Ok(Integer::from(truth)),
                "{edges:?}"
            );
            solvable += usize::from(truth > 0);
            pruned += usize::from(truth > 0 && matrix.option(0).any(|item| item >= order));
        }
        assert!(solvable > 100 && pruned > 10, "{solvable} {pruned}");
    }
}
