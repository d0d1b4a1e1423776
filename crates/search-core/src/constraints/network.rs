//! A model under search. Unless it has failed, no propagator would change it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::domains::{Domains, Failure};
use super::propagators::Constraint;
use crate::{Choose, State, Undo};

#[derive(Clone)]
pub(super) struct Network<'a> {
    constraints: &'a [Constraint],
    /// The constraints on each variable.
    watchers: Arc<[Vec<usize>]>,
    domains: Domains,
    is_failed: bool,
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl<'a> Network<'a> {
    pub fn new(domains: Domains, constraints: &'a [Constraint]) -> Self {
        let mut watchers = vec![Vec::new(); domains.variables().len()];
        for (index, constraint) in constraints.iter().enumerate() {
            constraint.scope.iter().for_each(|&variable| watchers[variable].push(index));
        }
        let is_failed = domains.variables().any(|variable| domains.size(variable) == 0);
        let (queue, is_queued) = ((0..constraints.len()).collect(), vec![true; constraints.len()]);
        let mut network =
            Self { constraints, watchers: watchers.into(), domains, is_failed, queue, is_queued };
        network.is_failed = is_failed || network.propagate().is_err();
        network
    }

    /// The lowest value of each variable.
    pub fn values(&self) -> Vec<usize> {
        self.domains
            .variables()
            .filter_map(|variable| self.domains.values(variable).next())
            .collect()
    }

    fn propagate(&mut self) -> Result<(), Failure> {
        loop {
            for variable in self.domains.changed.drain(..) {
                let watchers = self.watchers[variable].iter().copied();
                self.queue.extend(
                    watchers.filter(|&it| !std::mem::replace(&mut self.is_queued[it], true)),
                );
            }
            let Some(next) = self.queue.pop_front() else { return Ok(()) };
            self.is_queued[next] = false;
            self.constraints[next].propagate(&mut self.domains)?;
        }
    }
}

impl State for Network<'_> {
    /// A variable and its value.
    type Choice = (usize, usize);

    fn apply(&mut self, &(variable, value): &Self::Choice) {
        self.domains.words.mark();
        self.is_failed = self
            .domains
            .retain(variable, |it| it == value)
            .and_then(|()| self.propagate())
            .is_err();
        self.domains.changed.clear();
        self.queue.drain(..).for_each(|constraint| self.is_queued[constraint] = false);
    }

    fn is_solution(&self) -> bool {
        self.domains.variables().rev().all(|variable| self.domains.size(variable) == 1)
    }

    fn is_failed(&self) -> bool {
        self.is_failed
    }
}

impl Undo for Network<'_> {
    fn undo(&mut self, _: &Self::Choice) {
        self.domains.words.undo();
        self.is_failed = false;
    }
}

/// The variable with the fewest values, and of those the one with the most constraints.
pub(super) struct MostConstrained;

impl Choose<Network<'_>> for MostConstrained {
    /// The variable, and the lowest value that is left to try.
    type Cursor = Option<(usize, usize)>;

    fn start(&self, network: &Network<'_>) -> Self::Cursor {
        let ranks = network
            .domains
            .variables()
            .map(|it| (network.domains.size(it), !network.watchers[it].len(), it));
        ranks.filter(|&(size, ..)| size > 1).min().map(|(.., variable)| (variable, 0))
    }

    fn next(&self, network: &Network<'_>, cursor: &mut Self::Cursor) -> Option<(usize, usize)> {
        let (variable, untried) = cursor.as_mut()?;
        let value = network.domains.first_from(*variable, *untried)?;
        *untried = value + 1;
        Some((*variable, value))
    }
}
