//! Each search as one call, with the default limits.

use std::hash::Hash;
use std::iter::FusedIterator;

use super::{Cost, Path, Search, Visit};
use crate::control::budget::Budget;
use crate::internal::lazily;
use crate::{Limits, Stopped, Unsolved};

/// A path of the fewest moves, by breadth-first search. It stores every state that is nearer than
/// the goal, as an [`Explorer`](super::Explorer) does.
///
/// # Errors
///
/// [`Unsolved::Impossible`] if no state that can be reached is a goal, and [`Unsolved::Stopped`] at
/// the default [memory limit](Limits::memory).
///
/// ```
/// use search_core::path;
///
/// let way = path::bfs(1, |&n| [n + 1, 2 * n], |&n| n == 10)?;
/// assert_eq!(way.states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), search_core::Unsolved>(())
/// ```
pub fn bfs<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Path<S>, Unsolved> {
    Search::from_fn(start, successors, is_goal).bfs().solve()
}

/// A path of the least cost, by Dijkstra's algorithm. `successors` lists pairs of a state and the
/// [`Cost`] of moving there. It stores every state that is cheaper than the goal.
///
/// # Errors
///
/// As for [`bfs`], and a stop at a [`BadCost`](crate::BadCost).
///
/// ```
/// use search_core::path;
///
/// let way = path::dijkstra(1, |&n| [(n + 1, 1.0), (2 * n, 2.5)], |&n| n == 10)?;
/// assert_eq!((way.states(), way.cost()), (&[1, 2, 3, 4, 5, 10][..], 6.5));
/// # Ok::<(), search_core::Unsolved>(())
/// ```
pub fn dijkstra<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Path<S, usize, C>, Unsolved> {
    Search::weighted(start, successors, is_goal).dijkstra().solve()
}

/// Like [`dijkstra`], by A*: it stores fewer states, thanks to an `estimate` of the cost from a
/// state to the nearest goal. The path is shortest if the estimate is never too high.
///
/// # Errors
///
/// As for [`dijkstra`].
///
/// ```
/// use search_core::path;
///
/// let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, 1));
/// let way = path::astar((0, 0), steps, |&(x, y)| x.abs_diff(30) + y.abs_diff(-4), |&at| at == (30, -4))?;
/// assert_eq!(way.cost(), 34);
/// # Ok::<(), search_core::Unsolved>(())
/// ```
pub fn astar<S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    estimate: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Path<S, usize, C>, Unsolved> {
    Search::weighted(start, successors, is_goal).astar(estimate).solve()
}

/// Like [`astar`], by IDA*: it stores one path only, and may take exponential time. See
/// [`IdaStar`](super::IdaStar).
///
/// # Errors
///
/// As for [`dijkstra`].
///
/// ```
/// use search_core::path;
///
/// let way = path::idastar(0_i32, |&n| [(n + 7, 1), (n - 3, 1)], |n| n.abs_diff(15) / 7, |&n| n == 15)?;
/// assert_eq!(way.cost(), 5);
/// # Ok::<(), search_core::Unsolved>(())
/// ```
pub fn idastar<S: Clone + PartialEq, C: Cost, I: IntoIterator<Item = (S, C)>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    estimate: impl FnMut(&S) -> C,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Path<S, usize, C>, Unsolved> {
    Search::weighted(start, successors, is_goal).idastar(estimate).solve()
}

/// Like [`bfs`], by iterative deepening: it stores one path only, and may take exponential time.
///
/// # Errors
///
/// As for [`bfs`].
///
/// ```
/// use search_core::path;
///
/// assert_eq!(path::iddfs(1, |&n| [n + 1, 2 * n], |&n| n == 10)?.cost(), 4);
/// # Ok::<(), search_core::Unsolved>(())
/// ```
pub fn iddfs<S: Clone + PartialEq, I: IntoIterator<Item = S>>(
    start: S,
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Path<S>, Unsolved> {
    Search::from_fn(start, successors, is_goal).iddfs().solve()
}

/// Like [`bfs`], from both ends, so that each side goes only half as deep. `predecessors` lists the
/// states that lead to a state. If every move can be reversed, those are its successors.
///
/// # Errors
///
/// As for [`bfs`], and [`Stopped::MissingMove`] if the two lists disagree about the path.
///
/// ```
/// use search_core::path;
///
/// let knight = |&(x, y): &(i32, i32)| {
///     [(1, 2), (2, 1), (-1, 2), (-2, 1)].into_iter().flat_map(move |(a, b)| [(x + a, y + b), (x - a, y - b)])
/// };
/// assert_eq!(path::bidirectional((0, 0), (7, 7), knight, knight)?.cost(), 6);
/// # Ok::<(), search_core::Unsolved>(())
/// ```
pub fn bidirectional<S: Clone + Eq + Hash, I: IntoIterator<Item = S>, J: IntoIterator<Item = S>>(
    start: S,
    goal: S,
    successors: impl FnMut(&S) -> I,
    predecessors: impl FnMut(&S) -> J,
) -> Result<Path<S>, Unsolved> {
    let backward = Search::from_fn(goal, predecessors, |_| false);
    Search::from_fn(start, successors, |_| false).bidirectional_with(backward).solve()
}

/// Every state that can be reached, nearest first, each found when it is asked for. It stores
/// those that it has met, and at the default [memory limit](Limits::memory) yields one [`Stopped`]
/// and ends. For moves with costs, see [`Explorer::walk`](super::Explorer::walk).
///
/// ```
/// use search_core::path;
///
/// for visit in path::reachable(1, |&n| [3 * n % 7]) {
///     let visit = visit?;
///     assert_eq!(3_u32.pow(visit.cost()) % 7, *visit.state());
/// }
/// # Ok::<(), search_core::Stopped>(())
/// ```
pub fn reachable<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: S,
    successors: impl FnMut(&S) -> I,
) -> impl FusedIterator<Item = Result<Visit<S>, Stopped>> {
    let mut search = Search::from_fn(start, successors, |_| false).bfs();
    lazily(Budget::new(&Limits::new()), move |meter| search.next_visit(meter))
}

/// The number of states that are 0, 1, 2 and more moves from `start`, up to the farthest. It
/// stores them all.
///
/// # Errors
///
/// [`Stopped`] at the default [memory limit](Limits::memory).
///
/// ```
/// use search_core::path;
///
/// let corners = path::distance_counts(0b0000, |&corner| [1, 2, 4, 8].map(|bit| corner ^ bit))?;
/// assert_eq!(corners, [1, 4, 6, 4, 1]);
/// # Ok::<(), search_core::Stopped>(())
/// ```
pub fn distance_counts<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
    start: S,
    successors: impl FnMut(&S) -> I,
) -> Result<Vec<u64>, Stopped> {
    Search::from_fn(start, successors, |_| false).bfs().distance_counts()
}
