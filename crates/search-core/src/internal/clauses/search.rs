//! The search loop. Between calls, everything that was learned is kept.

use super::Literal;
use super::analyze::Analysis;
use super::assignment::{Assignment, Cause};
use super::beliefs::Beliefs;
use super::order::Order;
use super::propagate::{Conflict, propagate};
use super::store::{ClauseId, Store};
use crate::control::budget::Meter;
use crate::{Stats, Stopped};

/// Puzzles reward a long memory.
const ACTIVITY_DECAY: f32 = 0.99;
/// In conflicts: the units of the restart sequence, and the first interval between reductions.
const RESTART_UNIT: u64 = 100;
const LONG_RESTART_UNIT: u64 = 1000;
const REDUCTION_UNIT: u64 = 2000;
const RESTARTS_PER_RESET: u64 = 4;
/// The messages that beliefs may cost per conflict. It gives them about a third of the time.
const MESSAGES_PER_CONFLICT: u64 = 5000;
/// All the tables that have an entry per variable or literal.
const BYTES_PER_VARIABLE: usize = 200;

/// What a slice of search found out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// [`Clauses::is_true`] now reads a solution.
    Satisfiable,
    /// There is no solution in which the assumptions hold.
    Unsatisfiable,
    /// The slice ended first.
    Unknown,
}

/// Clauses and groups over a fixed number of variables, and a search for their solutions.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
pub struct Clauses {
    assignment: Assignment,
    store: Store,
    order: Order,
    analysis: Analysis,
    beliefs: Beliefs,
    restart_unit: u64,
    resets_phases: bool,
    may_guide: bool,
    /// Whether beliefs make the decisions until the next restart.
    is_guided: bool,
    guided_work: u64,
    /// The value that each variable gets when it is decided: the one that it had in the latest record.
    phases: Vec<bool>,
    /// The most literals that were ever assigned without a conflict, since the last restart.
    record: usize,
    is_refuted: bool,
    assignments: u64,
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    reductions: u64,
    next_reduction: u64,
    #[cfg(test)]
    pub(super) proof: Vec<Vec<Literal>>,
}

impl Clauses {
    /// No constraints yet.
    pub fn new(variables: usize, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let fits = variables < u32::MAX as usize / 2;
        meter.hold(if fits { variables.saturating_mul(BYTES_PER_VARIABLE) } else { usize::MAX })?;
        Ok(Self {
            assignment: Assignment::new(variables),
            store: Store::new(variables, meter.budget())?,
            order: Order::new(variables),
            analysis: Analysis::new(variables),
            phases: vec![false; variables],
            record: 0,
            beliefs: Beliefs::default(),
            restart_unit: RESTART_UNIT,
            resets_phases: false,
            may_guide: false,
            is_guided: false,
            guided_work: 0,
            is_refuted: false,
            assignments: 0,
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            reductions: 0,
            next_reduction: REDUCTION_UNIT,
            #[cfg(test)]
            proof: Vec::new(),
        })
    }

    /// Requires that at least one of the literals is true.
    pub fn at_least_one(&mut self, literals: &[Literal]) {
        self.backtrack(0);
        let mut open =
            Vec::from_iter(literals.iter().copied().filter(|&it| !self.assignment.is_false(it)));
        open.sort_unstable();
        open.dedup();
        if open.iter().any(|&it| self.assignment.is_true(it))
            || open.windows(2).any(|it| it[0] == !it[1])
        {
            return;
        }
        match open[..] {
            [] => self.is_refuted = true,
            [unit] => self.assignment.assign(unit, Cause::Decision),
            _ => _ = self.store.add(&open, 0, 0),
        }
    }

    /// Requires that at most one of the literals is true. Their variables must differ.
    pub fn at_most_one(&mut self, literals: &[Literal]) {
        self.backtrack(0);
        if literals.len() > 1 {
            self.store.add_group(literals);
            self.assignment.propagated = 0;
        }
    }

    /// Both of the above.
    pub fn exactly_one(&mut self, literals: &[Literal]) {
        self.at_least_one(literals);
        self.at_most_one(literals);
        self.beliefs.add_group(literals);
    }

    /// Forgets the phases every few restarts. That pays where near misses abound and hold the search,
    /// as in a Latin square.
    pub fn reset_phases_regularly(&mut self) {
        self.resets_phases = true;
    }

    /// Restarts a tenth as often. That pays on the hardest Sudokus.
    pub fn restart_seldom(&mut self) {
        self.restart_unit = LONG_RESTART_UNIT;
    }

    /// Lets belief propagation make some of the decisions. That pays if no two exactly-one groups
    /// share two literals, as in a Latin square. Where they do, as in a Sudoku, it is overconfident.
    pub fn trust_beliefs(&mut self) {
        self.may_guide = true;
    }

    /// Declares the memory that the constraints and the search take by now.
    pub fn hold(&self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let tables = self.phases.len() * BYTES_PER_VARIABLE + self.beliefs.bytes();
        meter.hold(tables.saturating_add(self.store.bytes()))
    }

    /// The literals that were assigned and undone so far, as a measure of work.
    pub fn assignments(&self) -> u64 {
        self.assignments
    }

    /// Reads the solution that was just found.
    pub fn is_true(&self, literal: Literal) -> bool {
        self.assignment.is_true(literal)
    }

    /// Rules out the solution that was just found, and no other.
    pub fn forbid_solution(&mut self) {
        let Assignment { trail, marks, .. } = &self.assignment;
        let decisions = marks.iter().filter_map(|&mark| trail.get(mark));
        self.at_least_one(&Vec::from_iter(decisions.map(|&decision| !decision)));
    }

    /// Searches for up to that many `conflicts`, for a solution in which the assumptions hold.
    pub fn solve(
        &mut self,
        assumptions: &[Literal],
        conflicts: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Stopped> {
        self.backtrack(0);
        let (ticks_before, conflicts_before) = (meter.ticks(), self.conflicts);
        let verdict = self.search(assumptions, self.conflicts.saturating_add(conflicts), meter);
        let solutions = u64::from(verdict == Ok(Verdict::Satisfiable));
        meter.budget().record(Stats::from_counts(
            meter.ticks() - ticks_before,
            self.conflicts - conflicts_before,
            solutions,
        ));
        verdict
    }

    /// Goes on where a slice with no assumptions ended. It leaves the stats to the caller.
    pub fn resume(&mut self, conflicts: u64, meter: &mut Meter<'_>) -> Result<Verdict, Stopped> {
        self.search(&[], self.conflicts.saturating_add(conflicts), meter)
    }

    fn search(
        &mut self,
        assumptions: &[Literal],
        pause_at: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Stopped> {
        while !self.is_refuted {
            meter.tick(1)?;
            if let Err(conflict) = propagate(&mut self.assignment, &mut self.store) {
                self.learn(conflict);
                self.hold(meter)?;
            } else if self.conflicts >= pause_at {
                return Ok(Verdict::Unknown);
            } else if self.conflicts >= self.next_restart.min(self.next_reduction) {
                self.restart();
            } else if let Some(&assumed) = assumptions.get(self.assignment.level() as usize) {
                if self.assignment.is_false(assumed) {
                    break;
                }
                self.decide(assumed);
            } else if let Some(literal) = self.likeliest() {
                self.decide(literal);
            } else if let Some(variable) = self.most_active() {
                let literal = Literal::of(variable);
                self.decide(if self.phases[variable] { literal } else { !literal });
            } else {
                return Ok(Verdict::Satisfiable);
            }
        }
        Ok(Verdict::Unsatisfiable)
    }

    fn likeliest(&mut self) -> Option<Literal> {
        let (literal, work) =
            self.is_guided.then(|| self.beliefs.likeliest(&self.assignment, 1))?;
        self.guided_work += work;
        literal
    }

    fn most_active(&mut self) -> Option<usize> {
        let is_full = self.assignment.trail.len() == self.phases.len();
        let mut variables = std::iter::from_fn(|| if is_full { None } else { self.order.pop() });
        variables.find(|&variable| self.assignment.is_open(Literal::of(variable)))
    }

    fn decide(&mut self, literal: Literal) {
        self.assignment.marks.push(self.assignment.trail.len());
        if self.assignment.is_open(literal) {
            self.assignment.assign(literal, Cause::Decision);
        }
    }

    fn learn(&mut self, conflict: Conflict) {
        self.conflicts += 1;
        let Some(&peaceful) = self.assignment.marks.last() else {
            self.is_refuted = true;
            return;
        };
        if peaceful > self.record {
            self.record = peaceful;
            for literal in &self.assignment.trail[..peaceful] {
                self.phases[literal.variable()] = literal.is_positive();
            }
        }
        let now = self.conflicts as u32;
        self.analysis.learn(conflict, &self.assignment, &mut self.store, &mut self.order, now);
        self.order.decay(ACTIVITY_DECAY);
        #[cfg(test)]
        self.proof.push(self.analysis.clause.clone());

        let (asserted, latest) = (self.analysis.clause[0], self.analysis.clause.get(1).copied());
        self.backtrack(latest.map_or(0, |literal| self.assignment.origin(literal).level));
        let cause = latest.map_or(Cause::Decision, |latest| {
            match self.store.add(&self.analysis.clause, self.analysis.glue, now) {
                ClauseId::BINARY => Cause::Binary(latest),
                clause => Cause::Clause(clause),
            }
        });
        self.assignment.assign(asserted, cause);
    }

    fn restart(&mut self) {
        self.backtrack(0);
        if self.conflicts >= self.next_restart {
            self.record = 0;
            if self.resets_phases && (self.restarts + 1).is_multiple_of(RESTARTS_PER_RESET) {
                self.phases.fill(false);
            }
            self.is_guided =
                self.may_guide && self.guided_work <= self.conflicts * MESSAGES_PER_CONFLICT;
            if self.is_guided {
                self.guided_work += self.beliefs.reset(&self.assignment);
            } else {
                self.restarts += 1;
            }
            self.next_restart = self.conflicts
                + self.restart_unit * if self.is_guided { 1 } else { luby(self.restarts) };
        }
        if self.conflicts >= self.next_reduction {
            self.reductions += 1;
            self.next_reduction =
                self.conflicts + REDUCTION_UNIT * (16 * self.reductions).isqrt() / 4;
            self.store.reduce(&self.assignment, self.conflicts as u32);
        }
    }

    fn backtrack(&mut self, level: u32) {
        self.assignment.backtrack(level, |literal| {
            self.order.insert(literal.variable());
            self.assignments += 1;
        });
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, …, counted from 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
