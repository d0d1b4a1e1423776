//! An encoded problem with its search. Everything that it learns is kept from one question to the next.

use super::branching::{Brancher, Order, Sequence};
use crate::constraints::compile::{Builder, Encoding};
use crate::constraints::model::constraint::{Constraint, Term, Test};
use crate::constraints::propagators::Network;
use crate::constraints::variables::View;
use crate::constraints::{Problem, Solution, ValueOrder, VariableOrder};
use crate::learn::{Clauses, Conflict, Literal, Phases, Policy, Theory, Verdict};
use crate::{Meter, Stats, Stopped};

pub(super) const POLICY: Policy =
    Policy { restart_unit: 100, activity_decay: 0.95, phases: Phases::Saved, uses_beliefs: false };
/// Without a suggestion, up to this many variables take turns by their fewest values. That looks at all
/// of them for each decision.
const MOST_SCANNED: usize = 2000;

#[derive(Clone)]
pub(super) struct Engine<'a> {
    pub encoding: Encoding<'a>,
    pub brancher: Brancher,
}

/// The propagators and the branching, as the kernel sees them.
struct Guided<'e>(&'e mut Network, &'e mut Brancher);

impl Theory for Guided<'_> {
    #[inline]
    fn propagate(
        &mut self,
        clauses: &mut Clauses,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Conflict>, Stopped> {
        self.0.propagate(clauses, meter)
    }

    #[inline]
    fn explain(&self, inference: u32, reason: &mut Vec<Literal>) {
        self.0.explain(inference, reason);
    }

    fn simplify(&mut self, clause: &mut Vec<Literal>) {
        self.0.bounds.simplify(clause);
    }

    fn backtrack(&mut self, level: u32, length: usize) {
        self.0.backtrack(level, length);
        self.1.backtrack(level);
    }

    fn restart(&mut self, clauses: &mut Clauses) {
        self.1.restart(clauses);
    }

    #[inline]
    fn decide(&mut self, clauses: &mut Clauses) -> Option<Literal> {
        self.1.decide(&mut self.0.bounds, clauses)
    }

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

impl<'a> Engine<'a> {
    /// The engine for a whole problem.
    pub fn new(
        problem: &'a Problem,
        seed: Option<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let constraints = Vec::from_iter(problem.constraints.iter().map(|it| &it.1));
        let encoding = Encoding::new(problem, &constraints, std::iter::empty(), meter)?;
        let mut engine = Self::around(encoding, 0..problem.variables.len(), seed, meter)?;
        let mut suggested = Vec::new();
        for suggestion in &problem.suggestions {
            let sequence = Sequence::new(engine.views(&suggestion.terms, meter)?);
            suggested.push(Order {
                sequence,
                variables: suggestion.variables,
                values: suggestion.values,
            });
        }
        if !suggested.is_empty() {
            engine.brancher.suggested = suggested;
        }
        Ok(engine)
    }

    /// The engine for some constraints, given the values of some of their variables.
    pub fn for_part(
        problem: &'a Problem,
        constraints: &[&Constraint],
        value: impl Fn(usize) -> Option<i64>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let mut variables = Vec::from_iter(constraints.iter().flat_map(|it| it.variables()));
        variables.sort_unstable();
        variables.dedup();
        let fixed = variables.iter().filter_map(|&it| Some((it, value(it)?)));
        Self::around(
            Encoding::new(problem, constraints, fixed, meter)?,
            variables.into_iter(),
            None,
            meter,
        )
    }

    fn around(
        mut encoding: Encoding<'a>,
        variables: impl Iterator<Item = usize>,
        seed: Option<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        encoding.clauses.policy = POLICY;
        let (problem, mut views) = (encoding.problem, Vec::new());
        let mut builder = encoding.builder(meter);
        for variable in variables {
            if problem.variables[variable].domain.ranges().is_empty() {
                builder.clause(&[])?;
            }
            views.push(builder.view(Term::of(variable, Test::Value))?);
        }
        meter.hold(encoding.bytes())?;
        let listed = Vec::from_iter(
            views.iter().filter(|it| it.values.as_ref().is_some_and(|it| it.len() > 2)).cloned(),
        );
        let order = (listed.len() <= MOST_SCANNED).then(|| Order {
            sequence: Sequence::new(listed),
            variables: VariableOrder::FewestValues,
            values: ValueOrder::Random,
        });
        Ok(Self { encoding, brancher: Brancher::new(views, Vec::from_iter(order), seed) })
    }

    /// Goes back to the root, for adding literals or clauses.
    pub fn builder<'b, 'm>(&'b mut self, meter: &'b mut Meter<'m>) -> Builder<'b, 'a, 'm> {
        self.backtrack(0);
        self.encoding.builder(meter)
    }

    pub fn views(&mut self, terms: &[Term], meter: &mut Meter<'_>) -> Result<Vec<View>, Stopped> {
        let mut builder = self.builder(meter);
        terms.iter().map(|&it| builder.view(it)).collect()
    }

    pub fn level(&self) -> usize {
        self.encoding.clauses.level() as usize
    }

    pub fn backtrack(&mut self, level: usize) {
        let Encoding { clauses, network, .. } = &mut self.encoding;
        clauses.backtrack(level as u32, &mut Guided(network, &mut self.brancher));
    }

    /// Goes on for up to that many `conflicts`. The current levels must agree with the assumptions.
    pub fn search(
        &mut self,
        assumptions: &[Literal],
        conflicts: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Stopped> {
        let Encoding { clauses, network, .. } = &mut self.encoding;
        let before = clauses.conflicts();
        let verdict =
            clauses.search(&mut Guided(network, &mut self.brancher), assumptions, conflicts, meter);
        if clauses.conflicts() > before {
            meter.budget().record(Stats::from_counts(0, clauses.conflicts() - before, 0));
        }
        verdict
    }

    /// Whether there is a solution under the assumptions, which is then the current assignment.
    pub fn is_satisfiable(
        &mut self,
        assumptions: &[Literal],
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stopped> {
        self.backtrack(0);
        Ok(self.search(assumptions, u64::MAX, meter)? == Verdict::Satisfiable)
    }

    /// After a search without a solution, the positions of assumptions that can't all hold.
    pub fn failed_assumptions(&mut self, assumptions: &[Literal]) -> Vec<usize> {
        let Encoding { clauses, network, .. } = &mut self.encoding;
        clauses.failed_assumptions(assumptions, &Guided(network, &mut self.brancher))
    }

    /// The current assignment, of the engine for a whole problem.
    pub fn solution(&self) -> Solution<'a> {
        let Encoding { problem, clauses, network, .. } = &self.encoding;
        let values = self.brancher.all.views.iter().map(|it| it.value(&network.bounds, clauses));
        Solution { problem, values: values.collect() }
    }
}
