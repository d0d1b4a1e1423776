//! Products and quotients of many factorials, which cancel before anything large is multiplied.

use search_core::{Integer, Meter, Stopped};

#[derive(Default)]
pub(crate) struct Product {
    /// The power of each number's factorial.
    powers: Vec<i64>,
}

impl Product {
    pub fn times_factorial(&mut self, number: usize, power: i64) {
        self.powers.resize(self.powers.len().max(number + 1), 0);
        self.powers[number] += power;
    }

    /// The product with `factor`, which must be whole.
    pub fn times(self, factor: Integer, meter: &mut Meter<'_>) -> Result<Integer, Stopped> {
        let mut powers = self.powers;
        for number in (1..powers.len()).rev() {
            powers[number - 1] += powers[number];
        }
        let (mut above, mut below) = (vec![factor], Vec::new());
        let mut is_composite = vec![false; powers.len()];
        for prime in 2..powers.len() {
            if is_composite[prime] {
                continue;
            }
            let mut power = 0;
            let prime_powers = std::iter::successors(Some(prime), |it| it.checked_mul(prime));
            for step in prime_powers.take_while(|&step| step < powers.len()) {
                for multiple in (step..powers.len()).step_by(step) {
                    is_composite[multiple] = true;
                    power += powers[multiple];
                }
            }
            let side = if power < 0 { &mut below } else { &mut above };
            side.push(
                Integer::from(prime).pow_within(power.unsigned_abs() as u32, meter.budget())?,
            );
            meter.tick(1)?;
        }
        Ok(of(above, meter)?.checked_div(&of(below, meter)?).unwrap_or_default())
    }
}

/// Multiplies in pairs, so that the factors stay of similar size.
pub(crate) fn of(mut factors: Vec<Integer>, meter: &mut Meter<'_>) -> Result<Integer, Stopped> {
    while factors.len() > 1 {
        let pairs = factors.chunks(2).map(|pair| {
            meter.tick(1)?;
            pair[1..].iter().try_fold(pair[0].clone(), |a, b| a.times_within(b, meter.budget()))
        });
        factors = pairs.collect::<Result<_, _>>()?;
    }
    Ok(factors.pop().unwrap_or_else(|| 1.into()))
}
