//! Polynomials with integer coefficients. The highest coefficient is never 0.

use search_core::{Integer, Meter, Stopped};

/// A polynomial in x with integer coefficients of any size.
///
/// It prints and parses as Python and `SymPy` write it. With the `serde` feature it is stored as the
/// list of its [`coefficients`](Self::coefficients).
///
/// ```
/// use graph_puzzles::chromatic::Polynomial;
///
/// let triangle: Polynomial = "x**3 - 3*x**2 + 2*x".parse()?;
/// assert_eq!(triangle, Polynomial::new([0, 2, -3, 1]));
/// assert_eq!(triangle.falling_coefficients(), [0, 0, 0, 1]);
/// assert_eq!(triangle.chromatic_number(), Some(3));
/// assert_eq!(triangle.acyclic_orientations(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Polynomial(Vec<Integer>);

impl Polynomial {
    /// The highest degree that is computed or parsed.
    pub const MAX_DEGREE: usize = 1 << 20;

    /// The polynomial with these coefficients of 1, x, x² and so on.
    pub fn new(coefficients: impl IntoIterator<Item = impl Into<Integer>>) -> Self {
        let mut coefficients = Vec::from_iter(coefficients.into_iter().map(Into::into));
        while coefficients.pop_if(|highest| *highest == 0).is_some() {}
        Self(coefficients)
    }

    /// The highest power, or `None` for the polynomial 0.
    pub fn degree(&self) -> Option<usize> {
        self.0.len().checked_sub(1)
    }

    /// The coefficients of 1, x, x² and so on, up to the degree. The polynomial 0 has none.
    pub fn coefficients(&self) -> &[Integer] {
        &self.0
    }

    /// The coefficients of 1, x, x(x − 1), x(x − 1)(x − 2) and so on. For a graph, they count the ways
    /// to split the vertices into that many independent sets. It takes quadratic time.
    pub fn falling_coefficients(&self) -> Vec<Integer> {
        let mut coefficients = self.0.clone();
        (0..coefficients.len()).for_each(|root| divide(&mut coefficients[root..], root));
        coefficients
    }

    /// The value at `x`.
    pub fn at(&self, x: impl Into<Integer>) -> Integer {
        let x = x.into();
        self.0.iter().rfold(Integer::ZERO, |value, coefficient| value * &x + coefficient)
    }

    /// The fewest colors that a graph with this polynomial needs, or `None` if it has a loop. That is
    /// the first of 0, 1, 2 and so on that is no root.
    pub fn chromatic_number(&self) -> Option<usize> {
        (0..self.0.len()).find(|&colors| self.at(colors) != 0)
    }

    /// The ways to direct the edges of a graph with this polynomial, so that there is no cycle. By
    /// Stanley's theorem, that is the magnitude of the value at −1.
    pub fn acyclic_orientations(&self) -> Integer {
        let value = self.at(-1);
        if value < 0 { -value } else { value }
    }
}

/// The arithmetic of the engines, which can be stopped.
impl Polynomial {
    /// (x − `root`)^`exponent`.
    pub(super) fn linear_power(
        root: usize,
        exponent: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let mut coefficients = vec![Integer::ZERO; exponent + 1];
        let mut term = Integer::from(1);
        for (power, coefficient) in coefficients.iter_mut().enumerate().rev() {
            let next = (-(&term * root) * power).checked_div(&(exponent - power + 1).into());
            *coefficient = std::mem::replace(&mut term, next.unwrap_or_default());
            meter.tick(1)?;
        }
        Ok(Self(coefficients))
    }

    /// (x − 1)ⁿ + (−1)ⁿ(x − 1).
    pub(super) fn of_cycle(length: usize, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let mut cycle = Self::linear_power(1, length, meter)?;
        let sign = std::mem::take(&mut cycle.0[0]);
        cycle.0[1] += sign;
        Ok(cycle)
    }

    /// The inverse of [`falling_coefficients`](Self::falling_coefficients).
    pub(super) fn from_falling(falling: Self, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let mut coefficients = falling.0;
        for root in (0..coefficients.len()).rev() {
            for power in root + 1..coefficients.len() {
                let carried = &coefficients[power] * root;
                coefficients[power - 1] -= carried;
                meter.tick(1)?;
            }
        }
        Ok(Self(coefficients))
    }

    /// The polynomial whose coefficients are this one's falling ones.
    pub(super) fn into_falling(mut self, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        self.divide_by_falling(usize::MAX, meter)?;
        Ok(self)
    }

    /// The quotient by x(x − 1)…(x − `size` + 1), which is the polynomial of a clique.
    pub(super) fn over_clique(
        mut self,
        size: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        self.divide_by_falling(size, meter)?;
        self.0.drain(..size.min(self.0.len()));
        Ok(self)
    }

    /// Divides by x, x − 1 and so on. The remainders come first, and then the quotient.
    fn divide_by_falling(&mut self, factors: usize, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        (0..factors.min(self.0.len())).try_for_each(|root| {
            divide(&mut self.0[root..], root);
            meter.tick((self.0.len() - root) as u64)
        })
    }

    pub(super) fn times(&self, other: &Self, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let mut product = vec![Integer::ZERO; self.0.len() + other.0.len()];
        for (power, factor) in self.0.iter().enumerate().filter(|(_, factor)| **factor != 0) {
            for (sum, term) in product[power..].iter_mut().zip(&other.0) {
                *sum += term * factor;
                meter.tick(1)?;
            }
        }
        Ok(Self::new(product))
    }
}

/// Divides by x − `root`, and leaves the remainder followed by the quotient.
fn divide(coefficients: &mut [Integer], root: usize) {
    for power in (1..coefficients.len()).rev() {
        let carried = &coefficients[power] * root;
        coefficients[power - 1] += carried;
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Polynomial {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Integer>::deserialize(deserializer).map(Self::new)
    }
}
