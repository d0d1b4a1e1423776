//! The search loop. Between calls, everything that was learned is kept.

use super::assignment::Cause;
use super::propagate::{Conflict, propagate};
use super::store::ClauseId;
use super::{Clauses, Literal, Phases};
use crate::control::budget::Meter;
use crate::{Stats, Stopped};

/// The conflicts before the first reduction of the learned clauses.
const REDUCTION_UNIT: u64 = 2000;
const RESTARTS_PER_RESET: u64 = 4;
/// The messages that beliefs may cost per conflict. It gives them about a third of the time.
const MESSAGES_PER_CONFLICT: u64 = 5000;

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

/// Reasoning beyond clauses and groups. `()` has none, and branches as a SAT solver does.
pub(crate) trait Theory {
    /// Runs until it has assigned some literals, has nothing left to do, or finds a conflict.
    fn propagate(
        &mut self,
        _: &mut Clauses,
        _: &mut Meter<'_>,
    ) -> Result<Option<Conflict>, Stopped> {
        Ok(None)
    }

    /// Appends the false literals behind a [`Cause::Theory`].
    fn explain(&self, _inference: u32, _reason: &mut Vec<Literal>) {}

    /// Drops literals of a learned clause, after the first, that others of them imply.
    fn simplify(&mut self, _clause: &mut Vec<Literal>) {}

    /// Undoes the levels above `level`, after which the trail has that `length`.
    fn backtrack(&mut self, _level: u32, _length: usize) {}

    fn restart(&mut self, _: &mut Clauses) {}

    /// An open literal to make true, or `None` at a solution.
    fn decide(&mut self, clauses: &mut Clauses) -> Option<Literal> {
        clauses.likeliest().or_else(|| clauses.most_active(false))
    }

    fn bytes(&self) -> usize {
        0
    }
}

impl Theory for () {}

/// The counters that say when to restart, and when to reduce the learned clauses.
#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    pub assignments: u64,
    pub conflicts: u64,
    /// The sum of the learned clauses' glue.
    pub glue: u64,
    restarts: u64,
    next_restart: u64,
    reductions: u64,
    last_reduction: u64,
    /// The most literals that were assigned without a conflict since the last restart.
    target_size: usize,
    /// Whether beliefs make the decisions until the next restart, and what they have cost so far.
    is_guided: bool,
    guided_work: u64,
}

impl Schedule {
    fn is_reduction_due(&self) -> bool {
        let interval = REDUCTION_UNIT * (16 * self.reductions.max(1)).isqrt() / 4;
        self.conflicts >= self.last_reduction + interval
    }
}

impl Clauses {
    /// Searches for up to that many `conflicts`, for a solution in which the assumptions hold.
    pub fn solve(
        &mut self,
        assumptions: &[Literal],
        conflicts: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Stopped> {
        self.backtrack(0, &mut ());
        let (ticks_before, conflicts_before) = (meter.ticks(), self.conflicts());
        let verdict = self.search(&mut (), assumptions, conflicts, meter);
        let solutions = u64::from(verdict == Ok(Verdict::Satisfiable));
        let (nodes, dead_ends) =
            (meter.ticks() - ticks_before, self.conflicts() - conflicts_before);
        meter.budget().record(Stats::from_counts(nodes, dead_ends, solutions));
        verdict
    }

    /// Goes on where a slice with no assumptions ended. It leaves the stats to the caller.
    pub fn resume(&mut self, conflicts: u64, meter: &mut Meter<'_>) -> Result<Verdict, Stopped> {
        self.search(&mut (), &[], conflicts, meter)
    }

    /// Each assumption takes one level, and the current levels must agree with them. If one fails, the
    /// level is then its position.
    pub(crate) fn search(
        &mut self,
        theory: &mut impl Theory,
        assumptions: &[Literal],
        conflicts: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Stopped> {
        let pause_at = self.conflicts().saturating_add(conflicts);
        let mut may_restart = true;
        while !self.is_refuted {
            meter.tick(1)?;
            if let Some(conflict) = self.propagate(theory, meter)? {
                self.learn(conflict, theory);
                meter.hold(self.bytes().saturating_add(theory.bytes()))?;
                may_restart = true;
            } else if self.conflicts() >= pause_at {
                return Ok(Verdict::Unknown);
            } else if std::mem::take(&mut may_restart)
                && (self.conflicts() >= self.schedule.next_restart
                    || self.schedule.is_reduction_due())
            {
                self.restart(theory);
            } else if let Some(&assumed) = assumptions.get(self.level() as usize) {
                if self.is_false(assumed) {
                    break;
                }
                self.decide(assumed);
            } else if let Some(literal) = theory.decide(self) {
                self.decide(literal);
            } else {
                return Ok(Verdict::Satisfiable);
            }
        }
        Ok(Verdict::Unsatisfiable)
    }

    /// After [`Verdict::Unsatisfiable`], the positions of assumptions that can't all hold.
    pub(crate) fn failed_assumptions(
        &mut self,
        assumptions: &[Literal],
        theory: &impl Theory,
    ) -> Vec<usize> {
        let last = self.level() as usize;
        let Some(&failed) = assumptions.get(last).filter(|_| !self.is_refuted) else {
            return Vec::new();
        };
        let mut levels =
            self.analysis.decisions_behind(failed, &self.assignment, &self.store, theory);
        levels.push(last);
        levels
    }

    #[inline]
    fn propagate(
        &mut self,
        theory: &mut impl Theory,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Conflict>, Stopped> {
        loop {
            if let Err(conflict) = propagate(&mut self.assignment, &mut self.store) {
                return Ok(Some(conflict));
            }
            let conflict = theory.propagate(self, meter)?;
            if conflict.is_some() || self.assignment.propagated == self.assignment.trail.len() {
                return Ok(conflict);
            }
        }
    }

    fn likeliest(&mut self) -> Option<Literal> {
        let (literal, work) =
            self.schedule.is_guided.then(|| self.beliefs.likeliest(&self.assignment, 1))?;
        self.schedule.guided_work += work;
        literal
    }

    /// The most active open variable, in its phase. `needs_activity` leaves out those that have been in
    /// no conflict.
    pub(crate) fn most_active(&mut self, needs_activity: bool) -> Option<Literal> {
        while self.assignment.trail.len() < self.phases.len()
            && (!needs_activity || self.order.has_activity())
        {
            let literal = Literal::of(self.order.pop()?);
            if self.is_open(literal) {
                return Some(if self.phases[literal.variable()] { literal } else { !literal });
            }
        }
        None
    }

    /// Keeps activities and phases as they are, while a theory branches in a way of its own.
    pub(crate) fn freeze_heuristic(&mut self, is_frozen: bool) {
        self.order.is_frozen = is_frozen;
    }

    fn decide(&mut self, literal: Literal) {
        self.assignment.marks.push(self.assignment.trail.len());
        if self.is_open(literal) {
            self.assign(literal, Cause::Decision);
        }
    }

    fn learn(&mut self, conflict: Conflict, theory: &mut impl Theory) {
        self.schedule.conflicts += 1;
        // A theory may notice a conflict later than it arose.
        let now = self.conflicts() as u32;
        let level = match self.level() {
            0 => 0,
            _ => self.analysis.start(conflict, &self.assignment, &mut self.store, theory, now),
        };
        self.backtrack(level, theory);
        let Some(&consistent) = self.assignment.marks.last() else {
            self.is_refuted = true;
            return;
        };
        if self.policy.phases != Phases::Saved && consistent > self.schedule.target_size {
            self.schedule.target_size = consistent;
            for literal in &self.assignment.trail[..consistent] {
                self.phases[literal.variable()] = literal.is_positive();
            }
        }
        self.analysis.learn(&self.assignment, &mut self.store, &mut self.order, theory, now);
        self.schedule.glue += u64::from(self.analysis.glue);
        self.order.decay(self.policy.activity_decay);
        if let Some(proof) = &mut self.proof {
            proof.log(&self.analysis.clause, false);
        }

        let (asserted, latest) = (self.analysis.clause[0], self.analysis.clause.get(1).copied());
        self.backtrack(latest.map_or(0, |literal| self.assignment.origin(literal).level), theory);
        let cause = latest.map_or(Cause::Decision, |latest| {
            match self.store.add(&self.analysis.clause, self.analysis.glue, now) {
                ClauseId::BINARY => Cause::Binary(latest),
                clause => Cause::Clause(clause),
            }
        });
        self.assign(asserted, cause);
    }

    fn restart(&mut self, theory: &mut impl Theory) {
        self.backtrack(0, theory);
        if self.conflicts() >= self.schedule.next_restart {
            theory.restart(self);
            let Self { schedule, policy, .. } = self;
            schedule.target_size = 0;
            if policy.phases == Phases::TargetWithResets
                && (schedule.restarts + 1).is_multiple_of(RESTARTS_PER_RESET)
            {
                self.phases.fill(false);
            }
            schedule.is_guided = policy.uses_beliefs
                && schedule.guided_work <= schedule.conflicts * MESSAGES_PER_CONFLICT;
            if schedule.is_guided {
                schedule.guided_work += self.beliefs.reset(&self.assignment);
            } else {
                schedule.restarts += 1;
            }
            let units = if schedule.is_guided { 1 } else { luby(schedule.restarts) };
            schedule.next_restart = schedule.conflicts + policy.restart_unit * units;
        }
        if self.schedule.is_reduction_due() {
            self.schedule.reductions += 1;
            self.schedule.last_reduction = self.conflicts();
            self.store.reduce(
                &self.assignment,
                self.schedule.conflicts as u32,
                self.proof.as_mut(),
            );
        }
    }

    pub(crate) fn backtrack(&mut self, level: u32, theory: &mut impl Theory) {
        if level >= self.level() {
            return;
        }
        let saves_phases = self.policy.phases == Phases::Saved && !self.order.is_frozen;
        self.assignment.backtrack(level, |literal| {
            self.order.insert(literal.variable());
            if saves_phases {
                self.phases[literal.variable()] = literal.is_positive();
            }
            self.schedule.assignments += 1;
        });
        theory.backtrack(level, self.assignment.trail.len());
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, …, counted from 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
