//! Counts shortest paths by memoizing the number of paths from the starts to each state.
//!
//! On a cycle of zero cost, that number depends on which states of the cycle are already on the
//! path. None are when the traceback arrives from a state of higher cost, so the number is memoized
//! only then.

use super::traceback::{PathGraph, Traceback, Turn, zero};
use crate::control::budget::Meter;
use crate::integer::Total;
use crate::path::Cost;
use crate::table::{Id, Ledger};
use crate::{Integer, Stopped};

#[derive(Default)]
pub(super) struct Counter {
    traceback: Traceback,
    /// One for each frame.
    subtotals: Vec<Subtotal>,
    /// By state, its place in `known` from 1.
    places: Vec<u32>,
    /// A state's number, and whether it is on a cycle.
    known: Vec<(Total, bool)>,
    total: Total,
    /// The heap bytes of the latest known number.
    unbooked: usize,
}

struct Subtotal {
    paths: Total,
    /// The least depth that a move from here or above has led back to.
    shallowest: usize,
}

impl Counter {
    pub fn count<S, M, C: Cost>(
        &mut self,
        graph: &PathGraph<S, M, C>,
        ledger: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<Integer, Stopped> {
        zero(&mut self.places, graph.store.len(), ledger, meter)?;
        loop {
            ledger.make_room(&mut self.subtotals, meter)?;
            ledger.make_room(&mut self.known, meter)?;
            ledger.exchange(0, self.unbooked, meter)?;
            self.unbooked = 0;
            match self.traceback.turn(graph, ledger, meter)? {
                Turn::Toward(id) => self.approach(graph, id),
                Turn::Cycle(depth) => {
                    self.report(&Subtotal { paths: Total::ZERO, shallowest: depth });
                }
                Turn::Left(id) => self.leave(graph, id),
                Turn::Finished => return Ok(self.total.to_integer()),
            }
        }
    }

    /// Whether the top of the stack costs as much as `id`, so that a cycle may join them.
    fn is_level_with<S, M, C: Cost>(&self, graph: &PathGraph<S, M, C>, id: Id) -> bool {
        self.traceback
            .frames
            .last()
            .is_some_and(|top| graph.store[top.id].cost == graph.store[id].cost)
    }

    fn approach<S, M, C: Cost>(&mut self, graph: &PathGraph<S, M, C>, id: Id) {
        if let Some(place) = self.places[id as usize].checked_sub(1)
            && let (paths, is_on_cycle) = &self.known[place as usize]
            && !(*is_on_cycle && self.is_level_with(graph, id))
        {
            *self.subtotals.last_mut().map_or(&mut self.total, |subtotal| &mut subtotal.paths) +=
                paths;
        } else {
            let paths = if self.traceback.enter(graph, id) { Total::ONE } else { Total::ZERO };
            self.subtotals.push(Subtotal { paths, shallowest: usize::MAX });
        }
    }

    fn leave<S, M, C: Cost>(&mut self, graph: &PathGraph<S, M, C>, id: Id) {
        let depth = self.subtotals.len();
        let Some(subtotal) = self.subtotals.pop() else { return };
        self.report(&subtotal);
        let is_on_cycle = subtotal.shallowest <= depth;
        if !(is_on_cycle && self.is_level_with(graph, id)) {
            self.unbooked += subtotal.paths.heap_bytes();
            self.known.push((subtotal.paths, is_on_cycle));
            self.places[id as usize] = self.known.len() as u32;
        }
    }

    /// Adds a subtotal to that of the top frame.
    fn report(&mut self, subtotal: &Subtotal) {
        match self.subtotals.last_mut() {
            Some(top) => {
                top.paths += &subtotal.paths;
                top.shallowest = top.shallowest.min(subtotal.shallowest);
            }
            None => self.total += &subtotal.paths,
        }
    }
}
