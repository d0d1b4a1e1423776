//! The table of visited states. It stores each state once, and numbers them in order of discovery.
//!
//! Unlike a `HashMap`, it declares its memory before it grows, and a limit can interrupt the
//! growth. Its index holds only numbers, so it is rebuilt from the entries after the old index has
//! been freed.

mod chunks;
mod direct;
mod heap;
mod index;
mod ledger;

use std::hash::Hash;
use std::mem::needs_drop;
use std::ops;

use chunks::Chunks;
use direct::Direct;
use index::Index;
pub(crate) use index::{Key, VacantEntry};
pub(crate) use ledger::Ledger;

use crate::Stopped;
use crate::control::budget::Meter;

/// The number of an entry.
pub(crate) type Id = u32;

/// This leaves a bit and two numbers of an [`Id`] for other uses.
pub(crate) const MOST_ENTRIES: Id = (1 << 31) - 2;
/// How many look-ups wait for memory together.
pub(crate) const AT_ONCE: usize = 64;
/// How many entries are indexed between two looks at the limits.
const BATCH: usize = 32 * AT_ONCE;
/// The states' heap memory is declared whenever this many bytes of it have been added.
const MAX_UNDECLARED: usize = 4096;

/// A state, and what a search knows about it.
pub(crate) trait Entry {
    type State: Eq + Hash;

    fn state(&self) -> &Self::State;
}

pub(crate) struct Table<E> {
    chunks: Chunks<E>,
    len: usize,
    index: Index,
    /// It serves in place of `index`, for as long as the states' numbers tell them apart.
    direct: Option<Direct>,
    /// The number of entries that fit without growing.
    room: usize,
    /// The estimated heap bytes of the states that were added since the last `make_room`.
    undeclared: usize,
    /// The same estimate for the newest state alone.
    newest_bytes: usize,
}

impl<E> Table<E> {
    pub fn new() -> Self {
        Self {
            chunks: Chunks::new(),
            len: 0,
            index: Index::new(),
            direct: None,
            room: 0,
            undeclared: 0,
            newest_bytes: 0,
        }
    }

    /// A table for states that have numbers below `count`.
    pub fn numbered(count: usize) -> Self {
        Self { direct: (count <= MOST_ENTRIES as usize).then(|| Direct::new(count)), ..Self::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &E> {
        self.chunks.iter()
    }

    /// Whether one more entry fits.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.len < self.room
    }

    /// Prepares to look these keys up.
    #[inline(always)]
    pub fn warm(&self, keys: impl Iterator<Item = Key>) {
        self.index.warm(keys);
    }
}

impl<E: Entry> Table<E> {
    /// Adds an entry where the latest [`look_up`](Self::look_up) missed its state.
    #[inline(always)]
    pub fn fill(&mut self, vacant: &VacantEntry, entry: E) -> Id {
        self.index.push(vacant);
        self.push(entry)
    }

    /// Falls back on hashing, unless this number is the state's alone. The table may then need room.
    #[inline(always)]
    pub fn check_number(
        &mut self,
        number: usize,
        state: &E::State,
        ledger: &mut Ledger,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        if let Some(direct) = &self.direct
            && !(direct.has_slot(number)
                && direct.get(number).is_none_or(|id| self[id].state() == state))
        {
            self.grow_index(ledger, meter)?;
            (self.direct, self.room) = (None, 0);
        }
        Ok(())
    }

    #[cold]
    fn grow_index(&mut self, ledger: &mut Ledger, meter: &mut Meter) -> Result<(), Stopped> {
        while self.index.capacity() <= self.len {
            self.index.double(ledger, meter)?;
        }
        Ok(())
    }

    /// The entry of a state, and whether it is new. Only then is `entry` kept, which needs room. A
    /// `number` must have been [checked](Self::check_number), and makes `key` needless.
    #[inline(always)]
    pub fn insert(&mut self, key: Key, number: Option<usize>, entry: E) -> (Id, bool) {
        if let Some((number, direct)) = number.zip(self.direct.as_mut()) {
            if let Some(id) = direct.get(number) {
                return (id, false);
            }
            direct.set(number, self.len as Id);
            return (self.push(entry), true);
        }
        let key = if number.is_some() { Key::of(entry.state()) } else { key };
        match self.look_up(key, entry.state()) {
            Ok(id) => (id, false),
            Err(vacant) => (self.fill(&vacant, entry), true),
        }
    }

    #[inline(always)]
    fn push(&mut self, entry: E) -> Id {
        if needs_drop::<E::State>() {
            self.newest_bytes = heap::heap_bytes(entry.state());
            self.undeclared = self.undeclared.saturating_add(self.newest_bytes);
            if self.undeclared > MAX_UNDECLARED {
                self.room = 0;
            }
        }
        self.chunks.push(self.len, entry);
        self.len += 1;
        self.len as Id - 1
    }

    /// The estimated heap bytes of the newest state, as a guide to the size of the next ones.
    #[inline(always)]
    pub fn heap_bytes_per_state(&self) -> usize {
        if needs_drop::<E::State>() { self.newest_bytes } else { 0 }
    }

    #[cold]
    pub fn make_room(&mut self, ledger: &mut Ledger, meter: &mut Meter) -> Result<(), Stopped> {
        if self.len == MOST_ENTRIES as usize {
            return Err(Stopped::Memory);
        }
        ledger.exchange(0, self.undeclared, meter)?;
        self.undeclared = 0;
        let room = self.chunks.grow(self.len, ledger, meter)?;
        let capacity = if let Some(direct) = &mut self.direct {
            direct.allocate(ledger, meter)?;
            usize::MAX
        } else {
            self.grow_index(ledger, meter)?;
            self.complete_index(meter)?;
            self.index.capacity()
        };
        self.room = room.min(capacity).min(MOST_ENTRIES as usize);
        Ok(())
    }

    /// Finishes the rebuilding of the index, if a limit interrupted that.
    pub fn complete_index(&mut self, meter: &Meter) -> Result<(), Stopped> {
        let may_go_on = || meter.budget().check();
        self.index.clear(may_go_on)?;
        while self.direct.is_none() && self.index.len() < self.len {
            let (mut keys, first) = ([Key::default(); AT_ONCE], self.index.len());
            let keys = &mut keys[..AT_ONCE.min(self.len - first)];
            for (key, id) in keys.iter_mut().zip(first as Id..) {
                *key = Key::of(self[id].state());
            }
            self.warm(keys.iter().copied());
            for &mut key in keys {
                if let Err(vacant) = self.index.find(key, |_| false) {
                    self.index.push(&vacant);
                }
            }
            if self.index.len().is_multiple_of(BATCH) {
                may_go_on()?;
            }
        }
        Ok(())
    }

    /// The number of a state. The index must be complete.
    #[inline]
    pub fn find(&self, number: Option<usize>, state: &E::State) -> Option<Id> {
        if let Some((number, direct)) = number.zip(self.direct.as_ref()) {
            return direct.get(number).filter(|&id| self[id].state() == state);
        }
        if self.len == 0 { None } else { self.look_up(Key::of(state), state).ok() }
    }

    /// The number of a state with this key, or else its place. The table must have room.
    #[inline(always)]
    pub fn look_up(&self, key: Key, state: &E::State) -> Result<Id, VacantEntry> {
        self.index.find(key, |id| self[id].state() == state)
    }
}

impl<E> ops::Index<Id> for Table<E> {
    type Output = E;

    #[inline]
    fn index(&self, id: Id) -> &E {
        self.chunks.get(id)
    }
}

impl<E> ops::IndexMut<Id> for Table<E> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut E {
        self.chunks.get_mut(id)
    }
}
