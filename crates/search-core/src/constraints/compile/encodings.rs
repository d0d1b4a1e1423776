//! The literals of a variable, each made when a constraint first asks for it.
//!
//! A variable of two values is one literal. A small one gets all its value literals or all its bound
//! literals at once, and a wide one only those that are asked for.

use super::{Builder, Slot};
use crate::Stopped;
use crate::constraints::model::constraint::{Comparison, Linear, Term, Test};
use crate::constraints::model::domain::Domain;
use crate::constraints::variables::{FALSE, IntId, TRUE, Values, View, literal_of};
use crate::learn::Literal;

/// Up to these sizes, asking for one value literal or one bound literal makes all of that kind.
const ALL_VALUES: u64 = 32;
const ALL_BOUNDS: u64 = 128;
/// A value's literal, with the bound literal and the clauses that may come with it.
const BYTES_PER_VALUE: usize = 256;

impl Builder<'_, '_, '_> {
    /// The literal that is true exactly when a condition is 1.
    pub fn literal(&mut self, condition: Term) -> Result<Literal, Stopped> {
        let test = self.resolve(condition).is_at_least(1);
        let Some(variable) = test.variable() else {
            return Ok(if test.offset == 1 { TRUE } else { FALSE });
        };
        let literal = match test.source.test {
            Test::AtLeast(value) => self.bound_literal(variable, value)?,
            Test::Equal(value) => self.value_literal(variable, value)?,
            Test::Value => FALSE,
        };
        Ok(if test.scale > 0 { literal } else { !literal })
    }

    pub(super) fn literals(&mut self, conditions: &[Term]) -> Result<Vec<Literal>, Stopped> {
        conditions.iter().map(|&it| self.literal(it)).collect()
    }

    /// Each value of a term in order, with its literal.
    pub(super) fn values(&mut self, term: Term) -> Result<Values, Stopped> {
        let term = self.resolve(term);
        let base = match term.variable() {
            None => return Ok([(term.offset as i64, TRUE)].into()),
            Some(variable) if term.source.test == Test::Value => self.all_values(variable)?,
            Some(_) => self.literal(term.base()).map(|it| [(0, !it), (1, it)].into())?,
        };
        if term == term.base() {
            return Ok(base);
        }
        let mut values = Vec::from_iter(
            base.iter().map(|it| ((term.scale * i128::from(it.0) + term.offset) as i64, it.1)),
        );
        values.sort_by_key(|it| it.0);
        self.spend(values.len()).map(|()| values.into())
    }

    /// The variable with bounds that a term is, which is a new one unless the term is a variable or its
    /// negation.
    pub(super) fn int(&mut self, term: Term) -> Result<IntId, Stopped> {
        let term = self.resolve(term);
        let (min, max) = self.range(term);
        match self.size(term) {
            1 => Ok(self.two_valued(TRUE, min as i64, min as i64)?),
            2 => self
                .literal(term.is(max))
                .and_then(|it| self.two_valued(it, min as i64, max as i64)),
            _ if term.scale.abs() == 1 && term.offset == 0 => self
                .bounded(term.source.variable, ALL_BOUNDS)
                .map(|it| if term.scale > 0 { it } else { -it }),
            _ => self.total(&Linear::of([term])),
        }
    }

    /// A variable with bounds that equals a sum, whose values must be within the limit.
    pub fn total(&mut self, sum: &Linear) -> Result<IntId, Stopped> {
        let sum = self.resolve_sum(sum.parts());
        if let Some(term) =
            sum.as_term().filter(|it| it.scale == 0 || it.scale.abs() == 1 && it.offset == 0)
        {
            return self.int(term);
        }
        let (min, max) = sum
            .parts()
            .map(|it| self.range(it))
            .fold((0, 0), |all, it| (all.0 + it.0, all.1 + it.1));
        let total = self.add_variable(Domain::range(min, max));
        self.relation(
            &Linear::of(sum.parts().chain([total.affine(-1, 0)])),
            Comparison::Equal,
            Term::TRUE,
            false,
        )?;
        self.int(total)
    }

    /// A term for branching and for reading solutions. It adds no literals to a wide variable.
    pub fn view(&mut self, term: Term) -> Result<View, Stopped> {
        let term = self.resolve(term);
        // The term's values fit, so wrapping does no harm.
        let (scale, offset) = (term.scale as i64, term.offset as i64);
        if term.scale == 0 || self.size(term) <= 2 {
            let base = if term.scale == 0 { Term::constant(0) } else { term.base() };
            return Ok(View { int: None, values: Some(self.values(base)?), scale, offset });
        }
        let slot = self.slot(term.source.variable);
        let (int, values) = (slot.int, slot.values.clone());
        let int = if values.is_some() { int } else { Some(self.bounded(term.source.variable, 0)?) };
        Ok(View { int, values, scale, offset })
    }

    /// The trigger that fires when a term loses a value.
    pub(super) fn watch_values(&mut self, propagator: u32, term: Term) -> Result<(), Stopped> {
        let (term, values) = (self.resolve(term), self.values(term)?);
        let variable = term.variable().filter(|_| term.source.test == Test::Value);
        let known = variable.and_then(|it| self.slot(it).trigger);
        let agenda = &mut self.encoding.network.bounds.agenda;
        let trigger = known.unwrap_or_else(|| agenda.add_trigger(values.iter().map(|it| !it.1)));
        agenda.watch_trigger(propagator, trigger);
        variable.into_iter().for_each(|it| self.slot(it).trigger = Some(trigger));
        Ok(())
    }

    /// The variable that is `high` if the literal is true, and otherwise `low`.
    pub(super) fn two_valued(
        &mut self,
        literal: Literal,
        low: i64,
        high: i64,
    ) -> Result<IntId, Stopped> {
        let known = |key| self.encoding.two_valued.get(&key).copied();
        if let Some(int) =
            known((literal, low, high)).or_else(|| known((!literal, -high, -low)).map(|it| -it))
        {
            return Ok(int);
        }
        let (clauses, bounds) = (&self.encoding.clauses, &mut self.encoding.network.bounds);
        let value = if clauses.is_true(literal) { high } else { low };
        let int =
            if clauses.is_open(literal) { bounds.add(low, high) } else { bounds.add(value, value) };
        if clauses.is_open(literal) {
            // A literal can be a bound of only one variable.
            let own = if bounds.meaning(literal).is_some() { self.new_literal()? } else { literal };
            self.encoding.network.bounds.adopt(int, own, low, high);
            self.clause(&[!own, literal]).and_then(|()| self.clause(&[own, !literal]))?;
        }
        self.encoding.two_valued.insert((literal, low, high), int);
        Ok(int)
    }

    fn bound_literal(&mut self, variable: usize, value: i64) -> Result<Literal, Stopped> {
        let domain = &self.slot(variable).domain;
        if value <= domain.min() || value > domain.max() {
            return Ok(if value <= domain.min() { TRUE } else { FALSE });
        }
        if domain.size() == 2 {
            return Ok(self.all_values(variable)?[1].1);
        }
        self.bounded(variable, ALL_BOUNDS).and_then(|int| self.at_least(int, value))
    }

    pub fn at_least(&mut self, int: IntId, value: i64) -> Result<Literal, Stopped> {
        self.spend(16)?;
        Ok(self.encoding.network.bounds.root_literal(&mut self.encoding.clauses, int, value))
    }

    fn value_literal(&mut self, variable: usize, value: i64) -> Result<Literal, Stopped> {
        let slot = self.slot(variable);
        if let Some(values) = &slot.values {
            return Ok(literal_of(values, value));
        } else if slot.domain.size() <= ALL_VALUES {
            return Ok(literal_of(&self.all_values(variable)?, value));
        }
        match slot.some_values.binary_search_by_key(&value, |it| it.0) {
            Ok(at) => Ok(slot.some_values[at].1),
            Err(at) => {
                let (int, literal) = (self.bounded(variable, ALL_BOUNDS)?, self.new_literal()?);
                self.slot(variable).some_values.insert(at, (value, literal));
                self.link(int, value, literal).map(|()| literal)
            }
        }
    }

    fn all_values(&mut self, variable: usize) -> Result<Values, Stopped> {
        let slot = self.slot(variable);
        if let Some(values) = &slot.values {
            return Ok(values.clone());
        }
        let (domain, int, known) = (slot.domain.clone(), slot.int, slot.some_values.clone());
        let values = if domain.size() == 2 {
            self.new_literal().map(|it| vec![(domain.min(), !it), (domain.max(), it)])?
        } else {
            self.reserve(
                usize::try_from(domain.size())
                    .unwrap_or(usize::MAX)
                    .saturating_mul(BYTES_PER_VALUE),
            )?;
            let mut values = Vec::new();
            for value in domain.values() {
                let mut literal = literal_of(&known, value);
                if literal == FALSE {
                    literal = self.new_literal()?;
                    int.map_or(Ok(()), |int| self.link(int, value, literal))?;
                }
                values.push((value, literal));
            }
            self.encoding.ungrouped.push(variable);
            values
        };
        let values = self.slot(variable).values.insert(values.into()).clone();
        if self.encoding.is_built {
            self.group_values()?;
        }
        Ok(values)
    }

    /// Requires exactly one of the value literals of each variable that has got them. Where there are
    /// bounds too, the links imply that, and with more general reasons.
    pub(super) fn group_values(&mut self) -> Result<(), Stopped> {
        while let Some(variable) = self.encoding.ungrouped.pop() {
            if let Slot { int: None, values: Some(values), .. } = self.slot(variable) {
                let literals = Vec::from_iter(values.iter().map(|it| it.1));
                self.clause(&literals).and_then(|()| self.at_most_one(&literals))?;
            }
        }
        Ok(())
    }

    /// A variable's bounds. If they are new and it has at most `eager` values, each gets its literal.
    fn bounded(&mut self, variable: usize, eager: u64) -> Result<IntId, Stopped> {
        let slot = self.slot(variable);
        if let Some(int) = slot.int {
            return Ok(int);
        }
        let (domain, values) = (slot.domain.clone(), slot.values.clone());
        let int = self.encoding.network.bounds.add(domain.min(), domain.max());
        let (is_eager, mut below) = (domain.size() <= eager, None);
        for &(low, high) in domain.ranges() {
            for value in low..=if is_eager { high } else { low } {
                if let Some(below) = below.replace(if is_eager { value } else { high }) {
                    let literal = self.new_literal()?;
                    self.encoding.network.bounds.adopt(int, literal, below, value);
                }
            }
        }
        values
            .iter()
            .flat_map(|it| it.iter())
            .try_for_each(|&(value, literal)| self.link(int, value, literal))?;
        Ok(*self.slot(variable).int.insert(int))
    }

    /// Makes a literal true exactly when a variable has this value.
    fn link(&mut self, int: IntId, value: i64, literal: Literal) -> Result<(), Stopped> {
        let (at_least, above) = (self.at_least(int, value)?, self.at_least(int, value + 1)?);
        self.clause(&[!literal, at_least])?;
        self.clause(&[!literal, !above])?;
        self.clause(&[literal, !at_least, above])
    }
}
