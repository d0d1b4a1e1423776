//! Every state that the search has reached, with the best known path to it.

use std::hash::Hash;

use crate::table::{Entry, Id, MOST_ENTRIES, Table};

const OPEN: u32 = 1 << 31;
/// The parent of a state that only paths of an overflowing cost have led to.
pub(super) const OUT_OF_REACH: Id = MOST_ENTRIES;
/// The parent of a start.
pub(super) const NO_PARENT: Id = MOST_ENTRIES + 1;

pub(crate) struct Node<S, C> {
    pub state: S,
    /// The cost of the best path so far.
    pub cost: C,
    /// The parent on that path, and the bit `OPEN` while the node waits in the queue.
    link: u32,
}

impl<S, C> Node<S, C> {
    #[inline]
    pub(super) fn new(state: S, parent: Id, cost: C) -> Self {
        Self { state, cost, link: parent }
    }

    #[inline]
    pub fn parent(&self) -> Option<Id> {
        Some(self.link & !OPEN).filter(|&parent| parent < OUT_OF_REACH)
    }

    #[inline]
    pub fn is_reached(&self) -> bool {
        self.link != OUT_OF_REACH
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.link & OPEN != 0
    }

    #[inline]
    pub(super) fn adopt(&mut self, parent: Id, cost: C, is_open: bool) {
        (self.link, self.cost) = (if is_open { parent | OPEN } else { parent }, cost);
    }

    #[inline]
    pub(super) fn close(&mut self) {
        self.link &= !OPEN;
    }
}

impl<S: Eq + Hash, C> Entry for Node<S, C> {
    type State = S;

    #[inline]
    fn state(&self) -> &S {
        &self.state
    }
}

pub(crate) type Store<S, C> = Table<Node<S, C>>;

impl<S: Eq + Hash, C> Store<S, C> {
    /// The states from `id` back to its start.
    pub fn lineage(&self, id: Id) -> impl Iterator<Item = &S> {
        std::iter::successors(Some(id), |&id| self[id].parent()).map(|id| &self[id].state)
    }
}
