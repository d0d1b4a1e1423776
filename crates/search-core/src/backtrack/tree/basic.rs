//! The three ways to get back to a parent: undo, a copy, or a replaced value.

use std::marker::PhantomData;
use std::mem;

use super::Tree;
use crate::{Choose, State, Undo};

macro_rules! ask_the_state {
    () => {
        type State = S;
        type Choice = S::Choice;
        type Cursor = C::Cursor;

        #[inline]
        fn start(&self, state: &S) -> C::Cursor {
            self.0.start(state)
        }
        #[inline]
        fn next(&self, state: &S, cursor: &mut C::Cursor) -> Option<S::Choice> {
            self.0.next(state, cursor)
        }
        #[inline]
        fn is_dead_end(&self, state: &S) -> bool {
            state.is_failed()
        }
        #[inline]
        fn is_solution(&self, state: &S) -> bool {
            state.is_solution()
        }
    };
}

/// The tree of [`Backtrack::new`](crate::Backtrack::new): one state, changed and changed back.
pub struct InPlace<S, C>(pub(crate) C, pub(crate) PhantomData<fn(S) -> S>);

impl<S: Undo, C: Choose<S>> Tree for InPlace<S, C> {
    type Step = S::Choice;

    ask_the_state!();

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
}

/// The tree of [`Backtrack::cloning`](crate::Backtrack::cloning): a copy of the state per level.
pub struct Cloning<S, C>(pub(crate) C, pub(crate) PhantomData<fn(S) -> S>);

impl<S: State + Clone, C: Choose<S>> Tree for Cloning<S, C> {
    type Step = (S, S::Choice);

    ask_the_state!();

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
