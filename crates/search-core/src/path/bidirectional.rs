//! [`Bidirectional`]: a forward and a backward search that meet in the middle.
//!
//! Whenever one side finds a better path to a state, it looks that state up on the other side. The
//! sides take turns by the work that they have done, so a finite side ends even if the other is
//! infinite.
//!
//! If the backward side knows every move into a state, the best meeting is optimal once the two
//! sides' levels add up to its cost. A backward side that only inverts the moves out of a state
//! misses one-way moves, so by default it proves nothing: it supplies one path, which is checked,
//! and the forward side alone shows that no path is cheaper.

use std::cmp::Ordering;
use std::fmt;
use std::hash::Hash;

use super::best_first::{BestFirst, Event};
use super::route::{PathIn, retrace};
use super::space::{Reversed, Space, Stateful};
use super::{Cost, NoEstimate, Search};
use crate::control::budget::{Budget, Meter};
use crate::table::{Id, Ledger};
use crate::{Exhausted, Inverse, Limits, Stats, Stopped, Unsolved};

/// Searching from both ends.
impl<P: Space<State: Eq + Hash>> Search<P> {
    /// Searches forward from the starts and backward from `goal`, which takes the place of
    /// [`is_solution`](crate::State::is_solution). The backward side follows each move's
    /// [`Inverse`], whose cost may differ from the move's.
    ///
    /// The answer is right even if some moves are one-way. To be sure of that, the forward side has
    /// to come within one move of the goal. If every move can be reversed, add
    /// [`assume_reversible`](Bidirectional::assume_reversible), and each side goes only halfway.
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
    /// let mut search = search.bidirectional(Pancakes([1, 2, 3, 4, 5, 6])).assume_reversible();
    /// assert_eq!(search.solve()?.cost(), 7);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn bidirectional(self, goal: P::State) -> Bidirectional<P, Reversed<P>>
    where
        P: Stateful<State: Inverse<Choice = <P as Space>::Move>> + Clone,
    {
        let backward = Search::over(Reversed(self.space.clone()), goal);
        Bidirectional { knows_predecessors: false, ..self.bidirectional_with(backward) }
    }

    /// Like [`bidirectional`](Self::bidirectional), with a backward search of your own, so that
    /// each side goes only halfway even with one-way moves. `backward` starts at the goals, and must
    /// list every state that has a move into a state, with that move's cost. Neither search's goal
    /// test is used, and the limits are those of `self`.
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
            forward: BestFirst::new(self.space, self.starts, NoEstimate),
            backward: BestFirst::new(backward.space, backward.starts, NoEstimate),
            ledger: Ledger::default(),
            limits: self.limits,
            meeting: None,
            knows_predecessors: true,
            is_backward_finished: false,
        }
    }
}

/// A search from both ends that can be stopped and resumed.
///
/// Each side is breadth-first, or Dijkstra's algorithm if moves have costs, and costs what an
/// [`Explorer`](super::Explorer) does per state. Where the number of states grows exponentially
/// with distance, two sides that meet in the middle store about the square root of that number.
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Bidirectional<P: Space, Q: Space> {
    forward: BestFirst<P, NoEstimate>,
    backward: BestFirst<Q, NoEstimate>,
    ledger: Ledger,
    limits: Limits,
    meeting: Option<Meeting<P::Cost>>,
    /// Whether the backward side lists exactly the moves into each state.
    knows_predecessors: bool,
    is_backward_finished: bool,
}

impl<P: Stateful<State: Inverse<Choice = <P as Space>::Move>>> Bidirectional<P, Reversed<P>> {
    /// Promises that no move is one-way: wherever a move leads, the chooser offers its [`Inverse`]
    /// and every [`filter`](Search::filter) allows it. The search can then stop as soon as the two
    /// sides meet in the middle. [`Search::bidirectional`] has an example.
    ///
    /// The search can't check this promise. If it is false, the search may return a path that isn't
    /// shortest, or find none.
    pub fn assume_reversible(mut self) -> Self {
        self.knows_predecessors = true;
        self
    }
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
    /// [`Unsolved::Impossible`] if there is no path, and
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
        let least = self.levels().and_then(|sum| sum.plus(between));
        self.backward.is_sown() && least.is_none_or(|least| least >= meeting.cost)
    }

    /// Lets one side work, and says whether it had anything left to do.
    fn advance(&mut self, meter: &mut Meter) -> Result<bool, Stopped> {
        let Self { forward, backward, ledger, .. } = self;
        let is_forward_turn = forward.stats.nodes <= backward.stats.nodes
            || !self.knows_predecessors && (self.is_backward_finished || self.meeting.is_some());
        let met = if !forward.is_sown() || backward.is_sown() && is_forward_turn {
            match forward.advance(ledger, meter, Ordering::is_lt)? {
                Event::Finished if self.meeting.is_some() => return Ok(false),
                Event::Finished => return Ok(forward.require_complete().map(|()| false)?),
                Event::Arrived(id, _, Ordering::Less) => {
                    backward.find(&forward.store[id].state).map(|other| (id, other))
                }
                _ => None,
            }
        } else {
            let event = backward.advance_avoiding(ledger, meter, Ordering::is_lt, |state| {
                forward.space.is_dead_end(state)
            });
            match event? {
                Event::Finished if !self.knows_predecessors => {
                    self.is_backward_finished = true;
                    None
                }
                Event::Finished if self.meeting.is_some() => return Ok(false),
                Event::Finished => return Ok(backward.require_complete().map(|()| false)?),
                Event::Arrived(id, _, Ordering::Less) => {
                    forward.find(&backward.store[id].state).map(|other| (other, id))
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
        if !head.is_reached() || !tail.is_reached() {
            return;
        }
        let rest = if self.knows_predecessors {
            Some(tail.cost)
        } else {
            // The backward side may have used inverses that the chooser doesn't offer.
            let states = self.backward.store.lineage(backward).cloned().collect();
            retrace(&mut self.forward.space, states).ok().map(|path| path.cost)
        };
        if let Some(cost) = rest.and_then(|rest| head.cost.plus(rest))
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
        let levels = self.levels().unwrap_or(self.forward.level);
        self.meeting.map(|best| best.cost).filter(|&cost| cost < levels).unwrap_or(levels)
    }

    /// The cost that the two sides have ruled out together, or `None` if the sum overflows.
    fn levels(&self) -> Option<P::Cost> {
        let backward = if self.knows_predecessors { self.backward.level } else { P::Cost::ZERO };
        self.forward.level.plus(backward)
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
