//! Exact combinatorial search over a state of your own.
//!
//! Say what your puzzle is by implementing [`State`] and [`Undo`], say which choices to try, and
//! [`Backtrack`] finds, lists, counts or optimizes its solutions. Every search obeys [`Limits`],
//! resumes after a stop, and can run on all cores.
//!
//! # Example
//!
//! Arrange the numbers 1 to 15 in a row so that every two neighbors add up to a square:
//!
//! ```
//! use search_core::{Backtrack, State, Undo};
//!
//! #[derive(Clone)]
//! struct Row(Vec<u32>);
//!
//! impl State for Row {
//!     type Choice = u32;
//!     fn apply(&mut self, &number: &u32) {
//!         self.0.push(number);
//!     }
//!     fn is_solution(&self) -> bool {
//!         self.0.len() == 15
//!     }
//! }
//!
//! impl Undo for Row {
//!     fn undo(&mut self, _: &u32) {
//!         self.0.pop();
//!     }
//! }
//!
//! let is_square = |sum: u32| sum.isqrt().pow(2) == sum;
//! let mut search = Backtrack::new(Row(vec![]), |_| 1..=15)
//!     .filter(|row, number| !row.0.contains(number))
//!     .filter(|row, number| row.0.last().is_none_or(|last| is_square(last + number)));
//!
//! assert_eq!(search.solve()?.0, [8, 1, 15, 10, 6, 3, 13, 12, 4, 5, 11, 14, 2, 7, 9]);
//! assert_eq!(search.count()?, 2); // that row, and its reverse
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A one-off search needs no trait at all: see [`Backtrack::from_fn`].
//!
//! If your problem is a matter of covering items once each, or of constraints between variables,
//! [`cover`] and [`constraints`] have the state and the strategy ready.
//!
//! If you want the shortest sequence of moves, [`path`] has breadth-first search, Dijkstra's
//! algorithm, A*, bidirectional search and IDA*, over closures or the same [`State`].
//!
//! A long count can be [split, saved and spread over a cluster](backtrack::units), and any search can
//! be [drawn](backtrack::trace).
//!
//! To run several searches, or a loop of your own, under one set of limits, use a [`Budget`].
//!
//! # Three kinds of answer
//!
//! A search finds what you asked for, proves that it doesn't exist ([`Unsolved::Impossible`]), or
//! meets a limit ([`Stopped`]). A stop never passes for "no solution", nor a partial count for a
//! count.
//!
//! The [`guide`] walks through each topic, and has the source of the example programs.
//!
//! # Features
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `rayon` | yes | the `par_` methods and each `Solver`'s `parallel`, which run in the current rayon pool |
//! | `serde` | no | `Serialize` and `Deserialize` for [`Integer`], [`Stats`], [`path::Path`], and [work units](backtrack::units) and their tallies |

pub mod backtrack;
pub mod constraints;
mod control;
pub mod cover;
#[path = "../guide/mod.rs"]
pub mod guide;
mod integer;
#[doc(hidden)]
pub mod internal;
#[doc(hidden)]
pub mod learn;
pub mod path;
mod problem;
mod table;
#[doc(hidden)]
pub mod text;
mod units;

pub use backtrack::search::Backtrack;
pub use control::budget::{Budget, Meter};
pub use control::limits::{Limits, Progress};
pub use control::outcome::{BadCost, Exhausted, Stopped, TooLarge, Uniqueness, Unsolved};
pub use control::stats::Stats;
pub use integer::{Integer, OutOfRange, ParseIntegerError};
pub use problem::trail::Trail;
pub use problem::traits::{Choose, Inverse, Prune, State, Undo};
