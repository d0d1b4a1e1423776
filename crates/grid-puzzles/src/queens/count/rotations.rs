//! Placements that a rotation leaves alone. They are few, so a plain search counts them.

use search_core::{Backtrack, Budget, Integer, Stopped};

/// The rows, the columns and the two kinds of diagonals that have a queen.
type Lines = [u64; 4];

/// The number of placements that are the same after this many quarter turns.
pub(super) fn fixed_by(quarters: usize, size: usize, budget: &Budget) -> Result<Integer, Stopped> {
    let turn =
        move |square| (0..quarters).fold(square, |(row, column), _| (column, size - 1 - row));
    let with_orbit = move |mut taken: Lines, first: (usize, usize)| {
        let orbit =
            std::iter::successors(Some(first), |&at| Some(turn(at)).filter(|&it| it != first));
        for (row, column) in orbit {
            for (taken, line) in
                taken.iter_mut().zip([row, column, row + column, size + row - column])
            {
                *taken = (*taken & 1 << line == 0).then_some(*taken | 1 << line)?;
            }
        }
        Some(taken)
    };
    let next_row = |taken: &Lines| taken[0].trailing_ones() as usize;
    let successors = move |&taken: &Lines| {
        let columns = 0..if next_row(&taken) < size { size } else { 0 };
        columns.filter_map(move |column| with_orbit(taken, (next_row(&taken), column)))
    };
    Backtrack::from_fn([0; 4], successors, |taken| next_row(taken) == size).count_within(budget)
}
