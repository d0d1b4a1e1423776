//! From a conflict to a learned clause: resolve to the first unique implication point, and minimize.

use super::Literal;
use super::assignment::{Assignment, Cause};
use super::order::Order;
use super::propagate::Conflict;
use super::store::Store;

/// How far minimization follows causes, which bounds its recursion.
const DEEPEST: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    None,
    /// In the clause, or implied by it.
    Seen,
    NotImplied,
}

#[derive(Clone, Debug)]
pub(super) struct Analysis {
    /// The learned clause. Its first literal is the one to assert, and its second is the latest of
    /// the others.
    pub clause: Vec<Literal>,
    /// The number of decision levels in it.
    pub glue: u32,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    has_level: Vec<bool>,
}

/// The false literals of a cause, among which may be the literal that it implies.
#[inline]
fn antecedents<'a>(cause: &'a Cause, store: &'a Store) -> &'a [Literal] {
    match cause {
        Cause::Decision => &[],
        Cause::Binary(literal) | Cause::Group(literal) => std::slice::from_ref(literal),
        &Cause::Clause(clause) => store.literals(clause),
    }
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        let (clause, marked, has_level) = Default::default();
        Self { clause, glue: 0, marks: vec![Mark::None; variables], marked, has_level }
    }

    pub fn learn(
        &mut self,
        (literal, mut cause): Conflict,
        assignment: &Assignment,
        store: &mut Store,
        order: &mut Order,
        now: u32,
    ) {
        self.clause.clear();
        self.clause.push(literal);
        let mut unresolved = self.include(literal, assignment, order);
        for &implied in assignment.trail.iter().rev() {
            if cause != Cause::Decision {
                if let Cause::Clause(clause) = cause {
                    store.note_use(clause, now);
                }
                for &literal in antecedents(&cause, store) {
                    unresolved += self.include(literal, assignment, order);
                }
                cause = Cause::Decision;
            }
            if self.marks[implied.variable()] == Mark::Seen {
                unresolved -= 1;
                if unresolved == 0 {
                    self.clause[0] = !implied;
                    break;
                }
                cause = assignment.origin(implied).cause;
            }
        }
        self.minimize(assignment, store);
        for variable in self.marked.drain(..) {
            self.marks[variable] = Mark::None;
        }
        let level = |&index: &usize| assignment.origin(self.clause[index]).level;
        if let Some(latest) = (1..self.clause.len()).max_by_key(level) {
            self.clause.swap(1, latest);
        }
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

    /// Drops the literals that the others imply, and counts the levels.
    fn minimize(&mut self, assignment: &Assignment, store: &Store) {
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
            literal == asserted || !self.has_implied_cause(literal, 0, assignment, store)
        });
        self.clause = clause;
    }

    fn has_implied_cause(
        &mut self,
        literal: Literal,
        depth: u32,
        assignment: &Assignment,
        store: &Store,
    ) -> bool {
        let cause = assignment.origin(literal).cause;
        let mut others =
            antecedents(&cause, store).iter().filter(|it| it.variable() != literal.variable());
        cause != Cause::Decision
            && others.all(|&other| {
                let level = assignment.origin(other).level as usize;
                if level == 0 || self.marks[other.variable()] != Mark::None {
                    return level == 0 || self.marks[other.variable()] == Mark::Seen;
                }
                let is_implied = self.has_level[level]
                    && depth < DEEPEST
                    && self.has_implied_cause(other, depth + 1, assignment, store);
                self.mark(other, if is_implied { Mark::Seen } else { Mark::NotImplied });
                is_implied
            })
    }
}
