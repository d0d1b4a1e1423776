//! The branching order that a user suggests.

use super::constraint::Term;
use super::problem::{Problem, ProblemError};
use super::sum::Sum;

/// Which variable to branch on next. Ties go to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariableOrder {
    /// The first that isn't fixed.
    Given,
    /// The one with the fewest values left.
    FewestValues,
    /// The one with the lowest value left.
    LowestMin,
    /// The one with the highest value left.
    HighestMax,
}

/// Which of a variable's values to try first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least.
    Min,
    /// The greatest.
    Max,
    /// The lower half of its range.
    LowerHalf,
    /// The upper half of its range.
    UpperHalf,
    /// One at random, by the solver's seed.
    Random,
}

#[derive(Clone, Debug)]
pub(in crate::constraints) struct Suggestion {
    pub terms: Vec<Term>,
    pub variables: VariableOrder,
    pub values: ValueOrder,
}

impl Problem {
    /// Suggests how to branch on these variables, after those of earlier suggestions. The search
    /// alternates between the suggestions and its own choice, so they change no answer, and a bad one
    /// costs about a quarter of the time. A sum of several variables is left out.
    ///
    /// # Errors
    ///
    /// If a variable belongs to another problem.
    pub fn suggest_order(
        &mut self,
        variables: impl IntoIterator<Item = impl Into<Sum>>,
        order: VariableOrder,
        values: ValueOrder,
    ) -> Result<(), ProblemError> {
        let sums = variables.into_iter().map(|it| self.checked_sum(&it.into()));
        let terms = sums
            .filter_map(|sum| sum.map(|it| it.as_term()).transpose())
            .collect::<Result<_, _>>()?;
        self.suggestions.push(Suggestion { terms, variables: order, values });
        Ok(())
    }
}
