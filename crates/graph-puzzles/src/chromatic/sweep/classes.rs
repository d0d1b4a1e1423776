//! Counts the partitions into k independent sets for each k. Those counts are the polynomial's
//! coefficients in the basis of falling factorials.
//!
//! The sweep runs over the complement graph, in which independent sets are cliques. A vertex that
//! belongs to no set yet starts one, together with any clique of its later neighbors that are still
//! free.

use search_core::internal::bits;
use search_core::{Meter, Stopped};

use super::frontier::{self, Step};
use super::weights::{Factor, Layout};
use super::{Plan, Rule, run};
use crate::chromatic::Polynomial;
use crate::graph::sweep::Growth;

pub(in crate::chromatic) const SLOTS: usize = 64;
/// A vertex is in a set or not.
pub(in crate::chromatic) const GROWTH: Growth =
    Growth { per_vertex: 2.0, per_edge: 1.0, effort_per_state: 2.0 };

/// The chromatic polynomial of the graph whose complement is given.
pub(in crate::chromatic) fn polynomial(
    Plan { graph: complement, sweep }: &Plan<'_>,
    share: f64,
    meter: &mut Meter<'_>,
) -> Result<Polynomial, Stopped> {
    // A vertex starts a set, or joins that of an earlier neighbor.
    let (mut options, mut bits) = (vec![1.0_f64; SLOTS], 0.0);
    let steps = frontier::steps(complement, sweep, SLOTS)?.enumerate().map(|(place, step)| {
        options[step.slot] = 1.0;
        for slot in bits::ones(step.later) {
            bits += (1.0 + 1.0 / options[slot]).log2();
            options[slot] += 1.0;
        }
        (Classes(step), Layout::new(place + 2, bits))
    });
    let falling = run(steps, sweep.states(GROWTH), share, meter.budget())?;
    Polynomial::from_falling(Polynomial::new(falling), meter)
}

struct Classes(Step);

impl Rule for Classes {
    /// The slots of the vertices that are in a set.
    type State = u64;

    #[inline]
    fn expand(
        &self,
        &taken: &u64,
        lead: &mut impl FnMut(u64, Factor) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let own = 1 << self.0.slot;
        if taken & own == 0 {
            self.grow(taken, self.0.later & !taken, lead)
        } else {
            lead(taken ^ own, Factor::of(1))
        }
    }
}

impl Classes {
    fn grow(
        &self,
        taken: u64,
        mut options: u64,
        lead: &mut impl FnMut(u64, Factor) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        lead(taken, Factor::x_plus(0))?;
        for slot in bits::ones(options) {
            options ^= 1 << slot;
            self.grow(taken | 1 << slot, options & self.0.neighbors[slot], lead)?;
        }
        Ok(())
    }
}
