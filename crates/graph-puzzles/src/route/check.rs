//! Checking a route against a network. It shares nothing with the engines.

use std::collections::HashMap;
use std::hash::Hash;

use super::cost::{self, Cost};
use super::dual::{Cuts, Dual};
use super::{Ends, Network, Route};

/// Why a route is wrong. See [`Route::verify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw<E> {
    /// The network has no such edge between the vertices where the walk takes it.
    #[error("the edge {0:?} doesn't join the vertices beside it")]
    WrongEnds(E),
    /// This required edge is not used.
    #[error("the edge {0:?} is not used")]
    Missed(E),
    /// The walk doesn't start or end where it should.
    #[error("the walk doesn't start or end where it should")]
    WrongStart,
    /// The cost or the list of repeated edges isn't that of the walk.
    #[error("the cost or the repeated edges aren't those of the walk")]
    WrongTotals,
    /// The dual solution doesn't prove the lower bound for this network.
    #[error("the lower bound is not proved")]
    UnprovedBound,
}

impl<V: Eq + Hash, E: Copy + Eq + Hash, K: Cost> Route<V, E, K> {
    /// Checks that this is a walk over every required edge at its [`cost`](Self::cost), and that no such walk is below
    /// its [`lower_bound`](Self::lower_bound). For the second, the route carries a solution of the dual linear
    /// program. It takes near-linear time.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    pub fn verify(&self, network: &Network<V, E, K>) -> Result<(), Flaw<E>> {
        let Network { graph, vertices, edges, costs, is_required } = network;
        let positions: HashMap<E, usize> = edges.iter().copied().zip(0..).collect();
        let (mut passes, mut walked) = (vec![0; edges.len()], Vec::new());
        for (at, &id) in self.edges.iter().enumerate() {
            let (&edge, step) =
                positions.get(&id).zip(self.vertices.get(at..at + 2)).ok_or(Flaw::WrongEnds(id))?;
            let [a, b] = graph.ends[edge].map(|it| &vertices[it as usize]);
            if [a, b] != [&step[0], &step[1]]
                && (graph.is_directed || [b, a] != [&step[0], &step[1]])
            {
                return Err(Flaw::WrongEnds(id));
            }
            passes[edge] += 1;
            walked.push(costs[edge]);
        }
        if let Some(missed) = (0..edges.len()).find(|&it| is_required[it] && passes[it] == 0) {
            return Err(Flaw::Missed(edges[missed]));
        }
        let (given, found) = (self.ends.given(), [self.vertices.first(), self.vertices.last()]);
        if self.vertices.len() > self.edges.len() + 1
            || given.iter().zip(found).any(|(&given, found)| given.is_some() && given != found)
            || self.ends == Ends::Closed && found[0] != found[1]
        {
            return Err(Flaw::WrongStart);
        }
        let repeated = edges.iter().copied().zip(passes).filter(|it| it.1 > 1);
        if K::total(walked.into_iter()) != Ok(self.cost)
            || !repeated.eq(self.repeated.iter().copied())
        {
            return Err(Flaw::WrongTotals);
        }
        let half_units = self.proved(network).ok_or(Flaw::UnprovedBound)?;
        let proved = K::from_units(half_units.max(0).unsigned_abs().div_ceil(2), self.shift);
        if cost::reaches(proved, self.lower_bound) { Ok(()) } else { Err(Flaw::UnprovedBound) }
    }

    /// The value of the dual solution in half units, if it is feasible.
    fn proved(&self, network: &Network<V, E, K>) -> Option<i128> {
        let Network { graph, vertices, costs, is_required, .. } = network;
        let cost = |edge: usize| 2 * i128::from(costs[edge].to_units(self.shift));
        let required = || graph.pairs().enumerate().filter(|it| is_required[it.0]);
        let stops = || required().flat_map(|(_, (a, b))| [a, b]);
        // Some cheapest walk has its free ends at required edges, or is closed if there is none.
        let has_free_ends = self.ends != Ends::Closed && stops().next().is_some();
        let mut given = [None; 2];
        for (side, end) in self.ends.given().into_iter().enumerate() {
            given[side] =
                end.map_or(Some(None), |end| vertices.iter().position(|it| it == end).map(Some))?;
        }
        given[1] = given[1].or(given[0].filter(|_| !has_free_ends));

        match &self.dual {
            Dual::Potentials(potentials)
                if graph.is_directed && potentials.len() == graph.order =>
            {
                let potential = |vertex: usize| i128::from(potentials[vertex]);
                let reduced = |(edge, (a, b))| cost(edge) + potential(a) - potential(b);
                let free = || stops().filter(|_| has_free_ends).map(potential);
                let start = given[0].map(potential).or_else(|| free().max()).unwrap_or(0);
                let end = given[1].map(potential).or_else(|| free().min()).unwrap_or(0);
                let base: i128 = required().map(|it| cost(it.0)).sum();
                let is_feasible = graph.pairs().enumerate().all(|it| reduced(it) >= 0);
                is_feasible.then(|| base.max(required().map(reduced).sum::<i128>() + end - start))
            }
            Dual::Cuts { cuts, toll } if !graph.is_directed => {
                let free = graph.order
                    ..graph.order + given.iter().filter(|it| has_free_ends && it.is_none()).count();
                let (tree, toll) = (Tree::new(cuts, free.end)?, i128::from(*toll));
                let is_feasible = graph
                    .pairs()
                    .enumerate()
                    .all(|(edge, (a, b))| tree.distance(a, b) <= cost(edge))
                    && free.clone().all(|end| stops().all(|stop| tree.distance(end, stop) <= toll));
                let widths =
                    tree.odd_widths(stops().chain(given.into_iter().flatten()).chain(free.clone()));
                let base: i128 = required().map(|it| cost(it.0)).sum();
                is_feasible.then(|| base + (widths - toll * free.len() as i128).max(0))
            }
            _ => None,
        }
    }
}

/// Nested sets as a tree, with jump pointers for finding common ancestors (Myers).
struct Tree<'a> {
    cuts: &'a Cuts,
    /// For each set: the number of sets around it, one of those to jump to, and its width with all of theirs.
    nodes: Vec<(usize, usize, i128)>,
}

impl<'a> Tree<'a> {
    fn new(cuts: &'a Cuts, order: usize) -> Option<Self> {
        let mut nodes = vec![(0, 0, 0)];
        for &(parent, width) in cuts.sets.get(1..)? {
            let &(depth, jump, widths) = nodes.get(parent as usize)?;
            let (jump_depth, further, _) = nodes[jump];
            let is_even = depth - jump_depth == jump_depth - nodes[further].0;
            nodes.push((
                depth + 1,
                if is_even { further } else { parent as usize },
                widths + i128::from(width),
            ));
        }
        let is_whole = cuts.innermost.len() == order
            && cuts.innermost.iter().all(|&it| (it as usize) < nodes.len());
        is_whole.then_some(Self { cuts, nodes })
    }

    /// The widths of the sets that have just one of two vertices.
    fn distance(&self, a: usize, b: usize) -> i128 {
        let [mut a, mut b] = [a, b].map(|it| self.cuts.innermost[it] as usize);
        let (widths, parent) =
            (self.nodes[a].2 + self.nodes[b].2, |set: usize| self.cuts.sets[set].0 as usize);
        while a != b {
            if self.nodes[a].0 < self.nodes[b].0 {
                (a, b) = (b, a);
            }
            let ((depth, jump, _), (other_depth, other_jump, _)) = (self.nodes[a], self.nodes[b]);
            (a, b) = match depth > other_depth {
                true if self.nodes[jump].0 >= other_depth => (jump, b),
                true => (parent(a), b),
                false if jump != other_jump => (jump, other_jump),
                false => (parent(a), parent(b)),
            };
        }
        widths - 2 * self.nodes[a].2
    }

    /// The widths of the sets that have an odd number of these vertices, counted with repeats.
    fn odd_widths(&self, vertices: impl Iterator<Item = usize>) -> i128 {
        let (mut is_odd, mut widths) = (vec![false; self.nodes.len()], 0);
        vertices.for_each(|it| is_odd[self.cuts.innermost[it] as usize] ^= true);
        for (set, &(parent, width)) in self.cuts.sets.iter().enumerate().skip(1).rev() {
            is_odd[parent as usize] ^= is_odd[set];
            widths += i128::from(width) * i128::from(is_odd[set]);
        }
        widths
    }
}
