//! Simplifying before any literal exists: a constraint on one variable narrows its domain, and an
//! equation between two replaces one of them with the other.

use super::Builder;
use crate::Stopped;
use crate::constraints::model::constraint::{Comparison, Constraint, Linear, Term, Test};
use crate::constraints::model::domain::Domain;

/// A replacement may scale or shift only where all numbers are below this, so that sums can't overflow.
const LARGEST_SHIFT: i128 = 1 << 20;
/// A multiple of a variable can replace another if it has at most this many values.
const LARGEST_SCALED: u64 = 128;

impl Builder<'_, '_, '_> {
    /// Returns the constraints that still have to be encoded. If a domain is empty, that is none of
    /// them, and the clauses are refuted.
    pub(super) fn presolve<'c>(
        &mut self,
        constraints: &[&'c Constraint],
    ) -> Result<Vec<&'c Constraint>, Stopped> {
        let mut remaining = Vec::new();
        for &constraint in constraints {
            constraint
                .variables()
                .into_iter()
                .try_for_each(|it| self.spend(4).map(|()| _ = self.slot(it)))?;
            if !self.absorb(constraint)? {
                remaining.push(constraint);
            }
        }
        if self.encoding.slots.values().any(|slot| slot.domain.ranges().is_empty()) {
            self.clause(&[])?;
            remaining.clear();
        }
        Ok(remaining)
    }

    /// Narrows domains by a constraint, and says whether that has left nothing of it.
    fn absorb(&mut self, constraint: &Constraint) -> Result<bool, Stopped> {
        let positions = |count: usize| Domain::range(0, count as i128 - 1);
        match constraint {
            &Constraint::Linear { ref sum, comparison, condition, is_exact } => {
                let (sum, condition) = (self.resolve_sum(sum.parts()), self.resolve(condition));
                let is_true = condition.scale == 0 && condition.offset == 1;
                return Ok(match sum.as_term() {
                    Some(term) if is_true || is_exact => {
                        self.equate([holds(term, comparison), condition.affine(-1, 0)])
                    }
                    _ => is_true && comparison == Comparison::Equal && self.equate(sum.parts()),
                });
            }
            Constraint::Any { conditions, result } if conditions.len() == 1 => {
                return Ok(self.equate([conditions[0], result.affine(-1, 0)]));
            }
            Constraint::Predicate { scope, test } if scope.len() == 1 => {
                let declared = &self.encoding.problem.variables[scope[0].source.variable].domain;
                let mut passing = Vec::new();
                for value in declared.values() {
                    passing.extend(test(&[value]).then_some(value));
                    self.spend(8)?;
                }
                self.restrict(scope[0], &Domain::of(passing));
                return Ok(true);
            }
            Constraint::Table { columns, cells, .. } => {
                for (at, &column) in columns.iter().enumerate() {
                    let values = cells.iter().skip(at).step_by(columns.len());
                    self.restrict(column, &Domain::of(values.copied()));
                    self.spend(cells.len() / columns.len())?;
                }
            }
            Constraint::Regular { word, automaton } => {
                let symbols = Domain::of(automaton.moves.iter().map(|it| it.1));
                word.iter().for_each(|&it| self.restrict(it, &symbols));
            }
            Constraint::Element { index, items, .. } => {
                self.restrict(*index, &positions(items.len()));
            }
            Constraint::Inverse(lists) => {
                lists
                    .iter()
                    .flatten()
                    .for_each(|&it| self.restrict(it, &positions(lists[0].len())));
            }
            Constraint::Circuit { successors, .. } => {
                successors.iter().for_each(|&it| self.restrict(it, &positions(successors.len())));
            }
            Constraint::NoOverlap(tasks) => {
                tasks.iter().for_each(|task| self.require(task[1].is_at_least(0)));
            }
            Constraint::Cumulative { tasks, capacity } => {
                let sizes = tasks.iter().flat_map(|task| &task[1..]).chain([capacity]);
                sizes.for_each(|size| self.require(size.is_at_least(0)));
            }
            _ => {}
        }
        Ok(false)
    }

    fn require(&mut self, condition: Term) {
        let test = self.resolve(condition).is_at_least(1);
        let Some(variable) = test.variable() else {
            if test.offset == 0 {
                self.encoding.clauses.at_least_one(&[]);
            }
            return;
        };
        let domain = &mut self.slot(variable).domain;
        let (low, high) = match (test.source.test, test.scale > 0) {
            (Test::AtLeast(value), true) => (value.into(), i128::MAX),
            (Test::AtLeast(value), false) => (i128::MIN, i128::from(value) - 1),
            (Test::Equal(value), true) => (value.into(), value.into()),
            (Test::Equal(value), false) => return domain.remove(value),
            (Test::Value, _) => return,
        };
        *domain = domain.intersection(&Domain::range(low, high));
    }

    /// Requires that a term's value is in a set.
    fn restrict(&mut self, term: Term, allowed: &Domain) {
        let term = self.resolve(term);
        let Some(variable) = term.variable().filter(|_| term.source.test == Test::Value) else {
            for value in [term.offset, term.offset + term.scale] {
                if !i64::try_from(value).is_ok_and(|it| allowed.contains(it)) {
                    self.require(term.is(value).not());
                }
            }
            return;
        };
        let (step, sign) = (term.scale.abs(), term.scale.signum());
        let ranges = allowed.ranges().iter().map(|&(low, high)| {
            (
                -(term.offset - i128::from(low)).div_euclid(step),
                (i128::from(high) - term.offset).div_euclid(step),
            )
        });
        let domain = &mut self.slot(variable).domain;
        *domain = domain.intersection(&Domain::of_ranges(ranges).mapped(sign, 0));
    }

    /// Makes terms add up to 0 by narrowing or replacing a variable, and says whether it could.
    fn equate(&mut self, terms: impl IntoIterator<Item = Term>) -> bool {
        let sum @ Linear { constant, .. } = &self.resolve_sum(terms);
        if let Some(term) = sum.as_term() {
            self.require(term.is(0));
            return true;
        }
        let [one, other] = sum.terms[..] else { return false };
        // The later variable is more often the one that is defined by the other.
        let is_defined = other.1.test == Test::Value && one.0 % other.0 == 0;
        let ((weight, replaced), (scale, source)) =
            if is_defined { (other, one) } else { (one, other) };
        if replaced.test != Test::Value
            || replaced.variable == source.variable
            || scale % weight != 0
            || constant % weight != 0
        {
            return false;
        }
        let alias = Term { source, scale: -scale / weight, offset: -constant / weight };
        let (low, high) = self.range(alias.base());
        let largest = alias.offset.abs().max(alias.scale.abs().saturating_mul(high.max(-low)));
        let is_scaled = alias.scale.abs() > 1;
        if (alias.offset != 0 || is_scaled) && largest > LARGEST_SHIFT
            || is_scaled && self.size(alias) > LARGEST_SCALED
        {
            return false;
        }
        let domain = self.slot(replaced.variable).domain.clone();
        self.restrict(alias, &domain);
        self.slot(replaced.variable).alias = Some(alias);
        true
    }
}

/// The condition that a term compares so with 0.
pub(super) fn holds(term: Term, comparison: Comparison) -> Term {
    match comparison {
        Comparison::AtMost => term.is_at_least(1).not(),
        Comparison::Equal => term.is(0),
        Comparison::NotEqual => term.is(0).not(),
    }
}
