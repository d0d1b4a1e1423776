//! Finding an odd cycle, which proves that two colors don't suffice.

use std::collections::VecDeque;

use search_core::Stopped;

use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

const UNREACHED: usize = usize::MAX;

/// An edge within one layer of a breadth-first tree closes an odd cycle.
pub(in crate::coloring::exact) fn find(
    graph: &Neighbors,
    watch: &Watch<'_>,
) -> Result<Option<Vec<usize>>, Stopped> {
    let (mut depths, mut parents) = (vec![UNREACHED; graph.order()], vec![0; graph.order()]);
    let mut queue = VecDeque::new();
    for root in 0..graph.order() {
        if depths[root] == UNREACHED {
            depths[root] = 0;
            queue.push_back(root);
        }
        while let Some(vertex) = queue.pop_front() {
            watch.step(1 + graph[vertex].len())?;
            for neighbor in graph.of_vertex(vertex) {
                if depths[neighbor] == UNREACHED {
                    (depths[neighbor], parents[neighbor]) = (depths[vertex] + 1, vertex);
                    queue.push_back(neighbor);
                } else if depths[neighbor] == depths[vertex] {
                    return Ok(Some(path_between(vertex, neighbor, &parents)));
                }
            }
        }
    }
    Ok(None)
}

/// For two vertices at the same depth of a tree.
fn path_between(mut one: usize, mut other: usize, parents: &[usize]) -> Vec<usize> {
    let (mut up, mut down) = (Vec::new(), Vec::new());
    while one != other {
        up.push(one);
        down.push(other);
        (one, other) = (parents[one], parents[other]);
    }
    up.into_iter().chain([one]).chain(down.into_iter().rev()).collect()
}
