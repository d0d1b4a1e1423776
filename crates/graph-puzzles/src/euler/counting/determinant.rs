//! An exact determinant: Gaussian elimination modulo several primes, joined by Chinese remainders.

use search_core::{Integer, Meter, Stopped};

use crate::graph::pace::{Pace, Watch};

/// The determinant of the matrix that is the sum of `entries` (row, column, value). It must be from
/// 0 to 2^`bits`.
pub(super) fn of(
    size: usize,
    entries: &[(usize, usize, i32)],
    bits: f64,
    meter: &mut Meter<'_>,
) -> Result<Integer, Stopped> {
    let (mut matrix, watch) = (meter.budget().meter()?, Watch::new(meter.budget()));
    matrix.hold(size.saturating_mul(size).saturating_mul(size_of::<u32>()))?;
    let (mut value, mut modulus, mut known_bits) = (Integer::from(0), Integer::from(1), 0.0);
    for prime in primes() {
        let field = Field(prime);
        let new_row = |_| watch.step(size).map(|()| vec![0; size]);
        let mut rows = (0..size).map(new_row).collect::<Result<Vec<_>, _>>()?;
        for &(row, column, entry) in entries {
            let residue = entry.rem_euclid(prime.cast_signed()).cast_unsigned();
            rows[row][column] = field.add(rows[row][column], residue);
            watch.step(1)?;
        }
        let missing = field.add(eliminate(rows, field, meter)?, field.negate(field.reduce(&value)));
        value += &modulus * field.multiply(missing, field.inverse(field.reduce(&modulus)));
        modulus *= prime;
        known_bits += f64::from(prime).log2();
        if known_bits > bits + 1.0 {
            break;
        }
    }
    Ok(value)
}

/// The primes below 2³¹, from the top.
fn primes() -> impl Iterator<Item = u32> {
    let is_prime = |&odd: &u32| (3..=odd.isqrt()).step_by(2).all(|divisor| odd % divisor != 0);
    (3..1 << 31).rev().step_by(2).filter(is_prime)
}

fn eliminate(mut rows: Vec<Vec<u32>>, field: Field, meter: &mut Meter<'_>) -> Result<u32, Stopped> {
    let (mut determinant, watch) = (1, Watch::new(meter.budget()));
    for column in 0..rows.len() {
        watch.step(rows.len() - column)?;
        let Some(found) = (column..rows.len()).find(|&row| rows[row][column] != 0) else {
            return Ok(0);
        };
        if found != column {
            rows.swap(found, column);
            determinant = field.negate(determinant);
        }
        let pivot = std::mem::take(&mut rows[column]);
        determinant = field.multiply(determinant, pivot[column]);
        let scale = field.negate(field.inverse(pivot[column]));
        for row in rows[column + 1..].iter_mut().filter(|row| row[column] != 0) {
            let factor = field.multiply(row[column], scale);
            field.add_multiple(&mut row[column..], &pivot[column..], factor);
            meter.tick(1)?;
        }
    }
    Ok(determinant)
}

/// Arithmetic modulo a prime below 2³¹.
#[derive(Clone, Copy)]
struct Field(u32);

impl Field {
    fn reduce(self, value: &Integer) -> u32 {
        value.checked_rem(&self.0.into()).and_then(|rest| u32::try_from(&rest).ok()).unwrap_or(0)
    }

    /// Brings a value below twice the prime into range.
    #[inline]
    fn settle(self, value: u32) -> u32 {
        value.min(value.wrapping_sub(self.0))
    }

    #[inline]
    fn add(self, a: u32, b: u32) -> u32 {
        self.settle(a + b)
    }

    fn negate(self, value: u32) -> u32 {
        self.settle(self.0 - value)
    }

    fn multiply(self, a: u32, b: u32) -> u32 {
        (u64::from(a) * u64::from(b) % u64::from(self.0)) as u32
    }

    /// By Fermat's little theorem.
    fn inverse(self, value: u32) -> u32 {
        (0..31).rev().fold(1, |power, bit| {
            let square = self.multiply(power, power);
            if (self.0 - 2) >> bit & 1 == 1 { self.multiply(square, value) } else { square }
        })
    }

    /// Shoup's multiplication needs no division, so the loop vectorizes.
    fn add_multiple(self, to: &mut [u32], from: &[u32], factor: u32) {
        let ratio = ((u64::from(factor) << 32) / u64::from(self.0)) as u32;
        for (sum, &term) in to.iter_mut().zip(from) {
            let quotient = ((u64::from(term) * u64::from(ratio)) >> 32) as u32;
            let product = term.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(self.0));
            *sum = self.add(*sum, self.settle(product));
        }
    }
}
