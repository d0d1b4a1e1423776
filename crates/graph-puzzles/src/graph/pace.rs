//! Checking the limits during passes over a whole graph, which take long but have no search nodes
//! to count.

use std::cell::Cell;
use std::convert::Infallible;

use search_core::{Budget, Stopped};

/// The steps between two looks at the limits: some milliseconds, even if each misses the cache.
const STRIDE: usize = 1 << 15;
/// The steps that a tight loop takes before it counts them.
pub(crate) const BATCH: usize = 1 << 12;

/// Collects `items`, with room for `expected` of them. After each batch it asks `may_go_on`, with the
/// number just taken and that of all so far.
#[inline]
pub(super) fn collect_in_batches<T, E>(
    expected: usize,
    mut items: impl Iterator<Item = T>,
    mut may_go_on: impl FnMut(usize, usize) -> Result<(), E>,
) -> Result<Vec<T>, E> {
    let mut all = Vec::with_capacity(expected);
    loop {
        let before = all.len();
        all.extend(items.by_ref().take(BATCH));
        may_go_on(all.len() - before, all.len())?;
        if all.len() - before < BATCH {
            return Ok(all);
        }
    }
}

/// Says whether a pass may go on.
pub(crate) trait Pace {
    type Stop;

    /// Counts about `steps` visits to a vertex or an edge.
    fn step(&self, steps: usize) -> Result<(), Self::Stop>;

    /// Collects `items` at a step each. There is room for `expected` of them from the start.
    #[inline]
    fn collect<T>(
        &self,
        expected: usize,
        items: impl Iterator<Item = T>,
    ) -> Result<Vec<T>, Self::Stop> {
        collect_in_batches(expected, items, |taken, _| self.step(taken))
    }

    /// Appends the image of each item, at a step each.
    #[inline]
    fn map_into<T, U>(
        &self,
        images: &mut Vec<U>,
        items: &[T],
        image: impl Fn(&T) -> U,
    ) -> Result<(), Self::Stop> {
        images.reserve_exact(items.len());
        for batch in items.chunks(BATCH) {
            images.extend(batch.iter().map(&image));
            self.step(batch.len())?;
        }
        Ok(())
    }

    /// `vec![value; length]`. Getting much memory from the system takes long.
    fn filled<T: Clone>(&self, value: T, length: usize) -> Result<Vec<T>, Self::Stop> {
        let mut all = Vec::with_capacity(length);
        while all.len() < length {
            let more = BATCH.min(length - all.len());
            all.resize(all.len() + more, value.clone());
            self.step(more)?;
        }
        Ok(all)
    }
}

/// Stops at a call's limits. A small graph is done before the first look at them.
pub(crate) struct Watch<'a> {
    budget: &'a Budget,
    left: Cell<usize>,
}

impl<'a> Watch<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, left: Cell::new(STRIDE) }
    }

    #[cold]
    fn check(&self) -> Result<(), Stopped> {
        self.left.set(0);
        self.budget.check().map(|()| self.left.set(STRIDE))
    }
}

impl Pace for Watch<'_> {
    type Stop = Stopped;

    #[inline]
    fn step(&self, steps: usize) -> Result<(), Stopped> {
        let Some(left) = self.left.get().checked_sub(steps) else { return self.check() };
        self.left.set(left);
        Ok(())
    }
}

/// For work that has no limits.
pub(crate) struct Unwatched;

impl Pace for Unwatched {
    type Stop = Infallible;

    #[inline]
    fn step(&self, _: usize) -> Result<(), Infallible> {
        Ok(())
    }
}
