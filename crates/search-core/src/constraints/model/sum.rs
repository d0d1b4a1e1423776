//! Linear expressions and their comparisons, built with operators.
//!
//! Arithmetic saturates, and a saturated number stays so large that the problem refuses it.

use std::ops::{Add, AddAssign, Mul, Neg, Not, Sub, SubAssign};

use super::constraint::{Comparison, Test};
use super::handles::{Bool, Handle, Int};

/// The magnitudes of a sum's terms may add up to this. It leaves the engine room within `i128`.
pub(in crate::constraints) const MAX_MAGNITUDE: u128 = 1 << 104;

/// A constant, plus multiples of [`Int`]s and [`Bool`]s.
///
/// ```
/// use search_core::constraints::{Problem, Sum};
///
/// let mut problem = Problem::new();
/// let coins = problem.integers(3, 0..=100)?;
/// problem.post((2 * coins[0] + 5 * coins[1] + 10 * coins[2]).equals(37))?;
/// assert_eq!(problem.minimize(coins.iter().sum::<Sum>())?.value(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Sum {
    pub(in crate::constraints) terms: Vec<(i128, Handle, Test)>,
    pub(in crate::constraints) constant: i128,
    /// Whether some number along the way was above [`MAX_MAGNITUDE`].
    pub(in crate::constraints) has_overflowed: bool,
}

impl Sum {
    pub(in crate::constraints) fn scaled(mut self, factor: i128) -> Self {
        for number in self.terms.iter_mut().map(|it| &mut it.0).chain([&mut self.constant]) {
            *number = number.saturating_mul(factor);
            self.has_overflowed |= number.unsigned_abs() > MAX_MAGNITUDE;
        }
        self
    }

    pub(in crate::constraints) fn constant(constant: i128) -> Self {
        Self { constant, ..Self::default() }
    }
}

impl From<Int> for Sum {
    fn from(variable: Int) -> Self {
        Self { terms: vec![(1, variable.0, Test::Value)], ..Self::default() }
    }
}

impl From<Bool> for Sum {
    fn from(Bool { variable, is_negated }: Bool) -> Self {
        let terms = variable.map(|(handle, test)| (if is_negated { -1 } else { 1 }, handle, test));
        Self { terms: Vec::from_iter(terms), ..Self::constant(is_negated.into()) }
    }
}

impl From<i64> for Sum {
    fn from(constant: i64) -> Self {
        Self::constant(constant.into())
    }
}

impl<T: Clone + Into<Sum>> From<&T> for Sum {
    fn from(value: &T) -> Self {
        value.clone().into()
    }
}

impl<T: Into<Self>> AddAssign<T> for Sum {
    fn add_assign(&mut self, other: T) {
        let other = other.into();
        self.terms.extend(other.terms);
        self.constant = self.constant.saturating_add(other.constant);
        self.has_overflowed |= other.has_overflowed || self.constant.unsigned_abs() > MAX_MAGNITUDE;
    }
}

impl<T: Into<Self>> SubAssign<T> for Sum {
    fn sub_assign(&mut self, other: T) {
        *self += other.into().scaled(-1);
    }
}

impl<T: Into<Self>> std::iter::Sum<T> for Sum {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}

/// A comparison of two sums. [Post](crate::constraints::Problem::post) it, or
/// [reify](crate::constraints::Problem::reify) it. `!` negates it.
#[derive(Clone, Debug)]
#[must_use = "a relation does nothing until it is posted"]
pub struct Relation {
    pub(in crate::constraints) difference: Sum,
    pub(in crate::constraints) comparison: Comparison,
}

impl Not for Relation {
    type Output = Self;

    fn not(self) -> Self {
        match self.comparison {
            Comparison::AtMost => self.difference.greater_than(0),
            Comparison::Equal => self.difference.differs_from(0),
            Comparison::NotEqual => self.difference.equals(0),
        }
    }
}

impl From<Bool> for Relation {
    fn from(condition: Bool) -> Self {
        Sum::from(condition).at_least(1)
    }
}

macro_rules! operators {
    ($($operand:ty),*) => {$(
        impl<T: Into<Sum>> Add<T> for $operand {
            type Output = Sum;

            fn add(self, other: T) -> Sum {
                let mut sum = Sum::from(self);
                sum += other;
                sum
            }
        }

        impl<T: Into<Sum>> Sub<T> for $operand {
            type Output = Sum;

            fn sub(self, other: T) -> Sum {
                Add::add(self, other.into().scaled(-1))
            }
        }

        impl Neg for $operand {
            type Output = Sum;

            fn neg(self) -> Sum {
                Sum::from(self).scaled(-1)
            }
        }

        impl Mul<i64> for $operand {
            type Output = Sum;

            fn mul(self, factor: i64) -> Sum {
                Sum::from(self).scaled(factor.into())
            }
        }

        impl Mul<$operand> for i64 {
            type Output = Sum;

            fn mul(self, operand: $operand) -> Sum {
                operand * self
            }
        }

        impl Add<$operand> for i64 {
            type Output = Sum;

            fn add(self, operand: $operand) -> Sum {
                operand + self
            }
        }

        impl Sub<$operand> for i64 {
            type Output = Sum;

            fn sub(self, operand: $operand) -> Sum {
                Sum::from(self) - operand
            }
        }
    )*};
}

operators!(Int, &Int, Bool, &Bool, Sum, &Sum);

macro_rules! comparisons {
    ($($operand:ty),*) => {$(
        impl $operand {
            /// The relation `self` = `other`.
            pub fn equals(self, other: impl Into<Sum>) -> Relation {
                Relation { difference: self - other, comparison: Comparison::Equal }
            }

            /// The relation `self` ≠ `other`.
            pub fn differs_from(self, other: impl Into<Sum>) -> Relation {
                Relation { difference: self - other, comparison: Comparison::NotEqual }
            }

            /// The relation `self` ≤ `other`.
            pub fn at_most(self, other: impl Into<Sum>) -> Relation {
                Relation { difference: self - other, comparison: Comparison::AtMost }
            }

            /// The relation `self` < `other`.
            pub fn less_than(self, other: impl Into<Sum>) -> Relation {
                (self + 1).at_most(other)
            }

            /// The relation `self` ≥ `other`.
            pub fn at_least(self, other: impl Into<Sum>) -> Relation {
                other.into().at_most(self)
            }

            /// The relation `self` > `other`.
            pub fn greater_than(self, other: impl Into<Sum>) -> Relation {
                other.into().less_than(self)
            }
        }
    )*};
}

comparisons!(Int, Bool, Sum);
