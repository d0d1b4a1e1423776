//! Running a search as one part of a larger call, under that call's [`Budget`].

use std::marker::PhantomData;
use std::task::Poll;

use crate::backtrack::observer::Observer;
use crate::backtrack::tree::{Footprint, InPlace, Tree, Weighed};
use crate::backtrack::walker::{Find, Halt};
use crate::control::budget::Budget;
use crate::{Backtrack, Choose, Integer, Limits, Stopped, Undo};

/// A search whose state is one of this crate's engines.
pub(crate) type EngineSearch<S, C> = Backtrack<Weighed<InPlace<S, C>>>;

pub(crate) fn engine_search<S: Undo + Footprint, C: Choose<S>>(
    root: S,
    chooser: C,
) -> EngineSearch<S, C> {
    Backtrack::over(Weighed(InPlace(chooser, PhantomData)), root, (), Limits::new())
}

/// Searching under the limits of a [`Budget`], in place of the search's own. Each call records its
/// work in the budget, whose page has an example.
impl<T: Tree, O: Observer<T::State, T::Choice>> Backtrack<T, O> {
    /// Like [`next_solution`](Self::next_solution).
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn next_solution_within(&mut self, budget: &Budget) -> Result<Option<&T::State>, Stopped> {
        let halt = self.run(&mut Find, u64::MAX, budget)?;
        Ok((halt == Halt::Solution).then_some(&self.walker.state))
    }

    /// Looks for the next solution, but returns [`Poll::Pending`] once it has met at least `dead_ends`
    /// dead ends. The next call goes on from there, so several searches can take turns.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn poll_solution(
        &mut self,
        dead_ends: u64,
        budget: &Budget,
    ) -> Result<Poll<Option<&T::State>>, Stopped> {
        Ok(match self.run(&mut Find, dead_ends, budget)? {
            Halt::Solution => Poll::Ready(Some(&self.walker.state)),
            Halt::Idle => Poll::Ready(None),
            Halt::Pause => Poll::Pending,
        })
    }
}

impl<T: Tree<State: Clone + Send> + Sync> Backtrack<T> {
    /// Like [`count`](Self::count), under the limits of `budget` and on its
    /// [threads](Budget::threads).
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count_within(&mut self, budget: &Budget) -> Result<Integer, Stopped> {
        #[cfg(feature = "rayon")]
        if budget.threads() > 1 {
            return self.count_in_tasks(budget);
        }
        self.count_alone(budget)
    }
}
