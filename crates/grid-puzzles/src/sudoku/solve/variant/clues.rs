//! Quick filters for the clues outside of a row or a column, whose cells hold every digit once.

use search_core::internal::bits;

use crate::sudoku::rules::filter::digit_sum;

/// Tries each two places for the lowest and the highest digit, with each set of digits between them.
pub(super) fn sandwich(sum: u16, cells: &mut [u16]) {
    let (crusts, mut left) = (1 | 1 << (cells.len() - 1), [0; 16]);
    for first in (0..cells.len()).filter(|&it| cells[it] & crusts != 0) {
        let mut inner = 0;
        for last in first + 1..cells.len() {
            // Each crust needs the other one at the far end.
            let other = |digits: u16| {
                if digits & crusts == crusts {
                    crusts
                } else if digits & crusts == 0 {
                    0
                } else {
                    crusts & !digits
                }
            };
            let ends = [cells[first] & other(cells[last]), cells[last] & other(cells[first])];
            let filling = |set: u16| {
                let of = |at| match at {
                    _ if at == first || at == last => ends[usize::from(at == last)],
                    _ => {
                        if first < at && at < last {
                            set
                        } else {
                            !(set | crusts)
                        }
                    }
                };
                if (0..cells.len()).all(|at| cells[at] & of(at) != 0) {
                    (0..cells.len()).for_each(|at| left[at] |= of(at));
                }
            };
            if ends[0] != 0 {
                subsets(inner, last - first - 1, sum.into(), 0, &mut { filling });
            }
            inner |= cells[last] & !crusts;
            if cells[last] & !crusts == 0 {
                break;
            }
        }
    }
    cells.iter_mut().zip(left).for_each(|(digits, left)| *digits &= left);
}

/// Visits `taken` with each further set of that size and sum.
fn subsets(mut digits: u16, size: usize, sum: u32, taken: u16, visit: &mut impl FnMut(u16)) {
    if size == 0 && sum == 0 {
        visit(taken);
    }
    while size > 0
        && digit_sum(digits) >= sum
        && size as u32 * (digits.trailing_zeros() + 1) <= sum
        && digits != 0
    {
        let digit = digits.trailing_zeros();
        digits &= digits - 1;
        subsets(digits, size - 1, sum - digit - 1, taken | 1 << digit, visit);
    }
}

/// For each number of digits that were seen, it follows the set of heights that the last may have had.
pub(super) fn skyscraper(count: usize, cells: &mut [u16]) {
    // Here bit 0 is the ground, and a digit's bit is the digit.
    let above = |set: u32| (set | set.wrapping_neg()) << 1;
    let below = |set: u32| set.checked_ilog2().map_or(0, |top| bits::first(top as usize) as u32);
    let mut reached = [[0_u32; 18]; 17];
    reached[0][0] = 1;
    for (at, digits) in cells.iter().map(|&it| u32::from(it) << 1).enumerate() {
        for seen in 1..=count {
            reached[at + 1][seen] =
                reached[at][seen] & above(digits) | digits & above(reached[at][seen - 1]);
        }
    }
    let mut good = [0; 19];
    good[count] = reached[cells.len()][count] & 1 << cells.len();
    for (cell, before) in cells.iter_mut().zip(&reached).rev() {
        let digits = u32::from(std::mem::take(cell)) << 1;
        for seen in 0..=count {
            let (kept, raised) = (
                before[seen] & good[seen] & above(digits),
                digits & good[seen + 1] & above(before[seen]),
            );
            *cell |= ((digits & below(kept) | raised) >> 1) as u16;
            good[seen] = kept | before[seen] & below(raised);
        }
    }
}
