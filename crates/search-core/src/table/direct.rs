//! An index for states that the user has numbered: an array, in place of a hash table.

use super::{Id, Ledger};
use crate::Stopped;
use crate::control::budget::Meter;

pub(super) struct Direct {
    /// For each state's number, one more than that of its entry, or 0.
    slots: Vec<Id>,
    size: usize,
}

impl Direct {
    /// An index that is yet to be [allocated](Self::allocate).
    pub fn new(size: usize) -> Self {
        Self { slots: Vec::new(), size }
    }

    pub fn allocate(&mut self, ledger: &mut Ledger, meter: &mut Meter) -> Result<(), Stopped> {
        if self.slots.is_empty() {
            ledger.exchange(0, self.size.saturating_mul(size_of::<Id>()), meter)?;
            // Zeroed pages cost nothing until a search reaches them.
            self.slots = vec![0; self.size];
        }
        Ok(())
    }

    #[inline(always)]
    pub fn has_slot(&self, number: usize) -> bool {
        number < self.size
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> Option<Id> {
        self.slots.get(number)?.checked_sub(1)
    }

    #[inline(always)]
    pub fn set(&mut self, number: usize, id: Id) {
        self.slots[number] = id + 1;
    }
}
