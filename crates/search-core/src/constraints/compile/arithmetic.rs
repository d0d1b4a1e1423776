//! Maxima, elements, products and quotients.

use super::Builder;
use crate::Stopped;
use crate::constraints::model::constraint::Comparison::{AtMost, Equal};
use crate::constraints::model::constraint::Term;
use crate::constraints::model::domain::Domain;
use crate::constraints::propagators::{Kind, Minimum, Product};
use crate::constraints::variables::{IntId, Priority, TRUE, literal_of};
use crate::learn::Literal;

/// An element whose result has at most this many values reasons about values, and not only bounds.
const SMALL_ELEMENT: u64 = 64;

impl Builder<'_, '_, '_> {
    pub(super) fn max(&mut self, operands: &[Term], result: Term) -> Result<(), Stopped> {
        let mut options = Vec::new();
        for &operand in operands {
            self.implied(TRUE, [operand, result.affine(-1, 0)], AtMost)?;
            options.push((TRUE, -self.int(operand)?));
        }
        self.int(result).and_then(|target| self.minimum(-target, options))
    }

    fn minimum(&mut self, target: IntId, options: Vec<(Literal, IntId)>) -> Result<(), Stopped> {
        let number = self.add(
            Kind::Minimum(Minimum { target, options: options[..].into() }),
            Priority::Cheap,
            options.len(),
        )?;
        self.watch_literals(number, options.iter().filter(|it| it.0 != TRUE).map(|it| !it.0));
        for int in options.into_iter().map(|it| it.1).chain([-target]) {
            self.encoding.network.bounds.agenda.watch_min(number, int);
        }
        Ok(())
    }

    #[expect(clippy::cast_sign_loss, reason = "presolve has left the index only positions")]
    pub(super) fn element(
        &mut self,
        index: Term,
        items: &[Term],
        result: Term,
    ) -> Result<(), Stopped> {
        let positions = self.values(index)?;
        let is_position = |it: &&(i64, Literal)| (0..items.len() as u64).contains(&(it.0 as u64));
        let options = Vec::from_iter(
            positions
                .iter()
                .filter(is_position)
                .map(|&(at, literal)| (at, literal, self.resolve(items[at as usize]))),
        );
        let is_small = self.size(result) <= SMALL_ELEMENT;
        if options.iter().all(|it| it.2.scale == 0)
            && self.size(result) <= SMALL_ELEMENT.max(items.len() as u64)
        {
            let results = self.values(result)?;
            return self.binary_table(
                [&positions, &results],
                options.iter().map(|it| [it.0, it.2.offset as i64]).collect(),
            );
        }
        options.iter().try_for_each(|&(_, is_chosen, item)| {
            self.implied(is_chosen, [item, result.affine(-1, 0)], Equal)
        })?;
        if is_small && options.iter().all(|it| self.size(it.2) <= SMALL_ELEMENT) {
            let lists =
                options.iter().map(|it| self.values(it.2)).collect::<Result<Vec<_>, _>>()?;
            for &(value, literal) in self.values(result)?.iter() {
                // Some item that is chosen has the value, so some item has it, and some such is chosen.
                let holders = options
                    .iter()
                    .zip(&lists)
                    .map(|(option, list)| (option.1, literal_of(list, value)));
                let holders = holders.filter(|it| !self.encoding.clauses.is_false(it.1));
                let (mut chosen, mut equal): (Vec<_>, Vec<_>) = holders.unzip();
                for clause in [&mut chosen, &mut equal] {
                    clause.push(!literal);
                    self.clause(clause)?;
                }
            }
            return Ok(());
        }
        let (target, mut ints) = (self.int(result)?, Vec::new());
        for (_, is_chosen, item) in options {
            ints.push((is_chosen, self.int(item)?));
        }
        self.minimum(-target, ints.iter().map(|it| (it.0, -it.1)).collect())?;
        self.minimum(target, ints)
    }

    pub(super) fn product(&mut self, [a, b]: [Term; 2], result: Term) -> Result<(), Stopped> {
        let [a, b] = if self.size(a) <= self.size(b) { [a, b] } else { [b, a] };
        if self.size(a) <= 2 {
            let b = self.resolve(b);
            for &(value, literal) in self.values(a)?.iter() {
                self.implied(literal, [b.affine(value.into(), 0), result.affine(-1, 0)], Equal)?;
            }
        }
        // The equations are all there is to a constant factor, or to a conjunction.
        if self.size(a) == 1 || self.size(b) == 2 {
            Ok(())
        } else {
            self.bound_product(a, b, result)
        }
    }

    /// Multiplies the absolute values, and derives the sign by clauses.
    fn bound_product(&mut self, a: Term, b: Term, result: Term) -> Result<(), Stopped> {
        for (sign_a, sign_b) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let is_positive =
                [a.affine(sign_a, 0).is_at_least(1), b.affine(sign_b, 0).is_at_least(1)];
            let [p, q] = [self.literal(is_positive[0])?, self.literal(is_positive[1])?];
            self.literal(result.affine(sign_a * sign_b, 0).is_at_least(1))
                .and_then(|it| self.clause(&[!p, !q, it]))?;
        }
        let [a, b, result] =
            [a, b, result].map(|it| self.magnitude(it).and_then(|it| self.int(it)));
        let (factors, result) = ([a?, b?], result?);
        let number = self.add(Kind::Product(Product { factors, result }), Priority::Cheap, 8)?;
        self.watch_bounds(number, factors.into_iter().chain([result]));
        Ok(())
    }

    /// The absolute value.
    fn magnitude(&mut self, term: Term) -> Result<Term, Stopped> {
        match self.range(term) {
            (0.., _) => Ok(term),
            (_, ..=0) => Ok(term.affine(-1, 0)),
            (min, max) => {
                let result = self.add_variable(Domain::range(0, max.max(-min)));
                self.max(&[term, term.affine(-1, 0)], result).map(|()| result)
            }
        }
    }

    /// The dividend is quotient × divisor + remainder. The remainder is smaller than the divisor, and
    /// doesn't have the opposite sign of the dividend.
    pub(super) fn division(
        &mut self,
        [dividend, divisor, quotient, remainder]: [Term; 4],
    ) -> Result<(), Stopped> {
        let (min, max) = self.range(dividend);
        let multiple = if let Term { scale: 0, offset, .. } = self.resolve(divisor) {
            self.resolve(quotient).affine(offset, 0)
        } else {
            let multiple = self.add_variable(Domain::range(min.min(0), max.max(0)));
            self.product([quotient, divisor], multiple).map(|()| multiple)?
        };
        self.implied(TRUE, [multiple, remainder, dividend.affine(-1, 0)], Equal)?;
        let modulus = self.magnitude(divisor)?;
        for sign in [1, -1] {
            self.implied(TRUE, [remainder.affine(sign, 1), modulus.affine(-1, 0)], AtMost)?;
            let has_sign = self.literal(dividend.affine(sign, 0).is_at_least(0))?;
            self.implied(has_sign, [remainder.affine(-sign, 0)], AtMost)?;
        }
        Ok(())
    }
}
