//! Everything that can be reached from the starts, cheapest first.

use std::hash::Hash;
use std::iter::FusedIterator;

use super::Explorer;
use crate::control::budget::{Budget, Meter};
use crate::internal::lazily;
use crate::path::route::PathIn;
use crate::path::space::{Space, Unweighted};
use crate::{Exhausted, Stopped, Unsolved};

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
        self.best_first.store.complete_index(&meter)?;
        let store = &self.best_first.store;
        let mut end = self
            .best_first
            .find(target)
            .filter(|&id| store[id].is_reached() && !store[id].is_open());
        loop {
            if let Some(end) = end {
                return Ok(self.path(end)?);
            }
            let id = self.visit(&mut meter)?.ok_or(Unsolved::Impossible(Exhausted))?;
            end = (self.best_first.store[id].state == *target).then_some(id);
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
    pub fn walk(&mut self) -> impl FusedIterator<Item = Result<VisitIn<P>, Stopped>> {
        lazily(Budget::new(&self.limits), |meter| self.next_visit(meter))
    }

    pub(crate) fn next_visit(&mut self, meter: &mut Meter) -> Result<Option<VisitIn<P>>, Stopped> {
        Ok(self.visit(meter)?.map(|id| {
            let (store, node) = (&self.best_first.store, &self.best_first.store[id]);
            let parent = node.parent().map(|parent| store[parent].state.clone());
            Visit { state: node.state.clone(), parent, cost: node.cost }
        }))
    }

    /// The number of states that are 0, 1, 2 and more moves from the nearest start, up to the
    /// farthest. [`distance_counts`](crate::path::distance_counts) has an example.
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
        for node in self.best_first.store.iter() {
            counts.resize(node.cost as usize + 1, 0);
            counts[node.cost as usize] += 1;
        }
        Ok(counts)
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
