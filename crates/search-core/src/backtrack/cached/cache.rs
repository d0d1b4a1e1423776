//! A transposition table that stores the number of solutions at and below each finished state.
//!
//! Each node on the current path has a running sum for its subtree. When the search leaves the
//! node, that sum goes into the table and is added to the parent's. The search pauses whenever the
//! table or the stack of sums is full, so they grow only at a point where the memory limit can be
//! checked.

use std::hash::Hash;
use std::mem;

use crate::Stopped;
use crate::backtrack::walker::Goal;
use crate::control::budget::Meter;
use crate::integer::Total;
use crate::table::{Entry, Id, Key, Ledger, Table};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// A state that is known to lead to a solution is entered again.
    First,
    All,
}

struct Known<S> {
    state: S,
    /// `None` until the state is left.
    count: Option<Total>,
}

impl<S: Eq + Hash> Entry for Known<S> {
    type State = S;

    #[inline]
    fn state(&self) -> &S {
        &self.state
    }
}

pub(super) struct Cache<S> {
    pub wanted: Wanted,
    /// The count of the whole tree, once the root is left.
    pub total: Total,
    /// Whether a solution lies behind the walker.
    pub has_counted: bool,
    table: Table<Known<S>>,
    open: Vec<(Id, Total)>,
    ledger: Ledger,
    /// The heap bytes of the counts that were stored since the last pause.
    unbooked: usize,
}

impl<S: Eq + Hash> Cache<S> {
    pub fn new() -> Self {
        Self {
            wanted: Wanted::All,
            total: Total::ZERO,
            has_counted: false,
            table: Table::new(),
            open: Vec::new(),
            ledger: Ledger::default(),
            unbooked: 0,
        }
    }

    /// Follows a walker back to before the root.
    pub fn restart(&mut self) {
        self.open.clear();
        (self.total, self.has_counted) = (Total::ZERO, false);
    }

    pub fn make_room(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        self.ledger.exchange(0, self.unbooked, meter)?;
        self.unbooked = 0;
        if !self.table.has_room() {
            self.table.make_room(&mut self.ledger, meter)?;
        }
        self.ledger.make_room(&mut self.open, meter)
    }

    /// Counts the node that was just entered.
    pub fn count_solution(&mut self) {
        self.add(&Total::ONE);
    }

    #[inline]
    fn add(&mut self, count: &Total) {
        self.has_counted |= !count.is_zero();
        *self.open.last_mut().map_or(&mut self.total, |(_, sum)| sum) += count;
    }
}

impl<S: Clone + Eq + Hash> Goal<S> for Cache<S> {
    #[inline]
    fn enter(&mut self, state: &S) -> bool {
        let id = self.table.look_up(Key::of(state), state).unwrap_or_else(|vacant| {
            self.table.fill(&vacant, Known { state: state.clone(), count: None })
        });
        match mem::take(&mut self.table[id].count) {
            Some(count) if self.wanted == Wanted::All || count.is_zero() => {
                self.add(&count);
                self.table[id].count = Some(count);
                false
            }
            _ => {
                self.open.push((id, Total::ZERO));
                true
            }
        }
    }

    #[inline]
    fn leave(&mut self, _: &S) {
        let Some((id, count)) = self.open.pop() else { return };
        self.add(&count);
        self.unbooked += count.heap_bytes();
        self.table[id].count = Some(count);
    }

    #[inline]
    fn interrupts(&self) -> bool {
        !self.table.has_room() || self.open.len() == self.open.capacity()
    }
}
