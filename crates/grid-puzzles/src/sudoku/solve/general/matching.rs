//! Eliminating by perfect matchings (Régin). Clause learning needs exponential time for the
//! pigeonhole arguments that this makes at once.
//!
//! A full group matches its cells to the digits, and a digit matches the rows to the columns. A
//! candidate that is in no such matching is in no solution.

use search_core::internal::bits;
use search_core::{Meter, Stopped};

use crate::matching;
use crate::sudoku::model::layout::Layout;

/// Removes candidates until nothing changes, and says whether all the matchings exist.
pub(in crate::sudoku) fn narrow(
    layout: &Layout,
    cells: &mut [u64],
    meter: &mut Meter<'_>,
) -> Result<bool, Stopped> {
    let (side, mut before) = (layout.side, Vec::new());
    while before != cells {
        before = cells.to_vec();
        for group in (0..layout.groups.len()).filter(|&group| layout.is_full(group)) {
            let Some(digits) = matchable(layout.cells_of(group).map(|cell| cells[cell]).collect())
            else {
                return Ok(false);
            };
            layout.cells_of(group).zip(digits).for_each(|(cell, digits)| cells[cell] = digits);
            meter.tick(1)?;
        }
        for digit in 0..side {
            let places = |row: &[u64]| {
                row.iter().rev().fold(0, |places, cell| places << 1 | cell >> digit & 1)
            };
            let Some(places) = matchable(cells.chunks(side).map(places).collect()) else {
                return Ok(false);
            };
            for (index, cell) in cells.iter_mut().enumerate() {
                *cell &= !((!places[index / side] >> (index % side) & 1) << digit);
            }
        }
    }
    Ok(true)
}

/// Of each one's possible partners, those that it has in some perfect matching.
fn matchable(mut partners: Vec<u64>) -> Option<Vec<u64>> {
    let owners = matching::perfect(partners.len(), |one| Ok(bits::ones(partners[one]))).ok()??;
    // An edge is in some perfect matching if it lies on an alternating cycle. Warshall's algorithm
    // finds those cycles.
    let mut reach = Vec::from_iter(owners.iter().map(|&owner| partners[owner]));
    for via in 0..reach.len() {
        let onward = reach[via];
        reach.iter_mut().filter(|it| **it >> via & 1 == 1).for_each(|it| *it |= onward);
    }
    for (own, &owner) in owners.iter().enumerate() {
        partners[owner] = bits::ones(partners[owner])
            .filter(|&it| reach[it] >> own & 1 == 1)
            .map(|it| 1 << it)
            .sum();
    }
    Some(partners)
}

#[cfg(test)]
mod tests {
    use search_core::internal::Random;

    #[test]
    fn exactly_the_edges_of_perfect_matchings_are_kept() {
        let mut random = Random::new(1);
        for _ in 0..300 {
            let partners = Vec::from_iter((0..5).map(|_| random.bits() % 32));
            let picks = (0..5_u32.pow(5))
                .map(|code| [1, 5, 25, 125, 625].map(|unit| 1_u64 << (code / unit % 5)));
            let perfect = picks.filter(|pick| {
                pick.iter().zip(&partners).fold(0, |all, (one, allowed)| all | one & allowed) == 31
            });
            let union = perfect.reduce(|all, pick| std::array::from_fn(|one| all[one] | pick[one]));
            assert_eq!(super::matchable(partners.clone()), union.map(Vec::from));
        }
    }
}
