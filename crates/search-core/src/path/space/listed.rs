//! The spaces whose moves produce whole states: those built from closures, and reversed spaces.

use std::iter::Enumerate;
use std::marker::PhantomData;
use std::mem;

use super::{Space, Stateful, Unweighted};
use crate::Inverse;
use crate::path::Cost;

/// The space of [`Search::from_fn`](crate::path::Search::from_fn).
#[derive(Clone)]
pub struct FromFn<S, N, G>(pub(crate) N, pub(crate) G, pub(crate) PhantomData<fn(S) -> S>);

/// The space of [`Search::weighted`](crate::path::Search::weighted).
#[derive(Clone)]
pub struct Weighted<S, N, G>(pub(crate) N, pub(crate) G, pub(crate) PhantomData<fn(S) -> S>);

/// The space of [`Search::from_moves`](crate::path::Search::from_moves).
#[derive(Clone)]
pub struct FromMoves<S, N, G>(pub(crate) N, pub(crate) G, pub(crate) PhantomData<fn(S) -> S>);

/// The part of a space in which a move comes with the whole state that it leads to, and its cost.
macro_rules! replace_the_state {
    () => {
        type Ahead = (Self::State, Self::Cost);
        type Behind = Self::State;

        const SKIPS_CYCLES: bool = true;

        #[inline]
        fn price(
            &mut self,
            _: &Self::State,
            _: &Self::Move,
            to: &Self::Ahead,
        ) -> Option<Self::Cost> {
            Some(to.1)
        }
        #[inline]
        fn child(_: &Self::State, _: &Self::Move, (child, _): Self::Ahead) -> Self::State {
            child
        }
        #[inline]
        fn descend(
            state: &mut Self::State,
            _: &Self::Move,
            (child, _): Self::Ahead,
        ) -> Self::State {
            mem::replace(state, child)
        }
        #[inline]
        fn ascend(state: &mut Self::State, _: &Self::Move, parent: Self::State) {
            *state = parent;
        }
        #[inline]
        fn parent(parent: &Self::State) -> Option<&Self::State> {
            Some(parent)
        }
        #[inline]
        fn is_dead_end(&mut self, _: &Self::State) -> bool {
            false
        }
    };
}

/// All but the costs and moves. The argument says what an entry of the numbered list stands for.
macro_rules! ask_the_closures {
    ($entry:pat => $step:expr, $child:expr, $cost:expr) => {
        type State = S;
        type Cursor = Enumerate<I::IntoIter>;

        replace_the_state!();

        #[inline]
        fn start(&mut self, state: &S) -> Self::Cursor {
            self.0(state).into_iter().enumerate()
        }
        #[inline]
        fn next(&mut self, _: &S, cursor: &mut Self::Cursor) -> Option<(Self::Move, Self::Ahead)> {
            cursor.next().map(|$entry| ($step, ($child, $cost)))
        }
        #[inline]
        fn is_goal(&mut self, state: &S) -> bool {
            self.1(state)
        }
    };
}

impl<S: Clone, N, I, G> Space for FromFn<S, N, G>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
    G: FnMut(&S) -> bool,
{
    type Move = usize;
    type Cost = u32;

    const UNIT: Option<u32> = Some(1);

    ask_the_closures!((position, child) => position, child, 1);
}

impl<S: Clone, N, I, C: Cost, G> Space for Weighted<S, N, G>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: FnMut(&S) -> bool,
{
    type Move = usize;
    type Cost = C;

    const UNIT: Option<C> = None;

    ask_the_closures!((position, (child, cost)) => position, child, cost);
}

impl<S: Clone, N, I, M, G> Space for FromMoves<S, N, G>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = (M, S)>,
    G: FnMut(&S) -> bool,
{
    type Move = M;
    type Cost = u32;

    const UNIT: Option<u32> = Some(1);

    ask_the_closures!((_, (step, child)) => step, child, 1);
}

impl<S, N, G> Unweighted for FromFn<S, N, G> where Self: Space<Cost = u32> {}

impl<S, N, G> Unweighted for FromMoves<S, N, G> where Self: Space<Cost = u32> {}

/// The backward half of [`Search::bidirectional`](crate::path::Search::bidirectional).
#[derive(Clone)]
pub struct Reversed<P>(pub(crate) P);

impl<P> Space for Reversed<P>
where
    P: Stateful<State: Inverse<Choice = <P as Space>::Move>>,
{
    type State = P::State;
    type Move = P::Move;
    type Cost = P::Cost;
    type Cursor = P::Cursor;

    const UNIT: Option<P::Cost> = P::UNIT;

    replace_the_state!();

    #[inline]
    fn start(&mut self, state: &P::State) -> P::Cursor {
        self.0.start(state)
    }
    /// The cost is that of the move that leads back here, which the path will take.
    #[inline]
    fn next(&mut self, state: &P::State, cursor: &mut P::Cursor) -> Option<(P::Move, Self::Ahead)> {
        loop {
            let (step, ahead) = self.0.next(state, cursor)?;
            if self.0.price(state, &step, &ahead).is_none() {
                continue;
            }
            let before = P::child(state, &step, ahead);
            if !self.0.is_dead_end(&before) {
                let back = before.inverse(&step);
                if let Some(price) = self.0.price(&before, &back, &P::AHEAD) {
                    return Some((back, (before, price)));
                }
            }
        }
    }
    fn is_goal(&mut self, _: &P::State) -> bool {
        false
    }
}
