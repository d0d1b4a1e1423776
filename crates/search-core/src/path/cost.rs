//! The costs of moves, and the checks for negative, NaN and overflowing ones.

use std::cmp::Ordering;
use std::time::Duration;

use crate::BadCost;

/// The cost of a move or a path: any primitive number, a `Duration`, or a type of your own.
///
/// A cost or an estimate that is negative or NaN is a [`BadCost`]. An infinite move is never
/// taken, and a state with an infinite estimate is a dead end. A path whose sum overflows loses to
/// any path that fits, so overflow is an error only when the answer depends on it.
///
/// ```
/// use search_core::path::{Cost, Search};
///
/// /// The fewest changes first, and then the fewest minutes.
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Trip(u8, u32);
///
/// impl Cost for Trip {
///     const ZERO: Self = Trip(0, 0);
///     fn plus(self, other: Self) -> Option<Self> {
///         Some(Trip(self.0.checked_add(other.0)?, self.1.checked_add(other.1)?))
///     }
/// }
///
/// let trains = |&stop: &u8| [(stop + 1, Trip(1, 10)), (stop + 2, Trip(1, 45))];
/// let trip = Search::weighted(0, trains, |&stop| stop == 4).dijkstra().solve()?;
/// assert_eq!(trip.cost(), Trip(2, 90));
/// # Ok::<(), search_core::Unsolved>(())
/// ```
pub trait Cost: Copy + PartialOrd {
    /// The cost of no moves.
    const ZERO: Self;

    /// The sum of two costs that aren't negative, or `None` if it is too large or infinite.
    fn plus(self, other: Self) -> Option<Self>;

    /// The same number as an index, if the type is an integer and the number fits.
    #[doc(hidden)]
    #[inline]
    fn as_index(self) -> Option<usize> {
        None
    }

    /// Whether this is greater than `sum` by more than the rounding of a long sum explains.
    #[doc(hidden)]
    fn clearly_exceeds(self, sum: Self) -> bool {
        self > sum
    }
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
            #[inline]
            fn as_index(self) -> Option<usize> {
                usize::try_from(self).ok()
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($float:ty),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }
            fn clearly_exceeds(self, sum: Self) -> bool {
                self - sum > sum * 256.0 * Self::EPSILON
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
float_costs!(f32, f64);

impl Cost for Duration {
    const ZERO: Self = Self::ZERO;

    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }
}

/// A move's cost, or `None` if it is infinite.
#[inline]
pub(super) fn checked_move<C: Cost>(cost: C) -> Result<Option<C>, BadCost> {
    checked(cost, BadCost::NegativeMove, BadCost::NanMove)
}

/// An estimate, or `None` if it is infinite.
#[inline]
pub(super) fn checked_estimate<C: Cost>(estimate: C) -> Result<Option<C>, BadCost> {
    checked(estimate, BadCost::NegativeEstimate, BadCost::NanEstimate)
}

#[inline]
fn checked<C: Cost>(cost: C, negative: BadCost, nan: BadCost) -> Result<Option<C>, BadCost> {
    match cost.partial_cmp(&C::ZERO) {
        Some(Ordering::Less) => Err(negative),
        Some(_) => Ok(cost.plus(C::ZERO)),
        None => Err(nan),
    }
}
