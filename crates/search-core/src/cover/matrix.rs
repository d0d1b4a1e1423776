//! A problem as numbers alone, and the one place that picks its engine.

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

use std::fmt::Debug;

use super::links::Links;
use super::masks::Masks;
use crate::backtrack::InPlace;
use crate::control::meter::Budget;
use crate::{Backtrack, Choose, Integer, Stopped, Undo};

/// Every node of [`Masks`] reads all the options that are left, so it suits only so many.
const MOST_MASKED_OPTIONS: usize = 1 << 15;

/// Options as lists of item numbers. The primary items come first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix {
    pub(super) primary: usize,
    pub(super) items: usize,
    pub(super) starts: Vec<u32>,
    pub(super) entries: Vec<u32>,
}

impl Matrix {
    /// The most items, and the most entries in all options.
    pub const MAX_SIZE: usize = 1 << 30;

    /// No options yet.
    pub fn new(primary: usize, secondary: usize) -> Self {
        Self { primary, items: primary + secondary, starts: vec![0], entries: Vec::new() }
    }

    /// Adds an option. Its items must differ, and one must be primary.
    pub fn add(&mut self, items: impl IntoIterator<Item = usize>) {
        self.entries.extend(items.into_iter().map(|item| item as u32));
        self.starts.push(self.entries.len() as u32);
    }

    /// The items of an option.
    pub fn option(&self, option: usize) -> impl Iterator<Item = usize> + Clone {
        let entries = self.starts[option] as usize..self.starts[option + 1] as usize;
        self.entries[entries].iter().map(|&item| item as usize)
    }

    pub(super) fn options(&self) -> usize {
        self.starts.len() - 1
    }

    /// Sets up a search, if the budget has the memory for a copy on each thread.
    pub fn search(&self, budget: &Budget) -> Result<Search, Stopped> {
        let words = if self.options() <= MOST_MASKED_OPTIONS {
            self.items.div_ceil(64)
        } else {
            usize::MAX
        };
        let bytes =
            if words <= 4 { 2 * self.options() * 8 * (words + 1) } else { Links::bytes(self) };
        budget.meter()?.hold(bytes.saturating_mul(budget.threads() + 1))?;
        Ok(match words {
            0 | 1 => Search::of(Masks::<1>::new(self)),
            2 => Search::of(Masks::<2>::new(self)),
            3 | 4 => Search::of(Masks::<4>::new(self)),
            _ => Search::of(Links::new(self)),
        })
    }
}

/// The chooser of both engines: the options of the item that the state has picked.
#[derive(Clone, Copy)]
pub(super) struct Scarcest;

pub(super) trait Engine: Undo<Choice = u32> + Clone + Send + Sync + 'static {
    /// The options that were applied.
    fn chosen(&self) -> Vec<usize>;
}

/// A search of a [`Matrix`], on either engine.
#[derive(Debug)]
pub struct Search(Box<dyn AnySearch>);

impl Search {
    fn of<E: Engine>(engine: E) -> Self
    where
        Scarcest: Choose<E, Cursor: Send + Sync>,
    {
        Self(Box::new(Backtrack::new_with(engine, Scarcest)))
    }

    /// The options of the next cover, in order.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<Vec<usize>>, Stopped> {
        Ok(self.next_soon(u64::MAX, budget)?.flatten())
    }

    /// Like [`next`](Self::next), but it gives up after about that many dead ends. The outer `None`
    /// says that it did.
    pub fn next_soon(
        &mut self,
        patience: u64,
        budget: &Budget,
    ) -> Result<Option<Option<Vec<usize>>>, Stopped> {
        self.0.next(patience, budget)
    }

    /// The number of all covers.
    pub fn count(mut self, budget: &Budget) -> Result<Integer, Stopped> {
        self.0.count(budget)
    }
}

trait AnySearch: Debug + Send + Sync {
    #[expect(clippy::option_option, reason = "see `Search::next_soon`")]
    fn next(
        &mut self,
        patience: u64,
        budget: &Budget,
    ) -> Result<Option<Option<Vec<usize>>>, Stopped>;
    fn count(&mut self, budget: &Budget) -> Result<Integer, Stopped>;
}

impl<E: Engine> AnySearch for Backtrack<InPlace<E, Scarcest>>
where
    Scarcest: Choose<E, Cursor: Send + Sync>,
{
    fn next(
        &mut self,
        patience: u64,
        budget: &Budget,
    ) -> Result<Option<Option<Vec<usize>>>, Stopped> {
        let sorted = |engine: &E| {
            let mut options = engine.chosen();
            options.sort_unstable();
            options
        };
        Ok(self.next_solution_soon(patience, budget)?.map(|found| found.map(sorted)))
    }

    fn count(&mut self, budget: &Budget) -> Result<Integer, Stopped> {
        self.count_within(budget)
    }
}
