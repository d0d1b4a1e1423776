//! Route inspection, or the Chinese postman problem: the cheapest walk that uses every edge at least once.
//!
//! ```
//! use graph_puzzles::route::{self, Ends, Network};
//!
//! let streets = Network::undirected([("mill", "inn", 3), ("inn", "well", 4), ("well", "mill", 5), ("well", "farm", 2)])?;
//! let round = route::shortest(&streets, Ends::Closed)?;
//! assert_eq!((round.cost(), round.repeated()), (16, &[(3, 2)][..]));
//! assert!(round.is_optimal());
//! round.verify(&streets)?;
//!
//! assert_eq!(route::shortest(&streets, Ends::From("farm"))?.cost(), 14);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Edges may be [optional](Network::with_optional). The walk is the cheapest if the required edges and the given
//! ends are connected. Otherwise the problem is NP-hard, and the result is a good walk with a lower bound.

mod answer;
mod check;
mod cost;
mod dual;
mod layout;
mod network;
mod planning;
mod solver;
mod streets;

pub use answer::{Ends, Reason, Route};
pub use check::Flaw;
pub use cost::Cost;
pub use network::{Network, NetworkError};
pub use solver::{Solver, shortest};
