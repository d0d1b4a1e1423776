//! Linear relations and clauses, with or without a condition.

use super::constraint::{Constraint, Term};
use super::handles::Bool;
use super::problem::{Problem, ProblemError};
use super::sum::Relation;

/// Relations and logic. Each call fails if a variable belongs to another problem, or if a sum could be
/// [too large](ProblemError::ValueOutOfRange).
#[expect(clippy::missing_errors_doc, reason = "the heading says it for all")]
impl Problem {
    /// Requires that a relation, or a [`Bool`], holds. The [module](crate::constraints) has an example.
    pub fn post(&mut self, relation: impl Into<Relation>) -> Result<(), ProblemError> {
        self.post_if(true.into(), relation)
    }

    /// Requires that a relation holds only if a condition does.
    ///
    /// ```
    /// let mut problem = search_core::constraints::Problem::new();
    /// let (is_open, made) = (problem.boolean()?, problem.integer(0..=9)?);
    /// problem.post_if(!is_open, made.equals(0))?;
    /// assert_eq!(problem.count()?, 11);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn post_if(
        &mut self,
        condition: Bool,
        relation: impl Into<Relation>,
    ) -> Result<(), ProblemError> {
        self.impose(|problem| problem.relation(condition, relation.into(), false))
    }

    /// Requires that a relation holds exactly when a condition does.
    pub fn post_iff(&mut self, condition: Bool, relation: Relation) -> Result<(), ProblemError> {
        self.impose(|problem| problem.relation(condition, relation, true))
    }

    /// A new boolean that is true exactly when a relation holds.
    ///
    /// ```
    /// let mut problem = search_core::constraints::Problem::new();
    /// let dice = problem.integers(2, 1..=6)?;
    /// let is_double = problem.reify(dice[0].equals(dice[1]))?;
    /// let is_high = problem.reify((dice[0] + dice[1]).at_least(11))?;
    /// problem.clause([is_double, is_high])?;
    /// assert_eq!(problem.count()?, 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reify(&mut self, relation: Relation) -> Result<Bool, ProblemError> {
        self.call(|problem| {
            let result = problem.boolean()?;
            problem.relation(result, relation, true).map(|it| problem.push(it)).map(|()| result)
        })
    }

    /// Requires that at least one of the conditions holds. [`reify`](Self::reify) has an example.
    pub fn clause(
        &mut self,
        conditions: impl IntoIterator<Item = Bool>,
    ) -> Result<(), ProblemError> {
        self.impose(|problem| {
            Ok(Constraint::Any { conditions: problem.conditions(conditions)?, result: Term::TRUE })
        })
    }

    /// A new boolean that is true exactly when at least one of the conditions holds.
    pub fn any(
        &mut self,
        conditions: impl IntoIterator<Item = Bool>,
    ) -> Result<Bool, ProblemError> {
        self.call(|problem| {
            let (conditions, result) = (problem.conditions(conditions)?, problem.boolean()?);
            problem.push(Constraint::Any { conditions, result: problem.condition(result)? });
            Ok(result)
        })
    }

    /// A new boolean that is true exactly when all of the conditions hold.
    pub fn all(
        &mut self,
        conditions: impl IntoIterator<Item = Bool>,
    ) -> Result<Bool, ProblemError> {
        Ok(!self.any(conditions.into_iter().map(|it| !it))?)
    }

    pub(super) fn conditions(
        &self,
        conditions: impl IntoIterator<Item = Bool>,
    ) -> Result<Vec<Term>, ProblemError> {
        conditions.into_iter().map(|it| self.condition(it)).collect()
    }

    pub(super) fn relation(
        &self,
        condition: Bool,
        relation: Relation,
        is_exact: bool,
    ) -> Result<Constraint, ProblemError> {
        let Relation { difference, comparison } = relation;
        let (sum, condition) = (self.checked_sum(&difference)?, self.condition(condition)?);
        Ok(Constraint::Linear { sum, comparison, condition, is_exact })
    }
}
