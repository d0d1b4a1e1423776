//! Removing vertices of low degree, which can always be colored last.

use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Pace;

/// The vertices in the order in which removing a vertex of least degree takes them, and the degree
/// that each has by then, or that of an earlier one if it was higher (its core number).
pub(in crate::coloring) fn order<P: Pace>(
    graph: &Neighbors,
    pace: &P,
) -> Result<Vec<(usize, usize)>, P::Stop> {
    let mut degrees = Vec::from_iter(graph.iter().map(|neighbors| neighbors.len() as u32));
    let mut buckets = vec![Vec::new(); degrees.iter().max().map_or(0, |&most| most as usize + 1)];
    (0_u32..).zip(&degrees).for_each(|(vertex, &degree)| buckets[degree as usize].push(vertex));
    let mut order = Vec::with_capacity(graph.order());
    for core in 0..buckets.len() {
        let mut next = 0;
        while let Some(vertex) = buckets[core].get(next).map(|&it| it as usize) {
            next += 1;
            // A vertex stays in the buckets of the degrees that it had before.
            if degrees[vertex] as usize != core {
                continue;
            }
            order.push((vertex, core));
            pace.step(1 + graph[vertex].len())?;
            for &neighbor in &graph[vertex] {
                let degree = &mut degrees[neighbor as usize];
                if *degree as usize > core {
                    *degree -= 1;
                    buckets[*degree as usize].push(neighbor);
                }
            }
        }
        buckets[core] = Vec::new();
    }
    Ok(order)
}
