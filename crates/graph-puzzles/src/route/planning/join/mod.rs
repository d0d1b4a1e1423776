//! The cheapest edges to repeat in an undirected network: a minimum T-join (Edmonds and Johnson).
//!
//! The *terminals* are the vertices of the wrong parity. The join consists of shortest paths between the pairs of
//! a minimum perfect matching of them, which [`blossom`] finds.

mod blossom;
mod regions;

use petgraph::unionfind::UnionFind;
use search_core::{Budget, Stopped};

use crate::route::dual::Cuts;
use crate::route::streets::{Paths, Streets};
use blossom::Matching;

/// After a stop, the paths may still take this many looks at each edge.
const STEPS_AFTER_STOP: usize = 8;

/// Adds passes until each vertex's `surplus` is even. After a stop they are not the cheapest.
pub(in crate::route) fn balance(
    streets: &Streets,
    surplus: &[i64],
    first_free: u32,
    passes: &mut [u32],
    budget: &Budget,
) -> (Cuts, Option<Stopped>) {
    let mut is_odd = Vec::from_iter(surplus.iter().map(|it| it % 2 != 0));
    let mut matching = Matching::new(
        streets,
        (0..streets.order() as u32).filter(|&it| is_odd[it as usize]).collect(),
    );
    let mut stop = budget.metered(|meter| matching.run(meter)).err();
    let ((pairs, cuts), mut paths) = (matching.finish(first_free), Paths::new(streets));
    let mut checked = 0;
    for [a, b] in pairs {
        if paths.steps > checked + (1 << 14) + STEPS_AFTER_STOP * streets.ends.len() {
            (checked, stop) = (
                paths.steps - STEPS_AFTER_STOP * streets.ends.len(),
                stop.or(budget.check().err()),
            );
            if stop.is_some() {
                break;
            }
        }
        // A free end is the later vertex, and a search toward it would have to go everywhere first.
        paths.search([b], a, |_, exit| exit.to < first_free || exit.to == a);
        paths.back_from(a).for_each(|edge| passes[edge] += 1);
        (is_odd[a as usize], is_odd[b as usize]) = (false, false);
    }
    if is_odd.contains(&true) {
        join_in_forest(streets, is_odd, passes);
    }
    (cuts, stop)
}

/// The only join in a minimum spanning forest.
fn join_in_forest(streets: &Streets, mut is_odd: Vec<bool>, passes: &mut [u32]) {
    let (mut edges, mut sets) =
        (Vec::from_iter(streets.costs.iter().zip(0_u32..)), UnionFind::new(is_odd.len()));
    edges.sort_unstable();
    // For each vertex, its number of edges in the forest and their exclusive or.
    let mut incident = vec![(0, 0); is_odd.len()];
    for (_, edge) in edges {
        let [a, b] = streets.ends[edge as usize];
        if sets.union(a, b) {
            for end in [a, b].map(|it| it as usize) {
                incident[end] = (incident[end].0 + 1, incident[end].1 ^ edge);
            }
        }
    }
    for mut leaf in 0..is_odd.len() {
        while let (1, edge) = incident[leaf] {
            let next = streets.other_end(edge as usize, leaf as u32) as usize;
            (incident[leaf], incident[next]) =
                ((0, 0), (incident[next].0 - 1, incident[next].1 ^ edge));
            passes[edge as usize] += u32::from(is_odd[leaf]);
            is_odd[next] ^= is_odd[leaf];
            leaf = next;
        }
    }
}
