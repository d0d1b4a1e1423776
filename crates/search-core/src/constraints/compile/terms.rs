//! Algebra on terms, and following the variables that presolve has replaced.

use super::{Builder, Slot};
use crate::constraints::model::constraint::{Linear, Term, Test};
use crate::constraints::model::domain::Domain;

fn clamped(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

impl Term {
    /// The condition that this term is at least `value`.
    pub(in crate::constraints) fn is_at_least(self, value: i128) -> Self {
        let (rest, scale) = (value - self.offset, self.scale);
        let test = |value| Self::of(self.source.variable, Test::AtLeast(clamped(value)));
        match self.source.test {
            Test::Value if scale > 0 => test(-(-rest).div_euclid(scale)),
            Test::Value if scale < 0 => test((-rest).div_euclid(-scale) + 1).not(),
            _ => self.of_two_values(|it| it >= value),
        }
    }

    /// The condition that this term is `value`.
    pub(in crate::constraints) fn is(self, value: i128) -> Self {
        let (rest, test) =
            (value - self.offset, |it| Self::of(self.source.variable, Test::Equal(clamped(it))));
        match self.source.test {
            Test::Value if self.scale.abs() == 1 => test(rest * self.scale),
            Test::Value if self.scale != 0 && rest % self.scale == 0 => test(rest / self.scale),
            Test::Value if self.scale != 0 => Self::constant(0),
            _ => self.of_two_values(|it| it == value),
        }
    }

    /// A test of a term whose source is 0 or 1, or that is a constant.
    fn of_two_values(self, test: impl Fn(i128) -> bool) -> Self {
        let [off, on] = [self.offset, self.offset + self.scale].map(|it| i128::from(test(it)));
        Self { scale: on - off, offset: off, ..self }
    }

    /// This term with another in place of its variable.
    fn with(self, replacement: Self) -> Self {
        let source = match self.source.test {
            Test::Value => replacement,
            Test::AtLeast(value) => replacement.is_at_least(value.into()),
            Test::Equal(value) => replacement.is(value.into()),
        };
        source.affine(self.scale, self.offset)
    }

    /// The source alone.
    pub(super) fn base(self) -> Self {
        Self { scale: 1, offset: 0, ..self }
    }
}

impl Builder<'_, '_, '_> {
    pub(super) fn slot(&mut self, variable: usize) -> &mut Slot {
        let declared = || Slot {
            domain: self.encoding.problem.variables[variable].domain.clone(),
            ..Slot::default()
        };
        self.encoding.slots.entry(variable).or_insert_with(declared)
    }

    /// A variable that a decomposition needs.
    pub(super) fn add_variable(&mut self, domain: Domain) -> Term {
        let variable = self.encoding.problem.variables.len() + self.encoding.added_variables;
        self.encoding.added_variables += 1;
        if domain.ranges().is_empty() {
            self.encoding.clauses.at_least_one(&[]);
        }
        self.encoding.slots.insert(variable, Slot { domain, ..Slot::default() });
        Term::of(variable, Test::Value)
    }

    /// The same term on a variable that hasn't been replaced. It is a constant if the domain settles it,
    /// and a test of a variable that is 0 or 1 becomes that variable.
    pub fn resolve(&mut self, mut term: Term) -> Term {
        while let Some(variable) = term.variable() {
            let Slot { alias, domain, .. } = self.slot(variable);
            let Some(mut alias) = *alias else {
                let (min, max) = (domain.min(), domain.max());
                let source = match term.source.test {
                    _ if min == max => return term.with(Term::constant(min.into())),
                    Test::AtLeast(value) if value <= min || value > max => {
                        Term::constant((value <= min).into())
                    }
                    Test::Equal(value) if !domain.contains(value) => Term::constant(0),
                    Test::Equal(0) if (min, max) == (0, 1) => Term::of(variable, Test::Value).not(),
                    _ if (min, max) == (0, 1) => Term::of(variable, Test::Value),
                    _ => return term,
                };
                return source.affine(term.scale, term.offset);
            };
            // Halving each path keeps long chains of replacements from taking quadratic time.
            if let Some(further) = alias.variable().and_then(|it| self.slot(it).alias) {
                alias = alias.with(further);
                self.slot(variable).alias = Some(alias);
            }
            term = term.with(alias);
        }
        term
    }

    pub(super) fn resolve_sum(&mut self, terms: impl IntoIterator<Item = Term>) -> Linear {
        Linear::of(terms.into_iter().map(|it| self.resolve(it)))
    }

    /// The number of values of a term.
    pub fn size(&mut self, term: Term) -> u64 {
        match self.resolve(term) {
            Term { scale: 0, .. } => 1,
            Term { source, .. } if source.test == Test::Value => {
                self.slot(source.variable).domain.size()
            }
            _ => 2,
        }
    }

    /// The least and the greatest value of a term.
    pub(super) fn range(&mut self, term: Term) -> (i128, i128) {
        let term = self.resolve(term);
        let variable = term.variable().filter(|_| term.source.test == Test::Value);
        let ends =
            variable.map(|it| &self.slot(it).domain).map_or([0, 1], |it| [it.min(), it.max()]);
        let [a, b] = ends.map(|it| term.scale * i128::from(it) + term.offset);
        (a.min(b), a.max(b))
    }
}
