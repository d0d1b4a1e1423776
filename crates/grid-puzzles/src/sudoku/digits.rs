//! A set of digits in one word, with bit 0 for the digit 1.

use std::fmt;

use search_core::internal::bits;

/// A set of digits from 1 to 64, such as a cell's candidates.
///
/// ```
/// use grid_puzzles::sudoku::Sudoku;
///
/// let puzzle: Sudoku = "1... ..2. .... ....".parse()?;
/// let candidates = puzzle.candidates((1, 1));
/// assert!(candidates.contains(3) && !candidates.contains(2));
/// assert_eq!(candidates.iter().collect::<Vec<_>>(), [3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Digits(pub(super) u64);

impl Digits {
    /// Whether the digit is in the set.
    pub fn contains(self, digit: u8) -> bool {
        self.0 & bit(digit) != 0
    }

    /// The number of digits.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no digit.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits, lowest first.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        bits::ones(self.0).map(|position| position as u8 + 1)
    }
}

/// The set of just this digit. It is empty for a blank.
#[inline]
pub(super) fn bit(digit: u8) -> u64 {
    1_u64.checked_shl(digit.wrapping_sub(1).into()).unwrap_or(0)
}

/// The lowest digit of a set that isn't empty.
#[inline]
pub(super) fn lowest(digits: u64) -> u8 {
    digits.trailing_zeros() as u8 + 1
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
