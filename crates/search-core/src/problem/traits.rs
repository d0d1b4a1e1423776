//! The vocabulary of a search. [`State`] and [`Undo`] say what the puzzle is. [`Choose`] and
//! [`Prune`] are strategy, so one state can be searched in several ways.

/// A partial solution, which choices extend.
///
/// At each node an engine applies a choice and then asks, in this order: has the state
/// [failed](Self::is_failed)? Is it [pruned](Prune)? Is it a [solution](Self::is_solution)? Search
/// goes on below a solution, so the chooser must offer nothing at a leaf.
///
/// Every method must depend on the state alone: engines rebuild a state by replaying its choices.
/// [`Backtrack::check_laws`](crate::Backtrack::check_laws) tests that. The [crate's front
/// page](crate) has an example.
pub trait State {
    /// One step from a state to the next.
    type Choice;

    /// Takes a step that a chooser offered for this state.
    fn apply(&mut self, choice: &Self::Choice);

    /// Whether this state solves the problem.
    fn is_solution(&self) -> bool;

    /// Whether [`apply`](Self::apply) met a contradiction.
    fn is_failed(&self) -> bool {
        false
    }
}

/// A state that can take its last choice back, so that a search needs no copies of it.
///
/// A state with many small changes per choice can leave the work to a [`Trail`](crate::Trail).
pub trait Undo: State {
    /// Reverts the latest [`apply`](State::apply), which was given `choice`, even if it failed.
    fn undo(&mut self, choice: &Self::Choice);
}

/// A state whose every choice is reversed by another choice.
///
/// IDA* uses this to [skip](crate::path::IdaStar::skip_inverses) the move that leads straight back,
/// and bidirectional search to go backward from a goal. So the last move needn't be part of the
/// state, where it would spoil `Eq` and `Hash`.
pub trait Inverse: State {
    /// The choice that leads back from this state, which `choice` has just led to.
    fn inverse(&self, choice: &Self::Choice) -> Self::Choice;
}

/// Lists the choices to try at a state, best first.
///
/// Any `Fn(&S) -> impl IntoIterator` is a chooser, but its iterator can't borrow the state.
/// Implement the trait to look at the state at every step. The choices must depend on the state
/// alone.
///
/// ```
/// use search_core::{Backtrack, Choose, State};
///
/// #[derive(Clone)]
/// struct Owed(u32);
///
/// impl State for Owed {
///     type Choice = u32;
///     fn apply(&mut self, coin: &u32) { self.0 -= coin }
///     fn is_solution(&self) -> bool { self.0 == 0 }
/// }
///
/// struct Coins(Vec<u32>);
///
/// impl Choose<Owed> for Coins {
///     type Cursor = std::ops::Range<usize>;
///     fn start(&self, _: &Owed) -> Self::Cursor { 0..self.0.len() }
///     fn next(&self, owed: &Owed, untried: &mut Self::Cursor) -> Option<u32> {
///         untried.map(|index| self.0[index]).find(|&coin| coin <= owed.0)
///     }
/// }
///
/// let ways_to_pay = Backtrack::cloning_with(Owed(5), Coins(vec![2, 1])).count()?;
/// assert_eq!(ways_to_pay, 8);
/// # Ok::<(), search_core::Stopped>(())
/// ```
pub trait Choose<S: State> {
    /// A position in one state's list of choices. The engine keeps one per level.
    type Cursor;

    /// The position before the first choice.
    fn start(&self, state: &S) -> Self::Cursor;

    /// The next choice. `state` is always the one that the cursor was started on.
    fn next(&self, state: &S, cursor: &mut Self::Cursor) -> Option<S::Choice>;
}

impl<S, F, I> Choose<S> for F
where
    S: State,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = S::Choice>,
{
    type Cursor = I::IntoIter;

    #[inline]
    fn start(&self, state: &S) -> Self::Cursor {
        self(state).into_iter()
    }

    #[inline]
    fn next(&self, _: &S, cursor: &mut Self::Cursor) -> Option<S::Choice> {
        cursor.next()
    }
}

/// Recognizes states that lead to no solution, so that the search can skip them.
///
/// Any `Fn(&S) -> bool` is a rule. Rules compose: a pair prunes what either half prunes, and an
/// `Option` is a rule that can be switched off.
///
/// ```
/// use search_core::Prune;
///
/// let rule = (|n: &u32| *n > 100, Some(|n: &u32| n % 2 == 1));
/// assert!(rule.is_dead_end(&7) && rule.is_dead_end(&200) && !rule.is_dead_end(&8));
/// ```
pub trait Prune<S> {
    /// Whether to drop this state and everything below it. Must depend on the state alone.
    fn is_dead_end(&self, state: &S) -> bool;
}

impl<S, F: Fn(&S) -> bool> Prune<S> for F {
    #[inline]
    fn is_dead_end(&self, state: &S) -> bool {
        self(state)
    }
}

impl<S, A: Prune<S>, B: Prune<S>> Prune<S> for (A, B) {
    #[inline]
    fn is_dead_end(&self, state: &S) -> bool {
        self.0.is_dead_end(state) || self.1.is_dead_end(state)
    }
}

impl<S, P: Prune<S>> Prune<S> for Option<P> {
    #[inline]
    fn is_dead_end(&self, state: &S) -> bool {
        self.as_ref().is_some_and(|rule| rule.is_dead_end(state))
    }
}
