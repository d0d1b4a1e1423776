//! The types behind a [`Backtrack`](crate::Backtrack). You need them only to name one.
//!
//! A tree is a state's type and its strategy, joined into the one thing that the engine walks. It
//! holds no state, so threads share one.

mod adapters;
mod basic;

pub use adapters::{Filtered, Pruned};
pub(crate) use adapters::{Footprint, Weighed};
pub use basic::{Cloning, FromFn, InPlace};

use crate::problem::sealed::{Sealed, seal};

/// The tree that a [`Backtrack`](crate::Backtrack) walks. The trait is sealed, and serves to name
/// a search without spelling out its closures:
///
/// ```
/// use search_core::{Backtrack, backtrack::tree::Tree};
///
/// fn halvings(n: u32) -> Backtrack<impl Tree<State = u32>> {
///     Backtrack::from_fn(n, |&n| (n > 1).then_some(n / 2), |_| true)
/// }
/// assert_eq!(halvings(8).count()?, 4);
/// # Ok::<(), search_core::Stopped>(())
/// ```
pub trait Tree: Sealed {
    /// A node.
    type State;
    /// An edge.
    type Choice;
    #[doc(hidden)]
    type Cursor;
    /// What it takes to get back from a child to its parent.
    #[doc(hidden)]
    type Step;

    #[doc(hidden)]
    fn start(&self, state: &Self::State) -> Self::Cursor;
    #[doc(hidden)]
    fn next(&self, state: &Self::State, cursor: &mut Self::Cursor) -> Option<Self::Choice>;
    #[doc(hidden)]
    fn descend(&self, state: &mut Self::State, choice: Self::Choice) -> Self::Step;
    /// The choice that led to `state` by `step`.
    #[doc(hidden)]
    fn taken<'a>(state: &'a Self::State, step: &'a Self::Step) -> &'a Self::Choice;
    #[doc(hidden)]
    fn ascend(&self, state: &mut Self::State, step: Self::Step) -> Self::Choice;
    #[doc(hidden)]
    fn is_dead_end(&self, state: &Self::State) -> bool;
    #[doc(hidden)]
    fn is_solution(&self, state: &Self::State) -> bool;
    /// What the state owns on the heap, if it is one of this crate's.
    #[doc(hidden)]
    #[inline]
    fn heap_bytes(&self, _: &Self::State) -> usize {
        0
    }
}

/// The choices at `state`, in order.
pub(crate) fn choices<T: Tree>(tree: &T, state: &T::State) -> impl Iterator<Item = T::Choice> {
    let mut cursor = tree.start(state);
    std::iter::from_fn(move || tree.next(state, &mut cursor))
}

/// Moves a cursor past `count` choices, and returns the last of them.
pub(crate) fn skip<T: Tree>(
    tree: &T,
    state: &T::State,
    cursor: &mut T::Cursor,
    count: u64,
) -> Option<T::Choice> {
    (0..count).fold(None, |_, _| tree.next(state, cursor))
}

seal!(InPlace<S, C>, Cloning<S, C>, FromFn<S, N, G>, Filtered<T, F>, Pruned<T, P>, Weighed<T>);
