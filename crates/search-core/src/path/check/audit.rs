//! Checks an estimate against the true distances. One search finds every state and move, and a
//! second runs those moves backward from the goals.

use std::hash::Hash;

use crate::Stopped;
use crate::control::budget::{Budget, Meter};
use crate::path::best_first::{Arrivals, BestFirst, Event};
use crate::path::cost::checked_estimate;
use crate::path::space::Space;
use crate::path::{Cost, Heuristic, NoEstimate, Search};
use crate::table::{Id, Ledger};

/// Why [`Search::check_estimate`] didn't pass an estimate of costs `C` for states `S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum EstimateError<S, C> {
    /// The estimate is more than the true cost. No state where that is so is nearer to a goal.
    #[error(
        "the estimate for {state:?} is {estimate:?}, but a goal costs only {cost:?} from there"
    )]
    #[non_exhaustive]
    TooHigh {
        /// Where.
        state: S,
        /// What the heuristic says.
        estimate: C,
        /// The cost of a shortest path from there to a goal.
        cost: C,
    },
    /// The estimate is negative or NaN.
    #[error("the estimate for {state:?} is {estimate:?}, which is not a cost")]
    #[non_exhaustive]
    NotACost {
        /// Where.
        state: S,
        /// What the heuristic says.
        estimate: C,
    },
    /// [`Heuristic::update`] disagrees with [`Heuristic::estimate`].
    #[error(
        "the estimate for {state:?} is {estimate:?}, but {updated:?} after a move from {parent:?}"
    )]
    #[non_exhaustive]
    WrongUpdate {
        /// Where the move started.
        parent: S,
        /// Where it led.
        state: S,
        /// What `estimate` says there.
        estimate: C,
        /// What `update` says.
        updated: C,
    },
    /// The check didn't finish.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

type Verdict<P> = Result<(), EstimateError<<P as Space>::State, <P as Space>::Cost>>;

/// Checking an estimate.
impl<P: Space<State: Eq + Hash>> Search<P> {
    /// Tests that `estimate` is never too high, at any state that can be reached. It stores them
    /// all, and every move, so give it a small instance. Floating-point costs may be off by what
    /// rounding explains.
    ///
    /// # Errors
    ///
    /// A state where the estimate is wrong, or the limit or bad cost that stopped the check.
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let hops = Search::from_fn(0_u32, |&at| [at + 1, at + 3], |&at| at == 9).prune(|&at| at > 9);
    /// hops.clone().check_estimate(|at| (9 - at).div_ceil(3))?;
    ///
    /// let fault = hops.check_estimate(|at| 9 - at).unwrap_err();
    /// assert_eq!(fault.to_string(), "the estimate for 6 is 3, but a goal costs only 1 from there");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_estimate(self, estimate: impl FnMut(&P::State) -> P::Cost) -> Verdict<P> {
        self.check_estimate_with(estimate)
    }

    /// Like [`check_estimate`](Self::check_estimate), with a value that implements [`Heuristic`].
    /// It also tests the heuristic's update on every move.
    ///
    /// # Errors
    ///
    /// As for [`check_estimate`](Self::check_estimate).
    pub fn check_estimate_with(
        self,
        heuristic: impl Heuristic<P::State, P::Move, P::Cost>,
    ) -> Verdict<P> {
        let budget = Budget::new(&self.limits);
        let mut meter = budget.meter()?;
        let mut audit = Audit {
            best_first: BestFirst::new(self.space, self.starts, NoEstimate),
            heuristic,
            ledger: Ledger::default(),
            arrivals: Arrivals::new(),
        };
        let goals = audit.survey(&mut meter)?;
        audit.compare(goals, &mut meter)
    }
}

struct Audit<P: Space, H> {
    best_first: BestFirst<P, NoEstimate>,
    heuristic: H,
    ledger: Ledger,
    /// Every move, as its parent and its cost.
    arrivals: Arrivals<(Id, P::Cost)>,
}

impl<P: Space<State: Eq + Hash>, H: Heuristic<P::State, P::Move, P::Cost>> Audit<P, H> {
    /// Finds every move and every goal, and tests what needs no true cost.
    fn survey(&mut self, meter: &mut Meter) -> Result<Vec<Id>, EstimateError<P::State, P::Cost>> {
        let mut goals = Vec::new();
        loop {
            self.arrivals.make_room(self.best_first.store.len(), &mut self.ledger, meter)?;
            self.ledger.make_room(&mut goals, meter)?;
            let event = self.best_first.advance(&mut self.ledger, meter, |_| true)?;
            match event {
                Event::Arrived(id, Some(via), _) => {
                    self.arrivals.push(id, (via.parent, via.price));
                    self.check_update(via.parent, &via.step, id)?;
                }
                Event::Visited(id) => {
                    let state = &self.best_first.store[id].state;
                    let estimate = self.heuristic.estimate(state);
                    if checked_estimate(estimate).is_err() {
                        return Err(EstimateError::NotACost { state: state.clone(), estimate });
                    }
                    goals.extend(self.best_first.space.is_goal(state).then_some(id));
                }
                Event::Finished => break,
                _ => {}
            }
        }
        self.best_first.require_complete().map_err(Stopped::from)?;
        Ok(goals)
    }

    fn check_update(&mut self, parent: Id, step: &P::Move, child: Id) -> Verdict<P> {
        let (parent, state) =
            (&self.best_first.store[parent].state, &self.best_first.store[child].state);
        let (before, estimate) = (self.heuristic.estimate(parent), self.heuristic.estimate(state));
        // IDA* never goes on from an infinite estimate, and a bad one has an error of its own.
        if checked_estimate(before) == Ok(None) || checked_estimate(estimate).is_err() {
            return Ok(());
        }
        let updated = self.heuristic.update(before, step, state);
        let differs = updated.clearly_exceeds(estimate) || estimate.clearly_exceeds(updated);
        if differs || checked_estimate(updated).is_err() {
            let (parent, state) = (parent.clone(), state.clone());
            return Err(EstimateError::WrongUpdate { parent, state, estimate, updated });
        }
        Ok(())
    }

    /// Compares each estimate with the true cost, nearest to a goal first.
    fn compare(&mut self, goals: Vec<Id>, meter: &mut Meter) -> Verdict<P> {
        let arrivals = &self.arrivals;
        let predecessors = |&id: &Id| {
            let mut link = arrivals.first(id);
            std::iter::from_fn(move || arrivals.next(&mut link).copied())
        };
        let space = Search::weighted(0, predecessors, |_| false).space;
        let mut backward = BestFirst::new(space, goals, NoEstimate);
        loop {
            match backward.advance(&mut self.ledger, meter, |_| false)? {
                Event::Visited(id) => {
                    let (id, cost) = (backward.store[id].state, backward.store[id].cost);
                    let state = &self.best_first.store[id].state;
                    let estimate = self.heuristic.estimate(state);
                    if estimate.clearly_exceeds(cost) {
                        return Err(EstimateError::TooHigh {
                            state: state.clone(),
                            estimate,
                            cost,
                        });
                    }
                }
                Event::Finished => return Ok(()),
                _ => {}
            }
        }
    }
}
