//! Naked singles, hidden singles and locked candidates, in rounds until nothing changes.
//!
//! A triad is the three cells where a line meets a box. In a band, each digit lies in one triad of
//! each row and of each box, which is one of six permutations. Keeping only the triads that some
//! permutation supports is all that rows have to say, and likewise columns in a stack. The rest
//! happens within boxes, and so within lanes.

use super::ALL_DIGITS;
use super::board::Cells;
use super::vector::{Vector, sum, thrice, union};

/// Where propagation leaves a board.
pub(super) enum Fate {
    Dead,
    Solved,
    Stuck,
}

#[inline(always)]
pub(super) fn settle<V: Vector>(cells: &mut Cells<V>) -> Fate {
    let (all, tenth_bit) = (V::splat(ALL_DIGITS), V::splat(ALL_DIGITS + 1));
    // What the round before left: the digits with one place in their box, and the sum of the triads.
    let (mut hidden, mut checksum) = (V::splat(0), V::splat(0));
    loop {
        let mut has_candidates = tenth_bit;
        let mut placed = V::splat(0);
        let is_open = thrice!(|row| thrice!(|column| {
            let cell = cells[row][column];
            let is_open = cell.without_lowest().if_any();
            has_candidates = has_candidates.and(cell.minus_one());
            placed = placed.or(cell.without(is_open));
            is_open
        }));
        // A hidden single that isn't placed by now shares its cell with another.
        if !has_candidates.xor(tenth_bit).or(hidden.without(placed)).is_zero() {
            return Fate::Dead;
        }
        *cells = thrice!(|row| thrice!(|column| {
            cells[row][column].without(placed.and(is_open[row][column]))
        }));

        let rows = thrice!(|row| union(cells[row]));
        let columns = thrice!(|column| union(thrice!(|row| cells[row][column])));
        // Triads only ever lose digits, so their sum tells whether any has.
        if sum(rows).add(sum(columns)).xor(checksum).is_zero() {
            return if placed.xor(all).is_zero() { Fate::Solved } else { Fate::Stuck };
        }
        let rows = supported(rows, thrice!(|row| rows[row].along_band()));
        let columns = supported(columns, thrice!(|column| columns[column].along_stack()));
        checksum = sum(rows).add(sum(columns));

        hidden = in_just_one(rows).and(in_just_one(columns));
        // Each box needs each digit, and can't have placed one twice.
        if !union(rows).and(union(columns)).xor(all).or(placed.without(hidden)).is_zero() {
            return Fate::Dead;
        }
        *cells = thrice!(|row| thrice!(|column| {
            cells[row][column].and(rows[row]).and(columns[column]).prefer(hidden)
        }));
    }
}

/// The digits of each line's triads that the other two lines can complete, in the other two boxes.
#[inline(always)]
fn supported<V: Vector>(triads: [V; 3], in_other_boxes: [[V; 2]; 3]) -> [V; 3] {
    thrice!(|line| {
        let ([a, b], [c, d]) = (in_other_boxes[(line + 1) % 3], in_other_boxes[(line + 2) % 3]);
        triads[line].and(a.and(d).or(b.and(c)))
    })
}

#[inline(always)]
fn in_just_one<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.xor(b).xor(c).without(a.and(b))
}
