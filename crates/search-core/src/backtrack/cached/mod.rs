//! Memoized backtracking, which searches below each distinct state only once.

mod cache;

use std::fmt;
use std::hash::Hash;

use cache::{Cache, Wanted};

use super::observer::Observer;
use super::tree::Tree;
use super::walker::Halt;
use crate::{Backtrack, Exhausted, Integer, Limits, Stats, Stopped, Unsolved};

impl<T: Tree<State: Clone + Eq + Hash>, O: Observer<T::State, T::Choice>> Backtrack<T, O> {
    /// Turns the search into one that remembers how many solutions lie below each state, for trees
    /// that reach the same state by many routes. It takes time and memory in proportion to the
    /// distinct states, and a count can be far larger than could ever be listed. The search starts
    /// over.
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// let routes = Backtrack::from_fn((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (40, 40))
    ///     .prune(|&(x, y)| x > 40 || y > 40)
    ///     .cached()
    ///     .count()?;
    /// assert_eq!(routes, 107_507_208_733_336_176_461_620_u128);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn cached(mut self) -> Cached<T, O> {
        self.restart();
        Cached { search: self, cache: Cache::new() }
    }
}

/// A search with a cache, from [`Backtrack::cached`].
///
/// It stores each state that is no dead end once, with 22 to 29 more bytes. No state may lead back
/// to itself, or the tree is endless: [`path`](crate::path) searches such puzzles.
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Cached<T: Tree, O = ()> {
    search: Backtrack<T, O>,
    cache: Cache<T::State>,
}

impl<T: Tree<State: Clone + Eq + Hash>, O: Observer<T::State, T::Choice>> Cached<T, O> {
    /// The same answer as [`Backtrack::solve`], but a state with no solution below it is searched
    /// only once. A search that has already passed a solution starts over, and keeps its cache.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if the tree holds no solution, and otherwise as for
    /// [`count`](Self::count).
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// // Pay 1,001 in coins of 4, 6 and 997. The many ways to pay with the small ones all fail.
    /// let pay = |&paid: &u32| [4, 6, 997].map(|coin| paid + coin);
    /// let mut search = Backtrack::from_fn(0, pay, |&paid| paid == 1001).prune(|&paid| paid > 1001).cached();
    /// assert_eq!(search.solve()?, 1001);
    /// assert_eq!(search.choices(), [4, 1001]);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn solve(&mut self) -> Result<T::State, Unsolved> {
        if self.cache.has_counted {
            self.search.restart();
            self.cache.restart();
        }
        let is_solved = self.run(Wanted::First)?;
        is_solved.then(|| self.search.walker.state.clone()).ok_or(Unsolved::Impossible(Exhausted))
    }

    /// The number of solutions in the whole tree. [`Backtrack::cached`] has an example.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit, such as a cache that would outgrow [`Limits::memory`]. Call again to
    /// go on.
    pub fn count(&mut self) -> Result<Integer, Stopped> {
        self.run(Wanted::All)?;
        Ok(self.cache.total.to_integer())
    }

    /// Searches to the end, or says that it stands on the first solution.
    fn run(&mut self, wanted: Wanted) -> Result<bool, Stopped> {
        let budget = self.search.budget();
        let (mut meter, mut table_meter) = (budget.meter()?, budget.meter()?);
        self.cache.wanted = wanted;
        while !self.search.is_finished() {
            self.cache.make_room(&mut table_meter)?;
            if self.search.advance(&mut self.cache, &mut meter)? == Halt::Solution {
                self.cache.count_solution();
                if wanted == Wanted::First {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The choices from the root to where the search stands. After [`solve`](Self::solve), those
    /// lead to the solution.
    pub fn choices(&mut self) -> Vec<T::Choice>
    where
        T::Choice: Clone,
    {
        self.search.choices()
    }

    /// Sets the limits of each later call. The search keeps its place and its cache.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.search.limits = limits;
        self
    }

    /// The work done since the search began. What the cache answered isn't in it.
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }
}

impl<T: Tree, O> fmt::Debug for Cached<T, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cached").field("search", &self.search).finish_non_exhaustive()
    }
}
