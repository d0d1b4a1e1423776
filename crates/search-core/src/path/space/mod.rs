//! The types behind a [`Search`](super::Search). You need them only to name one.

mod adapters;
mod listed;
mod stateful;

pub use adapters::{Filtered, Numbered, Priced, Pruned, Skipping, SkippingInverses};
pub use listed::{FromFn, FromMoves, Reversed, Weighted};
pub use stateful::{Cloning, InPlace};

use super::Cost;
use crate::problem::sealed::{Sealed, seal};

/// The states, moves, costs and goals that a search runs on. The trait is sealed, and serves to
/// name a search without spelling out its closures:
///
/// ```
/// use search_core::path::{Search, space::Space};
///
/// fn down_from(n: u32) -> Search<impl Space<State = u32, Move = usize, Cost = u32>> {
///     Search::from_fn(n, |&n| [n / 3, n.saturating_sub(1)], |&n| n == 1)
/// }
/// assert_eq!(down_from(9).dijkstra().solve()?.states(), [9, 3, 1]);
/// # Ok::<(), search_core::Unsolved>(())
/// ```
pub trait Space: Sealed {
    /// A place to be.
    type State: Clone;
    /// The name of a step from one state to another.
    type Move;
    /// What a move costs.
    type Cost: Cost;
    #[doc(hidden)]
    type Cursor;
    /// What it takes, besides the move, to get from a parent to its child.
    #[doc(hidden)]
    type Ahead;
    /// What it takes, besides the move, to get back.
    #[doc(hidden)]
    type Behind: Clone;

    /// The cost of every move, if the type says that they are all alike.
    #[doc(hidden)]
    const UNIT: Option<Self::Cost>;
    /// Whether IDA* looks for each state among its ancestors without being asked to.
    #[doc(hidden)]
    const SKIPS_CYCLES: bool;

    #[doc(hidden)]
    fn start(&mut self, state: &Self::State) -> Self::Cursor;
    #[doc(hidden)]
    fn next(
        &mut self,
        state: &Self::State,
        cursor: &mut Self::Cursor,
    ) -> Option<(Self::Move, Self::Ahead)>;
    /// The unchecked cost of a move, or `None` if a filter forbids it.
    #[doc(hidden)]
    fn price(
        &mut self,
        state: &Self::State,
        step: &Self::Move,
        ahead: &Self::Ahead,
    ) -> Option<Self::Cost>;
    #[doc(hidden)]
    fn child(state: &Self::State, step: &Self::Move, ahead: Self::Ahead) -> Self::State;
    #[doc(hidden)]
    fn descend(state: &mut Self::State, step: &Self::Move, ahead: Self::Ahead) -> Self::Behind;
    #[doc(hidden)]
    fn ascend(state: &mut Self::State, step: &Self::Move, behind: Self::Behind);
    /// The parent, if the space keeps it whole.
    #[doc(hidden)]
    fn parent(behind: &Self::Behind) -> Option<&Self::State>;
    #[doc(hidden)]
    fn is_dead_end(&mut self, state: &Self::State) -> bool;
    #[doc(hidden)]
    fn is_goal(&mut self, state: &Self::State) -> bool;
    /// How many numbers there are, if states have them.
    #[doc(hidden)]
    #[inline]
    fn state_count(&self) -> Option<usize> {
        None
    }
    #[doc(hidden)]
    #[inline]
    fn number(&self, _state: &Self::State) -> Option<usize> {
        None
    }
    /// Whether IDA* leaves out `next` at a state that `last` led to.
    #[doc(hidden)]
    #[inline]
    fn skips(&mut self, _state: &Self::State, _last: &Self::Move, _next: &Self::Move) -> bool {
        false
    }
}

/// A [`Space`] in which every move costs 1.
#[diagnostic::on_unimplemented(note = "these moves have costs of their own: use `dijkstra`")]
pub trait Unweighted: Space<Cost = u32> {}

/// A [`Space`] whose moves are the choices of a [`State`](crate::State).
#[diagnostic::on_unimplemented(note = "a search from closures needs `bidirectional_with`")]
pub trait Stateful: Space {
    /// Such a move needs nothing besides itself.
    #[doc(hidden)]
    const AHEAD: Self::Ahead;
}

seal!(InPlace<S, C>, Cloning<S, C>, FromFn<S, N, G>, Weighted<S, N, G>, FromMoves<S, N, G>);
seal!(Filtered<P, F>, Pruned<P, R>, Priced<P, F>, Skipping<P, F>, SkippingInverses<P>);
seal!(Reversed<P>, Numbered<P, F>);
