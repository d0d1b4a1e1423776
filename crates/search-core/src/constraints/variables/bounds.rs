//! The bounds of the integer variables, and the literals that stand for them.
//!
//! An upper bound is the lower bound of the variable's negation, so all code handles lower bounds only.
//! A variable's bound literals form a linked list in order of strength, and new ones are inserted when
//! they are needed. Once the trail has been [channeled](Bounds::channel), every literal up to the lower
//! bound is true. At the root, a bound needs no literal of its own.

use std::ops::Neg;

use super::agenda::Agenda;
use crate::learn::{Cause, Clauses, Conflict, Literal};

/// The kernel's first variable is always true.
pub(in crate::constraints) const TRUE: Literal = Literal::of(0);
pub(in crate::constraints) const FALSE: Literal = TRUE.negated();
const NONE: u32 = u32::MAX;

/// An integer variable, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::constraints) struct IntId(u32);

impl IntId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Neg for IntId {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// What a literal says: `int` ≥ `value`.
#[derive(Clone, Copy, Debug)]
struct Atom {
    int: IntId,
    /// The next weaker literal, or `TRUE`.
    weaker: Literal,
    value: i64,
}

const NO_ATOM: Atom = Atom { int: IntId(NONE), weaker: TRUE, value: 0 };

#[derive(Clone, Copy, Debug)]
pub(in crate::constraints) struct Bound {
    pub value: i64,
    /// The strongest literal that is true. Above the root, it says exactly `value`.
    pub literal: Literal,
    /// The position in the history of the change that made this bound.
    change: u32,
}

#[derive(Clone, Debug)]
struct Change {
    int: IntId,
    level: u32,
    before: Bound,
}

/// What never changes above the root, apart from new literals.
#[derive(Clone, Debug)]
struct Root {
    value: i64,
    weakest: Literal,
    /// The literal that was looked up last, which is often near the next one.
    finger: Literal,
    /// Scratch for [`Bounds::simplify`].
    strongest: i64,
}

#[derive(Clone, Debug, Default)]
pub(in crate::constraints) struct Bounds {
    atoms: Vec<Atom>,
    current: Vec<Bound>,
    roots: Vec<Root>,
    history: Vec<Change>,
    pub agenda: Agenda,
}

impl Bounds {
    pub fn add(&mut self, min: i64, max: i64) -> IntId {
        for value in [min, -max] {
            self.current.push(Bound { value, literal: TRUE, change: NONE });
            self.roots.push(Root { value, weakest: FALSE, finger: TRUE, strongest: i64::MIN });
        }
        self.agenda.add_variable();
        IntId(self.current.len() as u32 - 2)
    }

    /// The number of variables and negations.
    pub fn len(&self) -> usize {
        self.current.len()
    }

    #[inline]
    pub fn min(&self, int: IntId) -> i64 {
        self.current[int.index()].value
    }

    #[inline]
    pub fn max(&self, int: IntId) -> i64 {
        -self.min(-int)
    }

    #[inline]
    pub fn root_min(&self, int: IntId) -> i64 {
        self.roots[int.index()].value
    }

    #[inline]
    pub fn bound(&self, int: IntId) -> Bound {
        self.current[int.index()]
    }

    /// The lower bound of each variable and negation.
    pub fn minima(&self) -> impl Iterator<Item = i64> {
        self.current.iter().map(|it| it.value)
    }

    /// The number of changes so far.
    #[inline]
    pub fn time(&self) -> u32 {
        self.history.len() as u32
    }

    #[inline]
    pub fn bound_at(&self, int: IntId, time: u32) -> Bound {
        let mut bound = self.bound(int);
        while bound.change != NONE && bound.change >= time {
            bound = self.history[bound.change as usize].before;
        }
        bound
    }

    /// The weakest literal below `literal`, or itself, that says at least `needed`, with its value.
    #[inline]
    pub fn weakened(&self, mut literal: Literal, needed: i64) -> (Literal, i64) {
        loop {
            let Atom { weaker, value, .. } = self.atoms[literal.index()];
            if weaker == TRUE || self.atoms[weaker.index()].value < needed {
                return (literal, value);
            }
            literal = weaker;
        }
    }

    /// The weakest literal that shows that `int` ≥ `needed`, which must be so.
    #[inline]
    pub fn witness(&self, int: IntId, needed: i64) -> Literal {
        if needed <= self.root_min(int) {
            TRUE
        } else {
            self.weakened(self.bound(int).literal, needed).0
        }
    }

    /// The variable and the value in a bound literal.
    #[inline]
    pub fn meaning(&self, literal: Literal) -> Option<(IntId, i64)> {
        self.atoms.get(literal.index()).filter(|it| it.int.0 != NONE).map(|it| (it.int, it.value))
    }

    #[inline]
    fn stronger(&self, int: IntId, literal: Literal) -> Literal {
        if literal == TRUE {
            self.roots[int.index()].weakest
        } else {
            !self.atoms[(!literal).index()].weaker
        }
    }

    /// The greatest value that a literal rules out.
    #[inline]
    fn below(&self, literal: Literal) -> i64 {
        -self.atoms[(!literal).index()].value
    }

    /// Makes an open literal with no meaning stand for a variable's highest gap so far: it says that
    /// `int` ≥ `above`, and its negation that `int` ≤ `below`.
    pub fn adopt(&mut self, int: IntId, literal: Literal, below: i64, above: i64) {
        self.insert(int, literal, [!self.roots[(-int).index()].weakest, FALSE], below, above);
    }

    fn insert(
        &mut self,
        int: IntId,
        literal: Literal,
        [weaker, stronger]: [Literal; 2],
        below: i64,
        value: i64,
    ) {
        self.atoms.resize(self.atoms.len().max(2 * literal.variable() + 2), NO_ATOM);
        for (int, literal, [weaker, stronger], value) in [
            (int, literal, [weaker, stronger], value),
            (-int, !literal, [!stronger, !weaker], -below),
        ] {
            self.atoms[literal.index()] = Atom { int, weaker, value };
            if weaker == TRUE {
                self.roots[int.index()].weakest = literal;
            }
            if stronger != FALSE {
                self.atoms[stronger.index()].weaker = literal;
            }
        }
    }

    /// The literal for `int` ≥ `value`, at the root.
    pub fn root_literal(&mut self, clauses: &mut Clauses, int: IntId, value: i64) -> Literal {
        if value <= self.min(int) || value > self.max(int) {
            return if value <= self.min(int) { TRUE } else { FALSE };
        }
        let mut start = self.roots[int.index()].finger;
        while start != TRUE && self.atoms[start.index()].value >= value {
            start = self.atoms[start.index()].weaker;
        }
        let literal = self.find(clauses, int, value, start);
        self.roots[int.index()].finger = literal;
        literal
    }

    /// The literal for `int` ≥ `value`, where that is above the lower bound and not above the upper.
    #[inline]
    pub fn open_literal(&mut self, clauses: &mut Clauses, int: IntId, value: i64) -> Literal {
        self.find(clauses, int, value, self.bound(int).literal)
    }

    #[inline]
    fn find(
        &mut self,
        clauses: &mut Clauses,
        int: IntId,
        value: i64,
        mut weaker: Literal,
    ) -> Literal {
        loop {
            let next = self.stronger(int, weaker);
            if next != FALSE && self.atoms[next.index()].value < value {
                weaker = next;
            } else if next != FALSE && self.below(next) < value {
                return next;
            } else {
                let literal = clauses.add_variable();
                self.insert(int, literal, [weaker, next], value - 1, value);
                return literal;
            }
        }
    }

    /// Takes in a literal that has become true.
    #[inline]
    pub fn channel(&mut self, clauses: &mut Clauses, literal: Literal) -> Result<(), Conflict> {
        self.agenda.assigned(literal);
        let Some((int, value)) =
            self.meaning(literal).filter(|&(int, value)| value > self.min(int))
        else {
            return Ok(());
        };
        let (mut weaker, known) = (self.atoms[literal.index()].weaker, self.bound(int).literal);
        while weaker != known {
            if clauses.is_open(weaker) {
                clauses.assign(weaker, Cause::Binary(!literal));
            } else if clauses.is_false(weaker) {
                return Err((weaker, Cause::Binary(!literal)));
            }
            weaker = self.atoms[weaker.index()].weaker;
        }
        self.raise(int, value, literal, clauses.level());
        Ok(())
    }

    /// Raises a bound at the root, without making a literal. `value` must not be above the upper bound.
    pub fn raise_root(
        &mut self,
        clauses: &mut Clauses,
        int: IntId,
        value: i64,
    ) -> Result<(), Conflict> {
        loop {
            let next = self.stronger(int, self.bound(int).literal);
            if next == FALSE || self.below(next) >= value {
                break;
            }
            if clauses.is_false(next) {
                return Err((next, Cause::Decision));
            } else if clauses.is_open(next) {
                clauses.assign(next, Cause::Decision);
            }
            self.raise(int, self.atoms[next.index()].value, next, 0);
        }
        if value > self.min(int) {
            self.raise(int, value, self.bound(int).literal, 0);
        }
        Ok(())
    }

    #[inline]
    fn raise(&mut self, int: IntId, value: i64, literal: Literal, level: u32) {
        let (before, mut change) = (self.bound(int), NONE);
        if level == 0 {
            self.roots[int.index()].value = value;
        } else {
            change = self.time();
            self.history.push(Change { int, level, before });
        }
        self.current[int.index()] = Bound { value, literal, change };
        self.agenda.raised(int, value - before.value, value == self.max(int));
    }

    pub fn backtrack(&mut self, level: u32) {
        while let Some(Change { int, before, .. }) = self.history.pop_if(|it| it.level > level) {
            let after = std::mem::replace(&mut self.current[int.index()], before);
            self.agenda.lowered(int, after.value - before.value);
        }
        while self.agenda.pop().is_some() {}
    }

    /// Of a clause's literals on one bound, keeps the one that the others imply.
    pub fn simplify(&mut self, clause: &mut Vec<Literal>) {
        for &literal in &*clause {
            if let Some((int, value)) = self.meaning(!literal) {
                let strongest = &mut self.roots[int.index()].strongest;
                *strongest = value.max(*strongest);
            }
        }
        let asserted = clause[0];
        clause.retain(|&it| {
            it == asserted
                || self
                    .meaning(!it)
                    .is_none_or(|(int, value)| value == self.roots[int.index()].strongest)
        });
        for &literal in &*clause {
            if let Some((int, _)) = self.meaning(!literal) {
                self.roots[int.index()].strongest = i64::MIN;
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let tables = size_of_val(&self.atoms[..])
            + size_of_val(&self.roots[..])
            + size_of_val(&self.current[..]);
        2 * (tables + size_of_val(&self.history[..])) + self.agenda.bytes()
    }
}
