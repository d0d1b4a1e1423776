//! Best-first search: the one engine behind breadth-first search, Dijkstra's algorithm and A*.
//!
//! A state that is reached by a cheaper path is queued again, even if it was already expanded, so
//! the estimate needn't be consistent. If all moves cost the same and there is no estimate, the
//! table of states is already in order of cost, and serves as the queue.
//!
//! Memory for a state is reserved before the state is taken from the candidates, so a stop loses
//! nothing.

mod arrivals;
mod queue;
mod spread;
mod store;

use std::cmp::Ordering;
use std::collections::VecDeque;

pub(super) use arrivals::{Arrivals, Link};
use queue::Queue;
pub(super) use store::Store;

use super::Cost;
use super::space::Space;
use crate::table::{Id, Key};
use crate::{BadCost, Stats, Stopped};

/// What one [`BestFirst::advance`] did.
pub(super) enum Event<M, C> {
    /// It led to a state, from a parent or as a start. The order is that of the new path against
    /// the best one before it.
    Arrived(Id, Option<Via<M, C>>, Ordering),
    /// It took up a state. With no estimate that happens once, and its cost is final.
    Visited(Id),
    Worked,
    Finished,
}

/// A move from a stored state.
pub(super) struct Via<M, C> {
    pub parent: Id,
    pub step: M,
    pub price: C,
}

/// A path to a state that is yet to be looked up.
struct Candidate<P: Space> {
    state: P::State,
    key: Key,
    via: Via<P::Move, P::Cost>,
    /// `None` if it overflowed.
    cost: Option<P::Cost>,
}

type EventIn<P> = Event<<P as Space>::Move, <P as Space>::Cost>;

pub(super) struct BestFirst<P: Space, H> {
    pub space: P,
    pub heuristic: H,
    pub starts: Vec<P::State>,
    pub store: Store<P::State, P::Cost>,
    /// The highest total of a state whose expansion has begun. Those of a lower total are done.
    pub level: P::Cost,
    pub stats: Stats,
    queue: Queue<P::Cost>,
    /// The state being expanded, and its cursor if that was interrupted.
    expanding: Option<Id>,
    cursor: Option<P::Cursor>,
    candidates: VecDeque<Candidate<P>>,
    starts_sown: usize,
    /// How many states a breadth-first search has visited, and how many it began to expand.
    visited: Id,
    expanded: Id,
    out_of_reach: usize,
    fault: Option<(BadCost, Id)>,
}

impl<P: Space, H> BestFirst<P, H> {
    pub fn new(space: P, starts: Vec<P::State>, heuristic: H) -> Self {
        Self {
            store: space.state_count().map_or_else(Store::new, Store::numbered),
            space,
            heuristic,
            starts,
            level: P::Cost::ZERO,
            stats: Stats::default(),
            queue: Queue::new(),
            expanding: None,
            cursor: None,
            candidates: VecDeque::new(),
            starts_sown: 0,
            visited: 0,
            expanded: 0,
            out_of_reach: 0,
            fault: None,
        }
    }

    pub fn is_sown(&self) -> bool {
        self.starts_sown == self.starts.len()
    }

    /// Whether a breadth-first search has visited every start, and gone on.
    pub fn has_expanded(&self) -> bool {
        self.expanded > 0
    }

    /// Leaves the moves of a state that was just visited untried, unless they are for later.
    pub fn skip(&mut self, visited: Id) {
        self.expanding.take_if(|id| *id == visited);
    }

    /// Checks that a finished best-first search missed no state for the size of its cost.
    pub fn require_complete(&mut self) -> Result<(), BadCost> {
        if self.out_of_reach == 0 {
            return Ok(());
        }
        let missed = self.store.iter().position(|node| !node.is_reached());
        self.fault = missed.map(|id| (BadCost::Overflow, id as Id));
        Err(BadCost::Overflow)
    }

    pub fn culprit(&self) -> Option<&P::State> {
        self.fault.map(|(_, id)| &self.store[id].state)
    }

    fn blame(&mut self, fault: BadCost, id: Id) -> Stopped {
        self.fault = Some((fault, id));
        fault.into()
    }
}
