//! Euler paths and circuits: walks that use every edge exactly once.
//!
//! Graphs may be directed or not, and may have loops, parallel edges and isolated vertices. A graph
//! with no edges has one path and one circuit, the empty one.
//!
//! ```
//! use graph_puzzles::euler::{self, Goal, Reason};
//! use graph_puzzles::{classic, search_core::Unsolved};
//!
//! let city = classic::konigsberg();
//! let Err(Unsolved::Impossible(Reason::OddVertices(odd))) = euler::path(&city) else { panic!() };
//! assert_eq!(odd.len(), 4);
//! assert_eq!(euler::fewest_trails(&city)?.len(), 2);
//!
//! let graph = classic::complete(7)?;
//! euler::circuit(&graph)?.verify(&graph)?;
//! assert_eq!(euler::count(&graph, Goal::Circuit)?, 129_976_320);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What counts as distinct
//!
//! Trails differ if they start at different vertices or take the edges in a different order. So
//! parallel edges differ, a reversed trail is another, and a loop has one direction. Only
//! [`Goal::Circuit`] counts the rotations of a closed trail as one. [`Solver::by_vertices`] ignores
//! the difference between parallel edges.

pub(crate) mod counting;
pub(crate) mod enumerate;
pub(crate) mod existence;
pub(crate) mod hierholzer;
mod sample;
mod solver;
pub(crate) mod steps;
mod trail;

pub use existence::{Goal, Reason};
pub use solver::{Solutions, Solver, check, circuit, count, fewest_trails, path, solutions, solve};
pub(crate) use trail::write_vertices;
pub use trail::{Flaw, Trail};
