//! The values that a search has found, and their check.

use std::hash::{Hash, Hasher};
use std::ops::Index;

use super::meaning;
use crate::constraints::{Bool, Int, Problem, Sum, Variable};

const FOREIGN: &str = "the variable must belong to the solution's problem";

/// A value for each variable of a [`Problem`]. Index it by an [`Int`], a [`Bool`] or a [`Variable`]; that
/// panics for one of another problem.
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    pub(in crate::constraints) problem: &'a Problem,
    pub(in crate::constraints) values: Vec<i64>,
}

impl<'a> Solution<'a> {
    /// A typed variable's value, or `None` if it belongs to another problem.
    pub fn get<T: 'static>(&self, variable: Variable<T>) -> Option<&'a T> {
        self.problem.typed_value(variable, *self.values.get(variable.position().0.index)?)
    }

    /// The value of an [`Int`], a [`Bool`] or a [`Sum`]. It is `None` if a variable belongs to another
    /// problem, or if the value doesn't fit.
    pub fn value(&self, sum: impl Into<Sum>) -> Option<i64> {
        let sum = self.problem.checked_sum(&sum.into()).ok()?;
        sum.parts().map(|it| meaning::value(it, &self.values)).sum::<i128>().try_into().ok()
    }

    /// Checks the values against each constraint, with none of the engine's code.
    ///
    /// # Errors
    ///
    /// The first constraint that is broken. A value outside its variable's range counts as a broken
    /// constraint after the last.
    pub fn verify(&self) -> Result<(), Flaw> {
        let Problem { variables, constraints, .. } = self.problem;
        if !variables.iter().zip(&self.values).all(|(it, &value)| it.domain.contains(value)) {
            return Err(Flaw { constraint: self.problem.constraint_count() });
        }
        let broken = constraints.iter().find(|it| !meaning::holds(&it.1, &self.values));
        broken.map_or(Ok(()), |it| Err(Flaw { constraint: it.0 }))
    }
}

impl<T: 'static> Index<Variable<T>> for Solution<'_> {
    type Output = T;

    fn index(&self, variable: Variable<T>) -> &T {
        self.get(variable).expect(FOREIGN)
    }
}

impl Index<Int> for Solution<'_> {
    type Output = i64;

    fn index(&self, variable: Int) -> &i64 {
        self.problem.declaration(variable.0).map(|_| &self.values[variable.0.index]).expect(FOREIGN)
    }
}

impl Index<Bool> for Solution<'_> {
    type Output = bool;

    fn index(&self, condition: Bool) -> &bool {
        let term = self.problem.condition(condition).expect(FOREIGN);
        if meaning::value(term, &self.values) == 1 { &true } else { &false }
    }
}

impl PartialEq for Solution<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.problem, other.problem) && self.values == other.values
    }
}

impl Eq for Solution<'_> {}

impl Hash for Solution<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.values.hash(hasher);
    }
}

/// A constraint that doesn't hold. See [`Solution::verify`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("constraint {} is broken", .constraint + 1)]
pub struct Flaw {
    constraint: usize,
}

impl Flaw {
    /// The constraint's position, in the order in which they were added.
    pub fn constraint(&self) -> usize {
        self.constraint
    }
}
