//! Wrappers that add costs, filters or pruning to a space, in the manner of iterator adapters.

use super::{Space, Stateful, Unweighted};
use crate::path::Cost;
use crate::{Inverse, Prune};

/// Passes on to the space inside: always how to move, and also the parts that are named.
macro_rules! forward {
    ($($part:ident),*) => {
        type State = P::State;
        type Move = P::Move;
        type Cursor = P::Cursor;
        type Ahead = P::Ahead;
        type Behind = P::Behind;

        const SKIPS_CYCLES: bool = P::SKIPS_CYCLES;

        #[inline]
        fn start(&mut self, state: &P::State) -> P::Cursor {
            self.0.start(state)
        }
        #[inline]
        fn next(&mut self, at: &P::State, cursor: &mut P::Cursor) -> Option<(P::Move, P::Ahead)> {
            self.0.next(at, cursor)
        }
        #[inline]
        fn child(state: &P::State, step: &P::Move, ahead: P::Ahead) -> P::State {
            P::child(state, step, ahead)
        }
        #[inline]
        fn descend(state: &mut P::State, step: &P::Move, ahead: P::Ahead) -> P::Behind {
            P::descend(state, step, ahead)
        }
        #[inline]
        fn ascend(state: &mut P::State, step: &P::Move, behind: P::Behind) {
            P::ascend(state, step, behind);
        }
        #[inline]
        fn parent(behind: &P::Behind) -> Option<&P::State> {
            P::parent(behind)
        }
        #[inline]
        fn is_goal(&mut self, state: &P::State) -> bool {
            self.0.is_goal(state)
        }
        $(forward!(@$part);)*
    };
    (@cost) => {
        type Cost = P::Cost;

        const UNIT: Option<P::Cost> = P::UNIT;
    };
    (@number) => {
        #[inline]
        fn state_count(&self) -> Option<usize> {
            self.0.state_count()
        }
        #[inline]
        fn number(&self, state: &P::State) -> Option<usize> {
            self.0.number(state)
        }
    };
    (@price) => {
        #[inline]
        fn price(&mut self, state: &P::State, step: &P::Move, ahead: &P::Ahead) -> Option<P::Cost> {
            self.0.price(state, step, ahead)
        }
    };
    (@is_dead_end) => {
        #[inline]
        fn is_dead_end(&mut self, state: &P::State) -> bool {
            self.0.is_dead_end(state)
        }
    };
}

/// A space after [`Search::filter`](crate::path::Search::filter).
#[derive(Clone)]
pub struct Filtered<P, F>(pub(crate) P, pub(crate) F);

impl<P: Space, F: FnMut(&P::State, &P::Move) -> bool> Space for Filtered<P, F> {
    forward!(number, cost, is_dead_end);

    #[inline]
    fn price(&mut self, state: &P::State, step: &P::Move, ahead: &P::Ahead) -> Option<P::Cost> {
        self.0.price(state, step, ahead).filter(|_| self.1(state, step))
    }
}

impl<P: Unweighted, F> Unweighted for Filtered<P, F> where Self: Space<Cost = u32> {}

impl<P: Stateful, F: FnMut(&P::State, &P::Move) -> bool> Stateful for Filtered<P, F> {
    const AHEAD: P::Ahead = P::AHEAD;
}

/// A space after [`Search::prune`](crate::path::Search::prune).
#[derive(Clone)]
pub struct Pruned<P, R>(pub(crate) P, pub(crate) R);

impl<P: Space, R: Prune<P::State>> Space for Pruned<P, R> {
    forward!(number, cost, price);

    #[inline]
    fn is_dead_end(&mut self, state: &P::State) -> bool {
        self.0.is_dead_end(state) || self.1.is_dead_end(state)
    }
}

impl<P: Unweighted, R: Prune<P::State>> Unweighted for Pruned<P, R> {}

impl<P: Stateful, R: Prune<P::State>> Stateful for Pruned<P, R> {
    const AHEAD: P::Ahead = P::AHEAD;
}

/// A space after [`Search::cost`](crate::path::Search::cost).
#[derive(Clone)]
pub struct Priced<P, F>(pub(crate) P, pub(crate) F);

impl<P: Space, C: Cost, F: FnMut(&P::State, &P::Move) -> C> Space for Priced<P, F> {
    type Cost = C;

    const UNIT: Option<C> = None;

    forward!(number, is_dead_end);

    #[inline]
    fn price(&mut self, state: &P::State, step: &P::Move, ahead: &P::Ahead) -> Option<C> {
        self.0.price(state, step, ahead).map(|_| self.1(state, step))
    }
}

impl<P: Stateful, C: Cost, F: FnMut(&P::State, &P::Move) -> C> Stateful for Priced<P, F> {
    const AHEAD: P::Ahead = P::AHEAD;
}

/// A space after [`Search::numbered`](crate::path::Search::numbered).
#[derive(Clone)]
pub struct Numbered<P, F>(pub(crate) P, pub(crate) F, pub(crate) usize);

impl<P: Space, F: Fn(&P::State) -> usize> Space for Numbered<P, F> {
    forward!(cost, price, is_dead_end);

    #[inline]
    fn state_count(&self) -> Option<usize> {
        Some(self.2)
    }
    #[inline]
    fn number(&self, state: &P::State) -> Option<usize> {
        Some(self.1(state))
    }
}

impl<P: Unweighted, F: Fn(&P::State) -> usize> Unweighted for Numbered<P, F> {}

impl<P: Stateful, F: Fn(&P::State) -> usize> Stateful for Numbered<P, F> {
    const AHEAD: P::Ahead = P::AHEAD;
}

/// A space after [`IdaStar::skip_after`](crate::path::IdaStar::skip_after).
#[derive(Clone)]
pub struct Skipping<P, F>(pub(crate) P, pub(crate) F);

impl<P: Space, F: FnMut(&P::Move, &P::Move) -> bool> Space for Skipping<P, F> {
    forward!(number, cost, price, is_dead_end);

    #[inline]
    fn skips(&mut self, state: &P::State, last: &P::Move, next: &P::Move) -> bool {
        self.0.skips(state, last, next) || self.1(last, next)
    }
}

/// A space after [`IdaStar::skip_inverses`](crate::path::IdaStar::skip_inverses).
#[derive(Clone)]
pub struct SkippingInverses<P>(pub(crate) P);

impl<P> Space for SkippingInverses<P>
where
    P: Space<State: Inverse<Choice = <P as Space>::Move>, Move: PartialEq>,
{
    forward!(number, cost, price, is_dead_end);

    #[inline]
    fn skips(&mut self, state: &P::State, last: &P::Move, next: &P::Move) -> bool {
        self.0.skips(state, last, next) || state.inverse(last) == *next
    }
}
