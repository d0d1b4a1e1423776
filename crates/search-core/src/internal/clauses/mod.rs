//! Conflict-driven clause learning, with at-most-one groups as constraints of their own.
//!
//! A puzzle's "all different" would be quadratically many binary clauses. As a group it is one list,
//! which a true literal runs down. The rest is the usual design: two watched literals
//! ([`propagate`]), first-UIP learning ([`analyze`]), decisions by activity ([`order`]) or [`beliefs`],
//! and restarts with a bounded store of learned clauses ([`search`], [`store`]).

mod analyze;
mod assignment;
mod beliefs;
mod literal;
mod order;
mod propagate;
mod search;
mod store;
#[cfg(test)]
mod tests;

pub use literal::Literal;
pub use search::{Clauses, Verdict};
