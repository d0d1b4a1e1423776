//! Units and tallies as text, and checkpoints as files.

pub(crate) mod file;
pub(crate) mod text;
