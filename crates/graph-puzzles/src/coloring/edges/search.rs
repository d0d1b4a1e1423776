//! The fewest colors for the edges: fans, the counting bound, random Kempe swaps, and then the line graph.

use petgraph::unionfind::UnionFind;
use search_core::internal::Random;
use search_core::{Budget, Stopped, Unsolved};

use super::EdgeWitness;
use super::painter::Painter;
use crate::coloring::exact::{self, Options};
use crate::coloring::{heuristics::degeneracy, heuristics::first_fit};
use crate::graph::compact::Compact;
use crate::graph::lists::Lists;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The steps of random swaps, at least and for each edge, before the exact search.
const LEAST_SHAKING: u64 = 20_000;
const SHAKING_PER_EDGE: u64 = 500;
const BYTES_PER_LINE_EDGE: usize = 32;

/// A painter that has tried every edge with as many colors as the largest degree, and that bound.
pub(super) fn first_sweep<'a, P: Pace>(
    graph: &'a Compact,
    pace: &P,
) -> Result<(Painter<'a>, EdgeWitness<usize>), P::Stop> {
    let mut degrees = vec![0; graph.order];
    graph.ends.as_flattened().iter().for_each(|&end| degrees[end as usize] += 1);
    let busiest = degrees.iter().copied().enumerate().max_by_key(|it| it.1);
    let witness = busiest
        .map_or(EdgeWitness::OddSet { vertices: Vec::new(), colors: 0 }, |(vertex, colors)| {
            EdgeWitness::Degree { vertex, colors }
        });
    let mut painter = Painter::new(&graph.ends, &degrees, pace)?;
    painter.sweep(witness.colors() as u32, pace)?;
    Ok((painter, witness))
}

/// Adds one color after another until every edge has one.
pub(super) fn finish<P: Pace>(
    mut painter: Painter<'_>,
    mut palette: u32,
    pace: &P,
) -> Result<Vec<u32>, P::Stop> {
    while !painter.left.is_empty() {
        palette += 1;
        painter.sweep(palette, pace)?;
    }
    Ok(painter.colors)
}

/// Makes a coloring and a bound meet. The painter's palette is that bound.
pub(super) fn close_gap(
    graph: &Compact,
    mut painter: Painter<'_>,
    (colors, witness): (&mut Vec<u32>, &mut EdgeWitness<usize>),
    options: Options,
    budget: &Budget,
) -> Result<(), Stopped> {
    let watch = &Watch::new(budget);
    if let Some(odd_set) = densest_odd_set(graph, witness.colors(), watch)? {
        *witness = odd_set;
    }
    let (palette, mut random) = (witness.colors() as u32, Random::new(options.seed));
    let last_step = painter.steps + LEAST_SHAKING + SHAKING_PER_EDGE * graph.ends.len() as u64;
    while first_fit::color_count(colors) > witness.colors() && painter.steps < last_step {
        painter.shake(palette, &mut random, watch)?;
        painter.sweep(palette, watch)?;
        if painter.left.is_empty() {
            colors.clone_from(&painter.colors);
        }
    }
    if first_fit::color_count(colors) == witness.colors() {
        return Ok(());
    }

    let at_both_ends = |edge, a, b| ((a, edge as u32), Some((b, edge as u32)));
    let stars = Lists::of_edges(graph.order, &graph.ends, at_both_ends, watch)?;
    let (mut tables, mut ends) = (budget.meter()?, Vec::new());
    tables.hold(
        stars
            .iter()
            .map(|it| it.len().saturating_mul(it.len()) / 2)
            .fold(0, usize::saturating_add)
            .saturating_mul(BYTES_PER_LINE_EDGE),
    )?;
    for star in stars.iter() {
        for (rank, &b) in star.iter().enumerate() {
            ends.extend(star[..rank].iter().map(|&a| [a, b]));
            watch.step(1 + rank)?;
        }
    }
    let line =
        Neighbors::of(&Compact { order: graph.ends.len(), ends, is_directed: false }, watch)?;
    while first_fit::color_count(colors) > witness.colors() {
        match exact::decide(&line, first_fit::color_count(colors) - 1, None, options, budget) {
            Ok(fewer) => *colors = fewer,
            Err(Unsolved::Impossible(proof)) => *witness = EdgeWitness::LineGraph(proof),
            Err(Unsolved::Stopped(why)) => return Err(why),
        }
    }
    Ok(())
}

/// The best counting bound above `known`, among the components that arise when the vertices come back in
/// reverse degeneracy order.
fn densest_odd_set(
    graph: &Compact,
    known: usize,
    watch: &Watch<'_>,
) -> Result<Option<EdgeWitness<usize>>, Stopped> {
    // These lists repeat a neighbor for each parallel edge.
    let both_ways = |_, a, b| ((a, b as u32), Some((b, a as u32)));
    let lists = Lists::of_edges(graph.order, &graph.ends, both_ways, watch)?;
    let order = Vec::from_iter(degeneracy::order(&lists, watch)?.into_iter().rev().map(|it| it.0));
    // The vertices and the edges of each component, at its root.
    let (mut sets, mut counts) = (UnionFind::new(graph.order), vec![[0_usize; 2]; graph.order]);
    let mut best = (known, None);
    for (rank, &vertex) in order.iter().enumerate() {
        watch.step(1 + lists[vertex].len())?;
        let (mut vertices, mut edges) = (1, 0);
        for neighbor in lists.of_vertex(vertex).filter(|&it| counts[it][0] > 0) {
            let [more_vertices, more_edges] = counts[sets.find_mut(neighbor)];
            if sets.union(vertex, neighbor) {
                (vertices, edges) = (vertices + more_vertices, edges + more_edges);
            }
            edges += 1;
        }
        counts[vertex][0] = 1;
        counts[sets.find_mut(vertex)] = [vertices, edges];
        if vertices > 1 && edges.div_ceil(vertices / 2) > best.0 {
            best = (edges.div_ceil(vertices / 2), Some(rank));
        }
    }
    let (colors, Some(rank)) = best else { return Ok(None) };
    let mut is_taken = vec![false; graph.order];
    order[rank + 1..].iter().for_each(|&later| is_taken[later] = true);
    let mut vertices = lists.flood(order[rank], &mut is_taken, watch)?;
    vertices.sort_unstable();
    Ok(Some(EdgeWitness::OddSet { vertices, colors }))
}
