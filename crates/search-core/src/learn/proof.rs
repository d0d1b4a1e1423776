//! A log of the clauses that were learned and deleted, as in a DRAT proof.

use super::Literal;

/// Each added clause follows by unit propagation from the constraints and the live clauses before it.
#[derive(Clone, Debug, Default)]
pub struct Proof {
    literals: Vec<Literal>,
    /// The length of each step's clause, and whether the step deletes it.
    steps: Vec<(u32, bool)>,
}

impl Proof {
    /// Each clause in order, with `true` if it is deleted there.
    pub fn steps(&self) -> impl Iterator<Item = (&[Literal], bool)> {
        let mut rest = &self.literals[..];
        self.steps.iter().filter_map(move |&(length, is_deleted)| {
            Some((rest.split_off(..length as usize)?, is_deleted))
        })
    }

    pub(super) fn log(&mut self, clause: &[Literal], is_deleted: bool) {
        self.literals.extend(clause);
        self.steps.push((clause.len() as u32, is_deleted));
    }

    pub(super) fn bytes(&self) -> usize {
        self.literals.capacity() * size_of::<Literal>() + self.steps.capacity() * size_of::<u64>()
    }
}
