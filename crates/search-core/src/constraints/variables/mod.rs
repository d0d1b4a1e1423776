//! Integer variables during a search, on top of the kernel's literals.
//!
//! A variable can have two encodings. Its *bound literals* say x ≥ v, and are kept by [`bounds`]. Its
//! *value literals* say x = v, and are plain literals in an exactly-one group. It gets only those that
//! its constraints need, and clauses link the two if it has both.

mod agenda;
mod bounds;
mod context;
mod view;

pub(super) use agenda::Priority;
pub(super) use bounds::{Bounds, FALSE, IntId, TRUE};
pub(super) use context::{Context, Inferences, Outcome, Reason};
pub(super) use view::{Values, View, literal_of};
