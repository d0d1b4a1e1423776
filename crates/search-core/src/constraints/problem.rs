//! Building a problem. Each typed constraint becomes a table or a test over positions of values.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indexmap::{IndexMap, IndexSet};

use super::propagators::{Constraint, MOST_COMBINATIONS, Rule};
use super::variable::{Values, Variable};
use crate::TooLarge;

/// Variables and constraints. The [module](super) has an example.
///
/// A predicate must depend on its arguments alone. It is propagated fully once its variables have
/// no more than 65,536 combinations of values left.
pub struct Problem {
    /// Tells this problem's variables from those of others.
    pub(super) id: usize,
    pub(super) variables: Vec<Values>,
    pub(super) constraints: Vec<Constraint>,
}

/// Why a variable or a constraint can't be added to a [`Problem`], which is then unchanged.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// A variable belongs to another problem.
    #[error("a variable belongs to another problem")]
    ForeignVariable,
    /// A variable of a sum has a value outside of `i64`.
    #[error("a value in a sum doesn't fit in `i64`")]
    ValueOutOfRange,
    /// A variable has more than 65,536 values.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

impl Problem {
    /// A problem with no variables, which has one solution.
    pub fn new() -> Self {
        static PROBLEMS: AtomicUsize = AtomicUsize::new(0);
        Self { id: PROBLEMS.fetch_add(1, Relaxed), variables: Vec::new(), constraints: Vec::new() }
    }

    /// Adds a variable that takes one of these values. Repeated values count once.
    ///
    /// # Errors
    ///
    /// If there are more than 65,536 values.
    pub fn variable<T: Eq + Hash + Send + Sync + 'static>(
        &mut self,
        values: impl IntoIterator<Item = T>,
    ) -> Result<Variable<T>, ProblemError> {
        self.variables(values).map(|[variable]| variable)
    }

    /// Adds several variables with the same values.
    ///
    /// # Errors
    ///
    /// As for [`variable`](Self::variable).
    pub fn variables<T: Eq + Hash + Send + Sync + 'static, const N: usize>(
        &mut self,
        values: impl IntoIterator<Item = T>,
    ) -> Result<[Variable<T>; N], ProblemError> {
        let values = Vec::from_iter(values.into_iter().take(MOST_COMBINATIONS + 1));
        TooLarge::check("the number of values", values.len(), MOST_COMBINATIONS)?;
        let values = Arc::new(Vec::from_iter(IndexSet::<T>::from_iter(values)));
        Ok(std::array::from_fn(|_| {
            self.variables.push((values.clone(), values.len()));
            Variable { problem: self.id, index: self.variables.len() - 1, values: PhantomData }
        }))
    }

    /// Requires that no two of the variables have the same value.
    ///
    /// # Errors
    ///
    /// If one belongs to another problem.
    pub fn all_different<T: Eq + Hash + Send + Sync + 'static>(
        &mut self,
        variables: impl IntoIterator<Item = Variable<T>>,
    ) -> Result<(), ProblemError> {
        let (scope, lists): (_, Vec<_>) =
            variables.into_iter().map(|it| self.look_up(it)).collect::<Result<_, _>>()?;
        let mut numbers = HashMap::new();
        let mut number = |value| {
            let fresh = numbers.len();
            *numbers.entry(value).or_insert(fresh)
        };
        let classes = lists.iter().map(|values| values.iter().map(&mut number).collect()).collect();
        self.constraints
            .push(Constraint { scope, rule: Rule::AllDifferent(classes, numbers.len()) });
        Ok(())
    }

    /// Requires that the variables add up to `total`.
    ///
    /// # Errors
    ///
    /// As for [`linear`](Self::linear).
    pub fn sum<T: Copy + TryInto<i64> + Send + Sync + 'static>(
        &mut self,
        variables: impl IntoIterator<Item = Variable<T>>,
        total: i64,
    ) -> Result<(), ProblemError> {
        self.linear(variables.into_iter().map(|variable| (1, variable)), total..=total)
    }

    /// Requires that the sum of each weight times its variable is in `range`. It can't overflow.
    ///
    /// # Errors
    ///
    /// If a variable belongs to another problem, or has a value outside of `i64`.
    pub fn linear<T: Copy + TryInto<i64> + Send + Sync + 'static>(
        &mut self,
        terms: impl IntoIterator<Item = (i32, Variable<T>)>,
        range: impl RangeBounds<i64>,
    ) -> Result<(), ProblemError> {
        let mut tables = IndexMap::<usize, Vec<i128>>::new();
        for (weight, variable) in terms {
            let (index, values) = self.look_up(variable)?;
            let table = tables.entry(index).or_insert_with(|| vec![0; values.len()]);
            for (term, &value) in table.iter_mut().zip(values.iter()) {
                let value: i64 = value.try_into().map_err(|_| ProblemError::ValueOutOfRange)?;
                *term += i128::from(weight) * i128::from(value);
            }
        }
        let closed = |bound: Bound<&i64>, inward: i128, open: i128| match bound {
            Bound::Included(&end) => end.into(),
            Bound::Excluded(&end) => i128::from(end) + inward,
            Bound::Unbounded => open,
        };
        let range =
            closed(range.start_bound(), 1, i128::MIN)..=closed(range.end_bound(), -1, i128::MAX);
        let (scope, tables) = tables.into_iter().unzip();
        self.constraints.push(Constraint { scope, rule: Rule::Sum(tables, range) });
        Ok(())
    }

    /// Requires that a variable's value passes `test`.
    ///
    /// # Errors
    ///
    /// If it belongs to another problem.
    pub fn require<T: Send + Sync + 'static>(
        &mut self,
        variable: Variable<T>,
        test: impl Fn(&T) -> bool + Send + Sync + 'static,
    ) -> Result<(), ProblemError> {
        self.relate(variable, variable, move |value, _| test(value))
    }

    /// Requires that two variables' values pass `test`. Their types may differ.
    ///
    /// # Errors
    ///
    /// If one belongs to another problem.
    pub fn relate<A: Send + Sync + 'static, B: Send + Sync + 'static>(
        &mut self,
        a: Variable<A>,
        b: Variable<B>,
        test: impl Fn(&A, &B) -> bool + Send + Sync + 'static,
    ) -> Result<(), ProblemError> {
        let ((a, firsts), (b, seconds)) = (self.look_up(a)?, self.look_up(b)?);
        let rule =
            Rule::Predicate(Box::new(move |at| test(&firsts[at[0]], &seconds[at[at.len() - 1]])));
        self.constraints
            .push(Constraint { scope: if a == b { vec![a] } else { vec![a, b] }, rule });
        Ok(())
    }

    /// Requires that the values of any number of variables pass `test`, which gets them in order.
    ///
    /// # Errors
    ///
    /// If one belongs to another problem.
    pub fn relate_all<T: Send + Sync + 'static>(
        &mut self,
        variables: impl IntoIterator<Item = Variable<T>>,
        test: impl Fn(&[&T]) -> bool + Send + Sync + 'static,
    ) -> Result<(), ProblemError> {
        let mut scope = IndexSet::new();
        let argument = |variable| {
            self.look_up(variable).map(|(index, values)| (scope.insert_full(index).0, values))
        };
        let arguments = variables.into_iter().map(argument).collect::<Result<Vec<_>, _>>()?;
        let rule = Rule::Predicate(Box::new(move |at| {
            test(&Vec::from_iter(arguments.iter().map(|(position, values)| &values[at[*position]])))
        }));
        self.constraints.push(Constraint { scope: Vec::from_iter(scope), rule });
        Ok(())
    }

    fn look_up<T: Send + Sync + 'static>(
        &self,
        variable: Variable<T>,
    ) -> Result<(usize, Arc<Vec<T>>), ProblemError> {
        let entry = self.variables.get(variable.index).filter(|_| variable.problem == self.id);
        let values = entry.and_then(|(values, _)| Arc::clone(values).downcast().ok());
        Ok((variable.index, values.ok_or(ProblemError::ForeignVariable)?))
    }
}

impl Default for Problem {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (variables, constraints) = (self.variables.len(), self.constraints.len());
        f.debug_struct("Problem")
            .field("variables", &variables)
            .field("constraints", &constraints)
            .finish_non_exhaustive()
    }
}
