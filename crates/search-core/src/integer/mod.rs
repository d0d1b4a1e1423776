//! The number type of every count. It hides its implementation, which is free to change.

mod long;
mod total;

use std::cmp::Ordering;
use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::{CheckedDiv, ToPrimitive, Zero};
pub(crate) use total::Total;

/// A signed integer of any size, so that no count overflows.
///
/// It compares with the built-in integers, converts from them with `From` and to them with
/// `TryFrom`, and prints and parses in decimal. With the `serde` feature it is stored as a decimal
/// string.
///
/// ```
/// use search_core::Integer;
///
/// let factorial: Integer = (1..=25).map(Integer::from).product();
/// assert_eq!(factorial.to_string(), "15511210043330985984000000");
/// assert!(factorial > u64::MAX && u64::try_from(&factorial).is_err());
/// assert_eq!(Integer::from(6) * 7, 42);
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(BigInt);

impl Integer {
    /// The number 0.
    pub const ZERO: Self = Self(BigInt::ZERO);

    /// `self` to the power of `exponent`.
    #[must_use]
    pub fn pow(&self, exponent: u32) -> Self {
        Self(self.0.pow(exponent))
    }

    /// The quotient, rounded toward zero, or `None` if `divisor` is 0.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        CheckedDiv::checked_div(&self.0, &divisor.0).map(Self)
    }

    /// The remainder, with the sign of `self`, or `None` if `divisor` is 0.
    pub fn checked_rem(&self, divisor: &Self) -> Option<Self> {
        (!divisor.0.is_zero()).then(|| Self(&self.0 % &divisor.0))
    }

    /// The nearest `f64`, which is infinite past about 10³⁰⁸.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that isn't a decimal integer.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("expected a decimal digit at character {}", .position + 1)]
pub struct ParseIntegerError {
    position: usize,
}

impl FromStr for Integer {
    type Err = ParseIntegerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        let sign = text.len() - digits.len();
        if let Some(index) = digits.find(|symbol: char| !symbol.is_ascii_digit()) {
            return Err(ParseIntegerError { position: sign + index });
        }
        let magnitude = long::parse(digits).ok_or(ParseIntegerError { position: sign })?;
        Ok(Self(if text.starts_with('-') { -magnitude } else { magnitude }))
    }
}

/// An [`Integer`] that doesn't fit the type that it was converted to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the integer doesn't fit in `{target}`")]
pub struct OutOfRange {
    target: &'static str,
}

macro_rules! primitives {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Integer {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }

        impl TryFrom<&Integer> for $primitive {
            type Error = OutOfRange;

            fn try_from(value: &Integer) -> Result<Self, OutOfRange> {
                Self::try_from(&value.0).map_err(|_| OutOfRange { target: stringify!($primitive) })
            }
        }

        impl TryFrom<Integer> for $primitive {
            type Error = OutOfRange;

            fn try_from(value: Integer) -> Result<Self, OutOfRange> {
                Self::try_from(&value)
            }
        }

        impl PartialEq<$primitive> for Integer {
            fn eq(&self, other: &$primitive) -> bool {
                <$primitive>::try_from(self) == Ok(*other)
            }
        }

        impl PartialOrd<$primitive> for Integer {
            fn partial_cmp(&self, other: &$primitive) -> Option<Ordering> {
                Some(self.0.cmp(&BigInt::from(*other)))
            }
        }
    )*};
}

primitives!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! operators {
    ($($Op:ident $op:ident $OpAssign:ident $op_assign:ident),*) => {$(
        impl<T: Into<Integer>> $OpAssign<T> for Integer {
            fn $op_assign(&mut self, other: T) {
                self.0.$op_assign(other.into().0);
            }
        }

        impl $OpAssign<&Integer> for Integer {
            fn $op_assign(&mut self, other: &Integer) {
                self.0.$op_assign(&other.0);
            }
        }

        impl<T> $Op<T> for Integer where Integer: $OpAssign<T> {
            type Output = Integer;

            fn $op(mut self, other: T) -> Integer {
                self.$op_assign(other);
                self
            }
        }

        impl<T> $Op<T> for &Integer where Integer: $OpAssign<T> {
            type Output = Integer;

            fn $op(self, other: T) -> Integer {
                self.clone().$op(other)
            }
        }
    )*};
}

operators!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign);

impl Neg for Integer {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<T> Sum<T> for Integer
where
    Self: AddAssign<T>,
{
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<T> Product<T> for Integer
where
    Self: MulAssign<T>,
{
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::from(1), Mul::mul)
    }
}

crate::stored_as_text!(Integer);
