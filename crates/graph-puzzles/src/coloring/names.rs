//! The caller's id of each vertex, shared by a graph's colorings.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

#[derive(Debug)]
pub(super) struct Names<V> {
    pub ids: Vec<V>,
    /// The way back, which is built when it is first needed.
    positions: OnceLock<HashMap<V, usize>>,
}

impl<V> Names<V> {
    pub fn new(ids: Vec<V>) -> Arc<Self> {
        Arc::new(Self { ids, positions: OnceLock::new() })
    }
}

impl<V: Clone + Eq + Hash> Names<V> {
    pub fn position(&self, id: &V) -> Option<usize> {
        self.positions.get_or_init(|| self.ids.iter().cloned().zip(0..).collect()).get(id).copied()
    }
}
