//! From a conflict to a learned clause: resolve to the first unique implication point, and minimize.

use super::assignment::{Assignment, Cause};
use super::order::Order;
use super::propagate::Conflict;
use super::store::Store;
use super::{Literal, Theory};

/// How far minimization follows causes, which bounds its recursion.
const DEEPEST: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause, or implied by it.
    Seen,
    NotImplied,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Analysis {
    /// The learned clause. Its first literal is the one to assert, and its second is the latest of
    /// the others.
    pub clause: Vec<Literal>,
    /// The number of decision levels in it.
    pub glue: u32,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    has_level: Vec<bool>,
    /// The conflict, and then a stack of the theory's explanations that are being read.
    reasons: Vec<Literal>,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::None; variables], ..Self::default() }
    }

    pub fn add_variable(&mut self) {
        self.marks.push(Mark::None);
    }

    /// Whether `test` holds for all false literals of a cause, among which may be the one that it implies.
    #[inline]
    fn all_antecedents(
        &mut self,
        cause: Cause,
        store: &Store,
        theory: &impl Theory,
        mut test: impl FnMut(&mut Self, Literal) -> bool,
    ) -> bool {
        match cause {
            Cause::Decision => true,
            Cause::Binary(literal) | Cause::Group(literal) => test(self, literal),
            Cause::Clause(clause) => store.literals(clause).iter().all(|&it| test(self, it)),
            Cause::Theory(inference) => {
                let start = self.reasons.len();
                theory.explain(inference, &mut self.reasons);
                let holds = (start..self.reasons.len()).all(|at| test(self, self.reasons[at]));
                self.reasons.truncate(start);
                holds
            }
        }
    }

    /// Takes the literals of a conflict, and returns the highest of their levels.
    pub fn start(
        &mut self,
        (literal, cause): Conflict,
        assignment: &Assignment,
        store: &mut Store,
        theory: &impl Theory,
        now: u32,
    ) -> u32 {
        self.reasons.clear();
        self.reasons.push(literal);
        match cause {
            Cause::Decision => {}
            Cause::Binary(other) | Cause::Group(other) => self.reasons.push(other),
            Cause::Clause(clause) => {
                store.note_use(clause, now);
                self.reasons.extend(store.literals(clause));
            }
            Cause::Theory(inference) => theory.explain(inference, &mut self.reasons),
        }
        self.reasons.iter().map(|&it| assignment.origin(it).level).max().unwrap_or(0)
    }

    /// Learns from the conflict that was [started](Self::start), whose level must be the current one.
    pub fn learn(
        &mut self,
        assignment: &Assignment,
        store: &mut Store,
        order: &mut Order,
        theory: &mut impl Theory,
        now: u32,
    ) {
        self.clause.clear();
        self.clause.push(self.reasons[0]);
        let mut unresolved: usize = (0..self.reasons.len())
            .map(|at| self.include(self.reasons[at], assignment, order))
            .sum();
        for &implied in assignment.trail.iter().rev() {
            if self.marks[implied.variable()] != Mark::Seen {
                continue;
            }
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !implied;
                break;
            }
            let cause = assignment.origin(implied).cause;
            if let Cause::Clause(clause) = cause {
                store.note_use(clause, now);
            }
            self.all_antecedents(cause, store, theory, |this, literal| {
                unresolved += this.include(literal, assignment, order);
                true
            });
        }
        self.minimize(assignment, store, theory);
        self.clear_marks();
        theory.simplify(&mut self.clause);
        let level = |&index: &usize| assignment.origin(self.clause[index]).level;
        if let Some(latest) = (1..self.clause.len()).max_by_key(level) {
            self.clause.swap(1, latest);
        }
    }

    /// The levels, counted from 0, whose decisions make a literal false.
    pub fn decisions_behind(
        &mut self,
        literal: Literal,
        assignment: &Assignment,
        store: &Store,
        theory: &impl Theory,
    ) -> Vec<usize> {
        let mut levels = Vec::new();
        self.mark(literal, Mark::Seen);
        for &implied in assignment.trail.iter().rev() {
            let origin = assignment.origin(implied);
            if origin.level > 0 && self.marks[implied.variable()] == Mark::Seen {
                levels
                    .extend((origin.cause == Cause::Decision).then_some(origin.level as usize - 1));
                self.all_antecedents(origin.cause, store, theory, |this, literal| {
                    this.mark(literal, Mark::Seen);
                    true
                });
            }
        }
        self.clear_marks();
        levels.reverse();
        levels
    }

    /// Takes in a false literal, and returns 1 if it is a new one of the current level.
    #[inline]
    fn include(&mut self, literal: Literal, assignment: &Assignment, order: &mut Order) -> usize {
        let origin = assignment.origin(literal);
        if origin.level == 0 || self.marks[literal.variable()] != Mark::None {
            return 0;
        }
        self.mark(literal, Mark::Seen);
        order.bump(literal.variable());
        match origin.cause {
            _ if origin.level == assignment.level() => return 1,
            // One placement stands for all the candidates that it eliminated.
            Cause::Group(placement) => {
                return self.include(placement, assignment, order);
            }
            _ => self.clause.push(literal),
        }
        0
    }

    #[inline]
    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }

    fn clear_marks(&mut self) {
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::None);
    }

    /// Drops the literals that the others imply, and counts the levels.
    fn minimize(&mut self, assignment: &Assignment, store: &Store, theory: &impl Theory) {
        let mut clause = std::mem::take(&mut self.clause);
        let level = |literal| assignment.origin(literal).level as usize;
        self.has_level.clear();
        self.has_level.resize(assignment.level() as usize + 1, false);
        self.glue = 0;
        for &literal in &clause {
            self.glue += u32::from(!std::mem::replace(&mut self.has_level[level(literal)], true));
        }
        let asserted = clause[0];
        clause.retain(|&literal| {
            literal == asserted || !self.has_implied_cause(literal, 0, assignment, store, theory)
        });
        self.clause = clause;
    }

    fn has_implied_cause(
        &mut self,
        literal: Literal,
        depth: u32,
        assignment: &Assignment,
        store: &Store,
        theory: &impl Theory,
    ) -> bool {
        let cause = assignment.origin(literal).cause;
        cause != Cause::Decision
            && self.all_antecedents(cause, store, theory, |this, other| {
                let level = assignment.origin(other).level as usize;
                if level == 0 || other.variable() == literal.variable() {
                    return true;
                }
                if this.marks[other.variable()] != Mark::None {
                    return this.marks[other.variable()] == Mark::Seen;
                }
                let is_implied = this.has_level[level]
                    && depth < DEEPEST
                    && this.has_implied_cause(other, depth + 1, assignment, store, theory);
                this.mark(other, if is_implied { Mark::Seen } else { Mark::NotImplied });
                is_implied
            })
    }
}
