//! [`Explorer`]: breadth-first search, Dijkstra's algorithm and A*, and what they can be asked.

use std::fmt;
use std::hash::Hash;

use super::flood::{Event, Flood};
use super::route::{PathIn, retrace};
use super::space::{Space, Unweighted};
use super::{AllShortest, Heuristic, NoEstimate, Search};
use crate::control::meter::{Budget, Meter};
use crate::table::{Id, Ledger};
use crate::{Exhausted, Limits, Stats, Stopped, Unsolved};

/// Searching with memory for every state.
impl<P: Space<State: Eq + Hash>> Search<P> {
    /// Breadth-first search, for the fewest moves.
    pub fn bfs(self) -> Explorer<P>
    where
        P: Unweighted,
    {
        self.dijkstra()
    }

    /// Dijkstra's algorithm, for the least cost.
    pub fn dijkstra(self) -> Explorer<P> {
        self.astar_with(NoEstimate)
    }

    /// A*, with an `estimate` of the cost from a state to the nearest goal. The path is shortest if
    /// the estimate is never too high, which [`check_estimate`](Self::check_estimate) tests.
    pub fn astar<H: FnMut(&P::State) -> P::Cost>(self, estimate: H) -> Explorer<P, H> {
        self.astar_with(estimate)
    }

    /// Like [`astar`](Self::astar), with a value that implements [`Heuristic`].
    pub fn astar_with<H>(self, heuristic: H) -> Explorer<P, H>
    where
        H: Heuristic<P::State, P::Move, P::Cost>,
    {
        let flood = Flood::new(self.space, self.starts, heuristic);
        Explorer { flood, ledger: Ledger::default(), limits: self.limits, goal: None }
    }
}

/// A breadth-first, Dijkstra or A* search that can be stopped and resumed.
///
/// It stores each state once, with its cost and 11 to 17 more bytes, and a place in a queue while
/// it waits. There is room for 2³¹ − 2 states, if [`Limits::memory`] allows. Each move takes one
/// hash look-up, and a logarithmic time more unless costs are small integers. An estimate that
/// isn't consistent can make A* expand a state several times.
///
/// ```
/// use search_core::{Limits, path::Search};
/// use search_core::{Stopped, Unsolved};
///
/// let mut search = Search::from_fn(1_u64, |&n| [n + 1, 3 * n], |&n| n == 1000)
///     .limits(Limits::new().nodes(100))
///     .bfs();
/// let way = loop {
///     match search.solve() {
///         Err(Unsolved::Stopped(Stopped::Nodes)) => println!("at least {} moves", search.lower_bound()),
///         outcome => break outcome?,
///     }
/// };
/// assert_eq!(way.cost(), 9);
/// # Ok::<(), Unsolved>(())
/// ```
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Explorer<P: Space, H = NoEstimate> {
    flood: Flood<P, H>,
    ledger: Ledger,
    limits: Limits,
    /// The first goal that was visited.
    goal: Option<Id>,
}

impl<P: Space, H> Explorer<P, H> {
    /// Sets the limits of each later call. The search keeps its place.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// No path to a goal costs less than this, unless the estimate is too high.
    pub fn lower_bound(&self) -> P::Cost {
        self.goal.map_or(self.flood.level, |goal| self.flood.store[goal].cost)
    }

    /// The number of states that are stored.
    pub fn state_count(&self) -> usize {
        self.flood.store.len()
    }

    /// After a [`BadCost`](crate::BadCost), the state that the move starts from, that the estimate
    /// is of, or that costs too much to reach.
    pub fn culprit(&self) -> Option<&P::State> {
        self.flood.culprit()
    }

    /// The work done since the search began, over all calls.
    pub fn stats(&self) -> Stats {
        self.flood.stats
    }

    /// Starts over, to list or count every shortest path.
    pub fn all_shortest(self) -> AllShortest<P, H> {
        let Flood { space, starts, heuristic, .. } = self.flood;
        AllShortest::new(Flood::new(space, starts, heuristic), self.limits)
    }
}

impl<P: Space<State: Eq + Hash>, H: Heuristic<P::State, P::Move, P::Cost>> Explorer<P, H> {
    /// A shortest path to a goal.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if no state that can be reached is a goal, and
    /// [`Unsolved::Stopped`] at a limit or a bad cost. After a limit, call again to go on.
    pub fn solve(&mut self) -> Result<PathIn<P>, Unsolved> {
        let budget = Budget::new(&self.limits);
        let mut meter = budget.meter()?;
        loop {
            if let Some(goal) = self.goal {
                return Ok(self.path(goal)?);
            }
            self.visit(&mut meter)?.ok_or(Unsolved::Impossible(Exhausted))?;
        }
    }

    /// Searches up to the next state that is taken up.
    #[inline]
    fn visit(&mut self, meter: &mut Meter) -> Result<Option<Id>, Stopped> {
        let flood = &mut self.flood;
        loop {
            match flood.advance(&mut self.ledger, meter, |_| false)? {
                Event::Visited(id) => {
                    if self.goal.is_none() && flood.space.is_goal(&flood.store[id].state) {
                        (self.goal, flood.stats.solutions) = (Some(id), 1);
                    }
                    return Ok(Some(id));
                }
                Event::Finished => return Ok(flood.require_complete().map(|()| None)?),
                Event::Arrived(..) | Event::Worked => {}
            }
        }
    }

    fn path(&mut self, end: Id) -> Result<PathIn<P>, Stopped> {
        let mut states: Vec<_> = self.flood.store.lineage(end).cloned().collect();
        states.reverse();
        retrace(&mut self.flood.space, states)
    }
}

/// Without an estimate, a search has no direction, and so can say more than the way to a goal.
impl<P: Space<State: Eq + Hash>> Explorer<P> {
    /// A shortest path to `target`, be it a goal or not. It searches only as far as it hasn't yet.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let mut search = Search::from_fn(1, |&n| [n + 1, 2 * n], |_| false).bfs();
    /// assert_eq!(search.path_to(&100)?.cost(), 8);
    /// assert_eq!(search.path_to(&6)?.states(), [1, 2, 3, 6]);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn path_to(&mut self, target: &P::State) -> Result<PathIn<P>, Unsolved> {
        let budget = Budget::new(&self.limits);
        let mut meter = budget.meter()?;
        let store = &mut self.flood.store;
        store.complete_index(&meter)?;
        let mut end =
            store.find(target).filter(|&id| store[id].is_reached() && !store[id].is_open());
        loop {
            if let Some(end) = end {
                return Ok(self.path(end)?);
            }
            let id = self.visit(&mut meter)?.ok_or(Unsolved::Impossible(Exhausted))?;
            end = (self.flood.store[id].state == *target).then_some(id);
        }
    }

    /// The states that the search hasn't yet visited, cheapest first, each found when it is asked
    /// for. Goals don't stop it.
    ///
    /// The limits cover the iterator's whole life. At a limit it yields one [`Stopped`] and ends,
    /// and a new walk goes on from there.
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let mut search = Search::weighted(0, |&n| [(n + 1, 2.0), (n + 2, 3.0)], |_| false).dijkstra();
    /// let fourth = search.walk().nth(3).unwrap()?;
    /// assert_eq!((fourth.state(), fourth.cost()), (&3, 5.0));
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn walk(&mut self) -> impl Iterator<Item = Result<VisitIn<P>, Stopped>> {
        lazily(&self.limits.clone(), |meter| self.next_visit(meter))
    }

    pub(super) fn next_visit(&mut self, meter: &mut Meter) -> Result<Option<VisitIn<P>>, Stopped> {
        Ok(self.visit(meter)?.map(|id| {
            let (store, node) = (&self.flood.store, &self.flood.store[id]);
            let parent = node.parent().map(|parent| store[parent].state.clone());
            Visit { state: node.state.clone(), parent, cost: node.cost }
        }))
    }

    /// The number of states that are 0, 1, 2 and more moves from the nearest start, up to the
    /// farthest. [`distance_counts`](super::distance_counts) has an example.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit. Call again to go on.
    pub fn distance_counts(&mut self) -> Result<Vec<u64>, Stopped>
    where
        P: Unweighted,
    {
        let budget = Budget::new(&self.limits);
        let mut meter = budget.meter()?;
        while self.visit(&mut meter)?.is_some() {}
        let mut counts = Vec::new();
        for node in self.flood.store.iter() {
            counts.resize(node.cost as usize + 1, 0);
            counts[node.cost as usize] += 1;
        }
        Ok(counts)
    }
}

/// Calls `next` for each item, all on one budget, up to the first stop.
pub(super) fn lazily<T, F>(
    limits: &Limits,
    mut next: F,
) -> impl Iterator<Item = Result<T, Stopped>> + use<T, F>
where
    F: FnMut(&mut Meter) -> Result<Option<T>, Stopped>,
{
    let mut budget = Some(Budget::new(limits));
    std::iter::from_fn(move || {
        let item = budget.as_ref()?.meter().and_then(|mut meter| next(&mut meter)).transpose();
        budget.take_if(|_| !matches!(item, Some(Ok(_))));
        item
    })
}

impl<P: Space, H> fmt::Debug for Explorer<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explorer")
            .field("limits", &self.limits)
            .field("stats", &self.stats())
            .field("state_count", &self.state_count())
            .finish_non_exhaustive()
    }
}

/// A state that a [walk](Explorer::walk) has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visit<S, C = u32> {
    state: S,
    parent: Option<S>,
    cost: C,
}

type VisitIn<P> = Visit<<P as Space>::State, <P as Space>::Cost>;

impl<S, C: Copy> Visit<S, C> {
    /// The state.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// The state before it on a shortest path, or `None` for a start.
    pub fn parent(&self) -> Option<&S> {
        self.parent.as_ref()
    }

    /// The cost of that path.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The state, by value.
    pub fn into_state(self) -> S {
        self.state
    }
}
