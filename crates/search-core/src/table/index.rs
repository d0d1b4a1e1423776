//! A hash table of entry numbers, with linear probing over buckets.
//!
//! A bucket keeps nine bits of each hash in one word, where all are compared at once. A lookup
//! therefore touches one cache line, and seldom compares the wrong state. Waiting for that cache
//! line takes most of a large search's time. That is the reason for a table of our own: it can
//! prefetch the lines of many lookups together.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use rustc_hash::FxBuildHasher;

use super::{Id, Ledger};
use crate::Stopped;
use crate::control::budget::Meter;
use crate::internal::bits;

const SLOTS: usize = 6;
/// How many buckets are cleared between two looks at the limits.
const BATCH: usize = 1 << 15;

/// Its slots fill from the first on.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket {
    /// A field for each slot: 0 if it is empty, and else a tag, whose high bit is set.
    tags: u64,
    ids: [Id; SLOTS],
}

const FIELD: usize = 10;
/// The lowest and the highest bit of each field.
const LOW_BITS: u64 = ((1 << (SLOTS * FIELD)) - 1) / ((1 << FIELD) - 1);
const HIGH_BITS: u64 = LOW_BITS << (FIELD - 1);

/// The hash of a state: a bucket in the high half, and a tag just below.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key(u64);

impl Key {
    #[inline(always)]
    pub fn of(state: &impl Hash) -> Self {
        // The hasher alone doesn't mix well enough for buckets that overflow into the next.
        let hash = FxBuildHasher.hash_one(state);
        Self((hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline(always)]
    fn tag(self) -> u64 {
        u64::from((self.0 as u32 | 1 << 31) >> (32 - FIELD))
    }
}

/// The empty slot where a look-up ended.
pub(crate) struct VacantEntry {
    bucket: usize,
    slot: usize,
    tag: u64,
}

pub(super) struct Index {
    buckets: Vec<Bucket>,
    /// The number of buckets once they are cleared: 0, or a power of two.
    size: usize,
    len: usize,
}

impl Index {
    pub fn new() -> Self {
        Self { buckets: Vec::new(), size: 0, len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.size * (SLOTS - 1)
    }

    /// Drops the table for one of twice the size, which is yet to be [cleared](Self::clear).
    pub fn double(&mut self, ledger: &mut Ledger, meter: &mut Meter) -> Result<(), Stopped> {
        let size = (2 * self.size).max(4);
        let bytes = |buckets: usize| buckets.saturating_mul(size_of::<Bucket>());
        ledger.exchange(bytes(self.size), bytes(size), meter)?;
        *self = Self { size, ..Self::new() };
        Ok(())
    }

    /// Finishes clearing a new table, and asks `may_go_on` from time to time.
    pub fn clear(&mut self, may_go_on: impl Fn() -> Result<(), Stopped>) -> Result<(), Stopped> {
        let missing = self.size - self.buckets.len();
        self.buckets.try_reserve_exact(missing).map_err(|_| Stopped::Memory)?;
        while self.size - self.buckets.len() > BATCH {
            self.buckets.resize(self.buckets.len() + BATCH, Bucket::default());
            may_go_on()?;
        }
        self.buckets.resize(self.size, Bucket::default());
        Ok(())
    }

    /// A bucket that is `steps` after a key's own.
    #[inline(always)]
    fn place(&self, key: Key, steps: usize) -> usize {
        ((key.0 >> 32) as usize).wrapping_add(steps) & self.buckets.len().wrapping_sub(1)
    }

    /// Brings each key's bucket into the cache. No read waits for another, so they take little
    /// longer than one.
    #[inline(always)]
    pub fn warm(&self, keys: impl Iterator<Item = Key>) {
        let buckets = keys.filter_map(|key| self.buckets.get(self.place(key, 0)));
        black_box(buckets.fold(0, |all, bucket| all ^ bucket.tags));
    }

    /// The number with this key that `is_wanted` accepts. The table must have buckets.
    #[inline(always)]
    pub fn find(&self, key: Key, is_wanted: impl Fn(Id) -> bool) -> Result<Id, VacantEntry> {
        let (tag, mut steps) = (key.tag(), 0);
        loop {
            let place = self.place(key, steps);
            let Bucket { tags, ids } = &self.buckets[place];
            // The fields that are 0 here, and seldom one above them, get their high bit set.
            let differences = tags ^ (tag * LOW_BITS);
            let alike = differences.wrapping_sub(LOW_BITS) & !differences & HIGH_BITS;
            if let Some(id) =
                bits::ones(alike).map(|bit| ids[bit / FIELD]).find(|&id| is_wanted(id))
            {
                return Ok(id);
            }
            if let Some(bit) = bits::ones(!tags & HIGH_BITS).next() {
                return Err(VacantEntry { bucket: place, slot: bit / FIELD, tag });
            }
            steps += 1;
        }
    }

    /// Adds the next number, counting from 0.
    #[inline(always)]
    pub fn push(&mut self, &VacantEntry { bucket, slot, tag }: &VacantEntry) {
        let bucket = &mut self.buckets[bucket];
        bucket.tags |= tag << (FIELD * slot);
        bucket.ids[slot] = self.len as Id;
        self.len += 1;
    }
}
