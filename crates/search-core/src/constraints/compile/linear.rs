//! Linear relations and disjunctions.
//!
//! An inequality with a condition gets that as one more term, whose weight is the most by which the
//! inequality could be broken. So one propagator serves both kinds.

use super::Builder;
use super::presolve::holds;
use crate::Stopped;
use crate::constraints::model::constraint::{Comparison, Linear, Term};
use crate::constraints::propagators::{Inequality, Kind, NotEqual};
use crate::constraints::variables::{FALSE, IntId, Priority, TRUE, literal_of};
use crate::learn::Literal;

/// An equation of two variables is encoded value by value if neither has more values than this. A
/// disequation is if one has at most the second number, and has value literals up to the third.
const SMALL_EQUATION: u64 = 64;
const SMALL_DISEQUATION: u64 = 32;
const VALUED_DISEQUATION: u64 = 1024;
/// An index that is computed from a row and a column is encoded value by value up to this size.
const SMALL_INDEX: u64 = 1024;

impl Builder<'_, '_, '_> {
    pub(super) fn any(&mut self, conditions: &[Term], result: Term) -> Result<(), Stopped> {
        let (mut literals, result) = (self.literals(conditions)?, self.literal(result)?);
        if result != TRUE {
            literals.iter().try_for_each(|&it| self.clause(&[!it, result]))?;
        }
        literals.push(!result);
        self.clause(&literals)
    }

    pub(super) fn relation(
        &mut self,
        sum: &Linear,
        comparison: Comparison,
        condition: Term,
        is_exact: bool,
    ) -> Result<(), Stopped> {
        let condition = self.literal(condition)?;
        self.implied(condition, sum.parts(), comparison)?;
        match comparison {
            _ if !is_exact => Ok(()),
            Comparison::AtMost => self.implied(!condition, sum.affine(-1, 1).parts(), comparison),
            Comparison::Equal => self.implied(!condition, sum.parts(), Comparison::NotEqual),
            Comparison::NotEqual => self.implied(!condition, sum.parts(), Comparison::Equal),
        }
    }

    /// If `condition` is true, the terms' sum compares so with 0.
    pub(super) fn implied(
        &mut self,
        condition: Literal,
        terms: impl IntoIterator<Item = Term>,
        comparison: Comparison,
    ) -> Result<(), Stopped> {
        if self.encoding.clauses.is_false(condition) {
            return Ok(());
        }
        let sum = self.resolve_sum(terms);
        self.spend(4 * sum.terms.len())?;
        if let Some(term) = sum.as_term() {
            return self
                .literal(holds(term, comparison))
                .and_then(|it| self.clause(&[!condition, it]));
        }
        match comparison {
            Comparison::AtMost => self.inequality(condition, &sum),
            Comparison::Equal => self.equation(condition, &sum),
            Comparison::NotEqual => self.disequation(condition, &sum),
        }
    }

    /// The terms of a sum with their sizes, smallest first.
    fn by_size(&mut self, sum: &Linear) -> Vec<(u64, Term)> {
        let mut terms =
            Vec::from_iter(sum.parts().filter(|it| it.scale != 0).map(|it| (self.size(it), it)));
        terms.sort_by_key(|it| it.0);
        terms
    }

    /// For each value of `given`, its literal and the one that makes the two terms and `constant` add up to 0.
    fn partners(
        &mut self,
        given: Term,
        other: Term,
        constant: i128,
    ) -> Result<Vec<[Literal; 2]>, Stopped> {
        let values = self.values(given.base())?;
        let pair = |&(value, literal): &(i64, Literal)| {
            self.literal(other.is(-constant - given.scale * i128::from(value)))
                .map(|it| [literal, it])
        };
        values.iter().map(pair).collect()
    }

    fn equation(&mut self, condition: Literal, sum: &Linear) -> Result<(), Stopped> {
        let divisor = sum.terms.iter().fold(0, |all, it| gcd(all, it.0.abs()));
        match self.by_size(sum)[..] {
            _ if sum.constant % divisor != 0 => self.clause(&[!condition]),
            [(_, a), (..=SMALL_EQUATION, b)] => {
                self.values(b.base())?;
                let pairs =
                    [self.partners(a, b, sum.constant)?, self.partners(b, a, sum.constant)?];
                pairs
                    .concat()
                    .into_iter()
                    .try_for_each(|[given, implied]| self.clause(&[!condition, !given, implied]))
            }
            [(rows, a), (columns, b), (..=SMALL_INDEX, index)]
                if condition == TRUE
                    && rows > 2
                    && rows * columns <= SMALL_INDEX
                    && self.is_index(a, b) =>
            {
                let (firsts, seconds) = (self.values(a.base())?, self.values(b.base())?);
                let pairs = firsts
                    .iter()
                    .flat_map(|first| seconds.iter().map(move |second| (first.0, second.0)));
                let mut cells = Vec::new();
                for (first, second) in pairs {
                    let rest = -(a.scale * i128::from(first)
                        + b.scale * i128::from(second)
                        + sum.constant);
                    if let Ok(third) = i64::try_from(rest / index.scale)
                        && rest % index.scale == 0
                    {
                        cells.push([third, first, second]);
                    }
                }
                self.keyed_table(index.base(), [a.base(), b.base()], &cells)
            }
            _ => self
                .inequality(condition, sum)
                .and_then(|()| self.inequality(condition, &sum.affine(-1, 0))),
        }
    }

    /// Whether different values of two terms always have different sums.
    fn is_index(&mut self, a: Term, b: Term) -> bool {
        [(a, b), (b, a)].into_iter().any(|(row, column)| {
            let (low, high) = self.range(column);
            high - low < row.scale.abs()
        })
    }

    fn disequation(&mut self, condition: Literal, sum: &Linear) -> Result<(), Stopped> {
        let sized = self.by_size(sum);
        if let [(..=SMALL_DISEQUATION, a), (_, b)] = sized[..] {
            let pairs = self.partners(a, b, sum.constant)?;
            return pairs
                .into_iter()
                .try_for_each(|[one, other]| self.clause(&[!condition, !one, !other]));
        }
        let (mut terms, has_values) =
            (Vec::new(), matches!(sized[..], [_, (..=VALUED_DISEQUATION, _)]));
        for (_, term) in sized {
            let values = has_values.then(|| self.values(term.base())).transpose()?;
            terms.push((term.scale, self.int(term.base())?, values));
        }
        let ints = Vec::from_iter(terms.iter().map(|it| it.1));
        let propagator = NotEqual { terms: terms.into(), forbidden: -sum.constant, condition };
        let number = self.add(Kind::NotEqual(propagator), Priority::Cheap, ints.len())?;
        self.watch_literals(number, (condition != TRUE).then_some(condition));
        if has_values {
            ints.into_iter()
                .for_each(|int| self.encoding.network.bounds.agenda.watch_fix(number, int));
        } else {
            self.watch_bounds(number, ints);
        }
        Ok(())
    }

    fn inequality(&mut self, condition: Literal, sum: &Linear) -> Result<(), Stopped> {
        // A term of two values is its least one, plus a weight if a literal is true.
        let (mut flags, mut wide, mut slack, mut reach) =
            (Vec::new(), Vec::new(), -sum.constant, 0);
        for term in sum.parts().filter(|it| it.scale != 0) {
            let (min, max) = self.range(term);
            (slack, reach) = (slack - min, reach + max - min);
            if self.size(term) == 2 {
                flags.push((max - min, self.literal(term.is(max))?));
            } else {
                wide.push((term, min));
            }
        }
        if slack < 0 {
            return self.clause(&[!condition]);
        }
        for (weight, literal) in Vec::from_iter(flags.extract_if(.., |it| it.0 > slack)) {
            reach -= weight;
            self.clause(&[!condition, !literal])?;
        }
        let (excess, lightest) = (reach - slack, flags.iter().map(|it| it.0).min().unwrap_or(0));
        let literals = flags.iter().map(|it| it.1);
        if excess <= 0 {
            return Ok(());
        } else if wide.is_empty() && lightest >= excess {
            return self.clause(&Vec::from_iter(literals.chain([condition]).map(|it| !it)));
        } else if wide.is_empty() && condition == TRUE && 2 * lightest > slack {
            return self.at_most_one(&Vec::from_iter(literals));
        }

        let (mut terms, mut limit) = (Vec::new(), slack);
        if condition != TRUE {
            flags.push((excess, condition));
            limit += excess;
        }
        for (weight, literal) in flags {
            // A literal and its negation share one variable.
            let int = self.two_valued(Literal::of(literal.variable()), 0, 1)?;
            terms.push((if literal.is_positive() { weight } else { -weight }, int));
            limit -= if literal.is_positive() { 0 } else { weight };
        }
        for (term, min) in wide {
            terms.push((term.scale, self.int(term.base())?));
            limit += min;
        }
        self.add_inequality(terms, limit)
    }

    /// The propagator for a sum of weighted variables that is at most `limit`.
    fn add_inequality(
        &mut self,
        mut terms: Vec<(i128, IntId)>,
        limit: i128,
    ) -> Result<(), Stopped> {
        terms.iter_mut().filter(|it| -it.1 < it.1).for_each(|it| *it = (-it.0, -it.1));
        terms.sort_by_key(|it| it.1);
        let merged = terms
            .chunk_by(|a, b| a.1 == b.1)
            .map(|run| (run.iter().map(|it| it.0).sum::<i128>(), run[0].1));
        let terms = Vec::from_iter(
            merged.filter(|it| it.0 != 0).map(|it| if it.0 > 0 { it } else { (-it.0, -it.1) }),
        );

        let bounds = &self.encoding.network.bounds;
        let largest = |&(weight, int): &(i128, IntId)| {
            weight.saturating_mul(bounds.max(int).max(-bounds.min(int)).max(1).into())
        };
        let number = if terms.iter().map(largest).fold(limit.abs(), i128::saturating_add)
            < (i64::MAX / 4).into()
        {
            let narrow = terms.iter().map(|&(weight, int)| (weight as i64, int));
            let propagator = Inequality::new(narrow.clone(), limit as i64, bounds);
            let (slack, threshold) = (propagator.slack(bounds), propagator.threshold());
            let number = self.add(Kind::Inequality(propagator), Priority::Cheap, terms.len())?;
            self.encoding.network.bounds.agenda.watch_sum(number, narrow, slack, threshold);
            number
        } else {
            let propagator = Inequality::new(terms.iter().copied(), limit, bounds);
            let number =
                self.add(Kind::WideInequality(propagator.into()), Priority::Cheap, terms.len())?;
            terms.iter().for_each(|it| self.encoding.network.bounds.agenda.watch_min(number, it.1));
            number
        };
        if let [(_, a), (_, b)] = terms[..] {
            self.encoding.differences.extend([(a, -b, number), (b, -a, number)]);
        }
        Ok(())
    }

    /// Has the inequalities of two variables run first, in topological order. In any other order, a
    /// chain of them would move its bounds one step at a time, and take quadratic time.
    pub(super) fn order_differences(&mut self) {
        let mut edges = std::mem::take(&mut self.encoding.differences);
        edges.sort_unstable();
        let leaving = |int: IntId| {
            edges[edges.partition_point(|it| it.0 < int)..].iter().take_while(move |it| it.0 == int)
        };
        let bounds = &mut self.encoding.network.bounds;
        let (mut is_visited, mut finished, mut stack) =
            (vec![false; bounds.len()], Vec::new(), Vec::new());
        for &(first, ..) in &edges {
            stack.push((first, false));
            while let Some((int, is_finished)) = stack.pop() {
                if is_finished {
                    finished.extend(leaving(int).map(|it| it.2));
                } else if !std::mem::replace(&mut is_visited[int.index()], true) {
                    stack.push((int, true));
                    stack.extend(leaving(int).map(|it| (it.1, false)));
                }
            }
        }
        bounds.agenda.run_first(finished.into_iter().rev());
    }

    /// A table whose first column determines the others, and is determined by them.
    fn keyed_table(
        &mut self,
        key: Term,
        others: [Term; 2],
        rows: &[[i64; 3]],
    ) -> Result<(), Stopped> {
        let (keys, columns) =
            (self.values(key)?, [self.values(others[0])?, self.values(others[1])?]);
        for &[key, a, b] in rows {
            self.clause(&[
                literal_of(&keys, key),
                !literal_of(&columns[0], a),
                !literal_of(&columns[1], b),
            ])?;
        }
        let rows = Vec::from_iter(rows.iter().filter(|row| literal_of(&keys, row[0]) != FALSE));
        (0..2).try_for_each(|at| {
            self.binary_table(
                [&keys, &columns[at]],
                rows.iter().map(|row| [row[0], row[at + 1]]).collect(),
            )
        })
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
