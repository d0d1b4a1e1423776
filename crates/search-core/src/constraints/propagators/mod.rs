//! The propagators, and running them to a fixpoint.
//!
//! A propagator removes only values that are in no solution of its constraint, gives a reason for each,
//! and fails once its variables are fixed to values that break the constraint. Whatever is as fast in
//! clauses has no propagator: see `compile`.

mod arithmetic;
mod cumulative;
mod custom;
mod different;
mod graph;
mod linear;
mod predicate;

pub(super) use arithmetic::{Minimum, Product};
pub(super) use cumulative::Cumulative;
pub(super) use custom::Custom;
pub use custom::{Contradiction, Domains, Propagator};
pub(super) use different::{Distinct, NotEqual};
pub(super) use graph::{Chains, Reachability};
pub(super) use linear::Inequality;
pub(super) use predicate::Predicate;

use super::variables::{Bounds, Context, Inferences, Outcome, Reason};
use crate::learn::{Clauses, Conflict, Literal};
use crate::{Meter, Stopped};

/// The simple operations that count as one node.
const WORK_PER_NODE: usize = 1024;

#[derive(Clone)]
pub(super) enum Kind {
    Inequality(Inequality<i64>),
    WideInequality(Box<Inequality<i128>>),
    NotEqual(NotEqual),
    Distinct(Box<Distinct>),
    Minimum(Minimum),
    Product(Product),
    Cumulative(Box<Cumulative>),
    Reachability(Box<Reachability>),
    Chains(Box<Chains>),
    Predicate(Box<Predicate>),
    Custom(Box<Custom>),
}

/// All propagators, and the variables that they share.
#[derive(Clone, Default)]
pub(super) struct Network {
    pub bounds: Bounds,
    /// Each with the work of one run.
    pub propagators: Vec<(Kind, usize)>,
    /// The memory of propagators that have large tables.
    pub table_bytes: usize,
    inferences: Inferences,
    /// How much of the trail the bounds have taken in.
    channeled: usize,
    work: usize,
}

impl Network {
    /// Runs until some literal is assigned, nothing is left to do, or there is a conflict.
    #[inline]
    pub fn propagate(
        &mut self,
        clauses: &mut Clauses,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Conflict>, Stopped> {
        let assigned = clauses.trail().len();
        while let Some(&literal) = clauses.trail().get(self.channeled) {
            self.channeled += 1;
            if let Err(conflict) = self.bounds.channel(clauses, literal) {
                return Ok(Some(conflict));
            }
        }
        while clauses.trail().len() == assigned
            && let Some(number) = self.bounds.agenda.pop()
        {
            match self.run(number, clauses, meter) {
                Ok(Ok(())) => {}
                Ok(Err(conflict)) => return Ok(Some(conflict)),
                Err(why) => {
                    self.bounds.agenda.wake(number);
                    return Err(why);
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn run(
        &mut self,
        number: u32,
        clauses: &mut Clauses,
        meter: &mut Meter<'_>,
    ) -> Result<Outcome, Stopped> {
        if self.work >= WORK_PER_NODE {
            meter.hold(clauses.bytes().saturating_add(self.bytes()))?;
            meter.tick((std::mem::take(&mut self.work) / WORK_PER_NODE) as u64)?;
        }
        let (kind, work) = &mut self.propagators[number as usize];
        self.work += *work;
        let context = &mut Context::new(&mut self.bounds, clauses, &mut self.inferences);
        Ok(match kind {
            Kind::Inequality(it) => it.propagate(number, context.agenda.slack(number), context),
            Kind::WideInequality(it) => it.propagate(number, it.slack(context), context),
            Kind::NotEqual(it) => it.propagate(context),
            Kind::Distinct(it) => it.propagate(context),
            Kind::Minimum(it) => it.propagate(context),
            Kind::Product(it) => it.propagate(context),
            Kind::Cumulative(it) => it.propagate(context),
            Kind::Reachability(it) => it.propagate(context),
            Kind::Chains(it) => it.propagate(context),
            Kind::Predicate(it) => it.propagate(context, meter)?,
            Kind::Custom(it) => it.propagate(context, meter)?,
        })
    }

    #[inline]
    pub fn explain(&self, inference: u32, literals: &mut Vec<Literal>) {
        match self.inferences.get(inference) {
            (Reason::Linear { propagator, term, time, excess }, _) => match &self.propagators
                [propagator as usize]
                .0
            {
                Kind::Inequality(it) => it.explain(term, time, excess, &self.bounds, literals),
                Kind::WideInequality(it) => it.explain(term, time, excess, &self.bounds, literals),
                _ => {}
            },
            (_, listed) => literals.extend(listed),
        }
    }

    pub fn backtrack(&mut self, level: u32, assigned: usize) {
        self.bounds.backtrack(level);
        self.inferences.backtrack(level);
        self.channeled = self.channeled.min(assigned);
    }

    pub fn bytes(&self) -> usize {
        self.table_bytes.saturating_add(self.bounds.bytes() + self.inferences.bytes())
    }
}
