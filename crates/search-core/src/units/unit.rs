//! A part of a job, and the identity that tells one job from another.

use std::fmt;
use std::sync::Arc;

use super::Error;
use super::stretch::Stretches;
use crate::internal::Random;

/// A part of a [`Job`](super::Job): some nodes of its tree, as numbers alone.
///
/// It prints as one line in a [stable format](crate::backtrack::units#format), parses back, and can be counted or
/// split again by any process that has the same job. The [module](crate::backtrack::units) has an example.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Unit {
    pub(super) identity: Identity,
    pub(super) nodes: Stretches,
}

impl Unit {
    /// The key of its job, from which a worker can tell which job to set up.
    pub fn key(&self) -> &str {
        &self.identity.key
    }

    /// Whether it has no node, so that there is nothing to count.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Other nodes of the same job.
    pub(super) fn with(&self, nodes: Stretches) -> Self {
        Self { identity: self.identity.clone(), nodes }
    }
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub key: Arc<str>,
    /// A hash of the tree, which notices most changes that the key misses.
    pub tree: u64,
    /// A second hash, over far more nodes of a user's tree. Version 1 of the format lacks it.
    pub probes: Option<u64>,
}

impl Identity {
    /// The hash is part of the stored format.
    pub fn new(key: &str, facts: impl IntoIterator<Item = u64>) -> Self {
        Self { key: key.into(), tree: facts.into_iter().fold(0, mix), probes: None }
    }

    pub fn check(&self, found: &Self) -> Result<(), Error> {
        if found.key != self.key {
            return Err(Error::OtherJob {
                found: (*found.key).into(),
                expected: (*self.key).into(),
            });
        }
        let probes_agree = found.probes.zip(self.probes).is_none_or(|(a, b)| a == b);
        if found.tree == self.tree && probes_agree { Ok(()) } else { Err(Error::Changed) }
    }
}

/// Adds one number to a hash.
pub(super) fn mix(hash: u64, fact: u64) -> u64 {
    Random::new(hash ^ fact).bits()
}
