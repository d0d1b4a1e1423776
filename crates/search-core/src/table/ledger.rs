//! The memory that a search holds from one call to the next.

use std::collections::TryReserveError;

use crate::Stopped;
use crate::control::budget::Meter;

/// The bytes in all of one search's tables. Each table asks here before it grows.
#[derive(Default)]
pub(crate) struct Ledger {
    bytes: usize,
}

impl Ledger {
    /// Books `new` bytes in place of `old` ones, which are freed first.
    pub fn exchange(&mut self, old: usize, new: usize, meter: &mut Meter) -> Result<(), Stopped> {
        let bytes = (self.bytes - old).saturating_add(new);
        meter.hold(bytes)?;
        self.bytes = bytes;
        Ok(())
    }

    /// Makes room for one more item.
    #[inline]
    pub fn make_room<T>(&mut self, items: &mut Vec<T>, meter: &mut Meter) -> Result<(), Stopped> {
        if items.len() < items.capacity() {
            return Ok(());
        }
        self.reserve(items, items.len().max(16), meter)
    }

    /// Adds to the capacity of a full vector.
    pub fn reserve<T>(
        &mut self,
        items: &mut Vec<T>,
        more: usize,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.extend::<T>(items.len(), more, meter, || items.try_reserve_exact(more))
    }

    /// Lets `grow` add `more` places to a table of `len` items.
    pub fn extend<T>(
        &mut self,
        len: usize,
        more: usize,
        meter: &mut Meter,
        grow: impl FnOnce() -> Result<(), TryReserveError>,
    ) -> Result<(), Stopped> {
        let bytes = self.bytes.saturating_add(more.saturating_mul(size_of::<T>()));
        // The items may have to be copied, and are then there twice.
        meter.hold(bytes.saturating_add(len * size_of::<T>()))?;
        grow().map_err(|_| Stopped::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}
