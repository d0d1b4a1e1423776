//! What a problem is, apart from any engine that searches it.

pub(crate) mod laws;
pub(crate) mod trail;
pub(crate) mod traits;
pub(crate) mod tree;
