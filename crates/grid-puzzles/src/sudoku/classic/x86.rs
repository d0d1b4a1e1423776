//! The AVX2 and AVX-512 back ends.
//!
//! The vector types are private, and are used only by the kernel that [`kernel`] hands out for a
//! [`Backend`]. So their methods run only on a CPU that has their instructions.

#![expect(unsafe_code, reason = "a vector back end")]
#![allow(clippy::wildcard_imports, reason = "intrinsics")]

use std::arch::x86_64::*;

use super::Board;
use super::kernel::{Boards, Fate, Kernel, Lanes, Vector, Verdicts, round};
use super::solo::settle;
use crate::backend::{Backend, Instructions, intrinsics};

pub(super) fn kernel(backend: Backend) -> Kernel {
    // SAFETY: a `Backend` proves that the CPU has its instructions, and both kinds include AVX2.
    let settle = |board: &mut Board| unsafe { solo(board) };
    let (lanes, round): (usize, fn(&mut Boards) -> Verdicts) = match backend.instructions() {
        // SAFETY: as above.
        Instructions::Avx512 => (Avx512::LANES, |boards| unsafe { avx512(boards) }),
        // SAFETY: as above.
        Instructions::Avx2 => (Avx2::LANES, |boards| unsafe { avx2(boards) }),
        Instructions::Scalar | Instructions::Portable => return Kernel::new(backend),
    };
    Kernel { lanes, round, settle }
}

#[target_feature(enable = "avx2")]
fn solo(board: &mut Board) -> Fate {
    settle(board)
}

#[target_feature(enable = "avx2")]
fn avx2(boards: &mut Boards) -> Verdicts {
    round::<Avx2>(boards)
}

#[target_feature(enable = "avx512f,avx512bw")]
fn avx512(boards: &mut Boards) -> Verdicts {
    round::<Avx512>(boards)
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    const LANES: usize = 16;

    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm256_set1_epi16(value.cast_signed())) }
        fn load(from: &Lanes) -> Self { Self(_mm256_loadu_si256(from.as_ptr().cast())) }
        fn store(self, to: &mut Lanes) { _mm256_storeu_si256(to.as_mut_ptr().cast(), self.0) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn both(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
        fn if_zero(self) -> Self { Self(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())) }
        fn zeros(self) -> u32 {
            let zeros = self.if_zero().0;
            let (low, high) = (_mm256_castsi256_si128(zeros), _mm256_extracti128_si256::<1>(zeros));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)).cast_unsigned()
        }
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    const LANES: usize = 32;

    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm512_set1_epi16(value.cast_signed())) }
        fn load(from: &Lanes) -> Self { Self(_mm512_loadu_si512(from.as_ptr().cast())) }
        fn store(self, to: &mut Lanes) { _mm512_storeu_si512(to.as_mut_ptr().cast(), self.0) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
        fn both(self, other: Self) -> Self { Self(_mm512_min_epu16(self.0, other.0)) }
        fn if_zero(self) -> Self { Self(_mm512_movm_epi16(self.zeros())) }
        fn zeros(self) -> u32 { _mm512_testn_epi16_mask(self.0, self.0) }
        fn if_single(self) -> Self {
            let below = _mm512_sub_epi16(self.0, _mm512_set1_epi16(1));
            Self(_mm512_maskz_mov_epi16(_mm512_testn_epi16_mask(self.0, below), self.0))
        }
        fn prefer(self, wanted: Self) -> Self {
            let shared = _mm512_and_si512(self.0, wanted.0);
            Self(_mm512_mask_mov_epi16(self.0, _mm512_test_epi16_mask(shared, shared), shared))
        }
    }
}
