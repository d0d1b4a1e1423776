//! Naked singles, hidden singles and locked candidates, in rounds until nothing changes.
//!
//! A triad is the three cells where a line meets a box. In a band, each digit lies in one triad of
//! each row and of each box, which is one of six permutations. Keeping only the triads that some
//! permutation supports is all that rows have to say, and likewise columns in a stack. The rest
//! happens within boxes, and so within lanes.

use super::ALL_DIGITS;
use super::board::Cells;
use super::vector::{Lanes, sum, thrice, union};

/// Where propagation leaves a board.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fate {
    Dead,
    Solved,
    Stuck,
}

/// The bits of the boards that are dead, and of those that have open cells.
#[derive(Clone, Copy)]
pub(super) struct Fates {
    dead: u8,
    open: u8,
}

impl Fates {
    #[inline(always)]
    pub fn of(self, board: u8) -> Fate {
        match (self.dead & board, self.open & board) {
            (1.., _) => Fate::Dead,
            (0, 0) => Fate::Solved,
            (0, _) => Fate::Stuck,
        }
    }
}

/// A board that is done comes to no harm in the rounds that the other one needs.
#[inline(always)]
pub(super) fn settle<V: Lanes>(cells: &mut Cells<V>) -> Fates {
    let mut dead = 0;
    let (all, tenth_bit) = (V::splat(ALL_DIGITS), V::splat(ALL_DIGITS + 1));
    // What the round before left: the digits with one place in their box, and the sum of the triads.
    let (mut hidden, mut checksum) = (V::splat(0), V::splat(0));
    loop {
        let mut has_candidates = tenth_bit;
        let singles = thrice!(|row| thrice!(|column| {
            has_candidates = has_candidates.and(cells[row][column].minus_one());
            cells[row][column].if_single()
        }));
        let placed = union(thrice!(|row| union(singles[row]).opaque())).opaque();
        // A hidden single that isn't placed by now shares its cell with another.
        dead |= has_candidates.xor(tenth_bit).or(hidden.without(placed)).boards_with_any();
        if dead == V::BOARDS {
            return Fates { dead, open: 0 };
        }
        *cells = thrice!(|row| thrice!(|column| {
            cells[row][column].without(placed).or(singles[row][column])
        }));

        let rows = thrice!(|row| union(cells[row]));
        let columns = thrice!(|column| union(thrice!(|row| cells[row][column])));
        // Triads only ever lose digits, so their sum tells whether any has.
        if sum(rows).add(sum(columns)).xor(checksum).boards_with_any() & !dead == 0 {
            return Fates { dead, open: placed.xor(all).boards_with_any() };
        }
        let rows = supported(rows, thrice!(|row| rows[row].along_band()));
        let columns = supported(columns, thrice!(|column| columns[column].along_stack()));
        checksum = sum(rows).add(sum(columns));

        hidden = in_just_one(rows).opaque().and(in_just_one(columns).opaque()).opaque();
        // Each box needs each digit, and can't have placed one twice.
        dead |=
            union(rows).and(union(columns)).xor(all).or(placed.without(hidden)).boards_with_any();
        if dead == V::BOARDS {
            return Fates { dead, open: 0 };
        }
        *cells = thrice!(|row| thrice!(|column| {
            cells[row][column].and(rows[row]).and(columns[column]).opaque().prefer(hidden)
        }));
    }
}

/// The digits of each line's triads that the other two lines can complete, in the other two boxes.
#[inline(always)]
fn supported<V: Lanes>(triads: [V; 3], in_other_boxes: [[V; 2]; 3]) -> [V; 3] {
    thrice!(|line| {
        let ([a, b], [c, d]) = (in_other_boxes[(line + 1) % 3], in_other_boxes[(line + 2) % 3]);
        triads[line].and(a.and(d).or(b.and(c)))
    })
}

#[inline(always)]
fn in_just_one<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a.xor(b).xor(c).without(a.and(b))
}
