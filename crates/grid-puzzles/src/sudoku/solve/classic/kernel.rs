//! The function pointers of one back end, so that the code above them is compiled only once.

use wide::u32x4;

use super::Grid;
use super::board::{Board, Spot};
use super::packed::{Packed, Words};
use super::stack::{Apart, BoardStack};
use super::vector::Vector;
use crate::backend::{Backend, Instructions};

#[derive(Debug)]
pub(super) struct Kernel {
    pub start: Start,
    pub write: fn(&Board, &mut Grid),
    pub advance: fn(&mut BoardStack, u64),
}

type Start = fn(&mut Board, &Grid, Option<(Spot, u16)>);

impl Kernel {
    #[inline]
    pub fn of(backend: Backend) -> &'static Self {
        match backend.instructions() {
            Instructions::Scalar => &const { Self::new::<Packed<Words>>() },
            Instructions::Portable => &const { Self::new::<Packed<u32x4>>() },
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 | Instructions::Avx512 => super::x86::kernel(backend),
        }
    }

    const fn new<V: Vector>() -> Self {
        Self {
            start: Board::start::<V>,
            write: Board::write::<V>,
            advance: BoardStack::advance::<V, Apart>,
        }
    }
}
