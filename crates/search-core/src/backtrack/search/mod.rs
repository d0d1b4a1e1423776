//! [`Backtrack`] and its builder methods.
//!
//! The unsearched part of the tree is the walker's stack, followed in depth-first order by
//! `pending`, the places that a stopped parallel call left. Every method continues from exactly
//! that, so any of them can resume a search that any other began.

pub(crate) mod sequential;
pub(crate) mod solutions;
pub(crate) mod within;

use std::collections::VecDeque;
use std::fmt;
use std::marker::PhantomData;

use super::observer::{Event, Observer};
use super::tree::{Cloning, Filtered, FromFn, InPlace, Pruned, Tree};
use super::walker::Walker;
use super::walker::place::Place;
use crate::control::budget::Budget;
use crate::{Choose, Limits, Prune, State, Stats, Undo};

/// A depth-first search that can be stopped and resumed.
///
/// | start with | when the state |
/// |---|---|
/// | [`new`](Self::new), [`new_with`](Self::new_with) | implements [`Undo`] |
/// | [`cloning`](Self::cloning), [`cloning_with`](Self::cloning_with) | implements [`State`] and `Clone` |
/// | [`from_fn`](Self::from_fn) | is any value |
///
/// Narrow it with [`filter`](Self::filter) and [`prune`](Self::prune), and then
/// [`solve`](Self::solve), list the [`solutions`](Self::solutions), [`count`](Self::count) or
/// [`minimize`](Self::minimize). After a [`Stopped`](crate::Stopped), call again to go on.
///
/// The stack is on the heap, so depth is limited by [`Limits::memory`] alone. The engine takes
/// constant time per node, and allocates only when the search is deeper than ever before.
///
/// ```
/// use search_core::{Backtrack, Limits, Stopped};
///
/// // The ways to climb 20 stairs, one or two at a time.
/// let mut search = Backtrack::from_fn(0, |&stair| [stair + 1, stair + 2], |&stair| stair == 20)
///     .prune(|&stair| stair > 20)
///     .limits(Limits::new().nodes(1000));
/// let ways = loop {
///     match search.count() {
///         Err(Stopped::Nodes) => println!("{} so far", search.stats().solutions()),
///         outcome => break outcome?,
///     }
/// };
/// assert_eq!(ways, 10_946);
/// # Ok::<(), Stopped>(())
/// ```
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Backtrack<T: Tree, O = ()> {
    pub(crate) tree: T,
    pub(crate) observer: O,
    pub(crate) limits: Limits,
    pub(crate) walker: Walker<T>,
    pub(crate) pending: VecDeque<Place>,
}

impl<S: Undo, C: Choose<S>> Backtrack<InPlace<S, C>> {
    /// Searches below `root` in place, trying what `choices` lists for each state. The [crate's
    /// front page](crate) has an example.
    ///
    /// The list can't borrow the state. Collect it, or list every choice and [`filter`](Self::filter)
    /// them, or implement [`Choose`].
    pub fn new<I>(root: S, choices: C) -> Self
    where
        C: Fn(&S) -> I,
    {
        Self::new_with(root, choices)
    }

    /// Like [`new`](Self::new), with a value that implements [`Choose`].
    pub fn new_with(root: S, chooser: C) -> Self {
        Self::over(InPlace(chooser, PhantomData), root, (), Limits::new())
    }
}

impl<S: State + Clone, C: Choose<S>> Backtrack<Cloning<S, C>> {
    /// Searches below `root` on copies, so that the state needs no [`Undo`]. That costs one clone
    /// per node, which for a small state is as fast as undoing.
    ///
    /// ```
    /// use search_core::{Backtrack, State};
    ///
    /// #[derive(Clone)]
    /// struct Unfactored(u32);
    ///
    /// impl State for Unfactored {
    ///     type Choice = u32;
    ///     fn apply(&mut self, factor: &u32) { self.0 /= factor }
    ///     fn is_solution(&self) -> bool { self.0 == 1 }
    /// }
    ///
    /// let mut products = Backtrack::cloning(Unfactored(12), |rest| 2..=rest.0)
    ///     .filter(|rest, factor| rest.0 % factor == 0);
    /// assert_eq!(products.count()?, 8);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn cloning<I>(root: S, choices: C) -> Self
    where
        C: Fn(&S) -> I,
    {
        Self::cloning_with(root, choices)
    }

    /// Like [`cloning`](Self::cloning), with a value that implements [`Choose`].
    pub fn cloning_with(root: S, chooser: C) -> Self {
        Self::over(Cloning(chooser, PhantomData), root, (), Limits::new())
    }
}

impl<S, N, I, G> Backtrack<FromFn<S, N, G>>
where
    N: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
    G: Fn(&S) -> bool,
{
    /// Searches from closures alone. Any value is a state, and each choice is the next state.
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// let maze = [b"..#.", b"#...", b"..#."];
    /// let is_open = |(row, column): (usize, usize)| {
    ///     maze.get(row).and_then(|cells| cells.get(column)) == Some(&b'.')
    /// };
    /// let routes = Backtrack::from_fn((0, 0), |&(r, c)| [(r + 1, c), (r, c + 1)], |&at| at == (2, 3))
    ///     .filter(|_, &next| is_open(next))
    ///     .count()?;
    /// assert_eq!(routes, 1);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    pub fn from_fn(root: S, successors: N, is_solution: G) -> Self {
        Self::over(FromFn { successors, is_solution, state: PhantomData }, root, (), Limits::new())
    }
}

/// Building. All but [`limits`](Self::limits) start the search over.
impl<T: Tree, O> Backtrack<T, O> {
    pub(crate) fn over(tree: T, root: T::State, observer: O, limits: Limits) -> Self {
        Self { tree, observer, limits, walker: Walker::new(root), pending: VecDeque::new() }
    }

    fn rebuild<U, P>(mut self, change: impl FnOnce(T, O) -> (U, P)) -> Backtrack<U, P>
    where
        U: Tree<State = T::State>,
    {
        self.walker.park(&self.tree);
        let (tree, observer) = change(self.tree, self.observer);
        Backtrack::over(tree, self.walker.state, observer, self.limits)
    }

    /// Tries only the choices that `allows` accepts. The others are never applied, and don't count
    /// as nodes.
    pub fn filter<F>(self, allows: F) -> Backtrack<Filtered<T, F>, O>
    where
        F: Fn(&T::State, &T::Choice) -> bool,
    {
        self.rebuild(|tree, observer| (Filtered(tree, allows), observer))
    }

    /// Drops each state that `is_dead_end` accepts, with everything below it. Several rules add up.
    pub fn prune<P: Fn(&T::State) -> bool>(self, is_dead_end: P) -> Backtrack<Pruned<T, P>, O> {
        self.prune_with(is_dead_end)
    }

    /// Like [`prune`](Self::prune), with a value that implements [`Prune`].
    pub fn prune_with<P: Prune<T::State>>(self, rule: P) -> Backtrack<Pruned<T, P>, O> {
        self.rebuild(|tree, observer| (Pruned(tree, rule), observer))
    }

    /// Shows `observer` each choice, dead end, solution and undo. An observed search runs on one
    /// thread.
    ///
    /// ```
    /// use search_core::{Backtrack, backtrack::Event};
    ///
    /// let mut tried = Vec::new();
    /// Backtrack::from_fn(1, |n| [2 * n, 2 * n + 1], |&n| n == 3)
    ///     .prune(|&n| n > 3)
    ///     .observe(|event| if let Event::Choice(_, &n) = event { tried.push(n) })
    ///     .solve()?;
    /// assert_eq!(tried, [2, 4, 5, 3]);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn observe<P: FnMut(Event<'_, T::State, T::Choice>)>(self, observer: P) -> Backtrack<T, P> {
        self.observe_with(observer)
    }

    /// Like [`observe`](Self::observe), with a value that implements [`Observer`].
    pub fn observe_with<P: Observer<T::State, T::Choice>>(self, observer: P) -> Backtrack<T, P> {
        self.rebuild(|tree, _| (tree, observer))
    }

    /// Sets the limits of each later call. The search keeps its place.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The observer.
    pub fn observer(&self) -> &O {
        &self.observer
    }

    /// The work done since the search began, over all calls.
    pub fn stats(&self) -> Stats {
        self.walker.stats
    }

    /// The choices from the root to where the search stands. After [`solve`](Self::solve) or
    /// [`next_solution`](Self::next_solution), those lead to the solution. A parallel call ends at the
    /// root.
    ///
    /// ```
    /// use search_core::Backtrack;
    ///
    /// let mut search = Backtrack::from_fn(1, |n| [2 * n, 2 * n + 1], |&n| n == 6).prune(|&n| n > 6);
    /// search.solve()?;
    /// assert_eq!(search.choices(), [3, 6]);
    /// # Ok::<(), search_core::Unsolved>(())
    /// ```
    pub fn choices(&mut self) -> Vec<T::Choice>
    where
        T::Choice: Clone,
    {
        self.walker.choices(&self.tree)
    }

    /// Goes back to the root, and clears the [`stats`](Self::stats). The observer sees each undo.
    pub fn restart(&mut self)
    where
        O: Observer<T::State, T::Choice>,
    {
        self.walker.restart(&self.tree, &mut self.observer);
        self.pending.clear();
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.walker.is_idle() && self.pending.is_empty()
    }

    pub(crate) fn budget(&self) -> Budget {
        let left = self.walker.share + self.pending.iter().map(|place| place.share).sum::<f64>();
        Budget::new(&self.limits).resuming_at(1.0 - left)
    }
}

impl<T: Tree, O> fmt::Debug for Backtrack<T, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Backtrack")
            .field("limits", &self.limits)
            .field("stats", &self.stats())
            .field("is_finished", &self.is_finished())
            .finish_non_exhaustive()
    }
}
