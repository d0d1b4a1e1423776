//! IDA* (Korf): depth-first passes under a rising bound on cost plus estimate.
//!
//! Each pass searches below every start in turn, changing that start's state in place. The least
//! total that a pass cut off becomes the next bound.

mod depth_first;
mod pass;
mod solution;

use std::fmt;

use depth_first::DepthFirst;
use pass::Pass;
pub use solution::Solution;

use super::route::PathIn;
use super::space::{Skipping, SkippingInverses, Space};
use super::{Cost, Heuristic, NoEstimate, Search, count};
use crate::control::budget::{Budget, Meter};
use crate::{BadCost, Exhausted, Inverse, Limits, Stats, Stopped, Unsolved};

/// Searching with memory for one path only.
impl<P: Space<State: PartialEq>> Search<P> {
    /// IDA*, with an `estimate` of the cost from a state to the nearest goal. The path is shortest
    /// if the estimate is never too high. [`IdaStar`] has an example.
    pub fn idastar<H: FnMut(&P::State) -> P::Cost>(self, estimate: H) -> IdaStar<P, H> {
        self.idastar_with(estimate)
    }

    /// Like [`idastar`](Self::idastar), with a value that implements [`Heuristic`].
    pub fn idastar_with<H>(self, heuristic: H) -> IdaStar<P, H>
    where
        H: Heuristic<P::State, P::Move, P::Cost>,
    {
        IdaStar::over(self, heuristic, None, P::SKIPS_CYCLES)
    }

    /// Iterative deepening, which is IDA* without an estimate.
    pub fn iddfs(self) -> IdaStar<P> {
        self.idastar_with(NoEstimate)
    }
}

/// An IDA* search that can be stopped and resumed.
///
/// It remembers only the path that it is on, takes constant time per node, and allocates only when
/// it is deeper than ever before. In return it visits a state once for each path to it, in each
/// pass. That suits spaces that are too large to store, and whose paths have few different costs.
///
/// A search of a [`State`](crate::State) doesn't notice cycles, unless they cost nothing. So if no
/// goal can be reached, it ends only with [`skip_cycles`](Self::skip_cycles),
/// [`max_cost`](Self::max_cost) or a limit.
///
/// ```
/// use search_core::{Inverse, State, Undo, path::Search};
///
/// #[derive(Clone, PartialEq)]
/// struct Dial(i32);
///
/// impl State for Dial {
///     type Choice = i32;
///     fn apply(&mut self, turn: &i32) { self.0 += turn }
///     fn is_solution(&self) -> bool { self.0 == 0 }
/// }
/// impl Undo for Dial {
///     fn undo(&mut self, turn: &i32) { self.0 -= turn }
/// }
/// impl Inverse for Dial {
///     fn inverse(&self, turn: &i32) -> i32 { -turn }
/// }
///
/// let mut search = Search::new(Dial(11), |_| [-7, -3, 3, 7])
///     .idastar(|dial| dial.0.unsigned_abs().div_ceil(7))
///     .skip_inverses();
/// assert_eq!(search.solve()?.moves(), [-7, -7, 3]);
/// # Ok::<(), search_core::Unsolved>(())
/// ```
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct IdaStar<P: Space, H = NoEstimate> {
    search: Search<P>,
    heuristic: H,
    max_cost: Option<P::Cost>,
    depth_first: DepthFirst<P>,
    /// How many of the starts this pass has begun. The last of those is the current state.
    begun: usize,
    fault: Option<BadCost>,
}

/// Building. The `skip_` methods start the search over.
impl<P: Space, H> IdaStar<P, H> {
    fn over(search: Search<P>, heuristic: H, max_cost: Option<P::Cost>, cycles: bool) -> Self {
        Self {
            search,
            heuristic,
            max_cost,
            depth_first: DepthFirst::new(cycles),
            begun: 0,
            fault: None,
        }
    }

    fn adapt<Q>(mut self, wrap: impl FnOnce(P) -> Q) -> IdaStar<Q, H>
    where
        Q: Space<State = P::State, Cost = P::Cost>,
    {
        self.restart();
        let search = self.search.adapt(wrap);
        IdaStar::over(search, self.heuristic, self.max_cost, self.depth_first.skips_cycles)
    }

    /// Never follows a move with its [`Inverse`].
    pub fn skip_inverses(self) -> IdaStar<SkippingInverses<P>, H>
    where
        P: Space<State: Inverse<Choice = <P as Space>::Move>, Move: PartialEq>,
    {
        self.adapt(SkippingInverses)
    }

    /// Never follows a move `last` with a move `next` if `skips(last, next)`. Use it for moves
    /// that merge into one, or to allow only one order of moves that commute.
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let search = Search::from_moves(0, |&sum| [1, 2, 5].map(|coin| (coin, sum + coin)), |&sum| sum == 13);
    /// let coins = search.iddfs().skip_after(|last, next| next > last).solve()?;
    /// assert_eq!(coins.moves(), [5, 5, 2, 1]);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn skip_after<F>(self, skips: F) -> IdaStar<Skipping<P, F>, H>
    where
        F: FnMut(&P::Move, &P::Move) -> bool,
    {
        self.adapt(|space| Skipping(space, skips))
    }

    /// Never visits a state twice on one path, so that a finite space is exhausted in the end.
    /// Each state is then compared with its ancestors, as far back as one can have the same estimate.
    /// Searches from closures always do this.
    pub fn skip_cycles(mut self) -> Self {
        self.restart();
        self.depth_first.skips_cycles = true;
        self
    }

    /// Looks only for paths that cost at most this much, so that "impossible" means that there is
    /// none so cheap. The search keeps its place.
    pub fn max_cost(mut self, cost: P::Cost) -> Self {
        self.max_cost = Some(cost);
        self
    }

    /// Sets the limits of each later call. The search keeps its place.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.search.limits = limits;
        self
    }

    /// The bound of the current pass. No path that is yet to be found costs less, unless the
    /// estimate is too high.
    #[inline]
    pub fn lower_bound(&self) -> P::Cost {
        self.depth_first.pass.bound
    }

    /// After a [`BadCost`] in a move or an estimate, the state that the move starts from or the
    /// estimate is of.
    pub fn culprit(&self) -> Option<&P::State> {
        self.fault.map(|_| self.current())
    }

    #[inline]
    fn current(&self) -> &P::State {
        &self.search.starts[self.begun.saturating_sub(1)]
    }

    /// The work done since the search began, over all calls.
    pub fn stats(&self) -> Stats {
        self.depth_first.stats
    }

    fn restart(&mut self) {
        self.depth_first.surface(&mut self.search.starts[self.begun.saturating_sub(1)]);
        (self.depth_first.pass, self.depth_first.stats) =
            (Pass::new(P::Cost::ZERO), Stats::default());
        (self.begun, self.fault) = (0, None);
    }
}

/// Searching.
impl<P: Space<State: PartialEq>, H: Heuristic<P::State, P::Move, P::Cost>> IdaStar<P, H> {
    /// A shortest path. A search that has already passed one starts over. [`IdaStar`] has an
    /// example.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is no path, and [`Unsolved::Stopped`] at a limit or a bad
    /// cost. After a limit, call again to go on.
    pub fn solve(&mut self) -> Result<PathIn<P>, Unsolved>
    where
        P::Move: Clone,
    {
        if self.depth_first.stats.solutions > 0 {
            self.restart();
        }
        Ok(self.next_solution()?.ok_or(Unsolved::Impossible(Exhausted))?.to_path())
    }

    /// The next path to a goal, borrowed, or `None` after the last. Each path comes once, unless
    /// its start was given twice, and the cheaper ones come first. A path may pass through a goal on
    /// its way.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit or a bad cost.
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let mut search = Search::from_fn(0, |&n| [n + 1, n + 2], |&n| n == 4).iddfs().max_cost(3);
    /// let mut costs = Vec::new();
    /// while let Some(way) = search.next_solution()? {
    ///     costs.push(way.cost());
    /// }
    /// assert_eq!(costs, [2, 3, 3, 3]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn next_solution(&mut self) -> Result<Option<Solution<'_, P>>, Stopped> {
        let budget = Budget::new(&self.search.limits);
        self.next_solution_within(&mut budget.meter()?)
    }

    /// [`next_solution`](Self::next_solution) under the limits of a [`Budget`], in place of this
    /// search's own. Its nodes are counted on `meter`, so that many short searches can share one.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit or a bad cost.
    #[inline]
    pub fn next_solution_within(
        &mut self,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Solution<'_, P>>, Stopped> {
        loop {
            if let Some(fault) = self.fault {
                return Err(fault.into());
            }
            if self.max_cost.is_some_and(|max| max < self.depth_first.pass.bound) {
                return Ok(None);
            }
            let Search { space, starts, .. } = &mut self.search;
            let outcome = if !self.depth_first.frames.is_empty() {
                meter.tick(0)?;
                self.depth_first.make_room(meter)?;
                let (state, before) = (&mut starts[self.begun - 1], self.depth_first.stats.nodes);
                let outcome = self.depth_first.run(space, &mut self.heuristic, state, meter);
                count(meter, self.depth_first.stats.nodes - before);
                outcome
            } else if let Some(start) = starts.get(self.begun) {
                meter.tick(0)?;
                self.depth_first.make_room(meter)?;
                // Passes over many starts take time, even if none of them has a move.
                count(meter, u64::from(self.begun > 0));
                self.begun += 1;
                self.depth_first.begin(space, &mut self.heuristic, start)
            } else if let Some(bound) = self.depth_first.pass.next_bound {
                (self.depth_first.pass, self.begun) = (Pass::new(bound), 0);
                continue;
            } else if self.depth_first.pass.has_overflowed && self.max_cost.is_none() {
                return Err(BadCost::Overflow.into());
            } else {
                return Ok(None);
            };
            match outcome {
                Ok(true) if self.depth_first.is_new() => break,
                outcome => self.fault = outcome.err(),
            }
        }
        self.depth_first.stats.solutions += 1;
        Ok(Some(Solution { end: self.current(), frames: &self.depth_first.frames }))
    }
}

impl<P: Space, H> fmt::Debug for IdaStar<P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdaStar")
            .field("search", &self.search)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
