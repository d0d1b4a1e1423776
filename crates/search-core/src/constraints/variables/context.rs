//! What a propagator works with: it reads bounds, gives reasons, and tightens.
//!
//! A reason is either a list of true literals, or a few numbers from which a linear propagator builds
//! that list if conflict analysis asks for it.

use std::ops::Deref;

use super::{Bounds, FALSE, IntId, TRUE};
use crate::learn::{Cause, Clauses, Conflict, Literal};

pub(in crate::constraints) type Outcome = Result<(), Conflict>;

#[derive(Clone, Copy, Debug)]
pub(in crate::constraints) enum Reason {
    /// The negations of its literals start here in the list.
    Listed { start: u32 },
    /// The other terms of a sum, at that time in the history of the bounds. They could add up to
    /// `excess` less, and the inference would still hold.
    Linear { propagator: u32, term: u32, time: u32, excess: i64 },
}

#[derive(Clone, Debug)]
struct Inference {
    reason: Reason,
    level: u32,
    /// The length of the list of literals after it.
    end: u32,
}

/// The reasons for the propagators' inferences that are in force.
#[derive(Clone, Debug, Default)]
pub(in crate::constraints) struct Inferences {
    all: Vec<Inference>,
    listed: Vec<Literal>,
}

impl Inferences {
    /// An inference's reason, with its false literals if they are listed.
    #[inline]
    pub fn get(&self, number: u32) -> (Reason, &[Literal]) {
        let Inference { reason, end, .. } = self.all[number as usize];
        let start = if let Reason::Listed { start } = reason { start } else { end };
        (reason, &self.listed[start as usize..end as usize])
    }

    pub fn backtrack(&mut self, level: u32) {
        self.all.truncate(self.all.partition_point(|it| it.level <= level));
    }

    pub fn bytes(&self) -> usize {
        2 * (size_of_val(&self.all[..]) + size_of_val(&self.listed[..]))
    }
}

pub(in crate::constraints) struct Context<'a> {
    bounds: &'a mut Bounds,
    pub clauses: &'a mut Clauses,
    inferences: &'a mut Inferences,
    /// Where the reason that is being given starts.
    start: u32,
}

impl Deref for Context<'_> {
    type Target = Bounds;

    #[inline]
    fn deref(&self) -> &Bounds {
        self.bounds
    }
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(
        bounds: &'a mut Bounds,
        clauses: &'a mut Clauses,
        inferences: &'a mut Inferences,
    ) -> Self {
        let mut context = Self { bounds, clauses, inferences, start: 0 };
        context.begin();
        context
    }

    /// The same context with a shorter life.
    pub fn reborrow(&mut self) -> Context<'_> {
        Context {
            bounds: self.bounds,
            clauses: self.clauses,
            inferences: self.inferences,
            start: self.start,
        }
    }

    /// Starts a new reason. Until then, the literals that were given apply to every inference.
    #[inline]
    pub fn begin(&mut self) -> &mut Self {
        self.start = self.inferences.all.last().map_or(0, |it| it.end);
        self.inferences.listed.truncate(self.start as usize);
        self
    }

    /// Adds a true literal to the reason.
    #[inline]
    pub fn because(&mut self, literal: Literal) -> &mut Self {
        if literal != TRUE {
            self.inferences.listed.push(!literal);
        }
        self
    }

    #[inline]
    pub fn because_at_least(&mut self, int: IntId, value: i64) -> &mut Self {
        self.because(self.witness(int, value))
    }

    #[inline]
    pub fn because_min(&mut self, int: IntId) -> &mut Self {
        self.because(self.bound(int).literal)
    }

    pub fn because_fixed(&mut self, int: IntId) -> &mut Self {
        self.because_min(int).because_min(-int)
    }

    /// Makes a literal true for the reason that was given.
    #[inline]
    pub fn set(&mut self, literal: Literal) -> Outcome {
        self.set_for(literal, Reason::Listed { start: self.start })
    }

    #[inline]
    pub fn set_min(&mut self, int: IntId, value: i64) -> Outcome {
        self.set_min_for(int, value, Reason::Listed { start: self.start })
    }

    /// The conflict of the reason that was given.
    pub fn fail(&mut self) -> Outcome {
        self.set(FALSE)
    }

    #[inline]
    pub fn set_for(&mut self, literal: Literal, reason: Reason) -> Outcome {
        if self.clauses.is_true(literal) {
            return Ok(());
        }
        let (level, Inferences { all, listed }) = (self.clauses.level(), &mut *self.inferences);
        let cause = if level == 0 {
            Cause::Decision
        } else {
            all.push(Inference { reason, level, end: listed.len() as u32 });
            Cause::Theory(all.len() as u32 - 1)
        };
        if self.clauses.is_false(literal) {
            return Err((literal, cause));
        }
        self.clauses.assign(literal, cause);
        self.bounds.channel(self.clauses, literal)
    }

    #[inline]
    pub fn set_min_for(&mut self, int: IntId, value: i64, reason: Reason) -> Outcome {
        if value <= self.min(int) {
            Ok(())
        } else if value > self.max(int) {
            self.set_for(!self.witness(-int, 1 - value), reason)
        } else if self.clauses.level() == 0 {
            self.bounds.raise_root(self.clauses, int, value)
        } else {
            let literal = self.bounds.open_literal(self.clauses, int, value);
            self.set_for(literal, reason)
        }
    }
}
