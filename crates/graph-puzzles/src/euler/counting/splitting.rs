//! The circuits of an undirected graph, by splitting off one vertex after another.
//!
//! A circuit pairs up the edges at each vertex. Pairing a–v with v–b leaves a graph with the edge
//! a–b instead, and that graph's circuits. Many pairings leave the same graph, which is then counted
//! once with a weight. Those graphs differ only at the frontier of the sweep, so only that is stored.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use search_core::{Integer, Meter, Stopped};

use super::frontiers::{Bundle, Frontiers};
use crate::euler::existence::Degrees;
use crate::graph::compact::Compact;
use crate::graph::lists::Lists;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};
use crate::graph::sweep::{Growth, Sweep};

/// A frontier's graphs are far more than this, so a better order is worth much.
const GROWTH: Growth = Growth { per_vertex: 3.0, per_edge: 1.0, effort_per_state: 10.0 };

/// The circuits up to rotation and reversal. The graph has some, and has no loops.
pub(super) fn undirected_circuits(
    graph: &Compact,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let watch = &Watch::new(meter.budget());
    let order = narrow_order(&Neighbors::of(graph, watch)?, watch)?;
    let mut rank = vec![0; graph.order];
    (0..).zip(&order).for_each(|(position, &vertex)| rank[vertex] = position);
    let ranked = graph.pairs().map(|(a, b)| (rank[a].min(rank[b]) as usize, rank[a].max(rank[b])));
    let (onward, degrees) = (Lists::paced(order.len(), ranked, watch)?, Degrees::of(graph, watch)?);

    let mut splitter = Splitter {
        unswept_ends: order.iter().map(|&vertex| degrees.total(vertex) as u32).collect(),
        unswept_edges: graph.ends.len(),
        weight_bits: 0.0,
        circuits: Integer::ZERO,
    };
    let mut graphs = Frontiers::new(0, meter.budget())?;
    *graphs.weight_of(&[], 0.0)? += 1;
    for vertex in 0..order.len() {
        graphs = splitter.split_off(vertex as u32, &onward[vertex], graphs, meter)?;
        meter.budget().add_progress(1.0 / order.len() as f64);
    }
    Ok(splitter.circuits)
}

fn narrow_order(graph: &Neighbors, watch: &Watch<'_>) -> Result<Vec<usize>, Stopped> {
    let mut sweep = Sweep::new(graph, watch)?;
    sweep.improve(graph, GROWTH, f64::INFINITY, watch)?;
    Ok(sweep.order)
}

struct Splitter {
    /// The ends at each vertex of the edges that are in no frontier yet.
    unswept_ends: Vec<u32>,
    unswept_edges: usize,
    /// Enough for the sum of all weights.
    weight_bits: f64,
    circuits: Integer,
}

impl Splitter {
    /// Pairs up all edges at `vertex`, which is the lowest that has any. Those to the vertices of
    /// `onward` are in no frontier yet.
    fn split_off<'a>(
        &mut self,
        vertex: u32,
        onward: &[u32],
        graphs: Frontiers<'a>,
        meter: &mut Meter<'a>,
    ) -> Result<Frontiers<'a>, Stopped> {
        self.unswept_edges -= onward.len();
        onward.iter().for_each(|&other| self.unswept_ends[other as usize] -= 1);
        let mut new_edges = Vec::from_iter(onward.iter().map(|&other| ([vertex, other], 1)));
        merge_parallel(&mut new_edges);

        // All graphs have the same degrees, but for the loops that were taken out.
        let (mut by_pairs_left, mut frontier) = (BTreeMap::new(), Vec::new());
        for (old_edges, weight) in graphs.iter() {
            frontier.clear();
            frontier.extend(old_edges.iter().chain(&new_edges));
            merge_parallel(&mut frontier);
            let peers =
                with_pairs(&mut by_pairs_left, degree(&frontier, vertex) / 2, &graphs, meter)?;
            *peers.weight_of(&frontier, self.weight_bits)? += weight;
            meter.tick(1)?;
        }
        drop(graphs);
        while let Some((pairs, graphs)) = by_pairs_left.pop_last() {
            let Some(pairs) = pairs.checked_sub(1) else { return Ok(graphs) };
            self.pair_once(&graphs, with_pairs(&mut by_pairs_left, pairs, &graphs, meter)?, meter)?;
        }
        Frontiers::new(0, meter.budget())
    }

    /// Pairs the first edge of each graph in every way, and adds what is left to `rests`.
    fn pair_once(
        &mut self,
        graphs: &Frontiers<'_>,
        rests: &mut Frontiers<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stopped> {
        let (mut rest, mut most_ways, watch) = (Vec::new(), 1, Watch::new(meter.budget()));
        for (frontier, weight) in graphs.iter() {
            let ([vertex, a], mut all_ways) = (frontier[0].0, 0);
            let partners = frontier.iter().take_while(|(ends, _)| ends[0] == vertex);
            for (index, &([_, b], count)) in partners.enumerate() {
                let mut ways = u64::from(count) - u64::from(index == 0);
                if ways == 0 {
                    continue;
                }
                rest.clear();
                rest.extend(frontier);
                remove(&mut rest, index);
                remove(&mut rest, 0);
                if a != b {
                    add(&mut rest, [a, b]);
                } else if rest.is_empty() && self.unswept_edges == 0 {
                    self.circuits += weight;
                    continue;
                } else {
                    // The new loop fits in either way round, at any of its vertex's other visits.
                    ways *= u64::from(degree(&rest, a) + self.unswept_ends[a as usize]);
                }
                if ways > 0 {
                    *rests.weight_of(&rest, self.weight_bits)? += weight * ways;
                    all_ways += ways;
                }
                watch.step(rest.len())?;
            }
            most_ways = most_ways.max(all_ways);
            meter.tick(1)?;
        }
        self.weight_bits += (most_ways as f64).log2();
        Ok(())
    }
}

fn with_pairs<'m, 'a>(
    by_pairs: &'m mut BTreeMap<u32, Frontiers<'a>>,
    pairs: u32,
    sources: &Frontiers<'_>,
    meter: &Meter<'a>,
) -> Result<&'m mut Frontiers<'a>, Stopped> {
    Ok(match by_pairs.entry(pairs) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(Frontiers::new(sources.len(), meter.budget())?),
    })
}

fn degree(frontier: &[Bundle], vertex: u32) -> u32 {
    frontier.iter().filter(|(ends, _)| ends.contains(&vertex)).map(|(_, count)| count).sum()
}

fn merge_parallel(frontier: &mut Vec<Bundle>) {
    frontier.sort_by_key(|&(ends, _)| ends);
    frontier.dedup_by(|(ends, count), (kept_ends, kept_count)| {
        let is_parallel = ends == kept_ends;
        *kept_count += if is_parallel { *count } else { 0 };
        is_parallel
    });
}

fn add(frontier: &mut Vec<Bundle>, ends: [u32; 2]) {
    match frontier.binary_search_by_key(&ends, |&(ends, _)| ends) {
        Ok(index) => frontier[index].1 += 1,
        Err(index) => frontier.insert(index, (ends, 1)),
    }
}

fn remove(frontier: &mut Vec<Bundle>, index: usize) {
    frontier[index].1 -= 1;
    if frontier[index].1 == 0 {
        frontier.remove(index);
    }
}
