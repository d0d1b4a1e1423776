//! The rules of variant Sudoku, and what they do to candidates.
//!
//! A [`rule`] is what the user states. It becomes groups of cells that differ, and [`relation`]s. Every
//! engine and every hint works from those, so a rule's meaning is written once for all of them. `verify` has
//! a second copy on purpose. [`filter`] applies a relation exactly. [`innies`] derives further sums.
//!
//! Cells are indices here, and a set of digits is a `u16`. Nothing here depends on the rest of `sudoku`.

pub(super) mod filter;
pub(super) mod innies;
pub(super) mod names;
pub(super) mod relation;
pub(super) mod rule;
