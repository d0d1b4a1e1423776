//! The entry points: plain functions, and the [`Solver`] behind them.

use std::iter::FusedIterator;
use std::ops::Range;

use search_core::backtrack::{self, Filtered, InPlace};
use search_core::internal::Settings;
use search_core::{Backtrack, Exhausted, Integer, Stopped, TooLarge, Unsolved};

use super::{Board, Placement, counter, pattern};
use crate::backend::Backend;

const MOST_TO_PLACE: usize = 100_000_000;

/// One placement of `size` queens, in linear time and 4 bytes per queen.
///
/// # Errors
///
/// [`Unsolved::Impossible`] for 2 and 3, and [`Stopped::TooLarge`] above a hundred million.
///
/// ```
/// assert_eq!(grid_puzzles::queens::solve(6)?.to_string(), "2 4 6 1 3 5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(size: usize) -> Result<Placement, Unsolved> {
    TooLarge::check("the number of queens", size, MOST_TO_PLACE)?;
    pattern::staircases(size as u32).map(Placement).ok_or(Unsolved::Impossible(Exhausted))
}

/// The number of placements of `size` queens. 16 take a fraction of a second, and each further
/// queen takes about seven times as long.
///
/// # Errors
///
/// [`Stopped::TooLarge`] above 32.
pub fn count(size: usize) -> Result<Integer, Stopped> {
    Solver::new().count(size)
}

/// Like [`count`], but placements that are turns or mirror images of each other count once.
///
/// # Errors
///
/// [`Stopped::TooLarge`] above 32.
pub fn count_up_to_symmetry(size: usize) -> Result<Integer, Stopped> {
    Solver::new().count_up_to_symmetry(size)
}

/// Every placement of `size` queens, each found when it is asked for, in an unspecified order.
///
/// ```
/// for placement in grid_puzzles::queens::solutions(6) {
///     println!("{:#}\n", placement?);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solutions(size: usize) -> Solutions {
    Solver::new().solutions(size)
}

/// Counts and lists placements under limits, or on several threads.
///
/// ```
/// use grid_puzzles::queens::Solver;
/// use grid_puzzles::search_core::{Limits, Stopped};
///
/// let mut solver = Solver::new().limits(Limits::new().nodes(1_000_000));
/// assert_eq!(solver.count(10)?, 724);
/// assert_eq!(solver.count(24), Err(Stopped::Nodes));
/// # Ok::<(), Stopped>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
    backend: Backend,
}

impl Solver {
    search_core::solver_settings!("Counts run in parallel.");

    #[doc(hidden)]
    #[must_use]
    pub fn backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    /// See [`count`](fn@count).
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count(&mut self, size: usize) -> Result<Integer, Stopped> {
        self.settings.call(|budget| counter::all(size, self.backend, budget))
    }

    /// See [`count_up_to_symmetry`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count_up_to_symmetry(&mut self, size: usize) -> Result<Integer, Stopped> {
        self.settings.call(|budget| counter::up_to_symmetry(size, self.backend, budget))
    }

    /// See [`solutions`]. The limits cover the iterator's whole life.
    pub fn solutions(&self, size: usize) -> Solutions {
        let search =
            Backtrack::new(Board::new(size), Board::columns as _).filter(Board::is_free as _);
        Solutions(search.limits(self.settings.limits.clone()).solutions())
    }
}

type Plain = Filtered<InPlace<Board, fn(&Board) -> Range<usize>>, fn(&Board, &usize) -> bool>;

/// The iterator of [`solutions`]. At a limit it yields one [`Stopped`] and ends.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions(backtrack::Solutions<Plain>);

impl Iterator for Solutions {
    type Item = Result<Placement, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let placement =
            |board: Board| Placement(board.queens().iter().map(|&it| it as u32).collect());
        Some(self.0.next()?.map(placement))
    }
}

impl FusedIterator for Solutions {}
