//! Exact filtering of a sum with at most three open cells.

use search_core::internal::bits;

use crate::sudoku::rules::relation::Clique;

/// A digit and its mirror image in 16 bits add up to this.
const MIRROR: i64 = u16::BITS as i64 + 1;

#[inline]
fn is_single(digits: u16) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

/// An open cell, with its digits mirrored if it is subtracted.
#[derive(Clone, Copy, Default)]
struct Open {
    at: usize,
    clique: usize,
    is_negative: bool,
    digits: u16,
}

/// Does nothing if more cells are open. The digits of decided cells must be gone from their cliques.
#[inline]
pub(super) fn narrow_few(cliques: &[Clique], total: i64, cells: &mut [u16]) {
    let (mut open, mut count, mut rest, mut first) = ([Open::default(); 4], 0, total, 0);
    for (clique, &Clique { size, is_negative }) in cliques.iter().enumerate() {
        for (at, &digits) in (first..).zip(&cells[first..first + size]) {
            let digits = if is_negative { digits.reverse_bits() } else { digits };
            open[count.min(3)] = Open { at, clique, is_negative, digits };
            count += usize::from(!is_single(digits));
            // From here on, a digit counts as its bit's position.
            rest -= if is_single(digits) { i64::from(digits.trailing_zeros()) + 1 } else { 1 };
        }
        rest += if is_negative { MIRROR * i64::from(size as u16) } else { 0 };
        first += size;
    }
    if count > 3 {
        return;
    }
    let Ok(rest @ ..46) = u32::try_from(rest) else { return cells.fill(0) };
    // A missing cell has the digit 0, in a clique of its own.
    (count..3)
        .for_each(|it| open[it] = Open { clique: usize::MAX - it, digits: 1, ..Open::default() });
    let [a, b, c, _] = open;
    let differ = |x: Open, y: Open| if x.clique == y.clique { u16::MAX } else { 0 };
    let mut left = [0; 3];
    for digit in bits::ones(c.digits) {
        let (bit, Some(sum @ ..31)) = (1 << digit, rest.checked_sub(digit as u32)) else {
            continue;
        };
        let partners = |set: u16| ((u64::from(set.reverse_bits()) << sum) >> 15) as u16;
        let half = if sum % 2 == 0 { differ(a, b) & 1 << (sum / 2) } else { 0 };
        let firsts =
            a.digits & !(bit & differ(a, c)) & !half & partners(b.digits & !(bit & differ(b, c)));
        left = [
            left[0] | firsts,
            left[1] | partners(firsts),
            left[2] | if firsts == 0 { 0 } else { bit },
        ];
    }
    for (cell, digits) in open[..count].iter().zip(left) {
        cells[cell.at] = if cell.is_negative { digits.reverse_bits() } else { digits };
    }
    if left[0] == 0 {
        cells.fill(0);
    }
}
