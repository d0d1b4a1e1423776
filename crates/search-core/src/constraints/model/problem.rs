//! A problem's variables and constraints, and the checks that every new constraint goes through.

use std::any::Any;
use std::collections::HashMap;
use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::branching::Suggestion;
use super::constraint::{Comparison, Constraint, Linear, Term, Test};
use super::domain::{Domain, MAX_VALUE};
use super::handles::{Bool, Handle, Int};
use super::sum::{MAX_MAGNITUDE, Sum};
use super::typed::Numbers;
use crate::TooLarge;

const MAX_VARIABLES: usize = 1 << 24;

/// Variables and constraints. The [module](crate::constraints) has an example and a table of the
/// constraints.
///
/// A clone has the same variables, so their handles work for both. Each call that adds a constraint, or
/// a variable that is a function of others, has the next [number](Self::constraint_count).
#[derive(Clone)]
pub struct Problem {
    id: Id,
    pub(in crate::constraints) variables: Vec<Declaration>,
    /// Each with the number of the call that added it.
    pub(in crate::constraints) constraints: Vec<(usize, Constraint)>,
    pub(in crate::constraints) suggestions: Vec<Suggestion>,
    calls: usize,
    /// For each list of typed values that was used in a sum, by its address, those values as numbers.
    pub(super) numbers: HashMap<usize, Numbers>,
}

/// Marks the variables that a problem adds. A clone gets its own, so that the variables that two
/// copies add later can be told apart.
struct Id(u64);

impl Id {
    fn new() -> Self {
        static PROBLEMS: AtomicUsize = AtomicUsize::new(0);
        Self(PROBLEMS.fetch_add(1, Relaxed) as u64)
    }
}

impl Clone for Id {
    fn clone(&self) -> Self {
        Self::new()
    }
}

#[derive(Clone)]
pub(in crate::constraints) struct Declaration {
    owner: u64,
    pub domain: Domain,
    /// For a typed variable, its `Vec<T>`.
    pub values: Option<Arc<dyn Any + Send + Sync>>,
}

/// Why a variable or a constraint can't be added to a [`Problem`], which is then unchanged.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// A variable belongs to another problem.
    #[error("a variable belongs to another problem")]
    ForeignVariable,
    /// A typed variable of a sum has a value outside of `i64`, an integer could be further from 0 than
    /// [`Problem::MAX_VALUE`], or the terms of a sum could add up to more than 2¹⁰⁴.
    #[error("a value or a sum could be too large")]
    ValueOutOfRange,
    /// A typed variable has more than 65,536 values, or the problem more than 2²⁴ variables.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A row or a list doesn't have the length of the one that it goes with.
    #[error("found {found} items, expected {expected}")]
    Length {
        /// Its length.
        found: usize,
        /// The length that it should have.
        expected: usize,
    },
    /// An edge names a node that isn't in the list.
    #[error("there is no node {0}")]
    NoSuchNode(usize),
}

impl Problem {
    /// No integer can be further from 0 than this, which is 2⁶¹.
    pub const MAX_VALUE: i64 = MAX_VALUE;

    /// A problem with no variables, which has one solution.
    pub fn new() -> Self {
        let (variables, constraints, suggestions, numbers) = Default::default();
        Self { id: Id::new(), variables, constraints, suggestions, calls: 0, numbers }
    }

    /// Adds an integer variable. Its cost doesn't depend on the width of its range.
    ///
    /// # Errors
    ///
    /// If the range is unbounded or goes beyond [`MAX_VALUE`](Self::MAX_VALUE).
    pub fn integer(&mut self, range: impl RangeBounds<i64>) -> Result<Int, ProblemError> {
        let (low, high) = ends(&range);
        self.declare(checked_range(low, high)?)
    }

    /// Adds `count` integer variables with the same range.
    ///
    /// # Errors
    ///
    /// As for [`integer`](Self::integer), or if the problem would have too many variables.
    pub fn integers(
        &mut self,
        count: usize,
        range: impl RangeBounds<i64>,
    ) -> Result<Vec<Int>, ProblemError> {
        let (low, high) = ends(&range);
        self.declare_many(count, &checked_range(low, high)?)
    }

    /// Adds an integer variable that takes one of these values.
    ///
    /// # Errors
    ///
    /// If one is beyond [`MAX_VALUE`](Self::MAX_VALUE), or there are more than 2²⁴.
    pub fn integer_among(
        &mut self,
        values: impl IntoIterator<Item = i64>,
    ) -> Result<Int, ProblemError> {
        let values = Vec::from_iter(values.into_iter().take(MAX_VARIABLES + 1));
        TooLarge::check("the number of values", values.len(), MAX_VARIABLES)?;
        values.iter().try_for_each(|&it| checked_range(it.into(), it.into()).map(drop))?;
        self.declare(Domain::of(values))
    }

    /// Adds a boolean variable.
    ///
    /// # Errors
    ///
    /// If the problem would have too many variables.
    pub fn boolean(&mut self) -> Result<Bool, ProblemError> {
        Ok(self.integer(0..=1)?.is(1))
    }

    /// Adds `count` boolean variables.
    ///
    /// # Errors
    ///
    /// If the problem would have too many variables.
    pub fn booleans(&mut self, count: usize) -> Result<Vec<Bool>, ProblemError> {
        Ok(self.integers(count, 0..=1)?.into_iter().map(|it| it.is(1)).collect())
    }

    /// The number of constraints so far. It is the number that the next one gets in a
    /// [`Flaw`](crate::constraints::Flaw) or a [conflict](Self::conflict).
    pub fn constraint_count(&self) -> usize {
        self.calls
    }

    pub(super) fn declare(&mut self, domain: Domain) -> Result<Int, ProblemError> {
        TooLarge::check("the number of variables", self.variables.len() + 1, MAX_VARIABLES)?;
        self.variables.push(Declaration { owner: self.id.0, domain, values: None });
        Ok(Int(Handle { owner: self.id.0, index: self.variables.len() - 1 }))
    }

    pub(super) fn declare_many(
        &mut self,
        count: usize,
        domain: &Domain,
    ) -> Result<Vec<Int>, ProblemError> {
        TooLarge::check(
            "the number of variables",
            self.variables.len().saturating_add(count),
            MAX_VARIABLES,
        )?;
        (0..count).map(|_| self.declare(domain.clone())).collect()
    }

    /// Runs one public call that adds constraints, and undoes it if it fails.
    pub(super) fn call<T>(
        &mut self,
        add: impl FnOnce(&mut Self) -> Result<T, ProblemError>,
    ) -> Result<T, ProblemError> {
        let before = (self.variables.len(), self.constraints.len());
        let outcome = add(self);
        if outcome.is_ok() {
            self.calls += 1;
        } else {
            self.variables.truncate(before.0);
            self.constraints.truncate(before.1);
        }
        outcome
    }

    /// A call that adds one constraint.
    pub(super) fn impose(
        &mut self,
        make: impl FnOnce(&mut Self) -> Result<Constraint, ProblemError>,
    ) -> Result<(), ProblemError> {
        self.call(|problem| make(problem).map(|constraint| problem.push(constraint)))
    }

    pub(super) fn push(&mut self, constraint: Constraint) {
        self.constraints.push((self.calls, constraint));
    }

    pub(in crate::constraints) fn declaration(
        &self,
        handle: Handle,
    ) -> Result<&Declaration, ProblemError> {
        let found = self.variables.get(handle.index).filter(|it| it.owner == handle.owner);
        found.ok_or(ProblemError::ForeignVariable)
    }

    pub(in crate::constraints) fn checked_sum(&self, sum: &Sum) -> Result<Linear, ProblemError> {
        let mut magnitude = sum.constant.unsigned_abs();
        for &(weight, handle, test) in &sum.terms {
            let domain = &self.declaration(handle)?.domain;
            let largest =
                if test == Test::Value { domain.max().max(-domain.min()).max(1) } else { 1 };
            magnitude = magnitude.saturating_add(
                weight.unsigned_abs().saturating_mul(largest.unsigned_abs().into()),
            );
        }
        if sum.has_overflowed || magnitude > MAX_MAGNITUDE {
            return Err(ProblemError::ValueOutOfRange);
        }
        let terms =
            sum.terms.iter().map(|&(weight, it, test)| Term::of(it.index, test).affine(weight, 0));
        Ok(Linear::of(terms.chain([Term::constant(sum.constant)])))
    }

    pub(in crate::constraints) fn condition(&self, condition: Bool) -> Result<Term, ProblemError> {
        let term = match condition.variable {
            Some((handle, test)) => {
                self.declaration(handle).map(|_| Term::of(handle.index, test))?
            }
            None => Term::constant(0),
        };
        Ok(if condition.is_negated { term.not() } else { term })
    }

    /// The least and the greatest value that the declared domains allow.
    pub(in crate::constraints) fn bounds(
        &self,
        terms: impl IntoIterator<Item = Term>,
    ) -> (i128, i128) {
        terms.into_iter().fold((0, 0), |(low, high), term| {
            let domain = term
                .variable()
                .filter(|_| term.source.test == Test::Value)
                .map(|it| &self.variables[it].domain);
            let ends = domain.map_or([0, 1], |it| [it.min(), it.max()]);
            let [a, b] = ends.map(|it| term.scale * i128::from(it) + term.offset);
            (low + a.min(b), high + a.max(b))
        })
    }

    /// A sum as one term. If it has several variables, that takes a new one.
    pub(super) fn term(&mut self, sum: impl Into<Sum>) -> Result<Term, ProblemError> {
        let sum = self.checked_sum(&sum.into())?;
        let (low, high) = self.bounds(sum.parts());
        let domain = checked_range(low, high)?;
        if let Some(term) = sum.as_term() {
            return Ok(term);
        }
        let total = Term::of(self.declare(domain)?.0.index, Test::Value);
        let sum = Linear::of(sum.parts().chain([total.affine(-1, 0)]));
        self.push(Constraint::Linear {
            sum,
            comparison: Comparison::Equal,
            condition: Term::TRUE,
            is_exact: false,
        });
        Ok(total)
    }

    pub(super) fn terms(
        &mut self,
        sums: impl IntoIterator<Item = impl Into<Sum>>,
    ) -> Result<Vec<Term>, ProblemError> {
        sums.into_iter().map(|sum| self.term(sum)).collect()
    }
}

/// The first and the last number of a range, which are beyond `i64` where it is unbounded.
pub(super) fn ends(range: &impl RangeBounds<i64>) -> (i128, i128) {
    let closed = |bound: Bound<&i64>, inward: i128, open: i128| match bound {
        Bound::Included(&end) => end.into(),
        Bound::Excluded(&end) => i128::from(end) + inward,
        Bound::Unbounded => open,
    };
    (closed(range.start_bound(), 1, i128::MIN), closed(range.end_bound(), -1, i128::MAX))
}

pub(in crate::constraints) fn checked_range(low: i128, high: i128) -> Result<Domain, ProblemError> {
    let fits = low > high || low >= (-MAX_VALUE).into() && high <= MAX_VALUE.into();
    fits.then(|| Domain::range(low, high)).ok_or(ProblemError::ValueOutOfRange)
}

impl Default for Problem {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Problem")
            .field("variables", &self.variables.len())
            .field("constraints", &self.calls)
            .finish_non_exhaustive()
    }
}
