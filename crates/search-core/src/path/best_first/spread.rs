//! Expanding states. A batch of successors is generated, their hash buckets are prefetched
//! together, and then they are inserted in order.

use std::cmp::Ordering;
use std::hash::Hash;

use super::store::{NO_PARENT, Node, OUT_OF_REACH};
use super::{BestFirst, Candidate, Event, EventIn, Via};
use crate::Stopped;
use crate::control::budget::Meter;
use crate::path::cost::{checked_estimate, checked_move};
use crate::path::space::Space;
use crate::path::{Cost, Heuristic, count};
use crate::table::{AT_ONCE, Id, Key, Ledger};

/// The candidates aren't booked in the ledger, so a batch takes at most this many bytes, and
/// 16 times as many on the heap.
const BATCH_BYTES: usize = 4096;

impl<P: Space<State: Eq + Hash>, H: Heuristic<P::State, P::Move, P::Cost>> BestFirst<P, H> {
    pub const IS_BREADTH_FIRST: bool = H::IS_ZERO && P::UNIT.is_some();

    /// Where a state is stored. The index must be complete.
    #[inline]
    pub fn find(&self, state: &P::State) -> Option<Id> {
        self.store.find(self.space.number(state), state)
    }

    /// Does one small piece of work. It stores at most [`AT_ONCE`] states, and returns at each
    /// arrival whose order `reports` accepts.
    #[inline(always)]
    pub fn advance(
        &mut self,
        ledger: &mut Ledger,
        meter: &mut Meter,
        reports: impl Fn(Ordering) -> bool,
    ) -> Result<EventIn<P>, Stopped> {
        self.advance_avoiding(ledger, meter, reports, |_| false)
    }

    /// The same, with more dead ends than the space has.
    #[inline(always)]
    pub fn advance_avoiding(
        &mut self,
        ledger: &mut Ledger,
        meter: &mut Meter,
        reports: impl Fn(Ordering) -> bool,
        mut avoids: impl FnMut(&P::State) -> bool,
    ) -> Result<EventIn<P>, Stopped> {
        if Self::IS_BREADTH_FIRST && (self.visited as usize) < self.store.len() {
            self.visited += 1;
            return Ok(Event::Visited(self.visited - 1));
        }
        if let Some((fault, _)) = self.fault {
            return Err(fault.into());
        }
        if self.candidates.is_empty() {
            meter.tick(0)?;
            if !self.is_sown() {
                return self.sow(ledger, meter, avoids);
            }
            if self.expanding.is_none() {
                if !Self::IS_BREADTH_FIRST {
                    return Ok(self.take_next(meter));
                }
                if self.expanded == self.visited {
                    return Ok(Event::Finished);
                }
                self.level = self.store[self.expanded].cost;
            }
            self.gather(meter, &mut avoids)?;
        }
        self.absorb(ledger, meter, reports)
    }

    #[cold]
    fn sow(
        &mut self,
        ledger: &mut Ledger,
        meter: &mut Meter,
        mut avoids: impl FnMut(&P::State) -> bool,
    ) -> Result<EventIn<P>, Stopped> {
        let start = self.starts[self.starts_sown].clone();
        if let Some(number) = self.space.number(&start) {
            self.store.check_number(number, &start, ledger, meter)?;
        }
        self.make_room(ledger, meter)?;
        count(meter, u64::from(self.starts_sown > 0));
        self.starts_sown += 1;
        if self.space.is_dead_end(&start) || avoids(&start) {
            return Ok(Event::Worked);
        }
        let (id, order) =
            self.arrive(Key::of(&start), start, NO_PARENT, Some(P::Cost::ZERO), false)?;
        Ok(Event::Arrived(id, None, order))
    }

    /// Takes the next state from the queue.
    #[inline]
    fn take_next(&mut self, meter: &mut Meter) -> EventIn<P> {
        let Some((total, id)) = self.queue.pop() else { return Event::Finished };
        let node = &mut self.store[id];
        if !node.is_open() {
            // The state was queued again with a lower total, and has had its turn.
            count(meter, 1);
            return Event::Worked;
        }
        node.close();
        if total > self.level {
            self.level = total;
        }
        self.expanding = Some(id);
        Event::Visited(id)
    }

    /// Tries the moves of the state being expanded, up to a batch or the meter's fuel. Breadth-first
    /// search goes on with the next states of the same level.
    #[inline(always)]
    fn gather(
        &mut self,
        meter: &mut Meter,
        mut avoids: impl FnMut(&P::State) -> bool,
    ) -> Result<(), Stopped> {
        let bytes = size_of::<Candidate<P>>() + self.store.heap_bytes_per_state() / 16;
        let batch = (BATCH_BYTES / bytes).clamp(1, AT_ONCE);
        let allowed = meter.fuel().min(batch as u64);
        let (mut tried, mut barren) = (0, 0);
        'batch: while tried + barren < allowed
            && let Some(parent) = self.expanding.take().or_else(|| self.next_of_level())
        {
            let (node, tried_before) =
                (&self.store[parent], self.cursor.is_none().then_some(tried));
            let mut cursor = self.cursor.take().unwrap_or_else(|| self.space.start(&node.state));
            while let Some((step, ahead)) = self.space.next(&node.state, &mut cursor) {
                let price = match self.space.price(&node.state, &step, &ahead).map(checked_move) {
                    Some(Ok(Some(price))) => price,
                    Some(Err(fault)) => return Err(self.blame(fault, parent)),
                    _ => continue,
                };
                tried += 1;
                let state = P::child(&node.state, &step, ahead);
                if self.space.is_dead_end(&state) || avoids(&state) {
                    self.stats.dead_ends += 1;
                } else {
                    let key = if self.space.state_count().is_some() {
                        Key::default()
                    } else {
                        Key::of(&state)
                    };
                    let via = Via { parent, step, price };
                    self.candidates.push_back(Candidate {
                        state,
                        key,
                        via,
                        cost: node.cost.plus(price),
                    });
                }
                if tried + barren == allowed || meter.is_cancelled() {
                    (self.expanding, self.cursor) = (Some(parent), Some(cursor));
                    break 'batch;
                }
            }
            // A state without moves takes time too.
            barren += u64::from(tried_before == Some(tried));
        }
        if self.space.state_count().is_none() {
            self.store.warm(self.candidates.iter().map(|candidate| candidate.key));
        }
        self.stats.nodes += tried;
        self.stats.dead_ends += barren;
        count(meter, tried + barren);
        Ok(())
    }

    #[inline(always)]
    fn next_of_level(&mut self) -> Option<Id> {
        let id = self.expanded;
        let is_due =
            Self::IS_BREADTH_FIRST && id < self.visited && self.store[id].cost == self.level;
        self.expanded += Id::from(is_due);
        is_due.then_some(id)
    }

    /// Looks the candidates up, as far as the first that there is something to say about.
    #[inline(always)]
    fn absorb(
        &mut self,
        ledger: &mut Ledger,
        meter: &mut Meter,
        reports: impl Fn(Ordering) -> bool,
    ) -> Result<EventIn<P>, Stopped> {
        loop {
            if let Some(Candidate { state, .. }) = self.candidates.front()
                && let Some(number) = self.space.number(state)
            {
                self.store.check_number(number, state, ledger, meter)?;
            }
            self.make_room(ledger, meter)?;
            let Some(Candidate { state, key, via, cost }) = self.candidates.pop_front() else {
                return Ok(Event::Worked);
            };
            let (id, order) =
                self.arrive(key, state, via.parent, cost, reports(Ordering::Equal))?;
            if reports(order) {
                return Ok(Event::Arrived(id, Some(via), order));
            }
        }
    }

    #[inline(always)]
    fn make_room(&mut self, ledger: &mut Ledger, meter: &mut Meter) -> Result<(), Stopped> {
        if !self.store.has_room() {
            self.store.make_room(ledger, meter)?;
        }
        if !Self::IS_BREADTH_FIRST && !self.queue.has_room() {
            self.queue.make_room(ledger, meter)?;
        }
        Ok(())
    }

    /// Takes note of a path to `state`. The order is `Greater` if the cost or the total overflowed,
    /// and may be so for a tie unless the caller `needs_ties`.
    #[inline(always)]
    fn arrive(
        &mut self,
        key: Key,
        state: P::State,
        parent: Id,
        cost: Option<P::Cost>,
        needs_ties: bool,
    ) -> Result<(Id, Ordering), Stopped> {
        let number = self.space.number(&state);
        if Self::IS_BREADTH_FIRST
            && let Some(cost) = cost
        {
            // The first path is a shortest one.
            let (id, is_new) = self.store.insert(key, number, Node::new(state, parent, cost));
            let order = if is_new {
                Ordering::Less
            } else if needs_ties && cost == self.store[id].cost {
                Ordering::Equal
            } else {
                Ordering::Greater
            };
            return Ok((id, order));
        }
        let (id, is_new) =
            self.store.insert(key, number, Node::new(state, OUT_OF_REACH, P::Cost::ZERO));
        self.out_of_reach += usize::from(is_new);
        let Some(cost) = cost else { return Ok((id, Ordering::Greater)) };
        let node = &mut self.store[id];
        if node.is_reached() && cost >= node.cost {
            let order = if cost == node.cost { Ordering::Equal } else { Ordering::Greater };
            return Ok((id, order));
        }

        let estimate = match checked_estimate(self.heuristic.estimate(&node.state)) {
            Ok(estimate) => estimate,
            Err(fault) => return Err(self.blame(fault, id)),
        };
        if let Some(estimate) = estimate {
            let Some(total) = cost.plus(estimate) else { return Ok((id, Ordering::Greater)) };
            self.queue.push(total, estimate, id);
        }
        self.out_of_reach -= usize::from(!node.is_reached());
        node.adopt(parent, cost, estimate.is_some());
        Ok((id, Ordering::Less))
    }
}
