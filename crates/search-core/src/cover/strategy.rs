//! Picks the engine for a problem, and hides that choice behind one type.

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

use std::convert::Infallible;
use std::fmt::Debug;
use std::task::Poll;

use super::engine::{Canonical, Engine, Scarcest};
use super::links::Links;
use super::masks::Masks;
use super::matrix::Matrix;
use crate::backtrack::search::within::{EngineSearch, engine_search};
use crate::control::budget::Budget;
use crate::units::{Identity, Job};
use crate::{Choose, Integer, Stopped};

/// Every node of [`Masks`] reads all the options that are left, so it suits only so many.
const MOST_MASKED_OPTIONS: usize = 1 << 15;

impl Matrix {
    /// Sets up a search, if the budget has the memory for a copy on each thread.
    pub fn search(&self, budget: &Budget) -> Result<CoverSearch, Stopped> {
        let words = self.mask_words();
        // A mask comes with a number, and the lists below the root get as much room as its own.
        let bytes = words.map_or(Links::bytes(self), |words| 2 * self.options() * 8 * (words + 1));
        let copies = if budget.threads() > 1 { budget.threads() + 1 } else { 1 };
        budget.meter()?.hold(bytes.saturating_mul(copies))?;
        Ok(self.engine(|| budget.check())?.search())
    }

    /// The count as a job.
    pub fn job(&self, key: &str) -> Job<'static> {
        let numbers = self.starts.iter().chain(&self.entries).map(|&number| number.into());
        let Ok(engine) = self.engine(|| Ok::<(), Infallible>(()));
        engine.job(Identity::new(key, [self.primary as u64].into_iter().chain(numbers)))
    }

    /// The words of a mask of the items, if the problem suits [`Masks`].
    fn mask_words(&self) -> Option<usize> {
        let words = [1, 2, 4].into_iter().find(|words| self.items <= 64 * words);
        words.filter(|_| self.options() <= MOST_MASKED_OPTIONS)
    }

    /// Sets up an engine, and asks `may_go_on` from time to time.
    fn engine<E>(&self, may_go_on: impl Fn() -> Result<(), E>) -> Result<Box<dyn AnyEngine>, E> {
        Ok(match self.mask_words() {
            Some(1) => Box::new(Masks::<1>::new(self)),
            Some(2) => Box::new(Masks::<2>::new(self)),
            Some(_) => Box::new(Masks::<4>::new(self)),
            None => Box::new(Links::new(self, may_go_on)?),
        })
    }
}

trait AnyEngine {
    fn search(self: Box<Self>) -> CoverSearch;
    fn job(self: Box<Self>, identity: Identity) -> Job<'static>;
}

impl<E: Engine> AnyEngine for E
where
    Scarcest: Choose<E, Cursor: Send + Sync>,
    Canonical: Choose<E>,
{
    fn search(self: Box<Self>) -> CoverSearch {
        CoverSearch(Box::new(engine_search(*self, Scarcest)))
    }

    fn job(self: Box<Self>, identity: Identity) -> Job<'static> {
        engine_search(*self, Canonical).into_identified_job(identity, |_| {})
    }
}

/// The options of a cover, or `None` after the last cover.
type Options = Option<Vec<usize>>;

/// A search of a [`Matrix`], on either engine.
#[derive(Debug)]
pub struct CoverSearch(Box<dyn AnySearch>);

impl CoverSearch {
    /// The options of the next cover, in order.
    pub fn next(&mut self, budget: &Budget) -> Result<Options, Stopped> {
        loop {
            if let Poll::Ready(cover) = self.poll(u64::MAX, budget)? {
                return Ok(cover);
            }
        }
    }

    /// Like [`next`](Self::next), but it pauses after about that many dead ends.
    pub fn poll(&mut self, dead_ends: u64, budget: &Budget) -> Result<Poll<Options>, Stopped> {
        self.0.poll(dead_ends, budget)
    }

    /// The number of all covers.
    pub fn count(mut self, budget: &Budget) -> Result<Integer, Stopped> {
        self.0.count(budget)
    }
}

trait AnySearch: Debug + Send + Sync {
    fn poll(&mut self, dead_ends: u64, budget: &Budget) -> Result<Poll<Options>, Stopped>;
    fn count(&mut self, budget: &Budget) -> Result<Integer, Stopped>;
}

impl<E: Engine> AnySearch for EngineSearch<E, Scarcest>
where
    Scarcest: Choose<E, Cursor: Send + Sync>,
{
    fn poll(&mut self, dead_ends: u64, budget: &Budget) -> Result<Poll<Options>, Stopped> {
        let sorted = |engine: &E| {
            let mut options = engine.chosen();
            options.sort_unstable();
            options
        };
        Ok(self.poll_solution(dead_ends, budget)?.map(|found| found.map(sorted)))
    }

    fn count(&mut self, budget: &Budget) -> Result<Integer, Stopped> {
        self.count_within(budget)
    }
}
