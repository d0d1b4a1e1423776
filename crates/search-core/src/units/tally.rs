//! Exact bookkeeping: every node of a unit is counted once, or is listed as missing.

use std::fmt;

use super::stretch::Stretches;
use super::{Error, Unit};
use crate::Integer;

/// What has been counted of a [`Unit`], and which of its nodes are missing.
///
/// It is a worker's answer, a coordinator's record and, once [saved](Self::save), a checkpoint.
/// Merging needs no job, and any order gives the same tally. It prints as one line in a
/// [stable format](crate::backtrack::units#format), which grows with the gaps and not with the units merged.
///
/// ```
/// use search_core::Backtrack;
/// use search_core::backtrack::units::{Error, Tally};
///
/// let stairs = Backtrack::from_fn(0, |&stair| [stair + 1, stair + 2], |&stair| stair == 20);
/// let mut job = stairs.prune(|&stair| stair > 20).into_job("20 stairs")?;
/// let halves = job.split(&job.whole(), 2)?;
///
/// let mut all = Tally::new(job.whole());
/// let first = job.count(&halves[0])?;
/// all.merge(&first)?;
/// assert_eq!(all.merge(&first), Err(Error::Repeated));
/// assert_eq!(all.missing(), halves[1]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct Tally {
    pub(super) unit: Unit,
    /// A subset of the unit's nodes.
    pub(super) missing: Stretches,
    /// The solutions among the others.
    pub(super) count: Integer,
}

impl Tally {
    /// A tally with all of `unit` missing.
    pub fn new(unit: Unit) -> Self {
        Self { missing: unit.nodes.clone(), unit, count: Integer::ZERO }
    }

    /// The unit that this is a tally of.
    pub fn unit(&self) -> &Unit {
        &self.unit
    }

    /// What is left to count, as a unit of its own.
    pub fn missing(&self) -> Unit {
        self.unit.with(self.missing.clone())
    }

    /// The solutions counted so far. The unit has at least this many.
    pub fn so_far(&self) -> &Integer {
        &self.count
    }

    /// The number of solutions in the unit.
    ///
    /// # Errors
    ///
    /// [`Error::Missing`] unless every node has been counted.
    pub fn total(&self) -> Result<Integer, Error> {
        let is_complete = self.missing.is_empty();
        if is_complete { Ok(self.count.clone()) } else { Err(Error::Missing(self.missing())) }
    }

    /// Adds what `other` has counted, even if that is only a part of its unit. The time is
    /// logarithmic in the number of gaps here.
    ///
    /// # Errors
    ///
    /// [`Error::Repeated`] if any of that is counted already, [`Error::OtherUnit`] if any lies outside
    /// of this unit, and [`Error::OtherJob`] or [`Error::Changed`] if it is from another problem. This
    /// tally is then unchanged.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        self.unit.identity.check(&other.unit.identity)?;
        let mut counted = other.unit.nodes.clone();
        counted.remove_all(&other.missing);
        if !self.missing.includes(&counted) {
            let is_inside = self.unit.nodes.includes(&counted);
            return Err(if is_inside { Error::Repeated } else { Error::OtherUnit });
        }
        self.missing.remove_all(&counted);
        self.count += &other.count;
        Ok(())
    }
}

impl fmt::Debug for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
