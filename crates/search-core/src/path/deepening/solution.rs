//! A view of the path that is on the stack of IDA*.

use std::fmt;

use super::depth_first::FrameIn;
use crate::path::Path;
use crate::path::space::Space;

/// The path that [`IdaStar::next_solution`](super::IdaStar::next_solution) has found, borrowed
/// from the search.
pub struct Solution<'a, P: Space> {
    pub(super) end: &'a P::State,
    /// One for each state.
    pub(super) frames: &'a [FrameIn<P>],
}

impl<'a, P: Space> Solution<'a, P> {
    /// The goal that the path ends in.
    #[inline]
    pub fn end(&self) -> &'a P::State {
        self.end
    }

    /// The moves, from the first to the last.
    #[inline]
    pub fn moves(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'a P::Move> + ExactSizeIterator + Clone + use<'a, P> {
        self.arrivals().map(|(step, _)| step)
    }

    /// The sum of the moves' costs.
    #[inline]
    pub fn cost(&self) -> P::Cost {
        self.frames[self.frames.len() - 1].spent
    }

    /// A copy of the path, with all its states.
    pub fn to_path(&self) -> Path<P::State, P::Move, P::Cost>
    where
        P::Move: Clone,
    {
        let (mut state, mut states) = (self.end.clone(), Vec::new());
        for (step, behind) in self.arrivals().rev() {
            states.push(state.clone());
            P::ascend(&mut state, step, behind.clone());
        }
        states.push(state);
        states.reverse();
        Path { states, moves: self.moves().cloned().collect(), cost: self.cost() }
    }

    #[inline]
    fn arrivals(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'a (P::Move, P::Behind)> + ExactSizeIterator + Clone + use<'a, P>
    {
        self.frames[1..].iter().map(|frame| frame.arrival.as_ref().expect("only a start has none"))
    }
}

impl<P: Space> fmt::Debug for Solution<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("moves", &self.moves().len()).finish_non_exhaustive()
    }
}
