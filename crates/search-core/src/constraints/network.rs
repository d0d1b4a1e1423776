//! A problem under search. Unless it has failed or paused, no propagator would change it.
//!
//! Propagation can take time quadratic in the number of values, and limits are checked between nodes.
//! So it pauses after a fixed amount of work, and the only choice is then to go on.

use std::collections::VecDeque;
use std::sync::Arc;

use super::domains::{Domains, Failure};
use super::propagators::Constraint;
use crate::{Choose, State, Undo};

/// The work between two pauses, in values looked at: a few milliseconds.
const STINT: usize = 1 << 19;

#[derive(Clone)]
pub(super) struct Network<'a> {
    constraints: &'a [Constraint],
    /// The constraints on each variable.
    watchers: Arc<[Vec<usize>]>,
    domains: Domains,
    is_failed: bool,
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
    /// For the root and each node since, the constraints that its propagation left for later.
    postponed: Vec<Vec<usize>>,
}

impl<'a> Network<'a> {
    pub fn new(domains: Domains, constraints: &'a [Constraint]) -> Self {
        let mut watchers = vec![Vec::new(); domains.variables().len()];
        for (index, constraint) in constraints.iter().enumerate() {
            constraint.scope.iter().for_each(|&variable| watchers[variable].push(index));
        }
        let is_failed = domains.variables().any(|variable| domains.size(variable) == 0);
        Self {
            constraints,
            watchers: watchers.into(),
            domains,
            is_failed,
            queue: VecDeque::new(),
            is_queued: vec![false; constraints.len()],
            postponed: vec![(0..constraints.len()).collect()],
        }
    }

    /// The lowest value of each variable.
    pub fn values(&self) -> Vec<usize> {
        self.domains
            .variables()
            .filter_map(|variable| self.domains.values(variable).next())
            .collect()
    }

    fn is_paused(&self) -> bool {
        self.postponed.last().is_some_and(|constraints| !constraints.is_empty())
    }

    fn propagate(&mut self) -> Result<(), Failure> {
        for &constraint in self.postponed.last().into_iter().flatten() {
            self.is_queued[constraint] = true;
            self.queue.push_back(constraint);
        }
        // A pause copies the queue, which mustn't cost more than the work between two.
        let stint = STINT + 8 * self.constraints.len();
        self.domains.work = 0;
        loop {
            for variable in self.domains.changed.drain(..) {
                let watchers = self.watchers[variable].iter().copied();
                self.queue.extend(
                    watchers.filter(|&it| !std::mem::replace(&mut self.is_queued[it], true)),
                );
            }
            if self.domains.work > stint {
                return Ok(());
            }
            let Some(next) = self.queue.pop_front() else { return Ok(()) };
            self.is_queued[next] = false;
            self.constraints[next].propagate(&mut self.domains)?;
        }
    }
}

impl State for Network<'_> {
    /// A variable and its value, or `None` to go on after a pause.
    type Choice = Option<(usize, usize)>;

    fn apply(&mut self, choice: &Self::Choice) {
        self.domains.words.mark();
        self.is_failed = choice
            .map_or(Ok(()), |(variable, value)| self.domains.retain(variable, |it| it == value))
            .and_then(|()| self.propagate())
            .is_err();
        self.domains.changed.clear();
        let left = self.queue.drain(..).inspect(|&constraint| self.is_queued[constraint] = false);
        self.postponed.push(left.filter(|_| !self.is_failed).collect());
    }

    fn is_solution(&self) -> bool {
        !self.is_paused() && self.domains.variables().rev().all(|it| self.domains.size(it) == 1)
    }

    fn is_failed(&self) -> bool {
        self.is_failed
    }
}

impl Undo for Network<'_> {
    fn undo(&mut self, _: &Self::Choice) {
        self.domains.words.undo();
        self.postponed.pop();
        self.is_failed = false;
    }
}

/// The variable with the fewest values, and of those the one with the most constraints.
pub(super) struct MostConstrained;

impl Choose<Network<'_>> for MostConstrained {
    /// The variable, and the lowest value that is left to try.
    type Cursor = Option<(usize, usize)>;

    fn start(&self, network: &Network<'_>) -> Self::Cursor {
        if network.is_paused() {
            return Some((0, 0));
        }
        let ranks = network
            .domains
            .variables()
            .map(|it| (network.domains.size(it), !network.watchers[it].len(), it));
        ranks.filter(|&(size, ..)| size > 1).min().map(|(.., variable)| (variable, 0))
    }

    fn next(
        &self,
        network: &Network<'_>,
        cursor: &mut Self::Cursor,
    ) -> Option<Option<(usize, usize)>> {
        if network.is_paused() {
            return cursor.take().map(|_| None);
        }
        let (variable, untried) = cursor.as_mut()?;
        let value = network.domains.first_from(*variable, *untried)?;
        *untried = value + 1;
        Some(Some((*variable, value)))
    }
}
