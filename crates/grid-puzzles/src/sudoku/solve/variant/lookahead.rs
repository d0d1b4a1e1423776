//! Choosing a branch by trying every candidate, for the nodes whose subtrees are large.
//!
//! The size of a subtree is estimated as a power of the product of its cells' numbers of candidates. The
//! search branches on the cell, or on the digit in a house, whose options have the least sum of estimates.
//! A candidate that fails at once is removed.

use bytemuck::cast_slice;
use search_core::internal::bits;
use search_core::{Meter, Stopped};

use super::lanes::{LANES, Lanes};
use super::propagation::{Contradiction, Propagator};
use super::tables::Tables;

/// The power in the estimate.
const GROWTH: f32 = 0.2;

/// The binary logarithm of the product of the cells' numbers of candidates.
pub(super) fn entropy(cells: &[u16]) -> f32 {
    const LOGARITHMS: [f32; 17] =
        [0., 0., 1., 1.58, 2., 2.32, 2.58, 2.81, 3., 3.17, 3.32, 3.46, 3.58, 3.7, 3.81, 3.91, 4.];
    cells.iter().map(|it| LOGARITHMS[it.count_ones() as usize]).sum()
}

/// The cell and the digit to try next, or `None` if every cell is decided. The state must be propagated.
pub(super) fn choose(
    tables: &Tables,
    propagator: &mut Propagator,
    state: &mut [Lanes],
    meter: &mut Meter<'_>,
) -> Result<Result<Option<(usize, u16)>, Contradiction>, Stopped> {
    let count = tables.slots.len();
    let digits = |state: &[Lanes], cell: usize| cast_slice::<_, u16>(state)[cell];
    let (start, mut trial) = (entropy(&cast_slice(state)[..count]), state.to_vec());
    let (mut estimates, mut prober) = (vec![[0.0; LANES]; count], propagator.clone());
    for (cell, estimates) in estimates.iter_mut().enumerate() {
        for digit in bits::ones(digits(state, cell)) {
            let (left, bit) = (digits(state, cell), 1 << digit);
            if left & bit == 0 || left == bit {
                continue;
            }
            trial.copy_from_slice(state);
            prober.set(tables, &mut trial, cell, bit);
            if prober.run(tables, &mut trial, meter)?.is_ok() {
                estimates[digit] =
                    (GROWTH * (entropy(&cast_slice(&trial)[..count]) - start)).exp2();
                continue;
            }
            propagator.set(tables, state, cell, left ^ bit);
            if let Err(why) = propagator.run(tables, state, meter)? {
                return Ok(Err(why));
            }
        }
    }

    let mut best = (f32::INFINITY, None);
    let mut offer = |options: &mut dyn Iterator<Item = (usize, usize)>| {
        let (mut total, mut size, mut first) = (0.0, 0, (-1.0, None));
        // The option with the largest subtree is the likeliest to have a solution.
        for (cell, digit) in options {
            (total, size) = (total + estimates[cell][digit], size + 1);
            let key = estimates[cell][digit];
            if key > first.0 {
                first = (key, Some((cell, 1 << digit)));
            }
        }
        if size > 1 && total < best.0 {
            best = (total, first.1);
        }
    };
    (0..count).for_each(|cell| offer(&mut bits::ones(digits(state, cell)).map(|it| (cell, it))));
    for house in tables.scopes.iter().take(3 * tables.side).filter(|it| it.len() == tables.side) {
        for digit in 0..tables.side {
            let places = house.iter().map(|&it| (usize::from(it), digit));
            offer(&mut places.filter(|it| digits(state, it.0) >> digit & 1 == 1));
        }
    }
    Ok(Ok(best.1))
}
