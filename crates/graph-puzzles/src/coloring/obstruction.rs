//! Shrinks a graph that can't be colored to a small subgraph that can't.
//!
//! It tries to drop vertices in batches, those of low degree first. A batch that goes makes the next one twice
//! as large, and one that can't is halved. A vertex that can't go alone is needed in every smaller subgraph too.

use search_core::{Budget, Stopped, Unsolved};

use super::exact::{self, Options};
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;

/// Vertices that can't be colored with the colors allowed, even without the rest of the graph.
/// [`Solver::obstruction`](super::Solver::obstruction) finds them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Obstruction<V> {
    vertices: Vec<V>,
    stop: Option<Stopped>,
}

impl<V> Obstruction<V> {
    /// The vertices, in the graph's order.
    pub fn vertices(&self) -> &[V] {
        &self.vertices
    }

    /// The limit that ended the shrinking. If there was none, the others can be colored without any one of them.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stop
    }

    pub(super) fn of_loop(vertex: V) -> Self {
        Self { vertices: vec![vertex], stop: None }
    }
}

pub(super) fn find<V: Clone>(
    graph: &Neighbors,
    ids: &[V],
    colors: usize,
    options: Options,
    budget: &Budget,
) -> Result<Option<Obstruction<V>>, Stopped> {
    // The part of these vertices that is known to need more colors.
    let core = |mut vertices: Vec<usize>| {
        vertices.sort_unstable();
        let subgraph = graph.induced(&vertices, &Watch::new(budget))?;
        match exact::decide(&subgraph, colors, None, options, budget) {
            Ok(_) => Ok(None),
            Err(Unsolved::Stopped(why)) => Err(why),
            Err(Unsolved::Impossible(witness)) => {
                let mut core =
                    witness.vertices().map_or_else(|| Vec::from_iter(0..vertices.len()), Vec::from);
                core.sort_unstable_by_key(|&it| (subgraph[it].len(), it));
                core.dedup();
                Ok(Some(Vec::from_iter(core.into_iter().map(|it| vertices[it]))))
            }
        }
    };
    let Some(mut untried) = core(Vec::from_iter(0..graph.order()))? else { return Ok(None) };
    let (mut needed, mut batch, mut stop) = (Vec::new(), 1, None);
    let mut is_needed = vec![false; graph.order()];
    // Fewer vertices than this can always be colored.
    while stop.is_none() && !untried.is_empty() && needed.len() + untried.len() > colors + 1 {
        batch = untried.len().min(batch);
        match budget.check().and_then(|()| core([&needed[..], &untried[batch..]].concat())) {
            Ok(Some(smaller)) => {
                (untried, batch) =
                    (smaller.into_iter().filter(|&it| !is_needed[it]).collect(), 2 * batch);
            }
            Ok(None) if batch > 1 => batch /= 2,
            Ok(None) => {
                is_needed[untried[0]] = true;
                needed.push(untried.remove(0));
            }
            Err(why) => stop = Some(why),
        }
    }
    needed.extend(untried);
    needed.sort_unstable();
    Ok(Some(Obstruction { vertices: needed.into_iter().map(|it| ids[it].clone()).collect(), stop }))
}
