//! Parsing and powers of very large numbers, by divide and conquer. That avoids quadratic time, and
//! allows limits to be checked between the steps.

use num_bigint::BigInt;

use super::Integer;
use crate::Stopped;
use crate::control::budget::Budget;

const SHORT_DIGITS: usize = 4000;
/// Factors of this length take a few milliseconds to multiply.
const SHORT_BITS: u64 = 1 << 19;

/// The value of ASCII digits, or `None` if there are none.
pub(super) fn parse(digits: &str) -> Option<BigInt> {
    if digits.len() <= SHORT_DIGITS {
        return digits.parse().ok();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    Some(parse(high)? * BigInt::from(10).pow(low.len() as u32) + parse(low)?)
}

impl Integer {
    /// The product, in steps short enough that the limits of `budget` can stop it.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn times_within(&self, other: &Self, budget: &Budget) -> Result<Self, Stopped> {
        product(&self.0, &other.0, budget).map(Self)
    }

    /// The power, in steps short enough that the limits of `budget` can stop it.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn pow_within(&self, exponent: u32, budget: &Budget) -> Result<Self, Stopped> {
        if self.0.bits().saturating_mul(exponent.into()) <= SHORT_BITS {
            return Ok(self.pow(exponent));
        }
        let root = self.pow_within(exponent / 2, budget)?;
        let square = root.times_within(&root, budget)?;
        if exponent % 2 == 1 { square.times_within(self, budget) } else { Ok(square) }
    }
}

/// Karatsuba's method, down to short factors.
fn product(a: &BigInt, b: &BigInt, budget: &Budget) -> Result<BigInt, Stopped> {
    if a.bits().saturating_mul(b.bits()) <= SHORT_BITS * SHORT_BITS {
        return Ok(a * b);
    }
    budget.check()?;
    let half = a.bits().max(b.bits()) / 2;
    let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|whole| {
        let high = whole >> half;
        let low = whole - (&high << half);
        (high, low)
    });
    let (high, low) = (product(&a_high, &b_high, budget)?, product(&a_low, &b_low, budget)?);
    let middle = product(&(a_high + a_low), &(b_high + b_low), budget)? - &high - &low;
    Ok((((high << half) + middle) << half) + low)
}

#[cfg(test)]
mod tests {
    use crate::control::budget::Budget;
    use crate::{Integer, Limits};

    #[test]
    fn halves_agree_with_the_whole() {
        let budget = Budget::new(&Limits::new());
        let power = Integer::from(-7).pow_within(400_001, &budget);
        assert_eq!(power, Ok(Integer::from(-7).pow(400_001)));
        let number = Integer::from(-10).pow(9001) - 77;
        assert_eq!(number.to_string().parse(), Ok(number));
    }
}
