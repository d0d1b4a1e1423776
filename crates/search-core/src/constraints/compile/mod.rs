//! Turning a model into clauses, groups and propagators.
//!
//! [`presolve`] first narrows domains, and replaces variables that equal others. Each remaining
//! constraint is then encoded, and asks for the literals of its variables as it goes ([`encodings`]).
//! Tables, automata, all-different and small equations become clauses, because their literals make
//! better learned clauses, and unit propagation is as fast as a propagator would be.

mod arithmetic;
mod encodings;
mod globals;
mod linear;
mod presolve;
mod tables;
mod terms;

use rustc_hash::FxHashMap;

use super::Problem;
use super::model::constraint::{Constraint, Term};
use super::model::domain::Domain;
use super::propagators::{Kind, Network};
use super::variables::{IntId, Priority, TRUE, Values};
use crate::learn::{Clauses, Literal};
use crate::{Meter, Stopped};

/// The literals that are written between two checks of the limits.
const WORK_PER_CHECK: usize = 1 << 14;
/// What the encoding itself keeps for a variable.
const BYTES_PER_SLOT: usize = 2 * size_of::<(usize, Slot)>();

/// What is known of one variable of the model, or of one that a decomposition has added.
#[derive(Clone, Debug, Default)]
struct Slot {
    domain: Domain,
    /// The term that it has been replaced with.
    alias: Option<Term>,
    int: Option<IntId>,
    /// The literals of all its values, once something has asked for them.
    values: Option<Values>,
    /// Before that, those of single values, in order.
    some_values: Vec<(i64, Literal)>,
    /// The trigger that fires when it loses a value.
    trigger: Option<u32>,
}

/// A problem in the engine's form.
#[derive(Clone)]
pub(super) struct Encoding<'a> {
    pub problem: &'a Problem,
    pub clauses: Clauses,
    pub network: Network,
    slots: FxHashMap<usize, Slot>,
    added_variables: usize,
    /// The integer variable that stands for a literal, by the literal and its two values.
    two_valued: FxHashMap<(Literal, i64, i64), IntId>,
    /// For each inequality of two variables: a lower bound, the one that it raises, and the propagator.
    differences: Vec<(IntId, IntId, u32)>,
    /// The variables whose value literals wait for [`Builder::group_values`].
    ungrouped: Vec<usize>,
    /// Whether all constraints are encoded.
    is_built: bool,
    /// Whether presolve has left no constraint, so that the remaining variables are independent.
    pub is_unconstrained: bool,
}

/// Adds to an encoding under limits. The search must be at the root.
pub(super) struct Builder<'b, 'a, 'm> {
    encoding: &'b mut Encoding<'a>,
    meter: &'b mut Meter<'m>,
    work: usize,
}

impl<'a> Encoding<'a> {
    /// Encodes some of a problem's constraints, with some of its variables `fixed`.
    pub fn new(
        problem: &'a Problem,
        constraints: &[&Constraint],
        fixed: impl Iterator<Item = (usize, i64)>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let mut clauses = Clauses::new(1, meter)?;
        clauses.at_least_one(&[TRUE]);
        let slot = |value: i64| Slot { domain: Domain::of([value]), ..Slot::default() };
        let slots = fixed.map(|(variable, value)| (variable, slot(value))).collect();
        let (network, two_valued, differences) = Default::default();
        let mut encoding = Self {
            problem,
            clauses,
            network,
            slots,
            added_variables: 0,
            two_valued,
            differences,
            ungrouped: Vec::new(),
            is_built: false,
            is_unconstrained: false,
        };
        let mut builder = encoding.builder(meter);
        let remaining = builder.presolve(constraints)?;
        remaining.iter().try_for_each(|constraint| builder.encode(constraint))?;
        for constraint in &remaining {
            if let Constraint::AllDifferent(terms) = constraint {
                builder.strengthen_all_different(terms)?;
            }
        }
        builder.group_values()?;
        builder.order_differences();
        encoding.is_built = true;
        encoding.is_unconstrained = remaining.is_empty();
        Ok(encoding)
    }

    pub fn builder<'b, 'm>(&'b mut self, meter: &'b mut Meter<'m>) -> Builder<'b, 'a, 'm> {
        Builder { encoding: self, meter, work: 0 }
    }

    /// The values of a variable that neither presolve nor a literal of a single value has ruled out.
    pub fn values_left(&self, variable: usize) -> Domain {
        let Some(slot) = self.slots.get(&variable) else {
            return self.problem.variables[variable].domain.clone();
        };
        let mut domain = slot.domain.clone();
        slot.some_values
            .iter()
            .filter(|it| self.clauses.is_false(it.1))
            .for_each(|it| domain.remove(it.0));
        domain
    }

    pub fn bytes(&self) -> usize {
        self.clauses
            .bytes()
            .saturating_add(self.network.bytes())
            .saturating_add(self.slots.len() * BYTES_PER_SLOT)
    }
}

impl Builder<'_, '_, '_> {
    fn encode(&mut self, constraint: &Constraint) -> Result<(), Stopped> {
        match constraint {
            &Constraint::Linear { ref sum, comparison, condition, is_exact } => {
                self.relation(sum, comparison, condition, is_exact)
            }
            Constraint::Any { conditions, result } => self.any(conditions, *result),
            Constraint::AllDifferent(terms) => self.all_different(terms),
            Constraint::Table { is_empty: true, .. } => self.clause(&[]),
            Constraint::Table { columns, cells, .. } => self.table(columns, cells),
            Constraint::Regular { word, automaton } => self.regular(word, automaton),
            Constraint::Element { index, items, result } => self.element(*index, items, *result),
            Constraint::Max { operands, result } => self.max(operands, *result),
            &Constraint::Product { factors, result } => self.product(factors, result),
            &Constraint::Division { dividend, divisor, quotient, remainder } => {
                self.division([dividend, divisor, quotient, remainder])
            }
            Constraint::Lexicographic { rows, is_strict } => self.lexicographic(rows, *is_strict),
            Constraint::Inverse(lists) => self.inverse(lists),
            Constraint::Circuit { successors, may_skip } => self.circuit(successors, *may_skip),
            Constraint::Connected { nodes, edges } => self.connected(nodes, edges),
            Constraint::NoOverlap(tasks) => self.no_overlap(tasks),
            Constraint::Cumulative { tasks, capacity } => self.cumulative(tasks, *capacity),
            Constraint::Predicate { scope, test } => self.predicate(scope, test),
            Constraint::Custom { scope, propagator } => self.custom(scope, propagator),
        }
    }

    /// Counts work, and checks the limits now and then.
    fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.work += work;
        if self.work >= WORK_PER_CHECK {
            self.work = 0;
            self.reserve(0)?;
            self.meter.budget().check()?;
        }
        Ok(())
    }

    /// Declares that many bytes beyond what the encoding has.
    fn reserve(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.meter.hold(self.encoding.bytes().saturating_add(bytes))
    }

    /// Declares that many bytes for a propagator's own tables.
    fn keep(&mut self, bytes: usize) -> Result<(), Stopped> {
        self.encoding.network.table_bytes = self.encoding.network.table_bytes.saturating_add(bytes);
        self.reserve(0)
    }

    fn new_literal(&mut self) -> Result<Literal, Stopped> {
        self.spend(16).map(|()| self.encoding.clauses.add_variable())
    }

    pub fn clause(&mut self, literals: &[Literal]) -> Result<(), Stopped> {
        self.encoding.clauses.at_least_one(literals);
        self.spend(4 + literals.len())
    }

    /// The literals may repeat, or be each other's negations.
    fn at_most_one(&mut self, literals: &[Literal]) -> Result<(), Stopped> {
        let mut literals = Vec::from_iter(
            literals.iter().copied().filter(|&it| !self.encoding.clauses.is_false(it)),
        );
        literals.sort_unstable();
        let is_paired = |at: &usize| literals[at - 1].variable() == literals[*at].variable();
        match (1..literals.len()).find(is_paired) {
            Some(at) if literals[at - 1] != literals[at] => {
                // One of these two is true.
                literals.drain(at - 1..=at);
                literals.into_iter().try_for_each(|other| self.clause(&[!other]))
            }
            Some(_) => {
                let repeated = Vec::from_iter(
                    (1..literals.len()).filter(|&at| literals[at - 1] == literals[at]),
                );
                repeated.into_iter().try_for_each(|at| self.clause(&[!literals[at]]))?;
                literals.dedup();
                self.at_most_one(&literals)
            }
            None if literals.len() == 2 => self.clause(&[!literals[0], !literals[1]]),
            None => {
                self.encoding.clauses.at_most_one(&literals);
                self.spend(4 + literals.len())
            }
        }
    }

    /// Adds a propagator whose run takes about that much `work`, and returns its number.
    fn add(&mut self, kind: Kind, priority: Priority, work: usize) -> Result<u32, Stopped> {
        let Network { bounds, propagators, .. } = &mut self.encoding.network;
        propagators.push((kind, 8 + work));
        let number = bounds.agenda.add(priority);
        self.spend(16 + work).map(|()| number)
    }

    /// Wakes a propagator when any of the literals becomes true.
    fn watch_literals(&mut self, propagator: u32, literals: impl IntoIterator<Item = Literal>) {
        let agenda = &mut self.encoding.network.bounds.agenda;
        let trigger = agenda.add_trigger(literals);
        agenda.watch_trigger(propagator, trigger);
    }

    fn watch_bounds(&mut self, propagator: u32, ints: impl IntoIterator<Item = IntId>) {
        ints.into_iter()
            .for_each(|int| self.encoding.network.bounds.agenda.watch_bounds(propagator, int));
    }
}
