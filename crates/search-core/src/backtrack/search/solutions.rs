//! A search as an iterator.

use std::fmt;
use std::iter::FusedIterator;

use crate::backtrack::observer::Observer;
use crate::backtrack::tree::Tree;
use crate::control::budget::Budget;
use crate::{Backtrack, Stopped};

impl<T: Tree<State: Clone>, O: Observer<T::State, T::Choice>> Backtrack<T, O> {
    /// The remaining solutions in search order, each found and cloned when it is asked for.
    ///
    /// The limits cover the iterator's whole life. At a limit it yields one [`Stopped`] and ends,
    /// and [`Solutions::into_search`] gives back the search, to go on from there.
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// let endless = Backtrack::from_fn(1_u64, |n| [n + 1], |n| n.is_power_of_two());
    /// let powers: Vec<u64> = endless.solutions().take(4).collect::<Result<_, _>>()?;
    /// assert_eq!(powers, [1, 2, 4, 8]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn solutions(self) -> Solutions<T, O> {
        Solutions { budget: Some(self.budget()), search: self }
    }
}

/// The iterator of [`Backtrack::solutions`].
#[must_use = "iterators are lazy"]
pub struct Solutions<T: Tree, O = ()> {
    search: Backtrack<T, O>,
    /// `None` once stopped.
    budget: Option<Budget>,
}

impl<T: Tree, O> Solutions<T, O> {
    /// The search, just past the last solution that was yielded.
    pub fn into_search(self) -> Backtrack<T, O> {
        self.search
    }
}

impl<T: Tree<State: Clone>, O: Observer<T::State, T::Choice>> Iterator for Solutions<T, O> {
    type Item = Result<T::State, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.search.next_solution_within(self.budget.as_ref()?);
        next.map(Option::<&_>::cloned).inspect_err(|_| self.budget = None).transpose()
    }
}

impl<T: Tree<State: Clone>, O: Observer<T::State, T::Choice>> FusedIterator for Solutions<T, O> {}

impl<T: Tree, O> fmt::Debug for Solutions<T, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solutions").field(&self.search).finish()
    }
}
