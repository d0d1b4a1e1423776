//! A partition of the frontier's slots into blocks. An unused slot is a block of its own.
//!
//! Each slot is one byte, and eight of them are processed together in a word, without branches.

use std::hash::{Hash, Hasher};

use search_core::internal::bits;

/// The words of the widest partition, and its slots.
pub(super) const MOST_WORDS: usize = 4;
pub(super) const SLOTS: usize = 8 * MOST_WORDS;

/// A 1 in each byte.
const ONES: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this brings the top bits of all bytes together in the top byte.
const GATHER: u64 = 0x0002_0408_1020_4081;
/// For each set of eight slots, a mask of their bytes.
const MASKS: [u64; 256] = {
    let (mut masks, mut set) = ([0; 256], 1);
    while set < masks.len() {
        masks[set] = masks[set & (set - 1)] | 0xff << (8 * set.trailing_zeros());
        set += 1;
    }
    masks
};

/// For each of eight slots to a word, the lowest slot of its block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Partition<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Partition<WORDS> {
    /// The slots in the same block as this one, with it.
    #[inline]
    pub fn block_of(&self, slot: usize) -> u64 {
        let label = ONES * (self.0[slot / 8] >> (slot % 8 * 8) & 0xff);
        self.0.iter().rfold(0, |block, labels| {
            // Labels are below 128, so adding 127 sets the top bit of each byte that differs.
            let equal = !((labels ^ label) + 0x7f * ONES) & (0x80 * ONES);
            block << 8 | equal.wrapping_mul(GATHER) >> 56
        })
    }

    /// The blocks that have any of these slots.
    #[inline]
    pub fn blocks_of(&self, mut slots: u64) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let block = self.block_of(bits::ones(slots).next()?);
            slots &= !block;
            Some(block)
        })
    }

    /// Makes one block of these slots, whatever blocks they were in.
    #[inline]
    pub fn with_block(self, block: u64) -> Self {
        let label = ONES * u64::from(block.trailing_zeros());
        Self(std::array::from_fn(|word| {
            let mask = MASKS[(block >> (8 * word)) as usize % 256];
            self.0[word] & !mask | label & mask
        }))
    }

    /// Takes a slot out of its block.
    #[inline]
    pub fn without(self, slot: usize) -> Self {
        self.with_block(self.block_of(slot) ^ 1 << slot).with_block(1 << slot)
    }
}

impl<const WORDS: usize> Default for Partition<WORDS> {
    fn default() -> Self {
        let labels = |word: usize| std::array::from_fn(|byte| (8 * word + byte) as u8);
        Self(std::array::from_fn(|word| u64::from_le_bytes(labels(word))))
    }
}

impl<const WORDS: usize> Hash for Partition<WORDS> {
    /// Partitions may differ in their top bytes alone, which a multiplication doesn't spread.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|word| hasher.write_u64(word ^ word >> 35));
    }
}
