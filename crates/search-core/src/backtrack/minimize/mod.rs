//! Branch and bound.

mod incumbent;

use std::fmt;

use incumbent::{Incumbent, IncumbentView};

use super::observer::Observer;
use super::tree::{Tree, skip};
use crate::{Backtrack, Exhausted, Limits, Stats, Unsolved};

impl<T: Tree<State: Clone>, O: Observer<T::State, T::Choice>> Backtrack<T, O> {
    /// Turns the search into one for the solution of least `cost`. The search starts over.
    ///
    /// `lower_bound` must never exceed the cost of any solution at or below its state. The closer
    /// it comes, the more is pruned. To maximize, wrap both in [`Reverse`](std::cmp::Reverse).
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// // The fewest coins that make 63. A state is (what is owed, coins used).
    /// let pay = |&(owed, used): &(i32, u32)| [25, 21, 10, 1].map(|coin| (owed - coin, used + 1));
    /// let mut search = Backtrack::from_fn((63, 0), pay, |&(owed, _)| owed == 0)
    ///     .prune(|&(owed, _)| owed < 0)
    ///     .minimize(|&(_, used)| used, |&(owed, used)| used + (owed as u32).div_ceil(25));
    /// assert_eq!(*search.solve()?.cost(), 3);
    /// assert_eq!(search.choices(), [(42, 1), (21, 2), (0, 3)]);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn minimize<K, C, B>(mut self, cost: C, lower_bound: B) -> Minimize<T, K, C, B, O>
    where
        K: Ord + Clone,
        C: Fn(&T::State) -> K,
        B: Fn(&T::State) -> K,
    {
        self.restart();
        let root = &self.walker.state;
        let root_bound = (!self.tree.is_dead_end(root)).then(|| lower_bound(root));
        Minimize { search: self, incumbent: Incumbent::new(cost, lower_bound), root_bound }
    }
}

/// A solution with its cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Best<S, K> {
    state: S,
    cost: K,
}

impl<S, K> Best<S, K> {
    /// The solution.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Its cost.
    pub fn cost(&self) -> &K {
        &self.cost
    }

    /// The solution, by value.
    pub fn into_state(self) -> S {
        self.state
    }
}

/// A search for the best solution. See [`Backtrack::minimize`].
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Minimize<T: Tree, K, C, B, O = ()> {
    search: Backtrack<T, O>,
    incumbent: Incumbent<T::State, K, C, B>,
    root_bound: Option<K>,
}

impl<T, K, C, B, O> Minimize<T, K, C, B, O>
where
    T: Tree<State: Clone>,
    K: Ord + Clone,
    C: Fn(&T::State) -> K,
    B: Fn(&T::State) -> K,
    O: Observer<T::State, T::Choice>,
{
    /// The solution of least cost. A tie goes to the first in search order.
    /// [`Backtrack::minimize`] has an example.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if the tree holds no solution, and [`Unsolved::Stopped`] at a limit.
    /// Then take the [`best`](Self::best) so far, or call again to go on.
    pub fn solve(&mut self) -> Result<Best<T::State, K>, Unsolved> {
        let budget = self.search.budget();
        let mut meter = budget.meter()?;
        let mut view = IncumbentView::new(&self.incumbent, &self.search.walker);
        while !self.search.is_finished() {
            let halt = self.search.advance(&mut view, &mut meter)?;
            view.catch_up(halt, &self.search.walker);
        }
        self.best().ok_or(Unsolved::Impossible(Exhausted))
    }

    /// The best solution found so far.
    pub fn best(&self) -> Option<Best<T::State, K>> {
        self.incumbent.record().as_ref().map(|record| record.best.clone())
    }

    /// The choices from the root to the [`best`](Self::best) solution, or none if there is no such
    /// solution yet. They are found by one walk from the root, so the search needn't keep them.
    pub fn choices(&mut self) -> Vec<T::Choice> {
        let Backtrack { tree, walker, .. } = &mut self.search;
        let record = self.incumbent.record();
        let Some((_, numbers)) = record.as_ref().and_then(|it| it.position.split_last()) else {
            return Vec::new();
        };
        walker.at_root(tree, |state| {
            let steps = Vec::from_iter(numbers.iter().map_while(|number| {
                let choice = skip(tree, state, &mut tree.start(state), number + 1)?;
                Some(tree.descend(state, choice))
            }));
            let mut choices =
                Vec::from_iter(steps.into_iter().rev().map(|step| tree.ascend(state, step)));
            choices.reverse();
            choices
        })
    }

    /// A cost that no solution is below: the root's bound, and the least cost once the search has
    /// finished. `None` if it is known that there is no solution.
    pub fn lower_bound(&self) -> Option<K> {
        if self.search.is_finished() {
            self.best().map(|best| best.cost)
        } else {
            self.root_bound.clone()
        }
    }

    /// Sets the limits of each later call. The search keeps its place and its best solution.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.search.limits = limits;
        self
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }
}

#[cfg(feature = "rayon")]
impl<T, K, C, B> Minimize<T, K, C, B>
where
    T: Tree<State: Clone + Send> + Sync,
    K: Ord + Clone + Send,
    C: Fn(&T::State) -> K + Sync,
    B: Fn(&T::State) -> K + Sync,
{
    /// The same answer as [`solve`](Self::solve), found on the current rayon pool.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn par_solve(&mut self) -> Result<Best<T::State, K>, Unsolved> {
        let (incumbent, budget) = (&self.incumbent, self.search.budget().parallel(true));
        self.search.par_run(&budget, |task| {
            let mut view = IncumbentView::new(incumbent, &task.walker);
            while let Some(halt) = task.advance(&mut view)? {
                view.catch_up(halt, &task.walker);
            }
            Ok(())
        })?;
        self.best().ok_or(Unsolved::Impossible(Exhausted))
    }
}

impl<T: Tree, K, C, B, O> fmt::Debug for Minimize<T, K, C, B, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minimize").field("search", &self.search).finish_non_exhaustive()
    }
}
