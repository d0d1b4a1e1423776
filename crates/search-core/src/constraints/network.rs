//! A problem under search. Unless it has failed or paused, no propagator would change it.
//!
//! Propagation can take time quadratic in the number of values, and limits are checked between nodes.
//! So it pauses after a fixed amount of work, and the only choice is then to go on.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;

use super::domains::{Domains, Failure};
use super::propagators::Constraint;
use crate::backtrack::tree::Footprint;
use crate::control::budget::Budget;
use crate::{Choose, State, Stopped, Undo};

/// The work between two pauses, in values looked at: a fraction of a millisecond, since a
/// meter may let some hundred nodes pass before it reads the clock.
const STINT: u64 = 1 << 16;
/// How many constraints are set up between two looks at the limits.
const BATCH: usize = 1 << 12;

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
    postponed: Vec<usize>,
    /// Where each of those lists starts.
    levels: Vec<usize>,
    fixed_bytes: usize,
}

impl<'a> Network<'a> {
    /// The root, for variables with that many values each.
    pub fn new(
        sizes: impl Iterator<Item = usize> + Clone,
        constraints: &'a [Constraint],
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        // A variable has its bits, their start and its list of watchers. A constraint is in some of
        // those lists, which may have just doubled, and in two of the queues.
        let words = sizes.clone().map(|size| size.div_ceil(64) + 4);
        let words = words.chain(constraints.iter().map(|it| 2 * it.scope.len() + 3));
        let fixed_bytes = words.fold(0, usize::saturating_add).saturating_mul(8);
        budget.meter()?.hold(fixed_bytes)?;

        let domains = Domains::new(sizes);
        let mut watchers = vec![Vec::new(); domains.variables().len()];
        for (index, constraint) in constraints.iter().enumerate() {
            constraint.scope.iter().for_each(|&variable| watchers[variable].push(index));
            if index % BATCH == BATCH - 1 {
                budget.check()?;
            }
        }
        let is_failed = domains.variables().any(|variable| domains.size(variable) == 0);
        Ok(Self {
            constraints,
            watchers: watchers.into(),
            domains,
            is_failed,
            queue: VecDeque::new(),
            is_queued: vec![false; constraints.len()],
            postponed: (0..constraints.len()).collect(),
            levels: vec![0],
            fixed_bytes,
        })
    }

    /// The lowest value of each variable.
    pub fn values(&self) -> Vec<usize> {
        self.domains
            .variables()
            .filter_map(|variable| self.domains.values(variable).next())
            .collect()
    }

    fn is_paused(&self) -> bool {
        self.first_postponed() < self.postponed.len()
    }

    fn first_postponed(&self) -> usize {
        self.levels.last().copied().unwrap_or(0)
    }

    fn propagate(&mut self) -> Result<(), Failure> {
        for &constraint in &self.postponed[self.first_postponed()..] {
            self.is_queued[constraint] = true;
            self.queue.push_back(constraint);
        }
        // A pause copies the queue, which mustn't cost more than the work between two.
        let stint = STINT + 8 * self.constraints.len() as u64;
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
        self.levels.push(self.postponed.len());
        self.postponed.extend(left.filter(|_| !self.is_failed));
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
        self.postponed.truncate(self.levels.pop().unwrap_or(0));
        self.is_failed = false;
    }
}

impl Footprint for Network<'_> {
    fn heap_bytes(&self) -> usize {
        let lists = size_of_val(&self.postponed[..]) + size_of_val(&self.levels[..]);
        self.fixed_bytes.saturating_add(2 * (self.domains.words.log_bytes() + lists))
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
            .map(|it| (network.domains.size(it), Reverse(network.watchers[it].len()), it));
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
