//! One round of propagation on every lane, written once for all back ends.
//!
//! A band is three lines across three boxes, and a triad is the three cells where a line meets a
//! box. In a band, each digit lies in one triad of each line and each box, which is one of six
//! permutations. Keeping only the triads that some permutation supports gives naked singles, hidden
//! singles and locked candidates at once. Stacks are bands on their side.

use super::ALL_DIGITS;
use crate::backend::{Backend, Instructions};

pub(super) const MAX_LANES: usize = 32;

/// One cell of every board.
pub(super) type Lanes = [u16; MAX_LANES];

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Boards(pub [Lanes; 81]);

/// What a round found, with a bit per lane.
#[derive(Clone, Copy)]
pub(super) struct Verdicts {
    pub dead: u32,
    /// The second half of the round changed nothing.
    pub settled: u32,
    /// If also settled and not dead, the board is a solution.
    pub full: u32,
}

/// A back end's round, and the number of lanes that it covers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel {
    pub lanes: usize,
    pub round: fn(&mut Boards) -> Verdicts,
}

impl Kernel {
    pub fn new(backend: Backend) -> Self {
        match backend.instructions() {
            Instructions::Scalar => Self::of::<super::portable::Word>(),
            Instructions::Portable => Self::of::<super::portable::Array>(),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 | Instructions::Avx512 => super::x86::kernel(backend),
        }
    }

    fn of<V: Vector>() -> Self {
        Self { lanes: V::LANES, round: round::<V> }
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
    /// Itself where it has just one digit, and empty elsewhere.
    fn if_single(self) -> Self;
    /// Only what it shares with `wanted`, in the lanes where it shares anything.
    fn prefer(self, wanted: Self) -> Self;
    /// A bit for each lane that is 0.
    fn zeros(self) -> u32;
}

/// What the sweeps of one round have seen.
struct Signs<V> {
    /// The digits that still have a place in every band and stack.
    placeable: V,
    /// Empty where some cell is.
    alive: V,
    changed: V,
}

#[inline(always)]
pub(super) fn round<V: Vector>(Boards(cells): &mut Boards) -> Verdicts {
    let (all, none) = (V::splat(ALL_DIGITS), V::splat(0));
    let mut signs = Signs { placeable: all, alive: all, changed: none };
    for band in 0..3 {
        sweep::<V, false>(&mut cells[27 * band..], &mut signs);
    }
    for stack in 0..3 {
        sweep::<V, true>(&mut cells[3 * stack..], &mut signs);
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
    Verdicts {
        dead: signs.alive.zeros() | !signs.placeable.xor(all).zeros(),
        settled: signs.changed.zeros(),
        full: wrong_sums.zeros(),
    }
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

/// The two of 0, 1 and 2 that aren't `index`.
#[inline(always)]
fn others(index: usize) -> (usize, usize) {
    ((index + 1) % 3, (index + 2) % 3)
}

/// Propagates within the band or stack that starts at the first of `cells`.
#[inline(always)]
fn sweep<V: Vector, const IS_STACK: bool>(cells: &mut [Lanes], signs: &mut Signs<V>) {
    let (next_line, next_cell) = if IS_STACK { (1, 9) } else { (9, 1) };
    let at =
        |line: usize, block: usize, cell: usize| line * next_line + (3 * block + cell) * next_cell;
    let cells = &mut cells[..=at(2, 2, 2)];

    let triads = thrice!(|line| thrice!(|block| {
        let [a, b, c] = thrice!(|cell| V::load(&cells[at(line, block, cell)]));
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
            let old = thrice!(|cell| V::load(&cells[at(line, block, cell)]));
            let singles = thrice!(|cell| old[cell].if_single());
            thrice!(|cell| {
                let (c1, c2) = others(cell);
                let left = old[cell].and(supported[block]).without(singles[c1].or(singles[c2]));
                let new = left.prefer(required.without(old[c1].or(old[c2])));
                new.store(&mut cells[at(line, block, cell)]);
                if IS_STACK {
                    signs.alive = signs.alive.both(new);
                    signs.changed = signs.changed.or(new.xor(old[cell]));
                }
            })
        })
    });
}
