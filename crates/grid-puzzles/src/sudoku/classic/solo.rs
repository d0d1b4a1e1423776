//! Propagation on one board, with its three bands and three stacks in six lanes of one sweep.
//!
//! Lane 2i holds band i and lane 2i + 1 holds stack i, so each cell is there twice. After a sweep the
//! two copies are intersected. A cell's place in its stack is its place in its band with lines and
//! cells swapped, and with boxes and bands swapped, so that step is a transposition.

use bytemuck::cast;
use wide::{i16x8, u32x4};

use super::kernel::{Boards, Cells, Fate, MAX_LANES, Signs, Vector, round, sweep, thrice};
use super::{ALL_DIGITS, Board};

const USED_LANES: u32 = 0b11_1111;

impl<V: Copy> Cells<V> for [V; 27] {
    #[inline(always)]
    fn get(&self, index: usize) -> V {
        self[index]
    }

    #[inline(always)]
    fn set(&mut self, index: usize, digits: V) {
        self[index] = digits;
    }
}

#[inline(always)]
pub(super) fn settle(board: &mut Board) -> Fate {
    // The stacks start with every digit, and learn the board from the bands.
    let mut cells = [i16x8::ZERO; 27];
    for (index, cell) in cells.iter_mut().enumerate() {
        let [a, b, c] = thrice!(|band| board[27 * band + index]);
        *cell = cast([a, ALL_DIGITS, b, ALL_DIGITS, c, ALL_DIGITS, 0, 0]);
    }
    loop {
        intersect(&mut cells);
        let mut signs = Signs::new();
        sweep::<i16x8, 9, 1, true>(&mut cells, &mut signs);
        if signs.dead() & USED_LANES != 0 {
            return Fate::Dead;
        }
        if signs.unchanged() & USED_LANES == USED_LANES {
            break;
        }
    }
    let mut open = i16x8::ZERO;
    for (index, cell) in cells.into_iter().enumerate() {
        open = open.or(cell.without(cell.if_single()));
        let lanes: [u16; 8] = cast(cell);
        thrice!(|band| board[27 * band + index] = lanes[2 * band]);
    }
    if open.zeros() & USED_LANES == USED_LANES { Fate::Solved } else { Fate::Stuck }
}

#[inline(always)]
fn intersect(cells: &mut [i16x8; 27]) {
    thrice!(|line| thrice!(|cell| {
        if line <= cell {
            let here = thrice!(|block| 9 * line + 3 * block + cell);
            let there = thrice!(|block| 9 * cell + 3 * block + line);
            let copies = transposed(thrice!(|block| cells[there[block]]));
            let shared = thrice!(|block| cells[here[block]].and(copies[block]));
            thrice!(|block| cells[here[block]] = shared[block]);
            if line < cell {
                let copies = transposed(shared);
                thrice!(|block| cells[there[block]] = copies[block]);
            }
        }
    }));
}

/// Transposes 3×3 pairs of lanes, and swaps the two lanes of each.
#[inline(always)]
fn transposed(rows: [i16x8; 3]) -> [i16x8; 3] {
    let [a, b, c]: [[u32; 4]; 3] = cast(rows);
    thrice!(|column| {
        let pairs = u32x4::from([a[column], b[column], c[column], c[column]]);
        cast(pairs << 16 | pairs >> 16)
    })
}

/// The same for a back end with too few lanes.
pub(super) fn settle_in_one_lane<V: Vector>(board: &mut Board) -> Fate {
    let mut boards = Boards([[0; MAX_LANES]; 81]);
    boards.load(0, board);
    loop {
        let verdicts = round::<V>(&mut boards);
        if verdicts.dead & 1 != 0 {
            return Fate::Dead;
        }
        if verdicts.settled & 1 != 0 {
            *board = boards.extract(0);
            return if verdicts.full & 1 != 0 { Fate::Solved } else { Fate::Stuck };
        }
    }
}
