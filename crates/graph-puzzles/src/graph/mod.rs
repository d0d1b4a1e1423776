//! The graphs that callers have, and the private forms that the engines work on.

pub(crate) mod any;
pub(crate) mod compact;
pub(crate) mod labeled;
pub(crate) mod labels;
pub(crate) mod lists;
pub(crate) mod neighbors;
pub(crate) mod pace;
pub(crate) mod sweep;
