//! New variables that are functions of others.

use super::constraint::{Constraint, Term, Test};
use super::domain::Domain;
use super::handles::Int;
use super::problem::{Problem, ProblemError, checked_range};
use super::sum::Sum;

/// Functions, each of which returns a variable for its result. A call fails if a variable belongs to
/// another problem, or if an operand or the result could be beyond [`MAX_VALUE`](Self::MAX_VALUE).
///
/// ```
/// let mut problem = search_core::constraints::Problem::new();
/// let (width, height) = (problem.integer(1..=1000)?, problem.integer(1..=1000)?);
/// let area = problem.product(width, height)?;
/// problem.post(area.equals(2020))?;
/// let gap = problem.abs(width - height)?;
/// assert_eq!(problem.minimize(gap)?.value(), 101 - 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[expect(clippy::missing_errors_doc, reason = "the heading says it for all")]
impl Problem {
    /// The value of a sum.
    pub fn define(&mut self, sum: impl Into<Sum>) -> Result<Int, ProblemError> {
        self.call(|problem| {
            let sum = sum.into();
            let (low, high) = problem.bounds(problem.checked_sum(&sum)?.parts());
            let result = problem.declare(checked_range(low, high)?)?;
            problem.relation(true.into(), sum.equals(result), false).map(|it| problem.push(it))?;
            Ok(result)
        })
    }

    /// The greatest of the operands. With none, the problem has no solution.
    pub fn max(
        &mut self,
        operands: impl IntoIterator<Item = impl Into<Sum>>,
    ) -> Result<Int, ProblemError> {
        self.call(|problem| {
            problem.terms(operands).and_then(|it| problem.extreme(&it, 1, i128::MIN))
        })
    }

    /// The least of the operands. With none, the problem has no solution.
    pub fn min(
        &mut self,
        operands: impl IntoIterator<Item = impl Into<Sum>>,
    ) -> Result<Int, ProblemError> {
        self.call(|problem| {
            problem.terms(operands).and_then(|it| problem.extreme(&it, -1, i128::MIN))
        })
    }

    /// The absolute value.
    pub fn abs(&mut self, operand: impl Into<Sum>) -> Result<Int, ProblemError> {
        self.call(|problem| {
            problem.term(operand).and_then(|it| problem.extreme(&[it, it.affine(-1, 0)], 1, 0))
        })
    }

    /// The product of two operands.
    pub fn product(&mut self, a: impl Into<Sum>, b: impl Into<Sum>) -> Result<Int, ProblemError> {
        self.call(|problem| {
            let factors = [problem.term(a)?, problem.term(b)?];
            let [(a, b), (c, d)] = factors.map(|it| problem.bounds([it]));
            let corners = [a * c, a * d, b * c, b * d];
            let (low, high) = corners
                .into_iter()
                .fold((a * c, a * c), |(low, high), it| (low.min(it), high.max(it)));
            let result = problem.declare(checked_range(low, high)?)?;
            problem.push(Constraint::Product { factors, result: term_of(result) });
            Ok(result)
        })
    }

    /// The quotient and the remainder, as Rust's `/` and `%` give them. The divisor can't be 0.
    pub fn divide(
        &mut self,
        dividend: impl Into<Sum>,
        divisor: impl Into<Sum>,
    ) -> Result<(Int, Int), ProblemError> {
        self.call(|problem| {
            let (dividend, divisor) = (problem.term(dividend)?, problem.term(divisor)?);
            let [(low, high), (least, most)] = [dividend, divisor].map(|it| problem.bounds([it]));
            let (low, high, step) = (low.min(0), high.max(0), most.max(-least).max(1) - 1);
            let widest = high.max(-low);
            let range = if least > 0 {
                Domain::range(low / least, high / least)
            } else {
                Domain::range(-widest, widest)
            };
            let results = (
                problem.declare(range)?,
                problem.declare(Domain::range(low.max(-step), high.min(step)))?,
            );
            let (quotient, remainder) = (term_of(results.0), term_of(results.1));
            problem.push(Constraint::Division { dividend, divisor, quotient, remainder });
            Ok(results)
        })
    }

    /// The item at an index, counted from 0. The index can take no other values than those positions.
    ///
    /// ```
    /// let mut problem = search_core::constraints::Problem::new();
    /// let month = problem.integer(1..=4)?;
    /// let days = problem.element(month - 1, [31, 28, 31, 30])?;
    /// assert_eq!(problem.minimize(days)?.solution()[month], 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn element(
        &mut self,
        index: impl Into<Sum>,
        items: impl IntoIterator<Item = impl Into<Sum>>,
    ) -> Result<Int, ProblemError> {
        self.call(|problem| {
            let (index, items) = (problem.term(index)?, problem.terms(items)?);
            let domain = if items.iter().all(|it| it.scale == 0) {
                Domain::of(items.iter().map(|it| it.offset as i64))
            } else {
                let bounds = items.iter().map(|&it| problem.bounds([it]));
                let (low, high) = bounds
                    .fold((i128::MAX, i128::MIN), |all, it| (all.0.min(it.0), all.1.max(it.1)));
                Domain::range(low, high)
            };
            let result = problem.declare(domain)?;
            problem.push(Constraint::Element {
                index,
                items: items.into(),
                result: term_of(result),
            });
            Ok(result)
        })
    }

    /// The number of items that equal `value`. To count a constant, a sum of [`Int::is`] is enough.
    pub fn occurrences(
        &mut self,
        items: impl IntoIterator<Item = impl Into<Sum>>,
        value: impl Into<Sum>,
    ) -> Result<Int, ProblemError> {
        self.call(|problem| {
            let (value, mut total) = (value.into(), Sum::default());
            for item in items {
                let is_equal = problem.boolean()?;
                problem
                    .relation(is_equal, item.into().equals(&value), true)
                    .map(|it| problem.push(it))?;
                total += is_equal;
            }
            let result = problem.declare(Domain::range(0, total.terms.len() as i128))?;
            problem
                .relation(true.into(), total.equals(result), false)
                .map(|it| problem.push(it))?;
            Ok(result)
        })
    }

    /// The greatest operand if `sign` is 1, and the least if it is −1. `sign` × the result is at least `floor`.
    fn extreme(&mut self, operands: &[Term], sign: i128, floor: i128) -> Result<Int, ProblemError> {
        let operands = Vec::from_iter(operands.iter().map(|it| it.affine(sign, 0)));
        let bounds = operands.iter().map(|&it| self.bounds([it]));
        let (low, high) =
            bounds.fold((floor, i128::MIN), |all, it| (all.0.max(it.0), all.1.max(it.1)));
        let result = self.declare(Domain::range(low, high).mapped(sign, 0))?;
        self.push(Constraint::Max { operands, result: term_of(result).affine(sign, 0) });
        Ok(result)
    }
}

pub(super) fn term_of(variable: Int) -> Term {
    Term::of(variable.0.index, Test::Value)
}
