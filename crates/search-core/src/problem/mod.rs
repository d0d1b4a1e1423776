//! What a problem is, apart from any engine that searches it.

pub(crate) mod sealed;
pub(crate) mod trail;
pub(crate) mod traits;
