//! Decomposing a graph along cliques.
//!
//! If two graphs overlap only in a clique, the number of colorings of their union is the product of
//! theirs, divided by that of the clique. Three steps apply this, each more general and more
//! expensive than the last: they split off simplicial vertices, then biconnected components, and
//! then any part behind a clique separator.

mod atoms;
mod blocks;
mod simplicial;

use search_core::{Meter, Stopped};

use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The factors of a graph's polynomial.
#[derive(Default)]
pub(super) struct Factors {
    /// The power of x, of x − 1, and so on.
    pub powers: Vec<usize>,
    /// Connected graphs, each of which is divided by a clique of the given size.
    pub parts: Vec<(Neighbors, usize)>,
}

impl Factors {
    pub fn of(graph: &Neighbors, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let (mut factors, watch) = (Self::default(), &Watch::new(meter.budget()));
        let rest = simplicial::peel(graph, |degree| factors.add_root(degree), meter)?;
        let graph = graph.induced(&rest, watch)?;
        let (blocks, components) = blocks::of(&graph, meter)?;
        (0..components).for_each(|_| factors.add_root(0));
        for block in blocks {
            let block = graph.induced(&block, watch)?;
            for (atom, shared) in atoms::of(&block, watch)? {
                let (atom, shared) = (block.induced(&atom, watch)?, shared.max(1));
                if atom.iter().all(|neighbors| neighbors.len() + 1 == atom.order()) {
                    (shared..atom.order()).for_each(|root| factors.add_root(root));
                } else {
                    factors.parts.push((atom, shared));
                }
            }
        }
        Ok(factors)
    }

    fn add_root(&mut self, root: usize) {
        self.powers.resize(self.powers.len().max(root + 1), 0);
        self.powers[root] += 1;
    }
}

/// The components of the complement. Each vertex of one is joined to all those of the others.
pub(super) fn joined_parts(
    graph: &Neighbors,
    watch: &Watch<'_>,
) -> Result<Vec<Vec<usize>>, Stopped> {
    let (mut unreached, mut parts) = (Vec::from_iter(0..graph.order()), Vec::new());
    while let Some(start) = unreached.pop() {
        let (mut part, mut next) = (vec![start], 0);
        while let Some(&vertex) = part.get(next) {
            watch.step(1 + unreached.len())?;
            part.extend(unreached.extract_if(.., |&mut other| !graph.are_joined(vertex, other)));
            next += 1;
        }
        part.sort_unstable();
        parts.push(part);
    }
    Ok(parts)
}
