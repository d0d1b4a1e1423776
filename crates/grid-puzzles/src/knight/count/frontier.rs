//! The frontier of the sweep: the endpoints of the partial paths, and which of them are connected.

use search_core::internal::Random;

/// The most columns that a frontier has room for.
pub(super) const WIDEST: usize = 8;
/// The slots after those of the squares.
pub(super) const DOCKS: [u8; 2] = [2 * WIDEST as u8 + 2, 2 * WIDEST as u8 + 3];

const SLOT_BITS: u8 = 5;
const FULL: u8 = (1 << SLOT_BITS) - 1;

/// For each slot, the other end of the path that ends there. A square with no move is its own other
/// end, and one with two moves is `FULL`, as is a slot that isn't in use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Frontier(u128);

impl Frontier {
    /// One cycle through everything.
    pub const FINISHED: Self = Self(u128::MAX);

    /// Makes two slots the ends of one path.
    pub fn with_path(self, a: u8, b: u8) -> Self {
        self.with(a, b).with(b, a)
    }

    /// Gives a slot to a square with no moves.
    pub fn vacate(self, slot: u8) -> Self {
        self.with(slot, slot)
    }

    /// The moves that a slot has yet to get.
    pub fn needs(self, slot: u8) -> usize {
        let end = self.other_end(slot);
        usize::from(end != FULL) + usize::from(end == slot)
    }

    /// Adds a move, unless a slot is full or it closes a cycle that leaves squares out. `is_all` says
    /// that no square lies beyond the frontier.
    pub fn join(self, a: u8, b: u8, is_all: bool) -> Option<Self> {
        let (end_a, end_b) = (self.other_end(a), self.other_end(b));
        if end_a == FULL || end_b == FULL {
            return None;
        }
        let joined = self.with(a, FULL).with(b, FULL);
        if end_a == b {
            (is_all && joined == Self::FINISHED).then_some(joined)
        } else {
            Some(joined.with_path(end_a, end_b))
        }
    }

    /// A number whose every bit depends on every slot.
    pub fn scrambled(self) -> u64 {
        Random::new((self.0 >> 64) as u64 ^ self.0 as u64).bits()
    }

    fn other_end(self, slot: u8) -> u8 {
        (self.0 >> (slot * SLOT_BITS)) as u8 & FULL
    }

    fn with(self, slot: u8, other_end: u8) -> Self {
        Self(self.0 ^ u128::from(self.other_end(slot) ^ other_end) << (slot * SLOT_BITS))
    }
}
