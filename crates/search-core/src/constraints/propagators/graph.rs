//! Connectivity and circuits, on a graph whose nodes and arcs are literals.

use crate::constraints::variables::{Context, Outcome};
use crate::learn::Literal;

/// For each node, its arcs: the other end, and whether the arc is there.
pub(in crate::constraints) type Arcs = Vec<Vec<(usize, Literal)>>;

/// Every true node can be reached from every other one. The reason for an inference is a cut of false
/// arcs and nodes, around the root or around the nodes that it can't reach, whichever is the smaller side.
#[derive(Clone, Debug)]
pub(in crate::constraints) struct Reachability {
    nodes: Vec<Literal>,
    /// The arcs that leave each node, and those that enter it.
    arcs: [Arcs; 2],
    /// For each direction: the nodes that a search has reached, as a list and as a set.
    reached: [(Vec<usize>, Vec<bool>); 2],
}

impl Reachability {
    pub fn new(nodes: Vec<Literal>, leaving: Arcs) -> Self {
        let mut entering = vec![Vec::new(); nodes.len()];
        for (from, arcs) in leaving.iter().enumerate() {
            arcs.iter().for_each(|&(to, literal)| entering[to].push((from, literal)));
        }
        let reached = [(); 2].map(|()| (Vec::new(), vec![false; nodes.len()]));
        Self { nodes, arcs: [leaving, entering], reached }
    }

    pub fn propagate(&mut self, context: &mut Context<'_>) -> Outcome {
        let Some(root) = self.nodes.iter().position(|&it| context.clauses.is_true(it)) else {
            return Ok(());
        };
        self.search(0, root, context);
        // A true node goes first, since its conflict makes the rest needless.
        for is_true in [true, false] {
            for node in 0..self.nodes.len() {
                let literal = self.nodes[node];
                if self.reached[0].1[node]
                    || context.clauses.is_false(literal)
                    || context.clauses.is_true(literal) != is_true
                {
                    continue;
                }
                self.search(1, node, context);
                let side = usize::from(self.reached[1].0.len() < self.reached[0].0.len());
                let (members, is_member) = &self.reached[side];
                context.begin().because(self.nodes[root]);
                for &(other, arc) in members
                    .iter()
                    .flat_map(|&it| &self.arcs[side][it])
                    .filter(|it| !is_member[it.0])
                {
                    context.because(if context.clauses.is_false(arc) {
                        !arc
                    } else {
                        !self.nodes[other]
                    });
                }
                self.reached[1].0.iter().try_for_each(|&it| context.set(!self.nodes[it]))?;
            }
        }
        Ok(())
    }

    fn search(&mut self, direction: usize, start: usize, context: &Context<'_>) {
        let (members, is_member) = &mut self.reached[direction];
        members.drain(..).for_each(|it| is_member[it] = false);
        members.push(start);
        is_member[start] = true;
        let mut next = 0;
        while let Some(&node) = members.get(next).filter(|_| members.len() < self.nodes.len()) {
            next += 1;
            for &(other, arc) in &self.arcs[direction][node] {
                if !is_member[other]
                    && !context.clauses.is_false(arc)
                    && !context.clauses.is_false(self.nodes[other])
                {
                    is_member[other] = true;
                    members.push(other);
                }
            }
        }
    }
}

/// Keeps a chain of true arcs from closing into a cycle while some true node is not on it.
#[derive(Clone, Debug)]
pub(in crate::constraints) struct Chains {
    nodes: Vec<Literal>,
    arcs: Arcs,
    next: Vec<Option<(usize, Literal)>>,
    /// For each node, whether a true arc enters it, and the first node of its chain.
    marks: Vec<(bool, usize)>,
}

impl Chains {
    /// At most one arc that leaves or enters a node may be true, and the arcs of a node must be in order.
    pub fn new(nodes: Vec<Literal>, arcs: Arcs) -> Self {
        Self { next: vec![None; nodes.len()], marks: vec![(false, 0); nodes.len()], nodes, arcs }
    }

    pub fn propagate(&mut self, context: &mut Context<'_>) -> Outcome {
        let Self { nodes, arcs, next, marks } = self;
        marks.fill((false, usize::MAX));
        for (arcs, next) in arcs.iter().zip(&mut *next) {
            if !next.is_some_and(|it| context.clauses.is_true(it.1)) {
                *next = arcs.iter().copied().find(|it| context.clauses.is_true(it.1));
            }
            next.iter().for_each(|it| marks[it.0].0 = true);
        }
        for first in 0..nodes.len() {
            if marks[first].0 || next[first].is_none() {
                continue;
            }
            let mut last = first;
            marks[first].1 = first;
            context.begin();
            while let Some((node, arc)) = next[last] {
                (last, marks[node].1) = (node, first);
                context.because(arc);
            }
            if let Ok(closing) = arcs[last].binary_search_by_key(&first, |it| it.0)
                && !context.clauses.is_false(arcs[last][closing].1)
                && let Some(outside) = (0..nodes.len())
                    .find(|&it| marks[it].1 != first && context.clauses.is_true(nodes[it]))
            {
                context.because(nodes[outside]).set(!arcs[last][closing].1)?;
            }
        }
        Ok(())
    }
}
