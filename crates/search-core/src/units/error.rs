//! The errors of jobs, units and checkpoints.

use std::io;

use super::Unit;
use crate::{Stopped, TooLarge};

/// Why a unit, a tally or a checkpoint can't be used, or a count has no total.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The call met a limit.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// There is no total, because this part hasn't been counted.
    #[error("the count is incomplete: some of its units are missing")]
    Missing(Unit),
    /// Some or all of a tally has been counted already.
    #[error("this part has been counted already")]
    Repeated,
    /// It has another key.
    #[error("this belongs to the job {found:?}, not to {expected:?}")]
    OtherJob {
        /// Its key.
        found: String,
        /// The key of the job or the tally that it was given to.
        expected: String,
    },
    /// It is for another part of the same job, such as another shard.
    #[error("this belongs to another part of the job")]
    OtherUnit,
    /// It has the right key, but was made for another tree.
    #[error("the problem or the search strategy has changed since this was made")]
    Changed,
    /// The text is something else altogether.
    #[error("this is not a {expected}")]
    Unrecognized {
        /// What was to be read.
        expected: &'static str,
    },
    /// The text is cut short or corrupt.
    #[error("this is cut short or corrupt: its {part} is missing or wrong")]
    Damaged {
        /// The first part that is wrong.
        part: &'static str,
    },
    /// A later release wrote it.
    #[error("this is in version {version} of the format, which needs a later release")]
    Newer {
        /// Its version.
        version: u32,
    },
    /// Reading or writing a file failed, with this message.
    #[error("{1}")]
    Io(io::ErrorKind, String),
}

impl From<TooLarge> for Error {
    fn from(refusal: TooLarge) -> Self {
        Self::Stopped(refusal.into())
    }
}
