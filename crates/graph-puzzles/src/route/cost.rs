//! The types of costs, and their conversion to the whole *units* that the engines add up.

use std::fmt::Debug;

/// The most that all edges may cost together, in units. It leaves the engines room in an `i64`.
pub(super) const MOST_UNITS: u64 = 1 << 58;

/// The cost of an edge: any primitive integer or float. The trait is sealed.
///
/// Integers are exact. Floats are rounded down to multiples of about 2⁻⁵⁷ of their sum, and a walk counts as
/// optimal if its bound is within a billionth of its cost, or a millionth for `f32`.
pub trait Cost: sealed::Number {}

impl<K: sealed::Number> Cost for K {}

pub(super) mod sealed {
    #[expect(unnameable_types, reason = "this is what seals `Cost`")]
    pub trait Number: Copy + PartialOrd + super::Debug {
        /// The share by which rounding may part a bound from a cost. It is 0 for integers alone.
        const TOLERANCE: f64;

        fn to_f64(self) -> f64;

        /// The number times 2 to the power of `shift`, rounded down. Integers ignore the shift.
        fn to_units(self, shift: i32) -> u64;

        /// The way back. It saturates.
        fn from_units(units: u128, shift: i32) -> Self;

        /// The sum, or the position at which it overflows.
        fn total(terms: impl Iterator<Item = Self>) -> Result<Self, usize>;
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        #[allow(clippy::cast_lossless, clippy::unnecessary_fallible_conversions, reason = "so for some of the types")]
        impl sealed::Number for $type {
            const TOLERANCE: f64 = 0.0;

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn to_units(self, _: i32) -> u64 {
                u64::try_from(self).unwrap_or(u64::MAX)
            }

            fn from_units(units: u128, _: i32) -> Self {
                Self::try_from(units).unwrap_or(Self::MAX)
            }

            fn total(terms: impl Iterator<Item = Self>) -> Result<Self, usize> {
                terms.enumerate().try_fold(0, |sum: Self, (at, term)| sum.checked_add(term).ok_or(at))
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! floats {
    ($($type:ty: $tolerance:literal)*) => {$(
        #[expect(clippy::cast_sign_loss, reason = "no cost is negative")]
        impl sealed::Number for $type {
            const TOLERANCE: f64 = $tolerance;

            fn to_f64(self) -> f64 {
                self.into()
            }

            fn to_units(self, shift: i32) -> u64 {
                shifted(self.into(), shift) as u64
            }

            fn from_units(units: u128, shift: i32) -> Self {
                shifted(units as f64, shift.saturating_neg()) as Self
            }

            fn total(terms: impl Iterator<Item = Self>) -> Result<Self, usize> {
                // Kahan's summation, so that a million terms still have the last digit right.
                let sums = terms.enumerate().try_fold((0.0, 0.0), |(sum, lost): (f64, f64), (at, term)| {
                    let term = f64::from(term) - lost;
                    let next = sum + term;
                    if (next as Self).is_finite() { Ok((next, next - sum - term)) } else { Err(at) }
                });
                sums.map(|(sum, _)| sum as Self)
            }
        }
    )*};
}
floats!(f32: 1e-6 f64: 1e-9);

/// In two steps, because the power of two alone may be out of range.
fn shifted(number: f64, shift: i32) -> f64 {
    let power = |exponent: i32| {
        f64::from_bits(u64::from((exponent.clamp(-1000, 1000) + 1023).unsigned_abs()) << 52)
    };
    number * power(shift / 2) * power(shift - shift / 2)
}

/// The highest shift at which the costs add up to less than [`MOST_UNITS`], if none counts for more than `cap`.
pub(super) fn shift<K: Cost>(costs: &[K], cap: f64) -> i32 {
    let exponent = |number: f64| i32::from((number.to_bits() >> 52) as u16 & 0x7ff) - 1023;
    let capped = || costs.iter().map(|cost| cost.to_f64().min(cap));
    let first = -exponent(capped().fold(0.0, f64::max));
    let sum: f64 = capped().map(|cost| shifted(cost, first)).sum();
    if K::TOLERANCE == 0.0 || sum == 0.0 { 0 } else { first + 56 - exponent(sum) }
}

/// Whether a lower `bound` shows that nothing is less than `cost`, as far as rounding allows.
pub(super) fn reaches<K: Cost>(bound: K, cost: K) -> bool {
    bound >= cost || K::TOLERANCE > 0.0 && bound.to_f64() >= cost.to_f64() * (1.0 - K::TOLERANCE)
}
