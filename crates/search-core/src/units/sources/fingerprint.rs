//! Identifies a user's search tree by seeded probes, so that a changed problem refuses old units.
//!
//! The `tree` hash covers 16 random paths. The `probes` hash covers a stretch of depth-first search
//! from the root and from the end of each path, which sees about a thousand times as many leaves.
//! Both are stored, so nothing here, nor the way that [`walk`] draws its paths, may ever change.

use std::cell::Cell;

use crate::backtrack::Event;
use crate::backtrack::sample::walk;
use crate::backtrack::tree::Tree;
use crate::backtrack::walker::place::Place;
use crate::backtrack::walker::{Goal, Walker};
use crate::control::budget::Budget;
use crate::internal::Random;
use crate::units::unit::{Identity, mix};
use crate::{Limits, Stopped};

const PATHS: usize = 16;
const MAX_PATH_DEPTH: usize = 256;
pub(in crate::units) const DEFAULT_PROBE_NODES: u64 = 2048;

/// The identity of the tree below the walker's root. Each probe visits up to `probe_nodes` nodes.
pub(in crate::units) fn identify<T: Tree>(
    key: &str,
    tree: &T,
    walker: &mut Walker<T>,
    probe_nodes: u64,
    limits: &Limits,
) -> Result<Identity, Stopped> {
    walker.park(tree);
    let (mut random, mut facts, mut starts) = (Random::new(0), Vec::new(), vec![Vec::new()]);
    let budget = Budget::new(&limits.without_progress());
    let mut meter = budget.meter()?;
    for _ in 0..PATHS {
        let mut path = Vec::new();
        walk(tree, &mut walker.state, MAX_PATH_DEPTH, &mut random, &mut meter, |node| {
            facts.extend([node.is_solution.into(), node.children as u64, node.live as u64]);
            path.extend(node.taken.map(|number| number as u64 + 1..u64::MAX));
        })?;
        starts.push(path);
    }
    let identity = Identity::new(key, facts);
    if probe_nodes == 0 {
        return Ok(identity);
    }

    // The probes are bounded, and a job's node limit is meant for its counts.
    let budget = Budget::new(&budget.remaining().without_nodes());
    let mut meter = budget.meter()?;
    let (mut hash, nodes_left) = (0, Cell::new(0));
    let mut observer = |event: Event<'_, T::State, T::Choice>| {
        let fact = match event {
            Event::Choice(..) => 1,
            Event::DeadEnd(_) => 2,
            Event::Solution(_) => 3,
            Event::Undo(..) => 4,
        };
        nodes_left.set(nodes_left.get() - u64::from(fact == 1));
        hash = mix(hash, fact);
    };
    for (index, ancestors) in starts.into_iter().enumerate() {
        walker.resume(tree, Place { ancestors, untried: None, share: 0.0 });
        nodes_left.set(probe_nodes);
        while nodes_left.get() > 0 && !walker.is_idle() {
            walker.advance(tree, &mut observer, &mut Probe(&nodes_left), &mut meter)?;
        }
        // If the probe from the root reached the end, it has seen the whole tree.
        if walker.park(tree).is_none() && index == 0 {
            break;
        }
    }
    Ok(Identity { probes: Some(hash), ..identity })
}

/// Searches past solutions, and pauses when no nodes are left.
struct Probe<'a>(&'a Cell<u64>);

impl<S> Goal<S> for Probe<'_> {
    const STOPS_AT_SOLUTIONS: bool = false;

    fn interrupts(&self) -> bool {
        self.0.get() == 0
    }
}
