//! A variable or its negation.

use std::ops::Not;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(pub(super) u32);

impl Literal {
    /// The literal that is true when the variable is.
    #[inline]
    pub const fn of(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    pub(crate) const fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Its variable.
    #[inline]
    pub fn variable(self) -> usize {
        self.index() / 2
    }

    /// Whether it is the variable itself, and not its negation.
    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.negated()
    }
}
