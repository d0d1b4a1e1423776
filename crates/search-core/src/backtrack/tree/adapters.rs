//! Wrappers that add pruning or filtering to a tree, in the manner of iterator adapters.

use super::Tree;
use crate::Prune;

/// The part of an adapter's `Tree` impl that only passes on to the tree inside.
macro_rules! forward_to_inner {
    () => {
        type State = T::State;
        type Choice = T::Choice;
        type Cursor = T::Cursor;
        type Step = T::Step;

        #[inline(always)]
        fn start(&self, state: &T::State) -> T::Cursor {
            self.0.start(state)
        }
        #[inline(always)]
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

/// The state of one of this crate's engines, whose tables count toward the memory limit.
pub(crate) trait Footprint {
    /// The bytes on the heap. A walker asks at each pause, so they include room for lists to double.
    fn heap_bytes(&self) -> usize;
}

/// A tree whose walkers declare the [`Footprint`] of their states.
pub(crate) struct Weighed<T>(pub T);

impl<T: Tree<State: Footprint>> Tree for Weighed<T> {
    forward_to_inner!();

    #[inline]
    fn next(&self, state: &T::State, cursor: &mut T::Cursor) -> Option<T::Choice> {
        self.0.next(state, cursor)
    }
    #[inline]
    fn is_dead_end(&self, state: &T::State) -> bool {
        self.0.is_dead_end(state)
    }
    fn heap_bytes(&self, state: &T::State) -> usize {
        state.heap_bytes()
    }
}
