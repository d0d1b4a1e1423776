//! A good coloring in near-linear time and linear memory: DSATUR, and then Culberson's recoloring.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::coloring::heuristics::first_fit::{self, NONE};
use crate::graph::lists::Lists;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Pace;

/// Later ones hardly ever save a color.
pub(in crate::coloring) const RECOLORINGS: usize = 3;

pub(in crate::coloring) fn color<P: Pace>(
    graph: &Neighbors,
    pace: &P,
) -> Result<Vec<u32>, P::Stop> {
    (0..RECOLORINGS).try_fold(dsatur(graph, pace)?, |colors, _| recolored(graph, &colors, pace))
}

/// Always colors the vertex whose neighbors have the most different colors, and then by degree.
pub(in crate::coloring) fn dsatur<P: Pace>(
    graph: &Neighbors,
    pace: &P,
) -> Result<Vec<u32>, P::Stop> {
    let most = graph.iter().map(<[u32]>::len).max().unwrap_or(0);
    let by_degree = (0..graph.order()).map(|it| (most - graph[it].len(), it as u32));
    let by_rank = Lists::paced(most + 1, by_degree, pace)?.items;
    // For each vertex: how many colors are next to it, and its rank.
    let mut keys = vec![(0_u32, Reverse(0_u32)); graph.order()];
    (0..).zip(&by_rank).for_each(|(rank, &vertex)| keys[vertex as usize].1 = Reverse(rank));
    // The bits of those colors. One above the vertex's degree can't affect its own color.
    let words = || graph.iter().map(|neighbors| neighbors.len() / 64 + 1);
    let mut seen = Lists::cut(vec![0_u64; words().sum()], words());

    let (mut colors, mut queue) = (vec![NONE; graph.order()], BinaryHeap::new());
    let mut untouched = (0..graph.order() as u32).map(|rank| (0, Reverse(rank)));
    while let Some((_, Reverse(rank))) = queue.pop().or_else(|| untouched.next()) {
        let vertex = by_rank[rank as usize] as usize;
        pace.step(1)?;
        if colors[vertex] != NONE {
            continue;
        }
        pace.step(graph[vertex].len())?;
        let full_words = seen[vertex].iter().take_while(|&&word| word == u64::MAX).count();
        let color = 64 * full_words as u32 + seen[vertex][full_words].trailing_ones();
        colors[vertex] = color;
        for neighbor in graph.of_vertex(vertex).filter(|&it| colors[it] == NONE) {
            let Some(at) = seen.range(neighbor).nth(color as usize / 64) else { continue };
            if seen.items[at as usize] >> (color % 64) & 1 == 0 {
                seen.items[at as usize] |= 1 << (color % 64);
                keys[neighbor].0 += 1;
                queue.push(keys[neighbor]);
            }
        }
    }
    Ok(colors)
}

/// Colors greedily, a class at a time from the last. That never needs more colors, and leaves no gaps.
pub(in crate::coloring) fn recolored<P: Pace>(
    graph: &Neighbors,
    colors: &[u32],
    pace: &P,
) -> Result<Vec<u32>, P::Stop> {
    let by_color = colors.iter().map(|&color| color as usize).zip(0_u32..);
    let classes = Lists::paced(first_fit::color_count(colors), by_color, pace)?;
    let (mut fresh, mut scratch) = (vec![NONE; colors.len()], Vec::new());
    for vertex in classes.items.iter().rev().map(|&it| it as usize) {
        pace.step(1 + graph[vertex].len())?;
        fresh[vertex] = first_fit::lowest_free(&graph[vertex], &fresh, &mut scratch);
    }
    Ok(fresh)
}
