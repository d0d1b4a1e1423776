//! Variables over values of any type, and predicates on them.
//!
//! Variables with equal lists of values share one list, so that memory grows with the model and not with
//! the variables times their values.

use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::RangeBounds;
use std::sync::Arc;

use indexmap::IndexSet;

use super::constraint::{Constraint, Term};
use super::domain::{Domain, MAX_VALUE};
use super::functions::term_of;
use super::handles::{Bool, Int, Variable};
use super::problem::{Problem, ProblemError, ends};
use super::sum::Sum;
use crate::TooLarge;

const MAX_VALUES: usize = 1 << 16;
/// A new list of values is compared with those of this many variables before it.
const RECENT: usize = 8;

/// A list of values as numbers.
#[derive(Clone)]
pub(super) enum Numbers {
    /// The first value, and the step from each to the next.
    Progression(i128, i128),
    Listed(Arc<[Term]>),
}

/// Typed variables.
impl Problem {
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
        self.variable_list(N, values).map(|list| std::array::from_fn(|at| list[at]))
    }

    /// Like [`variables`](Self::variables), for a count that is known only at run time.
    ///
    /// # Errors
    ///
    /// As for [`variable`](Self::variable), or if the problem would have too many variables.
    pub fn variable_list<T: Eq + Hash + Send + Sync + 'static>(
        &mut self,
        count: usize,
        values: impl IntoIterator<Item = T>,
    ) -> Result<Vec<Variable<T>>, ProblemError> {
        let values = Vec::from_iter(values.into_iter().take(MAX_VALUES + 1));
        TooLarge::check("the number of values", values.len(), MAX_VALUES)?;
        let recent = self.variables.iter().rev().take(RECENT);
        let mut recent = recent.filter_map(|it| it.values.clone()?.downcast::<Vec<T>>().ok());
        let known = recent.find(|list| **list == values);
        let values =
            known.unwrap_or_else(|| Arc::new(Vec::from_iter(IndexSet::<T>::from_iter(values))));
        let positions = self.declare_many(count, &Domain::range(0, values.len() as i128 - 1))?;
        let typed = |position: Int| {
            self.variables[position.0.index].values = Some(values.clone());
            Variable { position, values: PhantomData }
        };
        Ok(positions.into_iter().map(typed).collect())
    }

    /// Whether a typed variable has this value.
    ///
    /// # Errors
    ///
    /// If it belongs to another problem.
    pub fn is<T: PartialEq + Send + Sync + 'static>(
        &self,
        variable: Variable<T>,
        value: &T,
    ) -> Result<Bool, ProblemError> {
        let position =
            (0..).zip(self.values_of(variable)?.iter()).find(|it| it.1 == value).map(|it| it.0);
        Ok(position.map_or(false.into(), |at| variable.position.is(at)))
    }

    /// The value of a typed variable, for use with the constraints on integers.
    ///
    /// # Errors
    ///
    /// As for [`linear`](Self::linear).
    pub fn number<T: Copy + TryInto<i64> + Send + Sync + 'static>(
        &mut self,
        variable: Variable<T>,
    ) -> Result<Sum, ProblemError> {
        self.call(|problem| problem.as_sum(variable))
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
        self.call(|problem| {
            let terms =
                terms.into_iter().map(|(weight, it)| Ok(problem.as_sum(it)? * i64::from(weight)));
            let sum: Sum = terms.sum::<Result<_, ProblemError>>()?;
            let (low, high) = ends(&range);
            let relations = match (Sum::constant(low), Sum::constant(high)) {
                (total, _) if low == high => vec![sum.equals(total)],
                (least, most) => {
                    let least = (low > i128::MIN).then(|| sum.clone().at_least(least));
                    least.into_iter().chain((high < i128::MAX).then(|| sum.at_most(most))).collect()
                }
            };
            relations.into_iter().try_for_each(|it| {
                problem.relation(true.into(), it, false).map(|it| problem.push(it))
            })
        })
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
        self.impose(|problem| {
            let (firsts, seconds) = (problem.values_of(a)?, problem.values_of(b)?);
            let mut scope = vec![term_of(a.position), term_of(b.position)];
            scope.dedup();
            let test =
                move |at: &[i64]| test(item(&firsts, at[0]), item(&seconds, at[at.len() - 1]));
            Ok(Constraint::Predicate { scope, test: Arc::new(test) })
        })
    }

    /// Requires that the values of any number of variables pass `test`, which gets them in order, and must
    /// depend on them alone.
    ///
    /// The engine removes each value that is in no passing combination, however many combinations there
    /// are. Finding that out takes many calls of `test`, so it spreads them over the search: after the
    /// first million, it makes a thousand more each time that the variables change. A
    /// [table](Self::table), an [automaton](Self::regular) or a [propagator](Self::custom) is far faster.
    ///
    /// # Errors
    ///
    /// If one belongs to another problem.
    pub fn relate_all<T: Send + Sync + 'static>(
        &mut self,
        variables: impl IntoIterator<Item = Variable<T>>,
        test: impl Fn(&[&T]) -> bool + Send + Sync + 'static,
    ) -> Result<(), ProblemError> {
        self.impose(|problem| {
            let mut scope = IndexSet::new();
            let argument = |it: Variable<T>| {
                problem.values_of(it).map(|values| (scope.insert_full(it.position).0, values))
            };
            let arguments = variables.into_iter().map(argument).collect::<Result<Vec<_>, _>>()?;
            let test = move |at: &[i64]| {
                let values = arguments.iter().map(|(position, values)| item(values, at[*position]));
                test(&values.collect::<smallvec::SmallVec<[_; 16]>>())
            };
            Ok(Constraint::Predicate {
                scope: scope.into_iter().map(term_of).collect(),
                test: Arc::new(test),
            })
        })
    }

    /// Terms that are equal exactly when the variables' values are.
    pub(super) fn comparable_terms<T: Eq + Hash + Send + Sync + 'static>(
        &mut self,
        variables: &[Variable<T>],
    ) -> Result<Vec<Term>, ProblemError> {
        let lists =
            variables.iter().map(|&it| self.values_of(it)).collect::<Result<Vec<_>, _>>()?;
        let (mut classes, mut numbers, mut terms) = (HashMap::new(), HashMap::new(), Vec::new());
        for (variable, list) in variables.iter().zip(&lists) {
            let numbers = numbers.entry(Arc::as_ptr(list)).or_insert_with(|| {
                Numbers::of(&Vec::from_iter(list.iter().map(|value| {
                    let fresh = classes.len() as i128;
                    *classes.entry(value).or_insert(fresh)
                })))
            });
            let class = self.look_up(variable.position, numbers)?;
            terms.push(self.term(class)?);
        }
        Ok(terms)
    }

    fn as_sum<T: Copy + TryInto<i64> + Send + Sync + 'static>(
        &mut self,
        variable: Variable<T>,
    ) -> Result<Sum, ProblemError> {
        let values = self.values_of(variable)?;
        let address = Arc::as_ptr(&values).addr();
        let numbers = match self.numbers.entry(address) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => {
                let numbers = values.iter().map(|&it| it.try_into().ok().map(i128::from));
                let numbers = numbers.collect::<Option<Vec<_>>>();
                place.insert(Numbers::of(&numbers.ok_or(ProblemError::ValueOutOfRange)?)).clone()
            }
        };
        self.look_up(variable.position, &numbers)
    }

    /// The number at a position.
    fn look_up(&mut self, position: Int, numbers: &Numbers) -> Result<Sum, ProblemError> {
        match numbers {
            &Numbers::Progression(first, step) => {
                Ok(Sum::from(position).scaled(step) + Sum::constant(first))
            }
            // No variable could hold these numbers.
            Numbers::Listed(items) if items.iter().any(|it| it.offset.abs() > MAX_VALUE.into()) => {
                Ok((0..)
                    .zip(items.iter())
                    .map(|(at, it)| Sum::from(position.is(at)).scaled(it.offset))
                    .sum())
            }
            Numbers::Listed(items) => {
                let result = self.declare(Domain::of(items.iter().map(|it| it.offset as i64)))?;
                self.push(Constraint::Element {
                    index: term_of(position),
                    items: Arc::clone(items),
                    result: term_of(result),
                });
                Ok(result.into())
            }
        }
    }

    pub(in crate::constraints) fn typed_value<T: 'static>(
        &self,
        variable: Variable<T>,
        position: i64,
    ) -> Option<&T> {
        let values = self.declaration(variable.position.0).ok()?.values.as_ref()?;
        values.downcast_ref::<Vec<T>>()?.get(usize::try_from(position).ok()?)
    }

    fn values_of<T: Send + Sync + 'static>(
        &self,
        variable: Variable<T>,
    ) -> Result<Arc<Vec<T>>, ProblemError> {
        let values = self.declaration(variable.position.0)?.values.clone();
        values.and_then(|it| it.downcast().ok()).ok_or(ProblemError::ForeignVariable)
    }
}

impl Numbers {
    fn of(numbers: &[i128]) -> Self {
        let step = numbers.get(1).map_or(0, |second| second - numbers[0]);
        if numbers.windows(2).all(|two| two[1] - two[0] == step) {
            Self::Progression(numbers.first().copied().unwrap_or(0), step)
        } else {
            Self::Listed(numbers.iter().copied().map(Term::constant).collect())
        }
    }
}

#[expect(clippy::cast_sign_loss, reason = "a position is never negative")]
fn item<T>(values: &[T], position: i64) -> &T {
    &values[position as usize]
}
