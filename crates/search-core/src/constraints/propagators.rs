//! The kinds of constraint. A propagator only removes values that are in no solution of its
//! constraint, and fails once all its variables are fixed to values that break it.

use std::ops::RangeInclusive;

use super::domains::{Domains, Failure};

/// A predicate is propagated once its variables have no more combinations of values than this.
pub(super) const MOST_COMBINATIONS: usize = 1 << 16;

pub(super) struct Constraint {
    /// Its variables. Only all-different may have one twice.
    pub scope: Vec<usize>,
    pub rule: Rule,
}

type Test = Box<dyn Fn(&[usize]) -> bool + Send + Sync>;

pub(super) enum Rule {
    /// For each variable and value, a number that equal values share, and the count of such numbers.
    AllDifferent(Vec<Vec<usize>>, usize),
    /// For each variable and value, its term, and the range of their sum.
    Sum(Vec<Vec<i128>>, RangeInclusive<i128>),
    /// A test of a value for each variable.
    Predicate(Test),
}

impl Constraint {
    /// Whether these values of all the problem's variables keep it.
    pub fn holds(&self, all: &[usize]) -> bool {
        let values = Vec::from_iter(self.scope.iter().map(|&variable| all[variable]));
        match &self.rule {
            Rule::AllDifferent(classes, _) => {
                let mut seen = std::collections::HashSet::new();
                classes.iter().zip(values).all(|(classes, value)| seen.insert(classes[value]))
            }
            Rule::Sum(terms, range) => {
                range.contains(&terms.iter().zip(values).map(|(terms, value)| terms[value]).sum())
            }
            Rule::Predicate(test) => test(&values),
        }
    }

    pub fn propagate(&self, domains: &mut Domains) -> Result<(), Failure> {
        match &self.rule {
            Rule::AllDifferent(classes, count) => {
                all_different(&self.scope, classes, *count, domains)
            }
            Rule::Sum(terms, range) => sum(&self.scope, terms, range, domains),
            Rule::Predicate(test) => predicate(&self.scope, test, domains),
        }
    }
}

/// Naked singles, the pigeonhole principle, and hidden singles where every value is needed.
fn all_different(
    scope: &[usize],
    classes: &[Vec<usize>],
    count: usize,
    domains: &mut Domains,
) -> Result<(), Failure> {
    let (mut places, mut owners) = (vec![0_usize; count], vec![None; count]);
    for (position, (&variable, classes)) in scope.iter().zip(classes).enumerate() {
        domains.values(variable).for_each(|value| places[classes[value]] += 1);
        if let Some(value) = domains.fixed(variable) {
            owners[classes[value]] = Some(position);
        }
    }
    let spare = places
        .iter()
        .filter(|&&places| places > 0)
        .count()
        .checked_sub(scope.len())
        .ok_or(Failure)?;
    for (position, (&variable, classes)) in scope.iter().zip(classes).enumerate() {
        let needed =
            domains.values(variable).find(|&value| spare == 0 && places[classes[value]] == 1);
        let is_free = |value: usize| owners[classes[value]].is_none_or(|owner| owner == position);
        domains.retain(variable, |value| {
            is_free(value) && needed.is_none_or(|needed| needed == value)
        })?;
    }
    Ok(())
}

/// Keeps the terms that the other terms' extremes can bring into range.
fn sum(
    scope: &[usize],
    terms: &[Vec<i128>],
    range: &RangeInclusive<i128>,
    domains: &mut Domains,
) -> Result<(), Failure> {
    let extremes = Vec::from_iter(scope.iter().zip(terms).map(|(&variable, terms)| {
        let terms = domains.values(variable).map(|value| terms[value]);
        terms.fold((i128::MAX, i128::MIN), |(low, high), term| (low.min(term), high.max(term)))
    }));
    let (least, most) =
        extremes.iter().fold((0, 0), |sums, (low, high)| (sums.0 + low, sums.1 + high));
    if least > *range.end() || most < *range.start() {
        return Err(Failure);
    }
    scope.iter().zip(terms).zip(extremes).try_for_each(|((&variable, terms), (low, high))| {
        domains.retain(variable, |value| {
            least - low + terms[value] <= *range.end()
                && most - high + terms[value] >= *range.start()
        })
    })
}

/// Keeps the values that are in some combination that passes.
fn predicate(scope: &[usize], test: &Test, domains: &mut Domains) -> Result<(), Failure> {
    let combinations =
        scope.iter().fold(1_usize, |product, &it| product.saturating_mul(domains.size(it)));
    domains.work += scope.len() as u64;
    if combinations > MOST_COMBINATIONS {
        return Ok(());
    }
    let lists =
        Vec::from_iter(scope.iter().map(|&variable| Vec::from_iter(domains.values(variable))));
    let mut is_supported = Vec::from_iter(
        lists.iter().map(|list| vec![false; list.last().map_or(0, |last| last + 1)]),
    );
    domains.work += combinations as u64 * scope.len() as u64;
    let (mut values, mut any_passes) = (vec![0; scope.len()], false);
    for mut combination in 0..combinations {
        for (value, list) in values.iter_mut().zip(&lists) {
            *value = list[combination % list.len()];
            combination /= list.len();
        }
        let is_news =
            !any_passes || values.iter().zip(&is_supported).any(|(&value, known)| !known[value]);
        if is_news && test(&values) {
            any_passes = true;
            values.iter().zip(&mut is_supported).for_each(|(&value, known)| known[value] = true);
        }
    }
    if !any_passes {
        return Err(Failure);
    }
    scope
        .iter()
        .zip(is_supported)
        .try_for_each(|(&variable, known)| domains.retain(variable, |value| known[value]))
}
