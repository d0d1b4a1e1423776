//! Back ends in plain Rust, for every CPU.

use std::array::from_fn;

use super::ALL_DIGITS;
use super::kernel::{Lanes, Vector};

/// Eight lanes, which the compiler keeps in one SSE2, NEON or `simd128` register.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Array([u16; 8]);

impl Array {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

/// All ones for 0, and otherwise 0.
#[inline(always)]
fn if_zero(value: u16) -> u16 {
    u16::from(value == 0).wrapping_neg()
}

impl Vector for Array {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; 8])
    }
    #[inline(always)]
    fn load(from: &Lanes) -> Self {
        Self(from_fn(|lane| from[lane]))
    }
    #[inline(always)]
    fn store(self, to: &mut Lanes) {
        to[..8].copy_from_slice(&self.0);
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_add)
    }
    #[inline(always)]
    fn both(self, other: Self) -> Self {
        // SSE2 has only the signed minimum.
        self.zip(other, |a, b| a.cast_signed().min(b.cast_signed()).cast_unsigned())
    }
    #[inline(always)]
    fn if_single(self) -> Self {
        self.zip(self, |a, _| a & if_zero(a & a.wrapping_sub(1)))
    }
    #[inline(always)]
    fn prefer(self, wanted: Self) -> Self {
        self.zip(wanted, |a, b| a & (b | if_zero(a & b)))
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        let bits = self.zip(Self(from_fn(|lane| 1 << lane)), |a, bit| bit & if_zero(a));
        bits.0.into_iter().fold(0, |all, bit| all | bit).into()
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
    fn prefer(self, wanted: Self) -> Self {
        self.without(self.and(wanted).if_any().without(wanted))
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        (0..4).fold(0, |bits, lane| bits | u32::from(self.lane(lane) == 0) << lane)
    }
}
