//! Belief propagation over the exactly-one groups, as a guide to decisions.
//!
//! Each group tells each member the odds that it is the one, judging by what the other members hear
//! from their other groups. The likeliest literal is far more often right than the most active one,
//! but each decision then costs a pass over all groups.

use std::ops::Range;

use super::Literal;
use super::assignment::Assignment;

/// Keeps the odds from rounding to certainty.
const SMALLEST: f32 = 1e-4;
/// How much of a message is kept from the pass before.
const DAMPING: f32 = 0.3;
const WARM_UP_PASSES: u64 = 10;

#[derive(Clone, Debug, Default)]
pub(super) struct Beliefs {
    groups: Vec<Range<usize>>,
    /// Each member of each group, with the group's message to it.
    members: Vec<(Literal, f32)>,
    /// For each literal, the product of its messages.
    odds: Vec<f32>,
    /// The open members of the groups that have any, group by group, and where each group ends.
    open: Vec<u32>,
    ends: Vec<usize>,
}

impl Beliefs {
    pub fn add_group(&mut self, literals: &[Literal]) {
        self.groups.push(self.members.len()..self.members.len() + literals.len());
        self.members.extend(literals.iter().map(|&literal| (literal, 1.0)));
    }

    /// The memory that grows with the groups.
    pub fn bytes(&self) -> usize {
        self.members.capacity() * (size_of::<(Literal, f32)>() + size_of::<u32>())
            + self.groups.capacity() * (size_of::<Range<usize>>() + size_of::<usize>())
    }

    /// Starts afresh, and returns the work that it took.
    pub fn reset(&mut self, assignment: &Assignment) -> u64 {
        self.odds.clear();
        self.odds.resize(2 * assignment.origins.len(), 1.0);
        for (_, message) in &mut self.members {
            *message = 1.0;
        }
        self.likeliest(assignment, WARM_UP_PASSES).1
    }

    /// The likeliest open literal after some more passes, and the work that they took.
    pub fn likeliest(&mut self, assignment: &Assignment, passes: u64) -> (Option<Literal>, u64) {
        self.open.resize(self.members.len() + 1, 0);
        self.ends.clear();
        let mut count = 0;
        for group in &self.groups {
            let start = count;
            for index in group.clone() {
                self.open[count] = index as u32;
                count += usize::from(assignment.is_open(self.members[index].0));
            }
            self.ends.extend((count > start).then_some(count));
        }
        for _ in 0..passes {
            self.pass();
        }
        let literals = self.open[..count].iter().map(|&index| self.members[index as usize].0);
        (
            literals.max_by_key(|it| self.odds[it.index()].to_bits()),
            self.members.len() as u64 / 4 + passes * count as u64,
        )
    }

    fn pass(&mut self) {
        let mut start = 0;
        for &end in &self.ends {
            let group = &self.open[std::mem::replace(&mut start, end)..end];
            let heard =
                |(literal, message): (Literal, f32), odds: &[f32]| odds[literal.index()] / message;
            let total: f32 =
                group.iter().map(|&index| heard(self.members[index as usize], &self.odds)).sum();
            for &index in group {
                let member = &mut self.members[index as usize];
                let own = heard(*member, &self.odds);
                let others = (1.0 - DAMPING) * (total - own) + DAMPING / member.1;
                member.1 = 1.0 / others.clamp(SMALLEST, 1.0 / SMALLEST);
                self.odds[member.0.index()] = own * member.1;
            }
        }
    }
}
