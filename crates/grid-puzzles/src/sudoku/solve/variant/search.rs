//! Depth-first search with a copy of the state for each level.
//!
//! It branches on the cell with the most recent dead ends for each of its candidates (dom/wdeg).
//! Where a subtree turns out to be large, its first choices are made again by [`lookahead`].

use std::task::Poll;

use bytemuck::cast_slice;
use search_core::{Budget, Meter, Stats, Stopped};

use super::lanes::{LANES, Lanes};
use super::lookahead;
use super::propagation::{Contradiction, Propagator};
use super::tables::Tables;
use crate::sudoku::Shape;

/// A subtree that takes more dead ends than this is given up, and started again with lookahead.
const PATIENCE: u64 = 2000;
/// How far the threshold for lookahead falls when a subtree is given up, and rises when one is finished.
const THRESHOLD_STEPS: [f32; 2] = [3.0, 0.1];
/// The weights are halved after this many dead ends.
const HALF_LIFE: u64 = 1 << 10;
/// What a dead end adds to the cells of the constraint that failed, together. The last decision gets 1.
const SCOPE_WEIGHT: f32 = 16.0;

#[derive(Clone, Copy, Debug)]
struct Attempt {
    depth: usize,
    entropy: f32,
    give_up_at: u64,
}

#[derive(Clone, Debug)]
pub(super) struct MaskSearch {
    tables: Tables,
    propagator: Propagator,
    /// The state of each level.
    stack: Vec<Lanes>,
    /// The cell and the digit that opened each level.
    decisions: Vec<(usize, u16)>,
    /// The last cell that was given a digit, or denied one.
    last: usize,
    weights: Vec<f32>,
    dead_ends: u64,
    /// The subtree that is being searched without lookahead, until it has a solution.
    attempt: Option<Attempt>,
    /// Nodes with this much entropy get lookahead.
    threshold: f32,
    /// Whether the top level is a solution that was reported, or a dead end.
    is_spent: bool,
}

impl MaskSearch {
    pub fn new(shape: &Shape, candidates: &[u64]) -> Self {
        let tables = Tables::new(shape.layout());
        let (mut propagator, mut stack) =
            (Propagator::new(&tables), vec![Lanes::ZERO; tables.owners.len() / LANES]);
        for (cell, &digits) in candidates.iter().enumerate() {
            propagator.set(&tables, &mut stack, cell, digits as u16);
        }
        let mut weights = vec![0.0; candidates.len()];
        for scope in &tables.scopes {
            scope.iter().for_each(|&it| weights[usize::from(it)] += 4.0 / scope.len() as f32);
        }
        let is_spent = candidates.contains(&0);
        Self {
            tables,
            propagator,
            stack,
            decisions: Vec::new(),
            last: 0,
            weights,
            dead_ends: 0,
            attempt: None,
            threshold: f32::INFINITY,
            is_spent,
        }
    }

    /// The digits of the next solution, if it is found within that many dead ends.
    pub fn poll(
        &mut self,
        dead_ends: u64,
        budget: &Budget,
    ) -> Result<Poll<Option<Vec<u8>>>, Stopped> {
        let before = self.dead_ends;
        let next = budget.metered(|meter| self.run(before.saturating_add(dead_ends), meter));
        budget.record(Stats::from_counts(0, self.dead_ends - before, 0));
        next
    }

    pub fn has_cages(&self) -> bool {
        self.tables.has_cages
    }

    fn size(&self) -> usize {
        self.tables.owners.len() / LANES
    }

    /// The candidates at the top level.
    fn cells(&self) -> &[u16] {
        &cast_slice(&self.stack[self.stack.len() - self.size()..])[..self.weights.len()]
    }

    fn run(
        &mut self,
        pause_at: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Poll<Option<Vec<u8>>>, Stopped> {
        let size = self.size();
        meter.hold((self.weights.len() + 8) * size * size_of::<Lanes>())?;
        while self.dead_ends < pause_at {
            meter.tick(1)?;
            if self.is_spent {
                let Some((cell, digit)) = self.decisions.pop() else {
                    return Ok(Poll::Ready(None));
                };
                self.stack.truncate(self.stack.len() - size);
                self.decide(cell, !digit);
                self.is_spent = false;
                self.attempt.take_if(|it| self.decisions.len() < it.depth);
            }
            let top = self.stack.len() - size;
            let next = match self.propagator.run(&self.tables, &mut self.stack[top..], meter)? {
                Ok(()) if self.is_large() => lookahead::choose(
                    &self.tables,
                    &mut self.propagator,
                    &mut self.stack[top..],
                    meter,
                )?,
                outcome => outcome.map(|()| self.choose()),
            };
            match next {
                Err(why) => self.fail(&why),
                Ok(Some((cell, digit))) => {
                    self.stack.extend_from_within(top..);
                    self.decisions.push((cell, digit));
                    self.decide(cell, digit);
                }
                Ok(None) => {
                    // Starting again would find this solution twice.
                    self.attempt.iter_mut().for_each(|it| it.give_up_at = u64::MAX);
                    self.is_spent = true;
                    return Ok(Poll::Ready(Some(
                        self.cells().iter().map(|it| it.trailing_zeros() as u8 + 1).collect(),
                    )));
                }
            }
        }
        Ok(Poll::Pending)
    }

    /// Whether this node gets lookahead. If not, it may start an attempt.
    fn is_large(&mut self) -> bool {
        if self.attempt.is_some() || self.has_cages() {
            return false;
        }
        let (entropy, depth) = (lookahead::entropy(self.cells()), self.decisions.len());
        if entropy < self.threshold {
            self.attempt = Some(Attempt { depth, entropy, give_up_at: self.dead_ends + PATIENCE });
        }
        self.attempt.is_none()
    }

    fn decide(&mut self, cell: usize, digits: u16) {
        let (top, left) = (self.stack.len() - self.size(), self.cells()[cell] & digits);
        self.propagator.set(&self.tables, &mut self.stack[top..], cell, left);
        self.last = cell;
    }

    fn fail(&mut self, &Contradiction(scope): &Contradiction) {
        (self.dead_ends, self.is_spent) = (self.dead_ends + 1, true);
        let scope = &self.tables.scopes[scope];
        let share = SCOPE_WEIGHT / scope.len() as f32;
        scope.iter().for_each(|&it| self.weights[usize::from(it)] += share);
        self.weights[self.last] += 1.0;
        if self.dead_ends.is_multiple_of(HALF_LIFE) {
            self.weights.iter_mut().for_each(|it| *it = *it / 2.0 + 0.01);
        }
        if let Some(Attempt { depth, entropy, .. }) = self
            .attempt
            .take_if(|it| self.dead_ends >= it.give_up_at && self.decisions.len() > it.depth)
        {
            self.stack.truncate((depth + 1) * self.size());
            self.decisions.truncate(depth);
            (self.is_spent, self.threshold) = (false, entropy - THRESHOLD_STEPS[0]);
        } else if self.attempt.take_if(|it| self.decisions.len() == it.depth).is_some() {
            self.threshold += THRESHOLD_STEPS[1];
        }
    }

    fn choose(&self) -> Option<(usize, u16)> {
        let cells = self.cells();
        // A positive float sorts as its bits do, and the lowest of them make room for the cell.
        let ranks = (0..).zip(cells).zip(&self.weights).map(|((cell, digits), weight)| {
            let score = weight / digits.count_ones() as f32;
            if digits & (digits - 1) == 0 { 0 } else { score.to_bits() & !255 | cell }
        });
        let cell = (ranks.max().filter(|&it| it > 0)? & 255) as usize;
        Some((cell, cells[cell] & cells[cell].wrapping_neg()))
    }
}
