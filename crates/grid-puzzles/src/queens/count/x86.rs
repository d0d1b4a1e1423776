//! The AVX2 and AVX-512 back ends.
//!
//! The vector types are private, and are used only by the kernel that [`kernel`] hands out for a
//! [`Backend`]. So their methods run only on a CPU that has their instructions.

#![expect(unsafe_code, reason = "a vector back end")]
#![allow(clippy::wildcard_imports, reason = "intrinsics")]

use std::arch::x86_64::*;

use super::kernel::{self, Kernel, Row, Stack, Vector, advance};
use crate::backend::{Backend, Instructions, intrinsics};

pub(super) fn kernel(backend: Backend) -> Kernel {
    match backend.instructions() {
        // SAFETY: a `Backend` proves that the CPU has its instructions.
        Instructions::Avx512 => |boards, children, rows| unsafe { avx512(boards, children, rows) },
        // SAFETY: as above.
        Instructions::Avx2 => |boards, children, rows| unsafe { avx2(boards, children, rows) },
        Instructions::Scalar | Instructions::Portable => kernel::of(backend),
    }
}

#[target_feature(enable = "avx2,popcnt")]
fn avx2(boards: &mut Stack, children: &mut Stack, rows: [Row; 2]) {
    advance::<Avx2>(boards, children, rows);
}

#[target_feature(enable = "avx512f,popcnt")]
fn avx512(boards: &mut Stack, children: &mut Stack, rows: [Row; 2]) {
    advance::<Avx512>(boards, children, rows);
}

/// For each set of 8 lanes, its members in order.
static MEMBERS: [[u32; 8]; 256] = {
    let mut members = [[0; 8]; 256];
    let mut set = 1_usize;
    while set < 256 {
        let last = set.ilog2();
        members[set] = members[set - (1 << last)];
        members[set][set.count_ones() as usize - 1] = last;
        set += 1;
    }
    members
};

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    const LANES: usize = 8;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm256_set1_epi32(value.cast_signed())) }
        fn load(from: &[u32]) -> Self { Self(_mm256_loadu_si256(from[..8].as_ptr().cast())) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn minus_one(self) -> Self { Self(_mm256_sub_epi32(self.0, _mm256_set1_epi32(1))) }
        fn shift_left(self, bits: Self) -> Self { Self(_mm256_sllv_epi32(self.0, bits.0)) }
        fn shift_right(self, bits: Self) -> Self { Self(_mm256_srlv_epi32(self.0, bits.0)) }
        fn nonzero(self) -> u32 {
            let zeros = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zeros)).cast_unsigned() ^ 0xff
        }
        fn pack(self, keep: u32, to: &mut [u32]) {
            let packed = _mm256_permutevar8x32_epi32(self.0, Self::load(&MEMBERS[keep as usize]).0);
            _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), packed);
        }
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const LANES: usize = 16;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm512_set1_epi32(value.cast_signed())) }
        fn load(from: &[u32]) -> Self { Self(_mm512_loadu_si512(from[..16].as_ptr().cast())) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn minus_one(self) -> Self { Self(_mm512_sub_epi32(self.0, _mm512_set1_epi32(1))) }
        fn shift_left(self, bits: Self) -> Self { Self(_mm512_sllv_epi32(self.0, bits.0)) }
        fn shift_right(self, bits: Self) -> Self { Self(_mm512_srlv_epi32(self.0, bits.0)) }
        fn nonzero(self) -> u32 { _mm512_test_epi32_mask(self.0, self.0).into() }
        fn pack(self, keep: u32, to: &mut [u32]) {
            // Compressing straight to memory is very slow on Zen 4.
            let packed = _mm512_mask_compress_epi32(self.0, keep as u16, self.0);
            _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), packed);
        }
    }
}
