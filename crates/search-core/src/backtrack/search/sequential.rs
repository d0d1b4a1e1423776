//! Running a search on one thread.

use crate::backtrack::observer::Observer;
use crate::backtrack::tree::Tree;
use crate::backtrack::walker::{Count, Goal, Halt};
use crate::control::budget::{Budget, Meter};
use crate::{Backtrack, Exhausted, Integer, Stopped, Unsolved};

/// Searching on one thread.
impl<T: Tree, O: Observer<T::State, T::Choice>> Backtrack<T, O> {
    /// The first solution in search order. A search that has already passed one starts over.
    /// [`choices`](Self::choices) then gives the way there, as its example shows.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if the tree holds no solution, and [`Unsolved::Stopped`] at a limit.
    pub fn solve(&mut self) -> Result<T::State, Unsolved>
    where
        T::State: Clone,
    {
        self.rewind_to_first();
        self.next_solution()?.cloned().ok_or(Unsolved::Impossible(Exhausted))
    }

    /// The next solution, borrowed, or `None` after the last.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// let longer = |word: &String| [word.clone() + "a", word.clone() + "b"];
    /// let mut words = Backtrack::from_fn(String::new(), longer, |word| word.len() == 2)
    ///     .prune(|word| word.len() > 2 || word.contains("bb"));
    /// let mut all = String::new();
    /// while let Some(word) = words.next_solution()? {
    ///     all = all + word + " ";
    /// }
    /// assert_eq!(all, "aa ab ba ");
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn next_solution(&mut self) -> Result<Option<&T::State>, Stopped> {
        let budget = self.budget();
        self.next_solution_within(&budget)
    }

    /// The number of solutions in the whole tree, with those that earlier calls passed. It visits
    /// each node once. [`Backtrack`] has an example.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count(&mut self) -> Result<Integer, Stopped> {
        self.count_alone(&self.budget())
    }

    pub(crate) fn count_alone(&mut self, budget: &Budget) -> Result<Integer, Stopped> {
        self.run(&mut Count, u64::MAX, budget)?;
        Ok(self.stats().solutions.into())
    }

    /// Makes sure that no solution lies behind the search, so that the next is the first.
    pub(crate) fn rewind_to_first(&mut self) {
        if self.stats().solutions > 0 {
            self.restart();
        }
    }

    /// Searches through every pause, until it has met `patience` dead ends.
    pub(crate) fn run(
        &mut self,
        goal: &mut impl Goal<T::State>,
        patience: u64,
        budget: &Budget,
    ) -> Result<Halt, Stopped> {
        if self.is_finished() {
            return Ok(Halt::Idle);
        }
        let (mut meter, before) = (budget.meter()?, self.stats());
        let halt = loop {
            match self.advance(goal, &mut meter) {
                Ok(Halt::Pause) if self.stats().dead_ends - before.dead_ends < patience => {}
                halt => break halt,
            }
        };
        budget.record(self.stats().since(before));
        halt
    }

    /// Searches up to a pause. It is idle only once the whole tree is done.
    pub(crate) fn advance(
        &mut self,
        goal: &mut impl Goal<T::State>,
        meter: &mut Meter<'_>,
    ) -> Result<Halt, Stopped> {
        let halt = self.walker.advance(&self.tree, &mut self.observer, goal, meter)?;
        if halt == Halt::Idle {
            if let Some(place) = self.pending.pop_front() {
                self.walker.resume(&self.tree, place);
                return Ok(Halt::Pause);
            }
            meter.budget().add_progress(1.0);
        }
        Ok(halt)
    }
}
