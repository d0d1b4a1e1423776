//! A set of digits in one word, with bit 0 for the digit 1.

use std::fmt;
use std::iter::FusedIterator;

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
pub struct Digits(pub(in crate::sudoku) u64);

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
    pub fn iter(self) -> DigitsIter {
        DigitsIter(self.0)
    }
}

impl IntoIterator for Digits {
    type Item = u8;
    type IntoIter = DigitsIter;

    fn into_iter(self) -> DigitsIter {
        self.iter()
    }
}

/// The iterator of [`Digits::iter`].
#[derive(Clone, Debug)]
pub struct DigitsIter(u64);

impl Iterator for DigitsIter {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let digit = (self.0 != 0).then(|| lowest(self.0))?;
        self.0 &= self.0 - 1;
        Some(digit)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = Digits(self.0).len();
        (len, Some(len))
    }
}

impl DoubleEndedIterator for DigitsIter {
    fn next_back(&mut self) -> Option<u8> {
        let digit = self.0.checked_ilog2()? as u8 + 1;
        self.0 ^= bit(digit);
        Some(digit)
    }
}

impl ExactSizeIterator for DigitsIter {}

impl FusedIterator for DigitsIter {}

/// The set of just this digit. It is empty for a blank.
#[inline]
pub(in crate::sudoku) fn bit(digit: u8) -> u64 {
    1_u64.checked_shl(digit.wrapping_sub(1).into()).unwrap_or(0)
}

/// The lowest digit of a set that isn't empty.
#[inline]
pub(in crate::sudoku) fn lowest(digits: u64) -> u8 {
    digits.trailing_zeros() as u8 + 1
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
