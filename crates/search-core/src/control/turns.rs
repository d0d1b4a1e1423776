//! Round-robin scheduling for a portfolio of engines on one thread.
//!
//! Nobody knows in advance which engine suits an instance, so each gets a slice of work in turn. The
//! slices grow by half after every round. That keeps the cost of switching small, while the total
//! work stays within a constant factor of what the best engine needs alone.

use std::task::Poll;

use super::outcome::Stopped;

/// Calls `turn(engine, slice)` for each of the `engines`, round after round, until one is ready.
///
/// `slice` starts at 2 or more, in a unit that the caller chooses. It keeps its last value, so that a
/// search for a further solution goes on with the slices that this one needed.
#[expect(clippy::missing_errors_doc, reason = "hidden from the documentation")]
pub fn take_turns<T>(
    engines: usize,
    slice: &mut u64,
    mut turn: impl FnMut(usize, u64) -> Result<Poll<T>, Stopped>,
) -> Result<T, Stopped> {
    loop {
        for engine in 0..engines {
            if let Poll::Ready(answer) = turn(engine, *slice)? {
                return Ok(answer);
            }
        }
        *slice = slice.saturating_add(*slice / 2);
    }
}
