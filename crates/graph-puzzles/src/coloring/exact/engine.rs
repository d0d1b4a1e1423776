//! The interface between the portfolio and its engines.
//!
//! Work is counted in simple operations of about a nanosecond each, and never by the clock. So a
//! search gives the same result on any machine and any number of threads.

use search_core::{Meter, Stopped};

use crate::coloring::Witness;
use crate::graph::neighbors::Neighbors;

/// What an engine has found out about its graph.
pub(super) enum Finding {
    Coloring(Vec<u32>),
    Bound(Witness<usize>),
}

pub(super) trait Engine: Send {
    /// Goes on for about that much `work`.
    fn run(
        &mut self,
        graph: &Neighbors,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding>, Stopped>;

    /// The memory that it needs and doesn't hold itself.
    fn bytes(&self) -> usize;
}

/// An engine's part in one round.
pub(super) struct Turn<'a> {
    pub engine: &'a mut dyn Engine,
    pub graph: &'a Neighbors,
    pub work: u64,
}
