//! Counting that searches below each distinct state only once.
//!
//! `sums[0]` is the count so far, and each open node adds a sum for its own subtree, which goes
//! into the table and into its parent's sum when the node is left. The table always has room for
//! every open node, so that it only grows during a pause, where the memory limit can say no.

use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::observer::Observer;
use super::tree::Tree;
use super::walker::{Goal, Halt};
use crate::control::meter::Meter;
use crate::{Backtrack, Integer, Limits, Stats, Stopped};

impl<T: Tree<State: Clone + Eq + Hash>, O: Observer<T::State, T::Choice>> Backtrack<T, O> {
    /// Turns the search into a count that remembers each state's result, for trees that reach the
    /// same state by many routes. It takes time and memory in proportion to the distinct states,
    /// and the count can be far larger than could ever be listed. The search starts over.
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
        let cache = Cache { counts: FxHashMap::default(), sums: vec![Integer::ZERO], digits: 0 };
        Cached { search: self, cache }
    }
}

/// A count with a cache. See [`Backtrack::cached`].
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Cached<T: Tree, O = ()> {
    search: Backtrack<T, O>,
    cache: Cache<T::State>,
}

impl<T: Tree<State: Clone + Eq + Hash>, O: Observer<T::State, T::Choice>> Cached<T, O> {
    /// The number of solutions.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit, such as a cache that would outgrow [`Limits::memory`]. Call again to
    /// go on.
    pub fn count(&mut self) -> Result<Integer, Stopped> {
        let budget = self.search.budget();
        let (mut meter, mut table_meter) = (budget.meter()?, budget.meter()?);
        while !self.search.is_finished() {
            self.cache.make_room(&mut table_meter)?;
            if self.search.advance(&mut self.cache, &mut meter)? == Halt::Solution {
                *innermost(&mut self.cache.sums) += 1;
            }
        }
        Ok(self.cache.sums[0].clone())
    }

    /// Sets the limits of each later call. The search keeps its place and its cache.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.search.limits = limits;
        self
    }

    /// The work done so far. What the cache answered isn't in it.
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }
}

impl<T: Tree, O> fmt::Debug for Cached<T, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cached").field("search", &self.search).finish_non_exhaustive()
    }
}

struct Cache<S> {
    counts: FxHashMap<S, Integer>,
    sums: Vec<Integer>,
    /// The heap bytes of the stored counts.
    digits: usize,
}

fn innermost(sums: &mut [Integer]) -> &mut Integer {
    sums.last_mut().expect("the total is never popped")
}

impl<S: Clone + Eq + Hash> Cache<S> {
    fn make_room(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let needed = self.counts.len() + self.sums.len();
        let buckets = |entries: usize| (entries * 8 / 7).next_power_of_two();
        // A table that grows exists twice while its entries move.
        let moving = if self.interrupts() { buckets(needed) } else { 0 };
        let bucket = size_of::<(S, Integer)>() + 1;
        meter.hold(
            (buckets(self.counts.capacity()) + moving).saturating_mul(bucket) + self.digits,
        )?;
        self.counts.reserve(self.sums.len());
        Ok(())
    }
}

impl<S: Clone + Eq + Hash> Goal<S> for Cache<S> {
    fn enter(&mut self, state: &S) -> bool {
        let known = self.counts.get(state);
        match known {
            Some(count) => *innermost(&mut self.sums) += count,
            None => self.sums.push(Integer::ZERO),
        }
        known.is_none()
    }

    fn leave(&mut self, state: &S) {
        let count = self.sums.pop().unwrap_or_default();
        *innermost(&mut self.sums) += &count;
        self.digits += count.heap_bytes();
        self.counts.insert(state.clone(), count);
    }

    fn interrupts(&self) -> bool {
        self.counts.len() + self.sums.len() > self.counts.capacity()
    }
}
