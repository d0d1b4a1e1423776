//! The kernel's state, and adding variables and constraints to it.

use super::analyze::Analysis;
use super::assignment::{Assignment, Cause};
use super::beliefs::Beliefs;
use super::order::Order;
use super::search::Schedule;
use super::store::Store;
use super::{Literal, Proof};
use crate::Stopped;
use crate::control::budget::Meter;

/// All the tables that have an entry per variable or literal.
const BYTES_PER_VARIABLE: usize = 200;

/// How the search branches and restarts.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// The conflicts in one unit of Luby's restart sequence.
    pub restart_unit: u64,
    /// The factor by which all activities fall at each conflict.
    pub activity_decay: f32,
    /// The value that a variable gets when it is decided.
    pub phases: Phases,
    /// Whether belief propagation makes some of the decisions. That pays if no two exactly-one groups
    /// share two literals, as in a Latin square. Where they do, as in a Sudoku, it is overconfident.
    pub uses_beliefs: bool,
}

impl Policy {
    /// For puzzles that consist of groups, which reward a long memory.
    pub const PUZZLE: Self = Self {
        restart_unit: 100,
        activity_decay: 0.99,
        phases: Phases::Target,
        uses_beliefs: false,
    };
}

/// Where the value of a decided variable comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phases {
    /// Its value when it was last assigned.
    Saved,
    /// Its value in the largest assignment without a conflict since the last restart.
    Target,
    /// The same, but forgotten every few restarts. That pays where the search would otherwise stay near
    /// one of many near misses, as in a Latin square.
    TargetWithResets,
}

/// Clauses and groups, and a search for their solutions.
#[derive(Clone, Debug)]
pub struct Clauses {
    pub(super) assignment: Assignment,
    pub(super) store: Store,
    pub(super) order: Order,
    pub(super) analysis: Analysis,
    pub(super) beliefs: Beliefs,
    pub(super) phases: Vec<bool>,
    pub(super) schedule: Schedule,
    pub(super) is_refuted: bool,
    /// It may be changed between calls.
    pub policy: Policy,
    /// Set this before the search to have it logged.
    pub proof: Option<Proof>,
}

impl Clauses {
    /// No constraints yet, and [`Policy::PUZZLE`].
    pub fn new(variables: usize, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        meter.hold(table_bytes(variables))?;
        Ok(Self {
            assignment: Assignment::new(variables),
            store: Store::new(variables, meter.budget())?,
            order: Order::new(variables),
            analysis: Analysis::new(variables),
            beliefs: Beliefs::default(),
            phases: vec![false; variables],
            schedule: Schedule::default(),
            is_refuted: false,
            policy: Policy::PUZZLE,
            proof: None,
        })
    }

    /// Makes the first decisions in a random order. Call it before the search.
    pub fn shuffle(&mut self, seed: u64) {
        self.order.shuffle(seed);
    }

    /// Adds an open variable, at any level, and returns its positive literal.
    pub(crate) fn add_variable(&mut self) -> Literal {
        self.assignment.add_variable();
        self.store.add_variable();
        self.order.add_variable();
        self.analysis.add_variable();
        self.phases.push(false);
        Literal::of(self.phases.len() - 1)
    }

    /// Requires that at least one of the literals is true.
    pub fn at_least_one(&mut self, literals: &[Literal]) {
        self.backtrack(0, &mut ());
        let Self { assignment, store, analysis: Analysis { clause: open, .. }, .. } = self;
        open.clear();
        open.extend(literals.iter().filter(|&&it| !assignment.is_false(it)));
        open.sort_unstable();
        open.dedup();
        if open.iter().any(|&it| assignment.is_true(it))
            || open.windows(2).any(|it| it[0] == !it[1])
        {
            return;
        }
        match open[..] {
            [] => self.is_refuted = true,
            [unit] => assignment.assign(unit, Cause::Decision),
            _ => _ = store.add(open, 0, 0),
        }
    }

    /// Requires that at most one of the literals is true. Their variables must differ.
    pub fn at_most_one(&mut self, literals: &[Literal]) {
        self.backtrack(0, &mut ());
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

    /// Rules out the solution that was just found, and no other.
    pub fn forbid_solution(&mut self) {
        let Assignment { trail, marks, .. } = &self.assignment;
        let decisions = marks.iter().filter_map(|&mark| trail.get(mark));
        self.at_least_one(&Vec::from_iter(decisions.map(|&decision| !decision)));
    }

    /// Declares the memory that the constraints and the search take by now.
    pub fn hold(&self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        meter.hold(self.bytes())
    }

    pub(crate) fn bytes(&self) -> usize {
        let others = self.beliefs.bytes() + self.proof.as_ref().map_or(0, Proof::bytes);
        table_bytes(self.phases.len()).saturating_add(self.store.bytes()).saturating_add(others)
    }

    /// The literals that were assigned and undone so far, as a measure of work.
    pub fn assignments(&self) -> u64 {
        self.schedule.assignments
    }

    /// Whether there is no solution, whatever is assumed.
    pub(crate) fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    /// The true literals that a theory has inferred, each with the number of its inference.
    #[cfg(test)]
    pub(crate) fn inferences(&self) -> impl Iterator<Item = (Literal, u32)> {
        self.trail().iter().filter_map(|&literal| match self.assignment.origin(literal).cause {
            Cause::Theory(inference) => Some((literal, inference)),
            _ => None,
        })
    }

    /// The number of decision levels in each learned clause so far, added up.
    pub(crate) fn glue(&self) -> u64 {
        self.schedule.glue
    }

    pub(crate) fn conflicts(&self) -> u64 {
        self.schedule.conflicts
    }

    /// Reads the current assignment, such as the solution that was just found.
    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.assignment.is_true(literal)
    }

    #[inline]
    pub(crate) fn is_false(&self, literal: Literal) -> bool {
        self.assignment.is_false(literal)
    }

    #[inline]
    pub(crate) fn is_open(&self, literal: Literal) -> bool {
        self.assignment.is_open(literal)
    }

    #[inline]
    pub(crate) fn level(&self) -> u32 {
        self.assignment.level()
    }

    #[inline]
    pub(crate) fn trail(&self) -> &[Literal] {
        &self.assignment.trail
    }

    /// The decision that opened a level, counted from 0. It must not be an assumption.
    pub(crate) fn decision(&self, level: usize) -> Literal {
        self.assignment.trail[self.assignment.marks[level]]
    }

    /// Makes an open literal true.
    #[inline]
    pub(crate) fn assign(&mut self, literal: Literal, cause: Cause) {
        self.assignment.assign(literal, cause);
    }
}

fn table_bytes(variables: usize) -> usize {
    let fits = variables < u32::MAX as usize / 2;
    if fits { variables.saturating_mul(BYTES_PER_VARIABLE) } else { usize::MAX }
}
