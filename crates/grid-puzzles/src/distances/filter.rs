//! A blocked Bloom filter over numbered states. It has false positives, but no false negatives.
//!
//! Each state sets three bits of one word. An insertion or a query is therefore one memory access
//! with no branch, and the processor can overlap many of them.

/// This makes about one answer in a hundred a false yes.
const STATES_PER_WORD: usize = 4;
/// Small sets are cheap to make nearly exact.
const FEWEST_WORDS: usize = 512;
/// 2⁶⁴ over the golden ratio.
const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct Filter(Vec<u64>);

impl Filter {
    /// A filter with these states, and with room for `growth` times as many.
    pub fn of(states: &[u32], growth: usize) -> Self {
        let mut filter = Self(vec![0; FEWEST_WORDS.max(states.len() * growth / STATES_PER_WORD)]);
        filter.add(states);
        filter
    }

    pub fn add(&mut self, states: &[u32]) {
        for &state in states {
            let (word, bits) = self.place(state);
            self.0[word] |= bits;
        }
    }

    #[inline]
    pub fn may_have(&self, state: u32) -> bool {
        let (word, bits) = self.place(state);
        self.0[word] & bits == bits
    }

    #[inline]
    fn place(&self, state: u32) -> (usize, u64) {
        let hash = u64::from(state).wrapping_mul(SCRAMBLER);
        let word = ((hash >> 32) * self.0.len() as u64) >> 32;
        let bit = |from: u32| 1 << ((hash >> from) % 64);
        (word as usize, bit(14) | bit(20) | bit(26))
    }
}
