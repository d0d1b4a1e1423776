//! Checks a path by walking it, with none of the engines' code.

use crate::path::space::Space;
use crate::path::{Cost, Path, Search};

/// Why a [`Path`] is no answer to a search. Positions count from 0, and messages from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The first state is none of the starts.
    #[error("the path doesn't begin at a start")]
    WrongStart,
    /// The state at this position has failed or is pruned.
    #[error("state {} of the path is a dead end", .0 + 1)]
    DeadEnd(usize),
    /// The move at this position isn't allowed, or leads somewhere else.
    #[error("move {} of the path doesn't lead to the next state", .0 + 1)]
    WrongMove(usize),
    /// The last state is no goal.
    #[error("the path doesn't end at a goal")]
    WrongEnd,
    /// The cost isn't the sum of the moves' costs.
    #[error("the cost of the path isn't that of its moves")]
    WrongCost,
}

impl<S: PartialEq, M: PartialEq, C: Cost> Path<S, M, C> {
    /// Checks that this path leads from a start of `search` to a goal, by its moves and at this
    /// cost. It doesn't check that no path is shorter. It lists the moves of each state once.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    ///
    /// ```
    /// use search_core::path::{Flaw, Path, Search};
    ///
    /// let search = Search::from_fn(1, |&n| [n + 1, 2 * n], |&n| n == 6);
    /// search.clone().bfs().solve()?.verify(search.clone())?;
    ///
    /// let cheat = Path::from_parts(vec![1, 2, 6], vec![0, 1], 2).unwrap();
    /// assert_eq!(cheat.verify(search), Err(Flaw::WrongMove(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify<P>(&self, search: Search<P>) -> Result<(), Flaw>
    where
        P: Space<State = S, Move = M, Cost = C>,
    {
        let Search { mut space, starts, .. } = search;
        if !starts.contains(self.start()) {
            return Err(Flaw::WrongStart);
        }
        let mut sum = Some(C::ZERO);
        for (position, state) in self.states.iter().enumerate() {
            if space.is_dead_end(state) {
                return Err(Flaw::DeadEnd(position));
            }
            if let Some(step) = self.moves.get(position) {
                let price = price_of(&mut space, state, step, &self.states[position + 1]);
                let price = price.ok_or(Flaw::WrongMove(position))?;
                sum = sum.and_then(|sum| sum.plus(price));
            }
        }
        if !space.is_goal(self.end()) {
            return Err(Flaw::WrongEnd);
        }
        if sum == Some(self.cost) { Ok(()) } else { Err(Flaw::WrongCost) }
    }
}

/// What `step` costs, if it is allowed and leads from one state to the other.
fn price_of<P>(space: &mut P, from: &P::State, step: &P::Move, to: &P::State) -> Option<P::Cost>
where
    P: Space<State: PartialEq, Move: PartialEq>,
{
    let mut cursor = space.start(from);
    loop {
        let (offered, ahead) = space.next(from, &mut cursor)?;
        if offered == *step
            && let Some(price) = space.price(from, step, &ahead)
            && P::child(from, step, ahead) == *to
        {
            return (price >= P::Cost::ZERO).then_some(price);
        }
    }
}
