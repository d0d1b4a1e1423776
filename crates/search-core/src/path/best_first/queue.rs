//! The priority queue of open states: least total cost first, then least estimate, then newest.
//! With that order of ties, A* goes straight to the goal within its last layer.
//!
//! Most puzzles have small integer costs, so the totals in the queue lie close together. Those
//! within a window above the last total go into a ring of buckets, where two bit masks find the
//! least. All others go into a binary heap.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::Stopped;
use crate::control::budget::Meter;
use crate::path::Cost;
use crate::table::{Id, Ledger};

/// The layers in the ring, and the most stacks in a layer.
const WIDTH: usize = u64::BITS as usize;
/// The capacity that a stack starts with.
const FIRST_PLACES: usize = 4;

pub(super) struct Queue<C> {
    ring: Vec<Layer<C>>,
    /// The layers that hold a state.
    occupied: u64,
    /// The ring's totals are from this one up to `WIDTH` more.
    base: usize,
    heap: BinaryHeap<Waiting<C>>,
    /// The layer and the stack of the last push, if it filled the stack up or added it.
    crowded: Option<(usize, usize)>,
    /// What that push allocated, which is a few kilobytes at most.
    unbooked: usize,
}

/// The states of one total, by estimate. The last stack takes all higher estimates too.
#[derive(Clone)]
struct Layer<C> {
    total: C,
    stacks: Vec<Vec<Id>>,
    occupied: u64,
}

struct Waiting<C> {
    total: C,
    estimate: C,
    id: Id,
}

impl<C: Cost> Queue<C> {
    pub fn new() -> Self {
        let heap = BinaryHeap::new();
        Self { ring: Vec::new(), occupied: 0, base: 0, heap, crowded: None, unbooked: 0 }
    }

    /// Whether one more state fits, whatever its total.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.crowded.is_none() && self.heap.len() < self.heap.capacity()
    }

    #[cold]
    pub fn make_room(&mut self, ledger: &mut Ledger, meter: &mut Meter) -> Result<(), Stopped> {
        ledger.exchange(0, self.unbooked, meter)?;
        self.unbooked = 0;
        if let Some((layer, stack)) = self.crowded {
            ledger.make_room(&mut self.ring[layer].stacks[stack], meter)?;
            self.crowded = None;
        }
        if self.heap.len() == self.heap.capacity() {
            let (len, more) = (self.heap.len(), self.heap.len().max(16));
            ledger.extend::<Waiting<C>>(len, more, meter, || self.heap.try_reserve_exact(more))?;
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, total: C, estimate: C, id: Id) {
        let is_near = |index: &usize| index.checked_sub(self.base).is_some_and(|gap| gap < WIDTH);
        let Some(slot) = total.as_index().filter(is_near).map(|index| index % WIDTH) else {
            return self.heap.push(Waiting { total, estimate, id });
        };
        let rank = estimate.as_index().map_or(WIDTH - 1, |index| index.min(WIDTH - 1));
        let stack = self.ring.get(slot).and_then(|layer| layer.stacks.get(rank));
        if stack.is_none_or(|stack| stack.capacity() == 0) {
            self.add_stack(slot, rank);
        }
        let layer = &mut self.ring[slot];
        layer.total = total;
        layer.occupied |= 1 << rank;
        self.occupied |= 1 << slot;
        let stack = &mut layer.stacks[rank];
        stack.push(id);
        if stack.len() == stack.capacity() {
            self.crowded = Some((slot, rank));
        }
    }

    #[cold]
    fn add_stack(&mut self, slot: usize, rank: usize) {
        if self.ring.is_empty() {
            self.ring = vec![Layer { total: C::ZERO, stacks: Vec::new(), occupied: 0 }; WIDTH];
            self.unbooked += size_of_val(&self.ring[..]);
        }
        let stacks = &mut self.ring[slot].stacks;
        if let Some(more) = (rank + 1).checked_sub(stacks.len()) {
            stacks.reserve_exact(more);
            stacks.resize(rank + 1, Vec::new());
            self.unbooked += more * size_of::<Vec<Id>>();
        }
        stacks[rank].reserve_exact(FIRST_PLACES);
        self.unbooked += FIRST_PLACES * size_of::<Id>();
        self.crowded = Some((slot, rank));
    }

    /// The first state, and its total.
    #[inline]
    pub fn pop(&mut self) -> Option<(C, Id)> {
        let first = self.base % WIDTH;
        let gap = self.occupied.rotate_right(first as u32).trailing_zeros() as usize;
        let slot = (first + gap) % WIDTH;
        if gap < WIDTH && self.heap.peek().is_none_or(|top| self.ring[slot].total <= top.total) {
            let layer = &mut self.ring[slot];
            let stack = &mut layer.stacks[layer.occupied.trailing_zeros() as usize];
            let id = stack.pop()?;
            if stack.is_empty() {
                layer.occupied &= layer.occupied - 1;
                self.occupied &= !(u64::from(layer.occupied == 0) << slot);
            }
            self.base += gap;
            return Some((layer.total, id));
        }
        let Waiting { total, id, .. } = self.heap.pop()?;
        self.base = self.base.max(total.as_index().unwrap_or(0));
        Some((total, id))
    }
}

impl<C: Cost> Ord for Waiting<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let order = (other.total, other.estimate, self.id).partial_cmp(&(
            self.total,
            self.estimate,
            other.id,
        ));
        order.unwrap_or(Ordering::Equal)
    }
}

impl<C: Cost> PartialOrd for Waiting<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Waiting<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Waiting<C> {}
