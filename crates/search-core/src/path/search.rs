//! [`Search`], which describes a problem before an engine is picked.

use std::fmt;
use std::marker::PhantomData;

use super::Cost;
use super::space::{
    Cloning, Filtered, FromFn, FromMoves, InPlace, Numbered, Priced, Pruned, Space, Weighted,
};
use crate::{Choose, Limits, Prune, State, Undo};

/// A shortest-path problem: where it starts, how it moves, and what its goals are.
///
/// | start with | when |
/// |---|---|
/// | [`from_fn`](Self::from_fn) | a closure lists the next states |
/// | [`weighted`](Self::weighted) | it lists them with costs |
/// | [`from_moves`](Self::from_moves) | it lists them with the names of the moves |
/// | [`new`](Self::new), [`new_with`](Self::new_with) | the state implements [`Undo`] |
/// | [`cloning`](Self::cloning), [`cloning_with`](Self::cloning_with) | it implements only [`State`] |
///
/// Add [`also_from`](Self::also_from), [`filter`](Self::filter), [`prune`](Self::prune),
/// [`cost`](Self::cost) or [`limits`](Self::limits), and then pick an
/// [engine](super#which-engine). Moves, costs and goals must depend on the state alone.
#[must_use = "a search does nothing until it is asked for an answer"]
#[derive(Clone)]
pub struct Search<P: Space> {
    pub(super) space: P,
    /// Never empty.
    pub(super) starts: Vec<P::State>,
    pub(super) limits: Limits,
}

impl<S: Clone, N, I, G> Search<FromFn<S, N, G>>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
    G: FnMut(&S) -> bool,
{
    /// Searches from closures alone. Each move costs 1, and is named by its position in the list
    /// of `successors`.
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let way = Search::from_fn(1, |&n| [n + 1, 2 * n], |&n| n == 12).bfs().solve()?;
    /// assert_eq!((way.states(), way.moves()), (&[1, 2, 3, 6, 12][..], &[0, 0, 1, 1][..]));
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn from_fn(start: S, successors: N, is_goal: G) -> Self {
        Self::over(FromFn(successors, is_goal, PhantomData), start)
    }
}

impl<S: Clone, N, I, C: Cost, G> Search<Weighted<S, N, G>>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
    G: FnMut(&S) -> bool,
{
    /// Like [`from_fn`](Self::from_fn), where `successors` lists pairs of a state and a cost.
    /// [`Cost`] has an example.
    pub fn weighted(start: S, successors: N, is_goal: G) -> Self {
        Self::over(Weighted(successors, is_goal, PhantomData), start)
    }
}

impl<S: Clone, N, I, M, G> Search<FromMoves<S, N, G>>
where
    N: FnMut(&S) -> I,
    I: IntoIterator<Item = (M, S)>,
    G: FnMut(&S) -> bool,
{
    /// Like [`from_fn`](Self::from_fn), where `moves` lists pairs of a move and the state that it
    /// leads to. [`cost`](Self::cost) has an example.
    pub fn from_moves(start: S, moves: N, is_goal: G) -> Self {
        Self::over(FromMoves(moves, is_goal, PhantomData), start)
    }
}

impl<S: Undo + Clone, C: Choose<S>> Search<InPlace<S, C>> {
    /// Searches a [`State`], whose solutions are the goals and whose choices are the moves. IDA*
    /// changes it in place, and [`IdaStar`](super::IdaStar) has an example.
    pub fn new<I>(start: S, choices: C) -> Self
    where
        C: Fn(&S) -> I,
    {
        Self::new_with(start, choices)
    }

    /// Like [`new`](Self::new), with a value that implements [`Choose`].
    pub fn new_with(start: S, chooser: C) -> Self {
        Self::over(InPlace(chooser, PhantomData), start)
    }
}

impl<S: State + Clone, C: Choose<S>> Search<Cloning<S, C>> {
    /// Like [`new`](Self::new), for a state without [`Undo`]. IDA* then clones it at each node, as
    /// the other engines always do.
    pub fn cloning<I>(start: S, choices: C) -> Self
    where
        C: Fn(&S) -> I,
    {
        Self::cloning_with(start, choices)
    }

    /// Like [`cloning`](Self::cloning), with a value that implements [`Choose`].
    pub fn cloning_with(start: S, chooser: C) -> Self {
        Self::over(Cloning(chooser, PhantomData), start)
    }
}

impl<P: Space> Search<P> {
    pub(super) fn over(space: P, start: P::State) -> Self {
        Self { space, starts: vec![start], limits: Limits::new() }
    }

    pub(super) fn adapt<Q: Space<State = P::State>>(self, wrap: impl FnOnce(P) -> Q) -> Search<Q> {
        Search { space: wrap(self.space), starts: self.starts, limits: self.limits }
    }

    /// Adds more starts. A shortest path is then the shortest from any of them.
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let search = Search::from_fn(1, |&n| [n + 1], |&n| n == 12).also_from([9, 5]);
    /// assert_eq!(search.bfs().solve()?.start(), &9);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn also_from(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.starts.extend(starts);
        self
    }

    /// Takes only the moves that `allows` accepts. The others are never applied.
    pub fn filter<F>(self, allows: F) -> Search<Filtered<P, F>>
    where
        F: FnMut(&P::State, &P::Move) -> bool,
    {
        self.adapt(|space| Filtered(space, allows))
    }

    /// Keeps out of each state that `is_dead_end` accepts, be it a start or a goal.
    pub fn prune<R: Fn(&P::State) -> bool>(self, is_dead_end: R) -> Search<Pruned<P, R>> {
        self.prune_with(is_dead_end)
    }

    /// Like [`prune`](Self::prune), with a value that implements [`Prune`].
    pub fn prune_with<R: Prune<P::State>>(self, rule: R) -> Search<Pruned<P, R>> {
        self.adapt(|space| Pruned(space, rule))
    }

    /// Sets what each move costs, given the state that it starts from.
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let moves = |&n: &u32| [("add 1", n + 1), ("double", 2 * n)];
    /// let search = Search::from_moves(1, moves, |&n| n == 6)
    ///     .cost(|_, &name| if name == "double" { 1.5 } else { 1.0 });
    /// let way = search.dijkstra().solve()?;
    /// assert_eq!((way.moves(), way.cost()), (&["add 1", "add 1", "double"][..], 3.5));
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn cost<C: Cost, F>(self, cost: F) -> Search<Priced<P, F>>
    where
        F: FnMut(&P::State, &P::Move) -> C,
    {
        self.adapt(|space| Priced(space, cost))
    }

    /// Gives each state its own number below `count`, as a maze's cells have. The search then keeps an
    /// array of four bytes for each number, which is quicker than its hash table. If a number is too
    /// large, or two states share one, it goes back to the hash table, and the answer is still right.
    ///
    /// ```
    /// use search_core::path::Search;
    ///
    /// let steps = |&(x, y): &(usize, usize)| [((x + 1) % 50, y), (x, (y + 3) % 50)];
    /// let search = Search::from_fn((0, 0), steps, |&at| at == (4, 1));
    /// assert_eq!(search.numbered(50 * 50, |&(x, y)| 50 * y + x).bfs().solve()?.cost(), 21);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn numbered<F: Fn(&P::State) -> usize>(
        self,
        count: usize,
        number: F,
    ) -> Search<Numbered<P, F>> {
        self.adapt(|space| Numbered(space, number, count))
    }

    /// Sets the limits of each call. A node is a move that was tried. A path search can't tell how
    /// much work is left, so it reports no progress.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}

impl<P: Space> fmt::Debug for Search<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("limits", &self.limits).finish_non_exhaustive()
    }
}
