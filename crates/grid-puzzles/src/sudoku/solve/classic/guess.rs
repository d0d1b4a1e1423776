//! Where to guess when propagation is stuck.
//!
//! Of the cells with the fewest candidates, take the one with the most open peers. On hard lists
//! that saves two guesses in five.

use super::board::{Cells, Spot};
use super::vector::{Vector, sum, thrice};

/// A cell's rank is the number of open cells that it sees, itself included, times this, plus its
/// place. That fits in nine bits.
const PER_PEER: u16 = 16;

/// Some cell must be open, and none empty.
#[inline(always)]
pub(super) fn choose<V: Vector>(cells: Cells<V>) -> Spot {
    // What is left of each cell after taking away as many candidates as have been tried.
    let mut left = thrice!(|row| thrice!(|column| cells[row][column].without_lowest()));
    let is_open = thrice!(|row| thrice!(|column| left[row][column].if_any()));
    let open = thrice!(|row| thrice!(|column| is_open[row][column].and(V::splat(PER_PEER))));

    let rows = thrice!(|row| sum(open[row]));
    let in_box_or_row = thrice!(|row| {
        let [one, other] = rows[row].along_band();
        sum([sum(rows), one, other])
    });
    let in_column = thrice!(|column| {
        let [one, other] = sum(thrice!(|row| open[row][column])).along_stack();
        one.add(other)
    });
    let ranks = thrice!(|row| thrice!(|column| {
        let place = V::splat((3 * row + column) as u16);
        sum([in_box_or_row[row], in_column[column], place]).and(is_open[row][column])
    }));

    let mut best = V::splat(0);
    for _candidates in 2..=9 {
        thrice!(|row| thrice!(|column| {
            left[row][column] = left[row][column].without_lowest();
            best = best.max(ranks[row][column].without(left[row][column].if_any()));
        }));
        if best.boards_with_any() != 0 {
            break;
        }
    }
    let with_box = |(rank, number)| u32::from(rank) << 8 | number;
    let best = best.to_boxes().into_iter().zip(0..).map(with_box).fold(0, u32::max) as usize;
    Spot { box_number: best & 0xff, place: (best >> 8) % usize::from(PER_PEER) }
}
