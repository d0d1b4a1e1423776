//! Generalized arc consistency for a user's predicate: each value needs a passing combination, its
//! *support*. The last support of each value is tried first (a residue).

use crate::constraints::model::constraint::PredicateFn;
use crate::constraints::variables::{Context, Outcome, Values};
use crate::{Meter, Stopped};

/// The tests that may be spent on supports at first, and the further ones for each run.
const FIRST_CREDIT: u64 = 1_000_000;
const CREDIT_PER_RUN: u64 = 1000;
const TESTS_PER_NODE: u64 = 256;

#[derive(Clone)]
pub(in crate::constraints) struct Predicate {
    scope: Vec<Values>,
    test: PredicateFn,
    /// For each variable and value, the positions of its last support's values, if it has had one.
    residues: Vec<Vec<u32>>,
    credit: u64,
    /// Scratch: the positions that each variable has left, and the current combination.
    left: Vec<Vec<u32>>,
    counters: Vec<usize>,
    combination: Vec<i64>,
}

impl Predicate {
    pub fn new(scope: Vec<Values>, test: PredicateFn) -> Self {
        let arity = scope.len();
        let residues = scope.iter().map(|values| vec![u32::MAX; values.len() * arity]).collect();
        let (left, counters, combination) =
            (vec![Vec::new(); arity], vec![0; arity], vec![0; arity]);
        Self { scope, test, residues, credit: FIRST_CREDIT, left, counters, combination }
    }

    pub fn propagate(
        &mut self,
        context: &mut Context<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Outcome, Stopped> {
        self.credit += CREDIT_PER_RUN;
        for (left, values) in self.left.iter_mut().zip(&self.scope) {
            left.clear();
            left.extend(
                (0..)
                    .zip(values.iter())
                    .filter(|it| !context.clauses.is_false(it.1.1))
                    .map(|it| it.0),
            );
        }
        let (arity, open) = (self.scope.len(), self.left.iter().filter(|it| it.len() > 1).count());
        for variable in 0..arity {
            // The last open variable is always filtered, at one test for each of its values.
            let is_free = open <= usize::from(self.left[variable].len() > 1);
            let mut is_explained = false;
            for rank in 0..self.left[variable].len() {
                let position = self.left[variable][rank] as usize;
                let residue = &self.residues[variable][position * arity..][..arity];
                let is_left = |(&at, values): (&u32, &Values)| {
                    values.get(at as usize).is_some_and(|it| !context.clauses.is_false(it.1))
                };
                if residue.iter().zip(&self.scope).all(is_left)
                    || self.may_have_support(variable, rank, is_free, meter)?
                {
                    continue;
                }
                if !std::mem::replace(&mut is_explained, true) {
                    self.explain(variable, context);
                }
                if let Err(conflict) = context.set(!self.scope[variable][position].1) {
                    return Ok(Err(conflict));
                }
            }
        }
        Ok(Ok(()))
    }

    /// It also says yes when the credit runs out.
    fn may_have_support(
        &mut self,
        variable: usize,
        rank: usize,
        is_free: bool,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stopped> {
        let Self { scope, test, residues, credit, left, counters, combination } = self;
        counters.fill(0);
        counters[variable] = rank;
        (0..scope.len())
            .for_each(|at| combination[at] = scope[at][left[at][counters[at]] as usize].0);
        while *credit > 0 || is_free {
            if *credit % TESTS_PER_NODE == 0 {
                meter.tick(1)?;
            }
            *credit = credit.saturating_sub(1);
            if test(combination) {
                let residue =
                    &mut residues[variable][left[variable][rank] as usize * scope.len()..];
                (0..scope.len()).for_each(|at| residue[at] = left[at][counters[at]]);
                return Ok(true);
            }
            let has_next = (0..scope.len()).rev().filter(|&at| at != variable).any(|at| {
                counters[at] =
                    if counters[at] + 1 == left[at].len() { 0 } else { counters[at] + 1 };
                combination[at] = scope[at][left[at][counters[at]] as usize].0;
                counters[at] > 0
            });
            if !has_next {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The reason is what the other variables had left.
    fn explain(&self, pruned: usize, context: &mut Context<'_>) {
        context.begin();
        for (_, (values, left)) in
            self.scope.iter().zip(&self.left).enumerate().filter(|it| it.0 != pruned)
        {
            if let [only] = left[..]
                && context.clauses.is_true(values[only as usize].1)
            {
                context.because(values[only as usize].1);
                continue;
            }
            let mut left = left.iter().peekable();
            for (_, value) in
                (0..).zip(values.iter()).filter(|it| left.next_if_eq(&&it.0).is_none())
            {
                context.because(!value.1);
            }
        }
    }
}
