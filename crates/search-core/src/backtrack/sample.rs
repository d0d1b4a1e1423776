//! Random walks from a node to a leaf, each step uniform among the children that are no dead ends.
//!
//! Stored work units have a hash of some walks, so the way that they are drawn must never change.

use super::tree::Tree;
use crate::control::budget::Meter;
use crate::internal::Random;
use crate::{Stopped, TooLarge};

/// A walk looks at every choice, and a list of them may be endless.
pub(crate) const MOST_CHOICES: usize = 1 << 24;

#[inline]
pub(crate) fn check_width(choices: usize) -> Result<(), TooLarge> {
    TooLarge::check("the number of choices of a state", choices, MOST_CHOICES)
}

/// A node that a [`walk`] passes.
pub(crate) struct SampledNode {
    pub is_solution: bool,
    pub children: usize,
    /// The children that are no dead ends.
    pub live: usize,
    /// The number of the choice that the walk takes from here, if it goes on.
    pub taken: Option<usize>,
}

/// Shows `see` at most `depth` nodes of one random walk, and leaves `state` as it was.
pub(crate) fn walk<T: Tree>(
    tree: &T,
    state: &mut T::State,
    depth: usize,
    random: &mut Random,
    meter: &mut Meter<'_>,
    mut see: impl FnMut(SampledNode),
) -> Result<(), Stopped> {
    if tree.is_dead_end(state) {
        return Ok(());
    }
    let mut steps = Vec::new();
    let mut go_down = || {
        while steps.len() < depth {
            let (mut children, mut live, mut picked) = (0, 0, None);
            let mut cursor = tree.start(state);
            while let Some(choice) = tree.next(state, &mut cursor) {
                let step = tree.descend(state, choice);
                let is_live = !tree.is_dead_end(state);
                let choice = tree.ascend(state, step);
                children += 1;
                live += usize::from(is_live);
                if is_live && random.index(live) == 0 {
                    picked = Some((children - 1, choice));
                }
                check_width(children)?;
                meter.tick(1)?;
            }
            let taken = picked.as_ref().map(|&(number, _)| number);
            see(SampledNode { is_solution: tree.is_solution(state), children, live, taken });
            let Some((_, choice)) = picked else { break };
            meter.hold((2 * steps.len()).saturating_mul(size_of::<T::Step>()))?;
            steps.push(tree.descend(state, choice));
        }
        Ok(())
    };
    let outcome = go_down();
    for step in steps.into_iter().rev() {
        tree.ascend(state, step);
    }
    outcome
}
