//! The constraints, and the lists that lead from a literal to those that it affects.
//!
//! Clauses of three or more literals lie in one arena, each after a header, and are watched by their
//! first two literals. Binary clauses are in the watch lists alone.

use smallvec::SmallVec;

use super::assignment::Assignment;
use super::{Literal, Proof};
use crate::Stopped;
use crate::control::budget::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClauseId(u32);

impl ClauseId {
    pub const BINARY: Self = Self(u32::MAX);
}

/// The fields of a header.
const LENGTH: usize = 0;
/// The number of decision levels in a learned clause, or 0 for a given one.
const GLUE: usize = 1;
const LAST_USED: usize = 2;
/// Where the last search for a literal to watch ended, among those after the first two.
const POSITION: usize = 3;
const HEADER: usize = 4;

/// Learned clauses with no more glue than this are kept for good.
const PERMANENT_GLUE: u32 = 2;

const LISTS_PER_CHECK: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    /// Another of the clause's literals. If it is true, the clause needn't be read.
    pub blocker: Literal,
    pub clause: ClauseId,
}

#[derive(Clone, Debug)]
pub(super) struct Store {
    arena: Vec<Literal>,
    /// For each literal, the clauses to visit when it becomes false.
    pub watches: Vec<Vec<Watch>>,
    pub members: Vec<Literal>,
    /// For each literal, where its groups are in `members`.
    pub groups_of: Vec<SmallVec<[(u32, u32); 4]>>,
    watch_count: usize,
    /// How much of the root's trail is in the proof.
    logged_units: usize,
}

impl Store {
    pub fn new(variables: usize, budget: &Budget) -> Result<Self, Stopped> {
        let literals = 2 * variables;
        let (mut watches, mut groups_of) =
            (Vec::with_capacity(literals), Vec::with_capacity(literals));
        // Getting hundreds of megabytes from the system outlasts a limit.
        for start in (0..literals).step_by(LISTS_PER_CHECK) {
            if start > 0 {
                budget.check()?;
            }
            watches.resize(literals.min(start + LISTS_PER_CHECK), Vec::new());
            groups_of.resize(watches.len(), SmallVec::new());
        }
        Ok(Self {
            arena: Vec::new(),
            watches,
            members: Vec::new(),
            groups_of,
            watch_count: 0,
            logged_units: 0,
        })
    }

    pub fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
        self.groups_of.extend([SmallVec::new(), SmallVec::new()]);
    }

    /// The memory that grows with the constraints, with room for a copy during [`reduce`](Self::reduce).
    pub fn bytes(&self) -> usize {
        let literals = 2 * self.arena.capacity() + self.members.capacity();
        // Clause ids must fit in 32 bits.
        if literals > u32::MAX as usize / 2 {
            usize::MAX
        } else {
            literals * size_of::<Literal>() + 2 * self.watch_count * size_of::<Watch>()
        }
    }

    pub fn add_group(&mut self, literals: &[Literal]) {
        let start = self.members.len() as u32;
        self.members.extend(literals);
        for literal in literals {
            self.groups_of[literal.index()].push((start, self.members.len() as u32));
        }
    }

    /// Adds a clause of two or more literals.
    pub fn add(&mut self, literals: &[Literal], glue: u32, now: u32) -> ClauseId {
        let mut clause = ClauseId::BINARY;
        if literals.len() > 2 {
            clause = ClauseId(self.arena.len() as u32);
            self.arena.extend([literals.len() as u32, glue, now, 0].map(Literal));
            self.arena.extend(literals);
        }
        self.watches[literals[0].index()].push(Watch { blocker: literals[1], clause });
        self.watches[literals[1].index()].push(Watch { blocker: literals[0], clause });
        self.watch_count += 2;
        clause
    }

    #[inline]
    pub fn literals(&self, clause: ClauseId) -> &[Literal] {
        &self.arena[clause.0 as usize + HEADER..][..self.field(clause, LENGTH) as usize]
    }

    /// A clause's [`POSITION`], and its literals.
    #[inline]
    pub fn literals_mut(&mut self, clause: ClauseId) -> (&mut u32, &mut [Literal]) {
        let (header, rest) = self.arena[clause.0 as usize..].split_at_mut(HEADER);
        let length = header[LENGTH].index();
        (&mut header[POSITION].0, &mut rest[..length])
    }

    #[inline]
    pub fn note_use(&mut self, clause: ClauseId, now: u32) {
        self.arena[clause.0 as usize + LAST_USED] = Literal(now);
    }

    #[inline]
    fn field(&self, clause: ClauseId, field: usize) -> u32 {
        self.arena[clause.0 as usize + field].0
    }

    fn clauses(&self) -> impl Iterator<Item = ClauseId> {
        let after =
            |&clause: &ClauseId| ClauseId(clause.0 + HEADER as u32 + self.field(clause, LENGTH));
        let exists = |clause: &ClauseId| (clause.0 as usize) < self.arena.len();
        std::iter::successors(Some(ClauseId(0)).filter(exists), move |it| {
            Some(after(it)).filter(exists)
        })
    }

    /// Drops the less useful half of the learned clauses, and whatever the root has decided. All
    /// decisions must be undone, and the root propagated.
    pub fn reduce(&mut self, root: &Assignment, now: u32, mut proof: Option<&mut Proof>) {
        let badness = |clause| {
            let age = now.wrapping_sub(self.field(clause, LAST_USED));
            (u64::from(age) + 1000) * u64::from(self.field(clause, GLUE))
        };
        let is_temporary = |&clause: &ClauseId| self.field(clause, GLUE) > PERMANENT_GLUE;
        let mut ranks = Vec::from_iter(self.clauses().filter(is_temporary).map(badness));
        let middle = ranks.len() / 2;
        let worst = if middle == 0 { u64::MAX } else { *ranks.select_nth_unstable(middle).1 };
        let (kept, dropped): (Vec<_>, Vec<_>) =
            self.clauses().partition(|it| !is_temporary(it) || badness(*it) <= worst);
        if let Some(proof) = &mut proof {
            // The clauses that implied the root's units may be about to go.
            root.trail[self.logged_units..].iter().for_each(|&unit| proof.log(&[unit], false));
            self.logged_units = root.trail.len();
            dropped.into_iter().for_each(|clause| proof.log(self.literals(clause), true));
        }

        for (index, watches) in (0..).zip(&mut self.watches) {
            let is_open = root.is_open(Literal(index));
            watches
                .retain(|it| is_open && it.clause == ClauseId::BINARY && root.is_open(it.blocker));
        }
        self.watch_count = self.watches.iter().map(Vec::len).sum();
        let (old, mut open) = (std::mem::take(&mut self.arena), Vec::new());
        for clause in kept {
            let (header, rest) = old[clause.0 as usize..].split_at(HEADER);
            let literals = &rest[..header[LENGTH].index()];
            if !literals.iter().any(|&literal| root.is_true(literal)) {
                open.clear();
                open.extend(literals.iter().filter(|&&literal| root.is_open(literal)));
                self.add(&open, header[GLUE].0, header[LAST_USED].0);
                if let Some(proof) = proof.as_mut().filter(|_| open.len() < literals.len()) {
                    proof.log(&open, false);
                    proof.log(literals, true);
                }
            }
        }
    }
}
