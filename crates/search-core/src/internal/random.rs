//! Seeded random numbers whose stream never changes, because users' seeded results depend on it.

/// The `SplitMix64` generator of Steele, Lea and Flood.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A uniform index below `len`, which must not be 0. It is the same for any width of `usize`.
    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        let len = len as u64;
        loop {
            let scaled = u128::from(self.bits()) * u128::from(len);
            // Rejecting the lowest 2⁶⁴ mod len fractions leaves each index equally many.
            let fraction = scaled as u64;
            if fraction >= len || fraction >= len.wrapping_neg() % len {
                return (scaled >> 64) as usize;
            }
        }
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn the_stream_is_pinned() {
        let mut random = Random::new(0);
        assert_eq!([random.bits(), random.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
        assert_eq!([random.index(1000), random.index(1000)], [26, 970]);
    }
}
