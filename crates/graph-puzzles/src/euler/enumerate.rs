//! Listing trails by backtracking.
//!
//! The degrees are right from the start, and a walk keeps them right. So a walk can be finished
//! exactly if its unused edges stay connected, which is Fleury's rule. With that as the pruning,
//! every node that is entered leads to a trail.

use std::ops::Range;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;
use search_core::backtrack::tree::{InPlace, Pruned};
use search_core::{Backtrack, Budget, Choose, Prune, State, Stopped, Undo};

use super::existence::{Degrees, Freedom, Plan};
use super::steps::{self, Step, Steps};
use crate::graph::compact::Compact;
use crate::graph::lists::Lists;
use crate::graph::pace::{Pace, Watch};

/// The most memory that the set-up takes for a vertex or an edge, with the graph's copy.
pub(crate) const BYTES_EACH: usize = 80;

/// The trails of a plan, on demand.
#[derive(Debug)]
pub(crate) struct Enumeration(TrailSearch);

type TrailSearch = Backtrack<Pruned<InPlace<PartialTrail, UnusedEdges>, BurnedBridge>>;

impl Enumeration {
    pub fn new(
        graph: &Compact,
        plan: Plan,
        by_vertices: bool,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        search(graph, plan, by_vertices, &Watch::new(budget)).map(Self)
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Steps>, Stopped> {
        Ok(self.0.next_solution_within(budget)?.map(PartialTrail::steps))
    }
}

fn search(
    graph: &Compact,
    plan: Plan,
    by_vertices: bool,
    watch: &Watch<'_>,
) -> Result<TrailSearch, Stopped> {
    let (exits, degrees) = (Arc::new(steps::exits(graph, watch)?), Degrees::of(graph, watch)?);
    let may_open = |&(from, step): &Move| match plan.freedom {
        Freedom::Fixed => from == plan.start,
        Freedom::Reversible => from == plan.start || from == plan.end,
        Freedom::Anywhere => true,
        Freedom::Rotatable => by_vertices || step.edge() == 0,
    };
    let mut openings = Vec::new();
    for from in 0..graph.order {
        openings.extend(exits[from].iter().map(|&step| (from, step)).filter(may_open));
        watch.step(1 + exits[from].len())?;
    }
    let mut previous_parallel = watch.filled(None, graph.ends.len())?;
    if by_vertices {
        for pair in graph.bundles(watch)?.iter().flat_map(|bundle| bundle.windows(2)) {
            previous_parallel[pair[1] as usize] = Some(pair[0]);
            watch.step(1)?;
        }
    }

    let walk = PartialTrail {
        moves: Vec::new(),
        is_used: FixedBitSet::with_capacity(graph.ends.len()),
        unused_ends: (0..graph.order).map(|vertex| degrees.total(vertex)).collect(),
    };
    let chooser = UnusedEdges { exits: Arc::clone(&exits), openings, previous_parallel };
    Ok(Backtrack::new_with(walk, chooser).prune_with(BurnedBridge(exits)))
}

/// A step, and the vertex that it leaves.
type Move = (usize, Step);

#[derive(Clone, PartialEq)]
struct PartialTrail {
    moves: Vec<Move>,
    is_used: FixedBitSet,
    unused_ends: Vec<usize>,
}

impl PartialTrail {
    fn steps(&self) -> Steps {
        let start = self.moves.first().map_or(0, |&(start, _)| start);
        Steps { start, steps: self.moves.iter().map(|&(_, step)| step).collect() }
    }
}

impl State for PartialTrail {
    type Choice = Move;

    fn apply(&mut self, &(from, step): &Move) {
        self.moves.push((from, step));
        self.is_used.insert(step.edge());
        self.unused_ends[from] -= 1;
        self.unused_ends[step.to()] -= 1;
    }

    fn is_solution(&self) -> bool {
        self.moves.len() == self.is_used.len()
    }
}

impl Undo for PartialTrail {
    fn undo(&mut self, &(from, step): &Move) {
        self.moves.pop();
        self.is_used.remove(step.edge());
        self.unused_ends[from] += 1;
        self.unused_ends[step.to()] += 1;
    }
}

struct UnusedEdges {
    exits: Arc<Lists<Step>>,
    openings: Vec<Move>,
    /// Taking parallel edges in order only, lists each sequence of vertices once.
    previous_parallel: Vec<Option<u32>>,
}

impl Choose<PartialTrail> for UnusedEdges {
    type Cursor = Range<u32>;

    fn start(&self, walk: &PartialTrail) -> Range<u32> {
        walk.moves
            .last()
            .map_or(0..self.openings.len() as u32, |(_, last)| self.exits.range(last.to()))
    }

    fn next(&self, walk: &PartialTrail, untried: &mut Range<u32>) -> Option<Move> {
        let mut moves = untried.map(|index| match walk.moves.last() {
            Some((_, last)) => (last.to(), self.exits.items[index as usize]),
            None => self.openings[index as usize],
        });
        let is_next =
            |edge: usize| self.previous_parallel[edge].is_none_or(|it| walk.is_used[it as usize]);
        moves.find(|(_, step)| !walk.is_used[step.edge()] && is_next(step.edge()))
    }
}

/// Fleury's rule: the last step left edges behind that the walk can't get back to.
struct BurnedBridge(Arc<Lists<Step>>);

impl Prune<PartialTrail> for BurnedBridge {
    fn is_dead_end(&self, walk: &PartialTrail) -> bool {
        let Some(&(left, step)) = walk.moves.last() else { return false };
        if walk.unused_ends[left] == 0 || left == step.to() {
            return false;
        }
        let (mut queue, mut seen, mut next) =
            (vec![step.to()], FxHashSet::from_iter([step.to()]), 0);
        while let Some(&vertex) = queue.get(next) {
            // The used edges gather at the front of a list.
            for exit in self.0[vertex].iter().rev().filter(|exit| !walk.is_used[exit.edge()]) {
                if exit.to() == left {
                    return false;
                }
                queue.extend(seen.insert(exit.to()).then_some(exit.to()));
            }
            next += 1;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::{Budget, Compact, Watch, search};
    use crate::euler::existence::plan;
    use search_core::backtrack::Event;

    #[test]
    fn every_node_that_is_entered_leads_to_a_trail() {
        let ends =
            vec![[0, 1], [1, 2], [2, 0], [2, 3], [3, 3], [3, 4], [4, 5], [5, 3], [4, 5], [5, 4]];
        for is_directed in [false, true] {
            let graph = Compact { order: 6, ends: ends.clone(), is_directed };
            let budget = &Budget::new(&search_core::Limits::new());
            let plan = plan(&graph, false, None, budget).unwrap();
            let mut search = search(&graph, plan, false, &Watch::new(budget)).unwrap();
            search.check_laws(500).unwrap();
            // For each open node: whether it has a child, and whether a trail was found below it.
            let mut open = vec![(false, false)];
            let mut search = search.observe(|event| match event {
                Event::Choice(..) => {
                    open.last_mut().unwrap().0 = true;
                    open.push((false, false));
                }
                Event::Solution(_) => open.iter_mut().for_each(|node| node.1 = true),
                Event::Undo(..) => assert_ne!(open.pop(), Some((true, false))),
                _ => {}
            });
            assert!(search.count().unwrap() > 0 && search.stats().dead_ends() > 0);
        }
    }
}
