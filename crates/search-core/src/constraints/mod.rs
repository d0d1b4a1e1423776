//! Constraint programming: state the rules of a puzzle, and ask for a solution, all of them, or the best.
//!
//! The engine propagates the constraints, and learns a clause from each dead end (lazy clause generation).
//! The guide's [page on constraints](crate::guide::constraints) goes from rules to a puzzle generator.
//!
//! ```
//! use search_core::constraints::Problem;
//!
//! // The shortest ruler with 6 marks in which no distance comes twice.
//! let mut problem = Problem::new();
//! let marks = problem.integers(6, 0..=100)?;
//! for pair in marks.windows(2) {
//!     problem.post(pair[0].less_than(pair[1]))?;
//! }
//! let pairs = (0..6).flat_map(|b| (0..b).map(move |a| (a, b)));
//! problem.all_different(pairs.map(|(a, b)| marks[b] - marks[a]))?;
//!
//! let best = problem.minimize(marks[5])?;
//! best.solution().verify()?;
//! assert_eq!(best.value(), 17);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A variable can also take values of any type of your own:
//!
//! ```
//! use search_core::constraints::Problem;
//!
//! // TO + GO = OUT, with a different digit for each letter.
//! let mut problem = Problem::new();
//! let [t, o, g, u] = problem.variables(0..=9)?;
//! problem.all_different([t, o, g, u])?;
//! problem.require(o, |&o| o != 0)?;
//! problem.linear([(10, t), (1, o), (10, g), (1, o), (-100, o), (-10, u), (-1, t)], 0..=0)?;
//!
//! let solution = problem.solve()?;
//! assert_eq!([t, o, g, u].map(|letter| solution[letter]), [2, 1, 8, 0]);
//! assert_eq!(problem.count()?, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | for | use these methods of [`Problem`] |
//! |---|---|
//! | variables | [`integers`](Problem::integers), [`booleans`](Problem::booleans), [`variables`](Problem::variables), [`variable_list`](Problem::variable_list) |
//! | comparisons of [`Sum`]s | [`post`](Problem::post), [`post_if`](Problem::post_if), [`post_iff`](Problem::post_iff), [`reify`](Problem::reify) |
//! | logic | [`clause`](Problem::clause), [`any`](Problem::any), [`all`](Problem::all) |
//! | functions | [`min`](Problem::min), [`max`](Problem::max), [`abs`](Problem::abs), [`product`](Problem::product), [`divide`](Problem::divide), [`element`](Problem::element), [`occurrences`](Problem::occurrences) |
//! | permutations and orders | [`all_different`](Problem::all_different), [`inverse`](Problem::inverse), [`lexicographically_less`](Problem::lexicographically_less) |
//! | allowed patterns | [`table`](Problem::table), [`regular`](Problem::regular), [`relate`](Problem::relate) |
//! | loops and regions | [`circuit`](Problem::circuit), [`subcircuit`](Problem::subcircuit), [`connected`](Problem::connected) |
//! | schedules | [`no_overlap`](Problem::no_overlap), [`cumulative`](Problem::cumulative) |
//! | a rule of your own | [`custom`](Problem::custom), with a [`Propagator`] |
//! | answers | [`solve`](Problem::solve), [`uniqueness`](Problem::uniqueness), [`solutions`](Problem::solutions), [`count`](Problem::count), [`minimize`](Problem::minimize), [`conflict`](Problem::conflict) |
//! | generators and hints | a [`Session`] |
//!
//! The examples `zebra`, `killer`, `nonogram` and `slitherlink` are larger problems.

mod check;
mod compile;
mod model;
mod propagators;
mod search;
mod variables;

pub use check::{Flaw, PropagatorFault, Solution, check_propagator};
pub use model::branching::{ValueOrder, VariableOrder};
pub use model::globals::{Automaton, Operand};
pub use model::handles::{Bool, Int, Variable};
pub use model::problem::{Problem, ProblemError};
pub use model::sum::{Relation, Sum};
pub use propagators::{Contradiction, Domains, Propagator};
pub use search::{Best, Candidates, FailedAssumptions, Session, Solutions, Solver};
