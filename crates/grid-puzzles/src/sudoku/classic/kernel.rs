//! One round of propagation on every lane, written once for all back ends.
//!
//! A band is three lines across three boxes, and a triad is the three cells where a line meets a
//! box. In a band, each digit lies in one triad of each line and each box, which is one of six
//! permutations. Keeping only the triads that some permutation supports gives naked singles, hidden
//! singles and locked candidates at once. Stacks are bands on their side.

use super::portable::Word;
use super::{ALL_DIGITS, Board, solo};
use crate::backend::{Backend, Instructions};

pub(super) const MAX_LANES: usize = 32;

/// One cell of every board.
pub(super) type Lanes = [u16; MAX_LANES];

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Boards(pub [Lanes; 81]);

impl Boards {
    #[inline(always)]
    pub fn extract(&self, lane: usize) -> Board {
        Board::from_fn(|cell| self.0[cell][lane % MAX_LANES])
    }

    #[inline]
    pub fn load(&mut self, lane: usize, board: &Board) {
        for (cell, lanes) in self.0.iter_mut().enumerate() {
            lanes[lane % MAX_LANES] = board[cell];
        }
    }
}

/// What a round found, with a bit per lane.
#[derive(Clone, Copy)]
pub(super) struct Verdicts {
    pub dead: u32,
    /// The second half of the round changed nothing.
    pub settled: u32,
    /// If also settled and not dead, the board is a solution.
    pub full: u32,
}

/// Where propagation leaves a single board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Dead,
    Solved,
    Stuck,
}

/// A back end's code.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel {
    /// The number of boards in a round.
    pub lanes: usize,
    pub round: fn(&mut Boards) -> Verdicts,
    /// Propagates on one board until nothing changes.
    pub settle: fn(&mut Board) -> Fate,
}

impl Kernel {
    pub fn new(backend: Backend) -> Self {
        match backend.instructions() {
            Instructions::Scalar => Self::of::<Word>(solo::settle_in_one_lane::<Word>),
            Instructions::Portable => Self::of::<wide::i16x8>(solo::settle),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 | Instructions::Avx512 => super::x86::kernel(backend),
        }
    }

    fn of<V: Vector>(settle: fn(&mut Board) -> Fate) -> Self {
        Self { lanes: V::LANES, round: round::<V>, settle }
    }
}

/// Lanes of 16 bits. Apart from sums, they hold sets of digits.
pub(super) trait Vector: Copy {
    const LANES: usize;

    fn splat(value: u16) -> Self;
    fn load(from: &Lanes) -> Self;
    fn store(self, to: &mut Lanes);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    /// Empty in the lanes where either is.
    fn both(self, other: Self) -> Self;
    /// All digits in the lanes that have none, and none in the others.
    fn if_zero(self) -> Self;
    /// A bit for each lane that is 0.
    fn zeros(self) -> u32;

    /// Itself where it has just one digit, and empty elsewhere.
    #[inline(always)]
    fn if_single(self) -> Self {
        self.and(self.and(self.add(Self::splat(u16::MAX))).if_zero())
    }

    /// Only what it shares with `wanted`, in the lanes where it shares anything.
    #[inline(always)]
    fn prefer(self, wanted: Self) -> Self {
        self.and(wanted.or(self.and(wanted).if_zero()))
    }
}

/// What some sweeps have seen.
pub(super) struct Signs<V> {
    /// The digits that still have a place in every band and stack.
    placeable: V,
    /// Empty where some cell is.
    alive: V,
    changed: V,
}

impl<V: Vector> Signs<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { placeable: V::splat(ALL_DIGITS), alive: V::splat(ALL_DIGITS), changed: V::splat(0) }
    }

    #[inline(always)]
    pub fn dead(&self) -> u32 {
        self.alive.zeros() | !self.placeable.xor(V::splat(ALL_DIGITS)).zeros()
    }

    #[inline(always)]
    pub fn unchanged(&self) -> u32 {
        self.changed.zeros()
    }
}

/// Where a sweep finds its cells.
pub(super) trait Cells<V> {
    fn get(&self, index: usize) -> V;
    fn set(&mut self, index: usize, digits: V);
}

impl<V: Vector> Cells<V> for [Lanes] {
    #[inline(always)]
    fn get(&self, index: usize) -> V {
        V::load(&self[index])
    }

    #[inline(always)]
    fn set(&mut self, index: usize, digits: V) {
        digits.store(&mut self[index]);
    }
}

#[inline(always)]
pub(super) fn round<V: Vector>(Boards(cells): &mut Boards) -> Verdicts {
    let (all, none) = (V::splat(ALL_DIGITS), V::splat(0));
    let mut signs = Signs::new();
    for band in 0..3 {
        sweep::<V, 9, 1, false>(&mut cells[27 * band..][..27], &mut signs);
    }
    for stack in 0..3 {
        sweep::<V, 1, 9, true>(&mut cells[3 * stack..][..75], &mut signs);
    }

    // Every column of a living board holds all digits. So these sums are right only if each cell has
    // one digit, and then only if those of a row differ.
    let mut wrong_sums = none;
    for row in cells.as_chunks::<9>().0 {
        let mut sum = none;
        for cell in row {
            sum = sum.add(V::load(cell));
        }
        wrong_sums = wrong_sums.or(sum.xor(all));
    }
    Verdicts { dead: signs.dead(), settled: signs.unchanged(), full: wrong_sums.zeros() }
}

/// Runs the body for 0, 1 and 2. A loop or a closure might not be unrolled and inlined.
macro_rules! thrice {
    (|$index:ident| $body:expr) => {
        [
            {
                let $index = 0;
                $body
            },
            {
                let $index = 1;
                $body
            },
            {
                let $index = 2;
                $body
            },
        ]
    };
}

pub(super) use thrice;

/// The two of 0, 1 and 2 that aren't `index`.
#[inline(always)]
fn others(index: usize) -> (usize, usize) {
    ((index + 1) % 3, (index + 2) % 3)
}

/// Propagates within a band whose lines and cells are that far apart. Only a sweep that `WATCHES`
/// notes changes and empty cells.
#[inline(always)]
pub(super) fn sweep<V: Vector, const LINE: usize, const CELL: usize, const WATCHES: bool>(
    cells: &mut (impl Cells<V> + ?Sized),
    signs: &mut Signs<V>,
) {
    let at = |line: usize, block: usize, cell: usize| line * LINE + (3 * block + cell) * CELL;

    let triads = thrice!(|line| thrice!(|block| {
        let [a, b, c] = thrice!(|cell| cells.get(at(line, block, cell)));
        (a.or(b).or(c), a.if_single().or(b.if_single()).or(c.if_single()))
    }));
    let allowed = thrice!(|line| thrice!(|block| {
        let ((l1, l2), (b1, b2)) = (others(line), others(block));
        let in_line = triads[line][b1].1.or(triads[line][b2].1);
        let in_box = triads[l1][block].1.or(triads[l2][block].1);
        triads[line][block].0.without(in_line).without(in_box)
    }));

    thrice!(|line| {
        let supported = thrice!(|block| {
            let ((l1, l2), (b1, b2)) = (others(line), others(block));
            let straight = allowed[l1][b1].and(allowed[l2][b2]);
            let crossed = allowed[l1][b2].and(allowed[l2][b1]);
            allowed[line][block].and(straight.or(crossed))
        });
        if line == 0 {
            signs.placeable = signs.placeable.and(supported[0].or(supported[1]).or(supported[2]));
        }
        thrice!(|block| {
            let (b1, b2) = others(block);
            let required = supported[block].without(supported[b1].or(supported[b2]));
            let old = thrice!(|cell| cells.get(at(line, block, cell)));
            let singles = thrice!(|cell| old[cell].if_single());
            thrice!(|cell| {
                let (c1, c2) = others(cell);
                let left = old[cell].and(supported[block]).without(singles[c1].or(singles[c2]));
                let new = left.prefer(required.without(old[c1].or(old[c2])));
                cells.set(at(line, block, cell), new);
                if WATCHES {
                    signs.alive = signs.alive.both(new);
                    signs.changed = signs.changed.or(new.xor(old[cell]));
                }
            })
        })
    });
}
