//! Removing simplicial vertices, whose neighbors form a clique. This removes all of a chordal
//! graph.
//!
//! A vertex of degree d is simplicial if it lies in d(d − 1)/2 triangles. Removing it takes d − 1
//! triangles from each neighbor, so the triangles are counted only once.

use search_core::{Meter, Stopped};

use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// Tells `removed` the degree that each vertex has when it goes, and returns those that stay.
pub(super) fn peel(
    graph: &Neighbors,
    mut removed: impl FnMut(usize),
    meter: &mut Meter<'_>,
) -> Result<Vec<usize>, Stopped> {
    let mut triangles = triangles(graph, meter)?;
    let mut degrees = Vec::from_iter((0..graph.order()).map(|vertex| graph[vertex].len() as u64));
    let (mut stays, mut suspects) = (vec![true; graph.order()], Vec::from_iter(0..graph.order()));
    while let Some(vertex) = suspects.pop() {
        let degree = degrees[vertex];
        if stays[vertex] && 2 * triangles[vertex] + degree == degree * degree {
            stays[vertex] = false;
            removed(degree as usize);
            for neighbor in graph.of_vertex(vertex).filter(|&neighbor| stays[neighbor]) {
                degrees[neighbor] -= 1;
                triangles[neighbor] -= degree - 1;
                suspects.push(neighbor);
            }
            meter.tick(1)?;
        }
    }
    Ok((0..graph.order()).filter(|&vertex| stays[vertex]).collect())
}

/// The triangles at each vertex. Following edges toward higher degree takes O(m√m) time.
fn triangles(graph: &Neighbors, meter: &mut Meter<'_>) -> Result<Vec<u64>, Stopped> {
    let rank = |vertex: usize| (graph[vertex].len(), vertex);
    let watch = Watch::new(meter.budget());
    let higher = Neighbors::by_vertex(graph.order(), |vertex, list| {
        list.extend(graph[vertex].iter().filter(|&&it| rank(vertex) < rank(it as usize)));
        watch.step(1 + graph[vertex].len())
    })?;
    let (mut triangles, mut seen_from) = (vec![0; graph.order()], vec![usize::MAX; graph.order()]);
    for low in 0..graph.order() {
        higher.of_vertex(low).for_each(|neighbor| seen_from[neighbor] = low);
        for middle in higher.of_vertex(low) {
            let mut found = 0;
            for high in higher.of_vertex(middle).filter(|&high| seen_from[high] == low) {
                triangles[high] += 1;
                found += 1;
            }
            triangles[low] += found;
            triangles[middle] += found;
            meter.tick(1)?;
        }
    }
    Ok(triangles)
}
