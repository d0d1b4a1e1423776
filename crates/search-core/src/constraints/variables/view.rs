//! A term of the model, read through whichever encodings its variable has.

use std::sync::Arc;

use super::{Bounds, FALSE, IntId};
use crate::constraints::model::domain::Domain;
use crate::learn::{Clauses, Literal};

/// Each value of a domain in order, with its literal.
pub(in crate::constraints) type Values = Arc<[(i64, Literal)]>;

pub(in crate::constraints) fn literal_of(values: &[(i64, Literal)], value: i64) -> Literal {
    // Most domains have no gap.
    let offset = values.first().and_then(|first| usize::try_from(value.checked_sub(first.0)?).ok());
    match offset.and_then(|at| values.get(at)) {
        Some(&(found, literal)) if found == value => literal,
        _ => values.binary_search_by_key(&value, |it| it.0).map_or(FALSE, |at| values[at].1),
    }
}

/// `scale` × a *base* variable + `offset`. All methods but `value` and `domain` speak of the base.
#[derive(Clone, Debug)]
pub(in crate::constraints) struct View {
    /// It has at least one of these two.
    pub int: Option<IntId>,
    pub values: Option<Values>,
    pub scale: i64,
    pub offset: i64,
}

impl View {
    /// The values that are left, if it has value literals.
    pub fn left<'a>(
        &'a self,
        clauses: &'a Clauses,
    ) -> impl DoubleEndedIterator<Item = (i64, Literal)> {
        self.values
            .as_deref()
            .unwrap_or_default()
            .iter()
            .copied()
            .filter(|it| !clauses.is_false(it.1))
    }

    #[inline]
    pub fn range(&self, bounds: &Bounds, clauses: &Clauses) -> (i64, i64) {
        if let Some(int) = self.int {
            return (bounds.min(int), bounds.max(int));
        }
        let mut left = self.left(clauses).map(|it| it.0);
        let min = left.next().unwrap_or_default();
        (min, left.next_back().unwrap_or(min))
    }

    #[inline]
    pub fn is_fixed(&self, bounds: &Bounds, clauses: &Clauses) -> bool {
        match self.int {
            Some(int) => bounds.min(int) == bounds.max(int),
            None => self.left(clauses).next().is_none_or(|it| clauses.is_true(it.1)),
        }
    }

    pub fn size(&self, bounds: &Bounds, clauses: &Clauses) -> u64 {
        match self.int {
            Some(int) if self.values.is_none() || bounds.min(int) == bounds.max(int) => {
                bounds.max(int).abs_diff(bounds.min(int)) + 1
            }
            _ => self.left(clauses).count() as u64,
        }
    }

    /// The term's value, once it is fixed.
    pub fn value(&self, bounds: &Bounds, clauses: &Clauses) -> i64 {
        self.scale.wrapping_mul(self.range(bounds, clauses).0).wrapping_add(self.offset)
    }

    /// The term's values that are left, or for a variable without value literals its range.
    pub fn domain(&self, bounds: &Bounds, clauses: &Clauses) -> Domain {
        let (min, max) = self.range(bounds, clauses);
        match self.values {
            Some(_) => Domain::of(self.left(clauses).map(|it| self.scale * it.0 + self.offset)),
            None => {
                Domain::range(min.into(), max.into()).mapped(self.scale.into(), self.offset.into())
            }
        }
    }

    /// An open literal that leads toward the value nearest to `target`. The base must not be fixed.
    pub fn toward(&self, target: i64, bounds: &mut Bounds, clauses: &mut Clauses) -> Literal {
        if let Some(values) = &self.values {
            let (lower, upper) = values.split_at(values.partition_point(|it| it.0 < target));
            let nearest = upper.iter().chain(lower.iter().rev()).find(|it| !clauses.is_false(it.1));
            return nearest.map_or(FALSE, |it| it.1);
        }
        let target = self.range(bounds, clauses).0.max(target);
        let Some(int) = self.int else { return FALSE };
        if target > bounds.min(int) {
            bounds.open_literal(clauses, int, target.min(bounds.max(int)))
        } else {
            !bounds.open_literal(clauses, int, target + 1)
        }
    }
}
