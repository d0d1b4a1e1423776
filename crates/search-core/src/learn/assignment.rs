//! The current partial assignment, as one trail with a mark for each decision.

use super::Literal;
use super::store::ClauseId;

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Decision,
    /// This literal is false, and they share a binary clause.
    Binary(Literal),
    /// This literal is false, and their negations share a group.
    Group(Literal),
    /// The other literals of this clause are false.
    Clause(ClauseId),
    /// The [theory](super::Theory) can explain its inference with this number.
    Theory(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub level: u32,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub(super) struct Assignment {
    /// For each literal: 1 if true, −1 if false, and 0 if open.
    values: Vec<i8>,
    pub origins: Vec<Origin>,
    pub trail: Vec<Literal>,
    /// Where each level begins on the trail.
    pub marks: Vec<usize>,
    /// How much of the trail has been propagated.
    pub propagated: usize,
}

impl Assignment {
    pub fn new(variables: usize) -> Self {
        Self {
            values: vec![0; 2 * variables],
            origins: vec![Origin { level: 0, cause: Cause::Decision }; variables],
            trail: Vec::with_capacity(variables),
            marks: Vec::new(),
            propagated: 0,
        }
    }

    pub fn add_variable(&mut self) {
        self.values.extend([0, 0]);
        self.origins.push(Origin { level: 0, cause: Cause::Decision });
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    #[inline]
    pub fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.index()] == 0
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.marks.len() as u32
    }

    #[inline]
    pub fn origin(&self, literal: Literal) -> Origin {
        self.origins[literal.variable()]
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, cause: Cause) {
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.origins[literal.variable()] = Origin { level: self.level(), cause };
        self.trail.push(literal);
    }

    /// Undoes the levels above `level`, and shows `undone` each of their literals.
    #[inline]
    pub fn backtrack(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        let Some(&mark) = self.marks.get(level as usize) else { return };
        for literal in self.trail.drain(mark..) {
            self.values[literal.index() & !1..][..2].fill(0);
            undone(literal);
        }
        self.marks.truncate(level as usize);
        self.propagated = mark;
    }
}
