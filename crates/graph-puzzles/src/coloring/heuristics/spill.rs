//! Colors as much vertex weight as possible with a fixed number of colors, as a register allocator
//! does.
//!
//! Vertices of low degree can always be colored, so they are left until the end. The others are
//! colored in order of weight per neighbor. One that gets no color may then displace neighbors
//! whose total weight is less than its own.

use std::cmp::Reverse;

use crate::coloring::heuristics::first_fit::{self, NONE};
use crate::coloring::{heuristics::degeneracy, heuristics::heuristic};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Unwatched;

const EVICTION_ROUNDS: usize = 4;

pub(in crate::coloring) fn fit(graph: &Neighbors, cap: usize, weights: &[u64]) -> Vec<u32> {
    let Ok(full) = heuristic::color(graph, &Unwatched);
    if first_fit::color_count(&full) <= cap {
        return full;
    }
    let Ok(order) = degeneracy::order(graph, &Unwatched);
    let easy_count = order.partition_point(|&(_, core)| core < cap);
    let mut easy = Vec::from_iter(order.into_iter().map(|(vertex, _)| vertex));
    let mut hard = easy.split_off(easy_count);
    // The shift keeps the fraction, as a degree is below 2³².
    hard.sort_by_cached_key(|&it| {
        Reverse((u128::from(weights[it]) << 32) / (graph[it].len() as u128 + 1))
    });

    let finished = |mut colors: Vec<u32>| {
        let mut scratch = Vec::new();
        // The first and the last round only fill in what fits.
        for round in 0..=EVICTION_ROUNDS + 1 {
            for &vertex in &hard {
                if colors[vertex] != NONE {
                    continue;
                }
                let free = first_fit::lowest_free(&graph[vertex], &colors, &mut scratch);
                if (free as usize) < cap {
                    colors[vertex] = free;
                } else if (1..=EVICTION_ROUNDS).contains(&round) {
                    evict(graph, vertex, cap, weights, &mut colors);
                }
            }
        }
        for &vertex in easy.iter().rev() {
            colors[vertex] = first_fit::lowest_free(&graph[vertex], &colors, &mut scratch);
        }
        colors
    };
    let lost = |colors: &Vec<u32>| {
        let left_over = colors.iter().zip(weights).filter(|(color, _)| **color == NONE);
        left_over.map(|(_, &weight)| u128::from(weight)).sum::<u128>()
    };
    // Start once from nothing, and once from the full coloring's first classes.
    let mut from_full = full;
    easy.iter().for_each(|&vertex| from_full[vertex] = NONE);
    from_full.iter_mut().filter(|color| **color as usize >= cap).for_each(|color| *color = NONE);
    std::cmp::min_by_key(finished(vec![NONE; graph.order()]), finished(from_full), lost)
}

/// Gives a vertex the color whose holders next to it weigh least, if that is less than it does.
fn evict(graph: &Neighbors, vertex: usize, cap: usize, weights: &[u64], colors: &mut [u32]) {
    let mut costs = vec![0_u128; cap];
    for neighbor in graph.of_vertex(vertex).filter(|&it| colors[it] != NONE) {
        costs[colors[neighbor] as usize] += u128::from(weights[neighbor]);
    }
    if let Some((_, color)) =
        costs.into_iter().zip(0..).min().filter(|&(cost, _)| cost < weights[vertex].into())
    {
        for neighbor in graph.of_vertex(vertex) {
            colors[neighbor] = if colors[neighbor] == color { NONE } else { colors[neighbor] };
        }
        colors[vertex] = color;
    }
}
