//! The AVX2 and AVX-512 back ends.
//!
//! Both use 256-bit registers. AVX-512 adds twice as many of them, and logic on three inputs, which
//! the compiler puts to use. The vector type is private, and is used only by the kernels that are
//! handed out for a [`Backend`]. So its methods run only on a CPU that has AVX2.

#![expect(unsafe_code, reason = "a vector back end")]
#![allow(clippy::wildcard_imports, reason = "intrinsics")]

use std::arch::x86_64::*;

use super::Grid;
use super::board::{Board, Spot};
use super::kernel::Kernel;
use super::stack::BoardStack;
use super::vector::{Stored, Vector, thrice};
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
    board.start::<Lanes>(grid, excluded);
}

#[target_feature(enable = "avx2")]
fn write(board: &Board, grid: &mut Grid) {
    board.write::<Lanes>(grid);
}

#[target_feature(enable = "avx2")]
fn advance_avx2(walk: &mut BoardStack, solutions: u64) {
    walk.advance::<Lanes>(solutions);
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl")]
fn advance_avx512(walk: &mut BoardStack, solutions: u64) {
    walk.advance::<Lanes>(solutions);
}

/// Four rows of four 16-bit lanes: a row for each band, and a column for each stack. The last row
/// and the last column repeat the first.
#[derive(Clone, Copy)]
struct Lanes(__m256i);

/// The shuffle of bytes that takes these columns of each row.
const fn in_rows(columns: [u64; 4]) -> Stored {
    let lanes = columns[0] | columns[1] << 16 | columns[2] << 32 | columns[3] << 48;
    let even_row = lanes * 0x0202 + 0x0100_0100_0100_0100;
    [[even_row, even_row + 0x0808_0808_0808_0808]; 2]
}

/// The shuffles of rows that rotate the bands.
const BY_ONE: i32 = 0b01_00_10_01;
const BY_TWO: i32 = 0b10_01_00_10;

impl Vector for Lanes {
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
        fn splat(value: u16) -> Self { Self(_mm256_set1_epi16(value.cast_signed())) }
        fn load(from: &Stored) -> Self { Self(_mm256_loadu_si256(from.as_ptr().cast())) }
        fn store(self, to: &mut Stored) { _mm256_storeu_si256(to.as_mut_ptr().cast(), self.0) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epi16(self.0, other.0)) }
        fn if_any(self) -> Self { Self(_mm256_cmpgt_epi16(self.0, _mm256_setzero_si256())) }
        fn is_zero(self) -> bool { _mm256_testz_si256(self.0, self.0) != 0 }
        fn along_band(self) -> [Self; 2] {
            [
                Self(_mm256_shuffle_epi8(self.0, Self::load(&const { in_rows([1, 2, 0, 1]) }).0)),
                Self(_mm256_shuffle_epi8(self.0, Self::load(&const { in_rows([2, 0, 1, 2]) }).0)),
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
