//! [`AllShortest`]: a best-first search that keeps every optimal move into each state, and then
//! traces paths back along those moves.

mod counter;
mod traceback;

use std::cmp::Ordering;
use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

use counter::Counter;
use traceback::{PathGraph, Tie, Traceback, Turn};

use super::best_first::{Arrivals, BestFirst, Event, Via};
use super::route::PathIn;
use super::space::Space;
use super::{Cost, Heuristic, NoEstimate, Path};
use crate::control::budget::{Budget, Meter};
use crate::internal::lazily;
use crate::table::{Id, Ledger};
use crate::{Exhausted, Integer, Limits, Stats, Stopped, Unsolved};

/// Every shortest path, from [`Explorer::all_shortest`](super::Explorer::all_shortest).
///
/// Paths differ if their starts or any of their moves do. Each ends at the first goal that it
/// meets, and visits no state twice, even where a cycle costs nothing. Floating-point costs tie
/// only if their sums are exactly equal.
///
/// Besides the states, it stores each move that ties for the best way to one. Counting takes one
/// addition per such move, but tries each way through a set of states that free cycles join.
///
/// ```
/// use search_core::path::Search;
///
/// let streets = |&(x, y): &(u32, u32)| [(x + 1, y), (x, y + 1)];
/// let mut ways = Search::from_fn((0, 0), streets, |&at| at == (40, 40)).bfs().all_shortest();
/// assert_eq!(ways.count()?.to_string(), "107507208733336176461620");
/// for way in ways.solutions().take(3) {
///     assert_eq!(way?.cost(), 80);
/// }
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct AllShortest<P: Space, H = NoEstimate> {
    best_first: BestFirst<P, H>,
    ledger: Ledger,
    limits: Limits,
    ties: Arrivals<Tie<P::Move, P::Cost>>,
    /// The cheapest goals so far, and their cost.
    goals: Vec<Id>,
    best: Option<P::Cost>,
    is_flooded: bool,
    lister: Traceback,
    counter: Counter,
}

impl<P: Space, H> AllShortest<P, H> {
    pub(super) fn new(best_first: BestFirst<P, H>, limits: Limits) -> Self {
        Self {
            best_first,
            ledger: Ledger::default(),
            limits,
            ties: Arrivals::new(),
            goals: Vec::new(),
            best: None,
            is_flooded: false,
            lister: Traceback::default(),
            counter: Counter::default(),
        }
    }

    /// Sets the limits of each later call. The search keeps its place.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// See [`Explorer::culprit`](super::Explorer::culprit).
    pub fn culprit(&self) -> Option<&P::State> {
        self.best_first.culprit()
    }

    /// The work done since the search began, over all calls. Its solutions are the paths listed.
    pub fn stats(&self) -> Stats {
        self.best_first.stats
    }
}

impl<P: Space<State: Eq + Hash>, H: Heuristic<P::State, P::Move, P::Cost>> AllShortest<P, H> {
    /// What each of the paths costs.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is none, and [`Unsolved::Stopped`] at a limit or a bad
    /// cost. After a limit, call again to go on.
    pub fn cost(&mut self) -> Result<P::Cost, Unsolved> {
        self.spread(&mut Budget::new(&self.limits).meter()?)?;
        self.best.ok_or(Unsolved::Impossible(Exhausted))
    }

    /// The number of shortest paths, without listing them. It is 0 if there is no path.
    /// [`AllShortest`] has an example.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit or a bad cost. After a limit, call again to go on.
    pub fn count(&mut self) -> Result<Integer, Stopped> {
        let budget = Budget::new(&self.limits);
        let mut meter = budget.meter()?;
        self.spread(&mut meter)?;
        let graph =
            PathGraph { store: &self.best_first.store, ties: &self.ties, goals: &self.goals };
        self.counter.count(&graph, &mut self.ledger, &mut meter)
    }

    /// The shortest paths that haven't yet been listed, each built when it is asked for.
    /// [`AllShortest`] has an example.
    ///
    /// The limits cover the iterator's whole life. At a limit it yields one [`Stopped`] and ends,
    /// and a new iterator goes on from there.
    pub fn solutions(&mut self) -> impl FusedIterator<Item = Result<PathIn<P>, Stopped>>
    where
        P::Move: Clone,
    {
        lazily(Budget::new(&self.limits), |meter| self.next_path(meter))
    }

    fn next_path(&mut self, meter: &mut Meter) -> Result<Option<PathIn<P>>, Stopped>
    where
        P::Move: Clone,
    {
        self.spread(meter)?;
        let graph =
            PathGraph { store: &self.best_first.store, ties: &self.ties, goals: &self.goals };
        loop {
            match self.lister.turn(&graph, &mut self.ledger, meter)? {
                Turn::Toward(id) if self.lister.enter(&graph, id) => break,
                Turn::Finished => return Ok(None),
                _ => {}
            }
        }
        let frames = self.lister.frames.iter().rev();
        let states = frames.clone().map(|frame| graph.store[frame.id].state.clone()).collect();
        let ties = frames.skip(1).filter_map(|frame| graph.ties.get(frame.taken));
        let moves = ties.map(|tie| tie.step.clone()).collect();
        self.best_first.stats.solutions += 1;
        Ok(self.best.map(|cost| Path { states, moves, cost }))
    }

    /// Floods until no path that is left can tie with the best.
    fn spread(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        while !self.is_flooded {
            self.ties.make_room(self.best_first.store.len(), &mut self.ledger, meter)?;
            self.ledger.make_room(&mut self.goals, meter)?;
            let event = self.best_first.advance(&mut self.ledger, meter, Ordering::is_le)?;
            match event {
                Event::Finished => {
                    if self.best.is_none() {
                        self.best_first.require_complete()?;
                    }
                    self.is_flooded = true;
                }
                _ if self.has_passed_the_goals() => self.is_flooded = true,
                Event::Arrived(id, Some(via), order) => self.arrive(id, via, order),
                Event::Visited(id) => self.visit(id),
                _ => {}
            }
        }
        Ok(())
    }

    fn has_passed_the_goals(&self) -> bool {
        let (level, Some(best)) = (self.best_first.level, self.best) else { return false };
        if BestFirst::<P, H>::IS_BREADTH_FIRST {
            // It visits states as it meets them, so the level is that of their parents.
            level >= best && self.best_first.has_expanded()
        } else {
            level.clearly_exceeds(best)
        }
    }

    fn arrive(&mut self, id: Id, via: Via<P::Move, P::Cost>, order: Ordering) {
        let Via { parent, step, .. } = via;
        if order.is_lt() {
            self.ties.clear(id);
        }
        if parent != id {
            self.ties.push(id, Tie { parent, spent: self.best_first.store[parent].cost, step });
        }
    }

    fn visit(&mut self, id: Id) {
        let node = &self.best_first.store[id];
        let cost = node.cost;
        if self.best_first.space.is_goal(&node.state) {
            self.best_first.skip(id);
            if self.best.is_none_or(|best| cost < best) {
                self.best = Some(cost);
                self.goals.clear();
            }
            if self.best == Some(cost) {
                self.goals.push(id);
            }
        }
    }
}

impl<P: Space, H> fmt::Debug for AllShortest<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllShortest")
            .field("limits", &self.limits)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
