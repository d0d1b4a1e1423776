//! Back ends in plain Rust, for every CPU.

use std::array::from_fn;

use bytemuck::cast;
use wide::i16x8;

use super::ALL_DIGITS;
use super::kernel::{Lanes, Vector};

/// Eight lanes, in one SSE2, NEON or `simd128` register.
impl Vector for i16x8 {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self::splat(value.cast_signed())
    }
    #[inline(always)]
    fn load(from: &Lanes) -> Self {
        cast(from.as_chunks::<8>().0[0])
    }
    #[inline(always)]
    fn store(self, to: &mut Lanes) {
        to.as_chunks_mut::<8>().0[0] = cast(self);
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn both(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn if_zero(self) -> Self {
        self.simd_eq(Self::ZERO)
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        self.if_zero().to_bitmask()
    }
}

/// Four lanes in a machine word, for targets without vectors. A lane's spare bits take the carries.
#[derive(Clone, Copy)]
pub(super) struct Word(u64);

const EACH_LANE: u64 = 0x0001_0001_0001_0001;
const ABOVE_DIGITS: u64 = EACH_LANE << 9;

impl Word {
    /// All digits in the lanes that have any.
    #[inline(always)]
    fn if_any(self) -> Self {
        let carries = (self.0 + EACH_LANE * u64::from(ALL_DIGITS)) & ABOVE_DIGITS;
        Self(carries - (carries >> 9))
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> u16 {
        (self.0 >> (16 * lane)) as u16
    }
}

impl Vector for Word {
    const LANES: usize = 4;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(EACH_LANE * u64::from(value))
    }
    #[inline(always)]
    fn load(from: &Lanes) -> Self {
        Self((0..4).fold(0, |word, lane| word | u64::from(from[lane]) << (16 * lane)))
    }
    #[inline(always)]
    fn store(self, to: &mut Lanes) {
        to[..4].copy_from_slice(&from_fn::<_, 4, _>(|lane| self.lane(lane)));
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
    #[inline(always)]
    fn both(self, other: Self) -> Self {
        self.and(other.if_any())
    }
    #[inline(always)]
    fn if_single(self) -> Self {
        self.without(Self(self.0 & ((self.0 | ABOVE_DIGITS) - EACH_LANE)).if_any())
    }
    #[inline(always)]
    fn if_zero(self) -> Self {
        self.if_any().xor(Self::splat(ALL_DIGITS))
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        (0..4).fold(0, |bits, lane| bits | u32::from(self.lane(lane) == 0) << lane)
    }
}
