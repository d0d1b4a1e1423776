//! The spaces of a [`State`] and its chooser. They differ in how IDA* gets back to a parent.

use std::marker::PhantomData;

use super::{Space, Stateful, Unweighted};
use crate::{Choose, State, Undo};

/// The space of [`Search::new`](crate::path::Search::new).
#[derive(Clone)]
pub struct InPlace<S, C>(pub(crate) C, pub(crate) PhantomData<fn(S) -> S>);

/// The space of [`Search::cloning`](crate::path::Search::cloning).
#[derive(Clone)]
pub struct Cloning<S, C>(pub(crate) C, pub(crate) PhantomData<fn(S) -> S>);

macro_rules! ask_the_state {
    () => {
        type State = S;
        type Move = S::Choice;
        type Cost = u32;
        type Cursor = C::Cursor;
        type Ahead = ();

        const UNIT: Option<u32> = Some(1);
        const SKIPS_CYCLES: bool = false;

        #[inline]
        fn start(&mut self, state: &S) -> C::Cursor {
            self.0.start(state)
        }
        #[inline]
        fn next(&mut self, state: &S, cursor: &mut C::Cursor) -> Option<(S::Choice, ())> {
            Some((self.0.next(state, cursor)?, ()))
        }
        #[inline]
        fn price(&mut self, _: &S, _: &S::Choice, (): &()) -> Option<u32> {
            Self::UNIT
        }
        #[inline]
        fn child(state: &S, step: &S::Choice, (): ()) -> S {
            let mut child = state.clone();
            child.apply(step);
            child
        }
        #[inline]
        fn is_dead_end(&mut self, state: &S) -> bool {
            state.is_failed()
        }
        #[inline]
        fn is_goal(&mut self, state: &S) -> bool {
            state.is_solution()
        }
    };
}

impl<S: Undo + Clone, C: Choose<S>> Space for InPlace<S, C> {
    type Behind = ();

    ask_the_state!();

    #[inline]
    fn descend(state: &mut S, step: &S::Choice, (): ()) {
        state.apply(step);
    }
    #[inline]
    fn ascend(state: &mut S, step: &S::Choice, (): ()) {
        state.undo(step);
    }
    #[inline]
    fn parent((): &()) -> Option<&S> {
        None
    }
}

impl<S: State + Clone, C: Choose<S>> Space for Cloning<S, C> {
    type Behind = S;

    ask_the_state!();

    #[inline]
    fn descend(state: &mut S, step: &S::Choice, (): ()) -> S {
        let parent = state.clone();
        state.apply(step);
        parent
    }
    #[inline]
    fn ascend(state: &mut S, _: &S::Choice, parent: S) {
        *state = parent;
    }
    #[inline]
    fn parent(parent: &S) -> Option<&S> {
        Some(parent)
    }
}

impl<S: Undo + Clone, C: Choose<S>> Unweighted for InPlace<S, C> {}

impl<S: State + Clone, C: Choose<S>> Unweighted for Cloning<S, C> {}

impl<S: Undo + Clone, C: Choose<S>> Stateful for InPlace<S, C> {
    const AHEAD: () = ();
}

impl<S: State + Clone, C: Choose<S>> Stateful for Cloning<S, C> {
    const AHEAD: () = ();
}
