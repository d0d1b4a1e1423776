//! The back ends in plain Rust, for every CPU.
//!
//! A band's three lanes are packed into 32 bits, ten bits each. A vector is four such bands, of which
//! the last repeats the first. That is one SSE2, NEON or `simd128` register, or two machine words.

use bytemuck::{Pod, cast};
use wide::u32x4;

use super::ALL_DIGITS;
use super::vector::{Lanes, Stored, Vector};

const LANE_BITS: u32 = 10;
const LANE: u32 = (1 << LANE_BITS) - 1;
const EACH_LANE: u32 = 1 | 1 << LANE_BITS | 1 << (2 * LANE_BITS);

/// Four bands. A shift may move bits from one band to the next.
pub(super) trait Bands: Pod {
    fn from_bands(bands: [u32; 4]) -> Self;
    fn to_bands(self) -> [u32; 4];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn not(self) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    fn is_zero(self) -> bool;
    /// Each band gets the next one, and the one after that.
    fn rotations(self) -> [Self; 2];
}

macro_rules! inlined {
    ($($method:item)*) => { $(#[inline(always)] $method)* };
}

impl Bands for u32x4 {
    inlined! {
        fn from_bands(bands: [u32; 4]) -> Self { Self::from(bands) }
        fn to_bands(self) -> [u32; 4] { self.to_array() }
        fn and(self, other: Self) -> Self { self & other }
        fn or(self, other: Self) -> Self { self | other }
        fn xor(self, other: Self) -> Self { self ^ other }
        fn not(self) -> Self { !self }
        fn add(self, other: Self) -> Self { self + other }
        fn sub(self, other: Self) -> Self { self - other }
        fn shl(self, bits: u32) -> Self { self << bits }
        fn shr(self, bits: u32) -> Self { self >> bits }
        fn is_zero(self) -> bool { self.simd_eq(Self::ZERO).all() }
        fn rotations(self) -> [Self; 2] {
            let [a, b, c, _] = self.to_array();
            [Self::from([b, c, a, b]), Self::from([c, a, b, c])]
        }
    }
}

/// For targets without vectors: two bands in each word, the earlier in the low half.
pub(super) type Words = [u64; 2];

impl Bands for Words {
    inlined! {
        fn from_bands([a, b, c, d]: [u32; 4]) -> Self {
            [u64::from(a) | u64::from(b) << 32, u64::from(c) | u64::from(d) << 32]
        }
        fn to_bands(self) -> [u32; 4] {
            [self[0] as u32, (self[0] >> 32) as u32, self[1] as u32, (self[1] >> 32) as u32]
        }
        fn and(self, other: Self) -> Self { [self[0] & other[0], self[1] & other[1]] }
        fn or(self, other: Self) -> Self { [self[0] | other[0], self[1] | other[1]] }
        fn xor(self, other: Self) -> Self { [self[0] ^ other[0], self[1] ^ other[1]] }
        fn not(self) -> Self { [!self[0], !self[1]] }
        fn add(self, other: Self) -> Self { [self[0] + other[0], self[1] + other[1]] }
        fn sub(self, other: Self) -> Self { [self[0] - other[0], self[1] - other[1]] }
        fn shl(self, bits: u32) -> Self { [self[0] << bits, self[1] << bits] }
        fn shr(self, bits: u32) -> Self { [self[0] >> bits, self[1] >> bits] }
        fn is_zero(self) -> bool { self[0] | self[1] == 0 }
        fn rotations(self) -> [Self; 2] {
            let middle = self[0] >> 32 | self[1] << 32;
            [[middle, self[0]], [self[1], middle]]
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Packed<B>(B);

impl<B: Bands> Packed<B> {
    /// All digits in the lanes whose tenth bit is set.
    #[inline(always)]
    fn if_carried(self) -> Self {
        let carries = self.and(Self::splat(ALL_DIGITS + 1)).0;
        Self(carries.sub(carries.shr(9)))
    }

    /// Each lane gets the value that is that many lanes on in its band.
    #[inline(always)]
    fn rotated(self, lanes: u32) -> Self {
        let (down, up) = (lanes * LANE_BITS, (3 - lanes) * LANE_BITS);
        let lowest = |bits: u32| B::from_bands([(1 << bits) - 1; 4]);
        Self(self.0.shr(down).and(lowest(up)).or(self.0.and(lowest(down)).shl(up)))
    }
}

impl<B: Bands> Vector for Packed<B> {
    inlined! {
        fn from_boxes(values: [u16; 9]) -> Self {
            let lane = |band: usize, at: u32| u32::from(values[3 * band + at as usize]) << (at * LANE_BITS);
            let band = |band| lane(band, 0) | lane(band, 1) | lane(band, 2);
            Self(B::from_bands([band(0), band(1), band(2), band(0)]))
        }
        fn to_boxes(self) -> [u16; 9] {
            let bands = self.0.to_bands();
            std::array::from_fn(|at| (bands[at / 3] >> (at as u32 % 3 * LANE_BITS) & LANE) as u16)
        }
        fn load(from: &Stored) -> Self { Self(cast(from[0])) }
        fn store(self, to: &mut Stored) { to[0] = cast(self.0) }
        fn max(self, other: Self) -> Self {
            let is_greater = self.add(other.xor(Self::splat(ALL_DIGITS))).if_carried();
            other.xor(self.xor(other).and(is_greater))
        }
    }
}

impl<B: Bands> Lanes for Packed<B> {
    inlined! {
        fn splat(value: u16) -> Self { Self(B::from_bands([EACH_LANE * u32::from(value); 4])) }
        fn and(self, other: Self) -> Self { Self(self.0.and(other.0)) }
        fn or(self, other: Self) -> Self { Self(self.0.or(other.0)) }
        fn xor(self, other: Self) -> Self { Self(self.0.xor(other.0)) }
        fn without(self, other: Self) -> Self { Self(self.0.and(other.0.not())) }
        fn add(self, other: Self) -> Self { Self(self.0.add(other.0)) }
        fn if_any(self) -> Self { self.minus_one().if_carried() }
        fn boards_with_any(self) -> u8 { u8::from(!self.0.is_zero()) }
        fn along_band(self) -> [Self; 2] { [self.rotated(1), self.rotated(2)] }
        fn along_stack(self) -> [Self; 2] {
            let [next, last] = self.0.rotations();
            [Self(next), Self(last)]
        }
    }
}
