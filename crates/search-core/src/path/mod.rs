//! Shortest paths: the fewest or the cheapest moves from a start to a goal.
//!
//! A one-off search is one call. Any value is a state, and the map stays outside of it:
//!
//! ```
//! use search_core::path;
//!
//! // Measure 4 liters with jugs of 3 and 5.
//! let pour = |&(small, big): &(u32, u32)| {
//!     let (up, down) = (small.min(5 - big), big.min(3 - small));
//!     [(3, big), (small, 5), (0, big), (small, 0), (small - up, big + up), (small + down, big - down)]
//! };
//! let way = path::bfs((0, 0), pour, |&(_, big)| big == 4)?;
//! assert_eq!(way.states(), [(0, 0), (0, 5), (3, 2), (0, 2), (2, 0), (2, 5), (3, 4)]);
//! # Ok::<(), search_core::Unsolved>(())
//! ```
//!
//! For a [`State`](crate::State), named moves, several starts, limits, or more than one answer,
//! build a [`Search`] and pick the engine there.
//!
//! # Which engine
//!
//! | one call | on a `Search` | stores | suits |
//! |---|---|---|---|
//! | [`bfs`] | [`bfs`](Search::bfs) | every state | moves that all cost the same |
//! | [`dijkstra`] | [`dijkstra`](Search::dijkstra) | every state | moves with a [`Cost`] |
//! | [`astar`] | [`astar`](Search::astar) | fewer states | an estimate of the cost that is left |
//! | [`bidirectional`] | [`bidirectional`](Search::bidirectional) | fewer states | a known goal, and no estimate |
//! | [`idastar`] | [`idastar`](Search::idastar) | one path | an estimate, and too many states to store |
//! | [`iddfs`] | [`iddfs`](Search::iddfs) | one path | a short path, and too many states to store |
//!
//! The first three are an [`Explorer`], which also finds [all shortest paths](AllShortest). Without
//! an estimate it can [walk](Explorer::walk) over everything that can be reached, and
//! [count](Explorer::distance_counts) the states at each distance.

mod all;
mod best_first;
mod bidirectional;
mod check;
mod cost;
mod deepening;
mod explorer;
mod heuristic;
mod plain;
mod route;
mod search;
pub mod space;

pub use all::AllShortest;
pub use bidirectional::Bidirectional;
pub use check::audit::EstimateError;
pub use check::verify::Flaw;
pub use cost::Cost;
pub use deepening::{IdaStar, Solution};
pub use explorer::{Explorer, Visit};
pub use heuristic::{Heuristic, NoEstimate};
pub use plain::{astar, bfs, bidirectional, dijkstra, distance_counts, idastar, iddfs, reachable};
pub use route::Path;
pub use search::Search;

use crate::control::budget::Meter;

/// Counts work that is done. A stop is remembered, so the next step reports it.
#[inline]
fn count(meter: &mut Meter, nodes: u64) {
    let _ = meter.tick(nodes);
}
