//! A list that grows by fixed-size chunks, so that growing copies nothing and wastes little memory.

use super::{Id, Ledger};
use crate::Stopped;
use crate::control::budget::Meter;

const CHUNK_BYTES: usize = 1 << 18;

pub(super) struct Chunks<T>(Vec<Vec<T>>);

impl<T> Chunks<T> {
    const LEN: usize = (CHUNK_BYTES / size_of::<T>()).next_power_of_two();

    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    #[inline]
    pub fn get(&self, id: Id) -> &T {
        &self.0[id as usize / Self::LEN][id as usize % Self::LEN]
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> &mut T {
        &mut self.0[id as usize / Self::LEN][id as usize % Self::LEN]
    }

    /// Adds an item after the first `len`.
    #[inline]
    pub fn push(&mut self, len: usize, item: T) {
        self.0[len / Self::LEN].push(item);
    }

    /// Makes room for an item after the first `len`, and says how many fit. Only the first chunk
    /// starts small.
    pub fn grow(
        &mut self,
        len: usize,
        ledger: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<usize, Stopped> {
        if len / Self::LEN == self.0.len() {
            ledger.make_room(&mut self.0, meter)?;
            self.0.push(Vec::new());
        }
        let chunk = &mut self.0[len / Self::LEN];
        if chunk.len() == chunk.capacity() {
            ledger.reserve(chunk, len.max(16).min(Self::LEN - chunk.len()), meter)?;
        }
        Ok(len - chunk.len() + chunk.capacity().min(Self::LEN))
    }
}
