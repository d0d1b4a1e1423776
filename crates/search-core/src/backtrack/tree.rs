//! The types behind a [`Backtrack`](crate::Backtrack). You need them only to name one.
//!
//! A tree is a state's type and its strategy, joined into the one thing that the engine walks. The
//! three ways to get back to a parent (undo, a copy, a replaced value) are three trees, and filters
//! and pruning wrap a tree as iterator adapters do. A tree holds no state, so threads share one.

use std::fmt;
use std::marker::PhantomData;
use std::mem;

use crate::{Choose, Prune, State, Undo};

mod sealed {
    #[expect(unnameable_types, reason = "this is what seals `Tree`")]
    pub trait Sealed {}
}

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
pub trait Tree: sealed::Sealed {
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
}

/// The choices at `state`, in order.
pub(crate) fn choices<T: Tree>(tree: &T, state: &T::State) -> impl Iterator<Item = T::Choice> {
    let mut cursor = tree.start(state);
    std::iter::from_fn(move || tree.next(state, &mut cursor))
}

/// The tree of [`Backtrack::new`](crate::Backtrack::new): one state, changed and changed back.
pub struct InPlace<S, C>(pub(crate) C, pub(crate) PhantomData<fn(S) -> S>);

impl<S: Undo, C: Choose<S>> Tree for InPlace<S, C> {
    type State = S;
    type Choice = S::Choice;
    type Cursor = C::Cursor;
    type Step = S::Choice;

    #[inline(always)]
    fn start(&self, state: &S) -> C::Cursor {
        self.0.start(state)
    }
    #[inline]
    fn next(&self, state: &S, cursor: &mut C::Cursor) -> Option<S::Choice> {
        self.0.next(state, cursor)
    }
    #[inline(always)]
    fn descend(&self, state: &mut S, choice: S::Choice) -> S::Choice {
        state.apply(&choice);
        choice
    }
    #[inline]
    fn taken<'a>(_: &'a S, choice: &'a S::Choice) -> &'a S::Choice {
        choice
    }
    #[inline]
    fn ascend(&self, state: &mut S, choice: S::Choice) -> S::Choice {
        state.undo(&choice);
        choice
    }
    #[inline]
    fn is_dead_end(&self, state: &S) -> bool {
        state.is_failed()
    }
    #[inline]
    fn is_solution(&self, state: &S) -> bool {
        state.is_solution()
    }
}

/// The tree of [`Backtrack::cloning`](crate::Backtrack::cloning): a copy of the state per level.
pub struct Cloning<S, C>(pub(crate) C, pub(crate) PhantomData<fn(S) -> S>);

impl<S: State + Clone, C: Choose<S>> Tree for Cloning<S, C> {
    type State = S;
    type Choice = S::Choice;
    type Cursor = C::Cursor;
    type Step = (S, S::Choice);

    #[inline]
    fn start(&self, state: &S) -> C::Cursor {
        self.0.start(state)
    }
    #[inline]
    fn next(&self, state: &S, cursor: &mut C::Cursor) -> Option<S::Choice> {
        self.0.next(state, cursor)
    }
    #[inline]
    fn descend(&self, state: &mut S, choice: S::Choice) -> Self::Step {
        let parent = state.clone();
        state.apply(&choice);
        (parent, choice)
    }
    #[inline]
    fn taken<'a>(_: &'a S, (_, choice): &'a Self::Step) -> &'a S::Choice {
        choice
    }
    #[inline]
    fn ascend(&self, state: &mut S, (parent, choice): Self::Step) -> S::Choice {
        *state = parent;
        choice
    }
    #[inline]
    fn is_dead_end(&self, state: &S) -> bool {
        state.is_failed()
    }
    #[inline]
    fn is_solution(&self, state: &S) -> bool {
        state.is_solution()
    }
}

/// The tree of [`Backtrack::from_fn`](crate::Backtrack::from_fn): each choice is the next state.
pub struct FromFn<S, N, G> {
    pub(crate) successors: N,
    pub(crate) is_solution: G,
    pub(crate) state: PhantomData<fn(S) -> S>,
}

impl<S, N, I, G> Tree for FromFn<S, N, G>
where
    N: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Choice = S;
    type Cursor = I::IntoIter;
    type Step = S;

    #[inline]
    fn start(&self, state: &S) -> Self::Cursor {
        (self.successors)(state).into_iter()
    }
    #[inline]
    fn next(&self, _: &S, cursor: &mut Self::Cursor) -> Option<S> {
        cursor.next()
    }
    #[inline]
    fn descend(&self, state: &mut S, child: S) -> S {
        mem::replace(state, child)
    }
    #[inline]
    fn taken<'a>(state: &'a S, _: &'a S) -> &'a S {
        state
    }
    #[inline]
    fn ascend(&self, state: &mut S, parent: S) -> S {
        mem::replace(state, parent)
    }
    #[inline]
    fn is_dead_end(&self, _: &S) -> bool {
        false
    }
    #[inline]
    fn is_solution(&self, state: &S) -> bool {
        (self.is_solution)(state)
    }
}

/// The part of an adapter's `Tree` impl that only passes on to the tree inside.
macro_rules! forward_to_inner {
    () => {
        type State = T::State;
        type Choice = T::Choice;
        type Cursor = T::Cursor;
        type Step = T::Step;

        #[inline]
        fn start(&self, state: &T::State) -> T::Cursor {
            self.0.start(state)
        }
        #[inline]
        fn descend(&self, state: &mut T::State, choice: T::Choice) -> T::Step {
            self.0.descend(state, choice)
        }
        #[inline]
        fn taken<'a>(state: &'a T::State, step: &'a T::Step) -> &'a T::Choice {
            T::taken(state, step)
        }
        #[inline]
        fn ascend(&self, state: &mut T::State, step: T::Step) -> T::Choice {
            self.0.ascend(state, step)
        }
        #[inline]
        fn is_solution(&self, state: &T::State) -> bool {
            self.0.is_solution(state)
        }
    };
}

/// A tree after [`Backtrack::filter`](crate::Backtrack::filter).
pub struct Filtered<T, F>(pub(crate) T, pub(crate) F);

impl<T: Tree, F: Fn(&T::State, &T::Choice) -> bool> Tree for Filtered<T, F> {
    forward_to_inner!();

    #[inline]
    fn next(&self, state: &T::State, cursor: &mut T::Cursor) -> Option<T::Choice> {
        std::iter::from_fn(|| self.0.next(state, cursor)).find(|choice| self.1(state, choice))
    }
    #[inline]
    fn is_dead_end(&self, state: &T::State) -> bool {
        self.0.is_dead_end(state)
    }
}

/// A tree after [`Backtrack::prune`](crate::Backtrack::prune).
pub struct Pruned<T, P>(pub(crate) T, pub(crate) P);

impl<T: Tree, P: Prune<T::State>> Tree for Pruned<T, P> {
    forward_to_inner!();

    #[inline]
    fn next(&self, state: &T::State, cursor: &mut T::Cursor) -> Option<T::Choice> {
        self.0.next(state, cursor)
    }
    #[inline]
    fn is_dead_end(&self, state: &T::State) -> bool {
        self.0.is_dead_end(state) || self.1.is_dead_end(state)
    }
}

/// Seals a tree, and gives it a `Debug` that asks nothing of the closures inside.
macro_rules! opaque {
    ($($tree:ident<$($parameter:ident),*>),*) => {$(
        impl<$($parameter),*> sealed::Sealed for $tree<$($parameter),*> {}

        impl<$($parameter),*> fmt::Debug for $tree<$($parameter),*> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($tree)).finish_non_exhaustive()
            }
        }
    )*};
}

opaque!(InPlace<S, C>, Cloning<S, C>, FromFn<S, N, G>, Filtered<T, F>, Pruned<T, P>);
