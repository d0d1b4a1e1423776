//! For each state, a list of moves that lead to it.

use crate::Stopped;
use crate::control::budget::Meter;
use crate::table::{AT_ONCE, Id, Ledger};

/// A place in one state's list.
#[derive(Clone, Copy)]
pub(crate) struct Link(u32);

const END: Link = Link(u32::MAX);

/// Linked lists in one vector, newest first.
pub(crate) struct Arrivals<T> {
    heads: Vec<Link>,
    entries: Vec<(T, Link)>,
}

impl<T> Arrivals<T> {
    pub fn new() -> Self {
        Self { heads: Vec::new(), entries: Vec::new() }
    }

    /// Makes room for one more move, and for the states that one batch can add to that many.
    pub fn make_room(
        &mut self,
        states: usize,
        ledger: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        if self.entries.len() == END.0 as usize {
            return Err(Stopped::Memory);
        }
        while self.heads.len() < states + AT_ONCE {
            ledger.make_room(&mut self.heads, meter)?;
            self.heads.push(END);
        }
        ledger.make_room(&mut self.entries, meter)
    }

    pub fn clear(&mut self, id: Id) {
        self.heads[id as usize] = END;
    }

    pub fn push(&mut self, id: Id, arrival: T) {
        let link = Link(self.entries.len() as u32);
        self.entries.push((arrival, std::mem::replace(&mut self.heads[id as usize], link)));
    }

    pub fn first(&self, id: Id) -> Link {
        self.heads[id as usize]
    }

    pub fn get(&self, link: Link) -> Option<&T> {
        self.entries.get(link.0 as usize).map(|(arrival, _)| arrival)
    }

    /// The move at `link`, which then moves on.
    pub fn next(&self, link: &mut Link) -> Option<&T> {
        let (arrival, rest) = self.entries.get(link.0 as usize)?;
        *link = *rest;
        Some(arrival)
    }
}
