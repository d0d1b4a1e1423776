//! [`Bidirectional`]: two floods that meet in the middle.
//!
//! Each time that either side finds a better way to a state, it looks for that state on the other
//! side. The best meeting is final once the two levels add up to its cost. The sides take turns by
//! the work that they have done, so a finite one runs out even if the other is endless.

use std::cmp::Ordering;
use std::fmt;
use std::hash::Hash;

use super::flood::{Event, Flood};
use super::route::{PathIn, retrace};
use super::space::{Reversed, Space, Stateful};
use super::{Cost, NoEstimate, Search};
use crate::control::budget::{Budget, Meter};
use crate::table::{Id, Ledger};
use crate::{Exhausted, Inverse, Limits, Stats, Stopped, Unsolved};

/// Searching from both ends.
impl<P: Space<State: Eq + Hash>> Search<P> {
    /// Searches forward from the starts and backward from `goal`, which takes the place of
    /// [`is_solution`](crate::State::is_solution). The way back is by each move's [`Inverse`], so
    /// a [`filter`](Self::filter) must allow a move and its inverse alike. Their costs may differ.
    ///
    /// ```
    /// use search_core::{Inverse, State, path::Search};
    ///
    /// #[derive(Clone, PartialEq, Eq, Hash)]
    /// struct Pancakes([u8; 6]);
    ///
    /// impl State for Pancakes {
    ///     type Choice = usize;
    ///     fn apply(&mut self, &top: &usize) { self.0[..top].reverse() }
    ///     fn is_solution(&self) -> bool { self.0.is_sorted() }
    /// }
    /// impl Inverse for Pancakes {
    ///     fn inverse(&self, &top: &usize) -> usize { top }
    /// }
    ///
    /// let search = Search::cloning(Pancakes([5, 3, 6, 1, 4, 2]), |_| 2..=6);
    /// assert_eq!(search.bidirectional(Pancakes([1, 2, 3, 4, 5, 6])).solve()?.cost(), 7);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn bidirectional(self, goal: P::State) -> Bidirectional<P, Reversed<P>>
    where
        P: Stateful<State: Inverse<Choice = <P as Space>::Move>> + Clone,
    {
        let backward = Search::over(Reversed(self.space.clone()), goal);
        self.bidirectional_with(backward)
    }

    /// Like [`bidirectional`](Self::bidirectional), for moves that may be one-way. `backward`
    /// starts at the goals, and lists the states that lead to a state, at the same costs. Neither
    /// search's test for a goal is used, and the limits are this one's.
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let forward = Search::weighted(0, |&n| [(n + 1, 2), (n + 5, 7)], |_| false);
    /// let backward = Search::weighted(12, |&n| [(n - 1, 2), (n - 5, 7)], |_| false).also_from([14]);
    /// assert_eq!(forward.bidirectional_with(backward).solve()?.cost(), 18);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn bidirectional_with<Q>(self, backward: Search<Q>) -> Bidirectional<P, Q>
    where
        Q: Space<State = P::State, Cost = P::Cost>,
    {
        Bidirectional {
            forward: Flood::new(self.space, self.starts, NoEstimate),
            backward: Flood::new(backward.space, backward.starts, NoEstimate),
            ledger: Ledger::default(),
            limits: self.limits,
            meeting: None,
        }
    }
}

/// A search from both ends that can be stopped and resumed.
///
/// Each side is breadth-first, or Dijkstra's algorithm if moves have costs, and costs what an
/// [`Explorer`](super::Explorer) does per state. Where the number of states grows exponentially
/// with distance, it needs about the square root of that number.
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Bidirectional<P: Space, Q: Space> {
    forward: Flood<P, NoEstimate>,
    backward: Flood<Q, NoEstimate>,
    ledger: Ledger,
    limits: Limits,
    meeting: Option<Meeting<P::Cost>>,
}

/// A state that both sides have reached, by its two numbers.
#[derive(Clone, Copy)]
struct Meeting<C> {
    forward: Id,
    backward: Id,
    cost: C,
}

impl<P, Q> Bidirectional<P, Q>
where
    P: Space<State: Eq + Hash>,
    Q: Space<State = P::State, Cost = P::Cost>,
{
    /// A shortest path from a start to a goal. [`Search::bidirectional`] has an example.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if either side runs out of states before they meet, and
    /// [`Unsolved::Stopped`] at a limit or a bad cost. After a limit, call again to go on.
    pub fn solve(&mut self) -> Result<PathIn<P>, Unsolved> {
        let budget = Budget::new(&self.limits);
        let mut meter = budget.meter()?;
        self.forward.store.complete_index(&meter)?;
        self.backward.store.complete_index(&meter)?;
        while !self.is_settled() && self.advance(&mut meter)? {}

        let meeting = self.meeting.ok_or(Unsolved::Impossible(Exhausted))?;
        self.forward.stats.solutions = 1;
        let mut states: Vec<_> = self.forward.store.lineage(meeting.forward).cloned().collect();
        states.reverse();
        states.extend(self.backward.store.lineage(meeting.backward).skip(1).cloned());
        Ok(retrace(&mut self.forward.space, states)?)
    }

    /// Whether no path that is yet to be found can beat the best meeting.
    fn is_settled(&self) -> bool {
        let Some(meeting) = self.meeting else { return false };
        // Such a path has a move between a state that waits on one side and one on the other.
        let between = P::UNIT.unwrap_or(P::Cost::ZERO);
        let least = self.forward.level.plus(self.backward.level).and_then(|sum| sum.plus(between));
        self.backward.is_sown() && least.is_none_or(|least| least >= meeting.cost)
    }

    /// Lets one side work, and says whether it had anything left to do.
    fn advance(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        let Self { forward, backward, ledger, .. } = self;
        let is_behind = forward.stats.nodes <= backward.stats.nodes;
        let met = if !forward.is_sown() || backward.is_sown() && is_behind {
            match forward.advance(ledger, meter, Ordering::is_lt)? {
                Event::Finished if self.meeting.is_some() => return Ok(false),
                Event::Finished => return Ok(forward.require_complete().map(|()| false)?),
                Event::Arrived(id, _, Ordering::Less) => {
                    backward.store.find(&forward.store[id].state).map(|other| (id, other))
                }
                _ => None,
            }
        } else {
            let event = backward.advance_avoiding(ledger, meter, Ordering::is_lt, |state| {
                forward.space.is_dead_end(state)
            });
            match event? {
                Event::Finished if self.meeting.is_some() => return Ok(false),
                Event::Finished => return Ok(backward.require_complete().map(|()| false)?),
                Event::Arrived(id, _, Ordering::Less) => {
                    forward.store.find(&backward.store[id].state).map(|other| (other, id))
                }
                _ => None,
            }
        };
        if let Some((forward, backward)) = met {
            self.meet(forward, backward);
        }
        Ok(true)
    }

    fn meet(&mut self, forward: Id, backward: Id) {
        let (head, tail) = (&self.forward.store[forward], &self.backward.store[backward]);
        if head.is_reached()
            && tail.is_reached()
            && let Some(cost) = head.cost.plus(tail.cost)
            && self.meeting.is_none_or(|best| cost < best.cost)
        {
            self.meeting = Some(Meeting { forward, backward, cost });
        }
    }
}

impl<P: Space, Q: Space<State = P::State, Cost = P::Cost>> Bidirectional<P, Q> {
    /// Sets the limits of each later call. The search keeps its place.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// No path costs less than this.
    pub fn lower_bound(&self) -> P::Cost {
        let levels = self.forward.level.plus(self.backward.level).unwrap_or(self.forward.level);
        self.meeting.map(|best| best.cost).filter(|&cost| cost < levels).unwrap_or(levels)
    }

    /// The number of states that are stored, on both sides together.
    pub fn state_count(&self) -> usize {
        self.forward.store.len() + self.backward.store.len()
    }

    /// After a [`BadCost`](crate::BadCost), the state whose move it was on either side, or that
    /// costs too much to reach.
    pub fn culprit(&self) -> Option<&P::State> {
        self.forward.culprit().or(self.backward.culprit())
    }

    /// The work done since the search began, over all calls.
    pub fn stats(&self) -> Stats {
        let mut stats = self.forward.stats;
        stats += self.backward.stats;
        stats
    }
}

impl<P: Space, Q: Space<State = P::State, Cost = P::Cost>> fmt::Debug for Bidirectional<P, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bidirectional")
            .field("limits", &self.limits)
            .field("stats", &self.stats())
            .field("state_count", &self.state_count())
            .finish_non_exhaustive()
    }
}
