//! The AVX2 and AVX-512 back ends.
//!
//! A board takes 256-bit registers. With AVX-512, the two boards of a guess are propagated side by side in
//! 512-bit ones. The vector types are private, and are used only by the kernels that are handed out for a
//! [`Backend`]. So their methods run only on a CPU that has their instructions.

#![expect(unsafe_code, reason = "a vector back end")]
#![allow(clippy::wildcard_imports, reason = "intrinsics")]

use std::arch::asm;
use std::arch::x86_64::*;

use super::board::{Board, Spot};
use super::kernel::Kernel;
use super::stack::{Apart, BoardStack};
use super::vector::{Lanes, Pair, Stored, Vector, thrice};
use super::{ALL_DIGITS, Grid};
use crate::backend::{Backend, Instructions, intrinsics};

#[inline]
pub(super) fn kernel(backend: Backend) -> &'static Kernel {
    const AVX2: Kernel = Kernel {
        // SAFETY: it is handed out only for a `Backend`, which proves that the CPU can run it.
        start: |board, grid, excluded| unsafe { start(board, grid, excluded) },
        // SAFETY: as above.
        write: |board, grid| unsafe { write(board, grid) },
        // SAFETY: as above.
        advance: |walk, solutions| unsafe { advance_avx2(walk, solutions) },
    };
    const AVX512: Kernel = Kernel {
        // SAFETY: as above. That kind includes AVX2.
        advance: |walk, solutions| unsafe { advance_avx512(walk, solutions) },
        ..AVX2
    };
    match backend.instructions() {
        Instructions::Avx512 => &AVX512,
        Instructions::Avx2 => &AVX2,
        Instructions::Scalar | Instructions::Portable => Kernel::of(backend),
    }
}

#[target_feature(enable = "avx2")]
fn start(board: &mut Board, grid: &Grid, excluded: Option<(Spot, u16)>) {
    board.start::<Single>(grid, excluded);
}

#[target_feature(enable = "avx2")]
fn write(board: &Board, grid: &mut Grid) {
    board.write::<Single>(grid);
}

#[target_feature(enable = "avx2")]
fn advance_avx2(walk: &mut BoardStack, solutions: u64) {
    walk.advance::<Single, Apart>(solutions);
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl")]
fn advance_avx512(walk: &mut BoardStack, solutions: u64) {
    walk.advance::<Single, Double>(solutions);
}

/// Four rows of four 16-bit lanes: a row for each band, and a column for each stack. The last row
/// and the last column repeat the first.
#[derive(Clone, Copy)]
struct Single(__m256i);

/// The shuffle of bytes that takes these columns of each row.
const fn in_rows(columns: [u64; 4]) -> Stored {
    let lanes = columns[0] | columns[1] << 16 | columns[2] << 32 | columns[3] << 48;
    let even_row = lanes * 0x0202 + 0x0100_0100_0100_0100;
    [[even_row, even_row + 0x0808_0808_0808_0808]; 2]
}

/// The shuffles of rows that rotate the bands.
const BY_ONE: i32 = 0b01_00_10_01;
const BY_TWO: i32 = 0b10_01_00_10;

impl Vector for Single {
    intrinsics! {
        fn from_boxes(values: [u16; 9]) -> Self {
            let [first, second, third] = thrice!(|band| {
                let [a, b, c] = thrice!(|stack| i64::from(values[3 * band + stack]));
                a | b << 16 | c << 32 | a << 48
            });
            Self(_mm256_setr_epi64x(first, second, third, first))
        }
        fn to_boxes(self) -> [u16; 9] {
            let lanes: [u16; 16] = std::mem::transmute(self.0);
            std::array::from_fn(|number| lanes[number / 3 * 4 + number % 3])
        }
        fn load(from: &Stored) -> Self { Self(_mm256_loadu_si256(from.as_ptr().cast())) }
        fn store(self, to: &mut Stored) { _mm256_storeu_si256(to.as_mut_ptr().cast(), self.0) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epi16(self.0, other.0)) }
    }
}

impl Lanes for Single {
    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm256_set1_epi16(value.cast_signed())) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn if_any(self) -> Self { Self(_mm256_cmpgt_epi16(self.0, _mm256_setzero_si256())) }
        fn if_single(self) -> Self {
            // The lowest digit is less than any others.
            let less = self.minus_one().opaque();
            Self(_mm256_subs_epu16(self.without(less).0, self.and(less).0))
        }
        fn prefer(self, wanted: Self) -> Self {
            let unwanted = Self::splat(ALL_DIGITS).without(wanted);
            self.without(Self(_mm256_sign_epi16(unwanted.0, self.and(wanted).0)))
        }
        fn opaque(self) -> Self { Self(opaque_256(self.0)) }
        fn boards_with_any(self) -> u8 { u8::from(_mm256_testz_si256(self.0, self.0) == 0) }
        fn along_band(self) -> [Self; 2] {
            [
                Self(_mm256_shuffle_epi8(self.0, Self::load(&const { in_rows([1, 2, 0, 1]) }).opaque().0)),
                Self(_mm256_shuffle_epi8(self.0, Self::load(&const { in_rows([2, 0, 1, 2]) }).opaque().0)),
            ]
        }
        fn along_stack(self) -> [Self; 2] {
            [
                Self(_mm256_permute4x64_epi64::<BY_ONE>(self.0)),
                Self(_mm256_permute4x64_epi64::<BY_TWO>(self.0)),
            ]
        }
    }
}

/// Two of [`Single`].
#[derive(Clone, Copy)]
struct Double(__m512i);

impl Pair<Single> for Double {
    intrinsics! {
        fn join(halves: [Single; 2]) -> Self {
            Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(halves[0].0), halves[1].0))
        }
        fn halves(self) -> [Single; 2] {
            [Single(_mm512_castsi512_si256(self.0)), Single(_mm512_extracti64x4_epi64::<1>(self.0))]
        }
    }
}

impl Lanes for Double {
    const BOARDS: u8 = 0x88;

    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm512_set1_epi16(value.cast_signed())) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
        fn if_any(self) -> Self {
            Self(_mm512_movm_epi16(_mm512_cmpgt_epi16_mask(self.0, _mm512_setzero_si512())))
        }
        fn if_single(self) -> Self {
            Self(_mm512_maskz_mov_epi16(_mm512_testn_epi16_mask(self.0, self.minus_one().0), self.0)).opaque()
        }
        fn prefer(self, wanted: Self) -> Self {
            let shares = _mm512_test_epi16_mask(self.0, wanted.0);
            Self(_mm512_mask_mov_epi16(self.0, shares, self.and(wanted).opaque().0)).opaque()
        }
        fn opaque(self) -> Self { Self(opaque_512(self.0)) }
        fn boards_with_any(self) -> u8 {
            // Any of a board's three bands carries into the bit of its fourth row.
            (_mm512_mask_test_epi64_mask(0x77, self.0, self.0) + 0x77) & Self::BOARDS
        }
        fn along_band(self) -> [Self; 2] {
            let by_one = _mm512_broadcast_i64x4(Single::load(&const { in_rows([1, 2, 0, 1]) }).opaque().0);
            let by_two = _mm512_broadcast_i64x4(Single::load(&const { in_rows([2, 0, 1, 2]) }).opaque().0);
            [Self(_mm512_shuffle_epi8(self.0, by_one)), Self(_mm512_shuffle_epi8(self.0, by_two))]
        }
        fn along_stack(self) -> [Self; 2] {
            [Self(_mm512_permutex_epi64::<BY_ONE>(self.0)), Self(_mm512_permutex_epi64::<BY_TWO>(self.0))]
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn opaque_256(mut value: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {} */", inout(ymm_reg) value, options(pure, nomem, nostack, preserves_flags));
    };
    value
}

#[inline]
#[target_feature(enable = "avx512f")]
fn opaque_512(mut value: __m512i) -> __m512i {
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {} */", inout(zmm_reg) value, options(pure, nomem, nostack, preserves_flags));
    };
    value
}
