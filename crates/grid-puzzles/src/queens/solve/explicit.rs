//! A placement without search: two staircases of knight's moves.

use search_core::{Meter, Stopped, TooLarge};

use crate::queens::model::placement::{MOST_QUEENS, Placement};

const QUEENS_PER_TICK: u32 = 4096;

/// The placement, or `None` for 2 and 3, which have none.
pub fn staircases(size: usize, meter: &mut Meter<'_>) -> Result<Option<Placement>, Stopped> {
    TooLarge::check("the number of queens", size, MOST_QUEENS)?;
    meter.hold(size * size_of::<u32>())?;
    let end = size as u32;
    // From the top, the queens take every other column of each range. For two kinds of size, the
    // plain staircases share a diagonal, so their first steps are moved.
    let flights: &[_] = match size % 6 {
        _ if size == 2 || size == 3 => return Ok(None),
        2 => &[1..end, 2..3, 0..1, 6..end, 4..5],
        3 => &[3..end, 1..2, 4..end, 0..3],
        _ => &[1..end, 0..end],
    };
    let mut columns = Vec::with_capacity(size);
    for flight in flights {
        for first in flight.clone().step_by(2 * QUEENS_PER_TICK as usize) {
            let steps = (first..flight.end.min(first + 2 * QUEENS_PER_TICK)).step_by(2);
            meter.tick(steps.len() as u64)?;
            columns.extend(steps);
        }
    }
    Ok(Some(Placement(columns)))
}
