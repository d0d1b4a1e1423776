//! [`Explorer`]: breadth-first search, Dijkstra's algorithm and A*.

mod reach;

use std::fmt;
use std::hash::Hash;

pub use reach::Visit;

use super::best_first::{BestFirst, Event};
use super::route::{PathIn, retrace};
use super::space::{Space, Unweighted};
use super::{AllShortest, Heuristic, NoEstimate, Search};
use crate::control::budget::{Budget, Meter};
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
        let best_first = BestFirst::new(self.space, self.starts, heuristic);
        Explorer { best_first, ledger: Ledger::default(), limits: self.limits, goal: None }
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
    best_first: BestFirst<P, H>,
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
        self.goal.map_or(self.best_first.level, |goal| self.best_first.store[goal].cost)
    }

    /// The number of states that are stored.
    pub fn state_count(&self) -> usize {
        self.best_first.store.len()
    }

    /// After a [`BadCost`](crate::BadCost), the state that the move starts from, that the estimate
    /// is of, or that costs too much to reach.
    pub fn culprit(&self) -> Option<&P::State> {
        self.best_first.culprit()
    }

    /// The work done since the search began, over all calls.
    pub fn stats(&self) -> Stats {
        self.best_first.stats
    }

    /// Starts over, to list or count every shortest path.
    pub fn all_shortest(self) -> AllShortest<P, H> {
        let BestFirst { space, starts, heuristic, .. } = self.best_first;
        AllShortest::new(BestFirst::new(space, starts, heuristic), self.limits)
    }
}

impl<P: Space<State: Eq + Hash>, H: Heuristic<P::State, P::Move, P::Cost>> Explorer<P, H> {
    /// A shortest path to a goal. [`Explorer`] has an example.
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
        let best_first = &mut self.best_first;
        loop {
            match best_first.advance(&mut self.ledger, meter, |_| false)? {
                Event::Visited(id) => {
                    if self.goal.is_none() && best_first.space.is_goal(&best_first.store[id].state)
                    {
                        (self.goal, best_first.stats.solutions) = (Some(id), 1);
                    }
                    return Ok(Some(id));
                }
                Event::Finished => return Ok(best_first.require_complete().map(|()| None)?),
                Event::Arrived(..) | Event::Worked => {}
            }
        }
    }

    fn path(&mut self, end: Id) -> Result<PathIn<P>, Stopped> {
        let mut states: Vec<_> = self.best_first.store.lineage(end).cloned().collect();
        states.reverse();
        retrace(&mut self.best_first.space, states)
    }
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
