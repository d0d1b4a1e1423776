//! The values that a search has found, and their check.

use std::hash::{Hash, Hasher};
use std::ops::Index;

use super::{Problem, Variable};

/// A value for each variable of a [`Problem`]. Index it by a [`Variable`]; that panics for one of
/// another problem.
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    pub(super) problem: &'a Problem,
    pub(super) values: Vec<usize>,
}

impl<'a> Solution<'a> {
    /// A variable's value, or `None` if it belongs to another problem.
    pub fn get<T: 'static>(&self, variable: Variable<T>) -> Option<&'a T> {
        let (values, _) = self
            .problem
            .variables
            .get(variable.index)
            .filter(|_| variable.problem == self.problem.id)?;
        values.downcast_ref::<Vec<T>>()?.get(self.values[variable.index])
    }

    /// Checks the values against each constraint, with no propagation.
    ///
    /// # Errors
    ///
    /// The first constraint that is broken.
    pub fn verify(&self) -> Result<(), Flaw> {
        let broken = self.problem.constraints.iter().position(|it| !it.holds(&self.values));
        broken.map_or(Ok(()), |constraint| Err(Flaw { constraint }))
    }
}

impl<T: 'static> Index<Variable<T>> for Solution<'_> {
    type Output = T;

    fn index(&self, variable: Variable<T>) -> &T {
        self.get(variable).expect("the variable must belong to the solution's problem")
    }
}

impl PartialEq for Solution<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.problem.id, &self.values) == (other.problem.id, &other.values)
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
