//! Decides how often the route passes each street.

pub(super) mod connect;
pub(super) mod flow;
pub(super) mod join;
pub(super) mod plan;
pub(super) mod queue;
