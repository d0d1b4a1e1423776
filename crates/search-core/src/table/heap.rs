//! Estimates the heap memory that a user's state owns, from the bytes that it feeds a hasher.

use std::hash::{Hash, Hasher};

/// About what a block on the heap takes besides its content: its owner's pointer, length and
/// capacity, and the allocator's header and rounding.
const BLOCK_OVERHEAD: usize = 40;
/// The smallest block that common allocators hand out.
const SMALLEST_BLOCK: usize = 32;

/// The estimate for a type that needs dropping. Other types own no heap memory.
#[inline]
pub(super) fn heap_bytes<S: Hash>(state: &S) -> usize {
    let mut counter = ByteCounter(0);
    state.hash(&mut counter);
    counter.0.saturating_sub(size_of::<S>()).max(SMALLEST_BLOCK)
}

struct ByteCounter(usize);

macro_rules! count_integers {
    ($($write:ident $integer:ty),*) => {$(
        #[inline]
        fn $write(&mut self, _: $integer) {
            self.0 = self.0.saturating_add(size_of::<$integer>());
        }
    )*};
}

impl Hasher for ByteCounter {
    /// A string or a slice of numbers arrives here in one call, so each call is taken for a block.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = self.0.saturating_add(bytes.len() + BLOCK_OVERHEAD);
    }

    // The methods for signed integers call these.
    count_integers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64);
    count_integers!(write_u128 u128, write_usize usize);

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
