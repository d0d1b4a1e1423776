//! A search as one part of a larger call, under that call's budget.
//!
//! These are all the hidden methods of [`Backtrack`]. They serve this workspace's
//! solvers, and like [`internal`](crate::internal) they are outside the compatibility promise.

use std::marker::PhantomData;

use super::observer::Observer;
use super::tree::{Footprint, InPlace, Tree, Weighed};
use super::walker::{Find, Halt};
use crate::control::meter::Budget;
use crate::{Backtrack, Choose, Integer, Limits, Stopped, Undo};

/// A search whose state is one of this crate's engines.
pub(crate) type EngineSearch<S, C> = Backtrack<Weighed<InPlace<S, C>>>;

pub(crate) fn engine_search<S: Undo + Footprint, C: Choose<S>>(
    root: S,
    chooser: C,
) -> EngineSearch<S, C> {
    Backtrack::over(Weighed(InPlace(chooser, PhantomData)), root, (), Limits::new())
}

#[doc(hidden)]
impl<T: Tree, O: Observer<T::State, T::Choice>> Backtrack<T, O> {
    /// See [`next_solution`](Self::next_solution).
    pub fn next_solution_within(&mut self, budget: &Budget) -> Result<Option<&T::State>, Stopped> {
        Ok(self.next_solution_soon(u64::MAX, budget)?.flatten())
    }

    /// The same, but it gives up after about that many dead ends. The outer `None` says that it did.
    pub fn next_solution_soon(
        &mut self,
        patience: u64,
        budget: &Budget,
    ) -> Result<Option<Option<&T::State>>, Stopped> {
        Ok(match self.run(&mut Find, patience, budget)? {
            Halt::Solution => Some(Some(&self.walker.state)),
            Halt::Idle => Some(None),
            Halt::Pause => None,
        })
    }
}

#[doc(hidden)]
impl<T: Tree<State: Clone + Send> + Sync> Backtrack<T> {
    /// Counts on the threads that the budget allows.
    pub fn count_within(&mut self, budget: &Budget) -> Result<Integer, Stopped> {
        #[cfg(feature = "rayon")]
        if budget.threads() > 1 {
            return self.count_in_tasks(budget);
        }
        self.count_alone(budget)
    }
}
