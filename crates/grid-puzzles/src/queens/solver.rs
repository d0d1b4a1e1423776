//! The entry points: plain functions, and the [`Solver`] behind them.

use search_core::internal::Settings;
use search_core::{Integer, Stopped, Unsolved};

use super::solve::enumeration::Enumeration;
use super::solve::residual::Residual;
use super::solve::{completion, explicit};
use super::{Placement, Puzzle, Reason};
use crate::backend::Backend;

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
pub fn solve(size: usize) -> Result<Placement, Unsolved<Reason>> {
    Solver::new().solve(size)
}

/// The number of placements of `size` queens. 16 take a fraction of a second, and each further
/// queen takes about seven times as long.
///
/// # Errors
///
/// [`Stopped::TooLarge`] above 32.
///
/// ```
/// assert_eq!(grid_puzzles::queens::count(10)?, 724);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(size: usize) -> Result<Integer, Stopped> {
    Solver::new().count(size)
}

/// Like [`count`], but placements that are turns or mirror images of each other count once.
///
/// # Errors
///
/// [`Stopped::TooLarge`] above 32.
///
/// ```
/// assert_eq!(grid_puzzles::queens::count_up_to_symmetry(10)?, 92);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count_up_to_symmetry(size: usize) -> Result<Integer, Stopped> {
    Solver::new().count_up_to_symmetry(size)
}

/// Every placement of `size` queens, each found when it is asked for, in an unspecified order. It
/// takes some 200 bytes for each square, so the default memory limit allows a size of about 2,000.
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

/// Solving, on one thread and with no limit but the default on memory.
///
/// ```
/// let puzzle = grid_puzzles::queens::Puzzle::new(8)?.with_queens([(0, 0)])?;
/// puzzle.solve()?.verify_for(&puzzle)?;
/// assert_eq!(puzzle.count()?, 4);
/// assert_eq!(puzzle.solutions().count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Puzzle {
    /// A completion. The problem is NP-complete, but a roomy board takes about linear time. A tight
    /// one takes some 300 bytes for each square of its open rows and columns.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at the memory limit.
    pub fn solve(&self) -> Result<Placement, Unsolved<Reason>> {
        Solver::new().complete(self)
    }

    /// The number of completions. The time grows with that number, and it takes some 200 bytes for
    /// each square of the open rows and columns.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn count(&self) -> Result<Integer, Stopped> {
        Solver::new().count_completions(self)
    }

    /// Every completion, each found when it is asked for, in an unspecified order. It takes the memory
    /// of [`count`](Self::count).
    pub fn solutions(&self) -> Solutions {
        Solver::new().completions(self)
    }
}

/// Finds, counts, lists and completes placements under limits, or on several threads.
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

    /// See [`solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] for 2 and 3, or [`Unsolved::Stopped`] at a limit.
    pub fn solve(&mut self, size: usize) -> Result<Placement, Unsolved<Reason>> {
        let placement = self.settings.metered(|meter| explicit::staircases(size, meter))?;
        placement.ok_or(Unsolved::Impossible(Reason::Exhausted))
    }

    /// See [`count`](fn@count).
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count(&mut self, size: usize) -> Result<Integer, Stopped> {
        self.settings.call(|budget| super::count::all(size, self.backend, budget))
    }

    /// See [`count_up_to_symmetry`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count_up_to_symmetry(&mut self, size: usize) -> Result<Integer, Stopped> {
        self.settings.call(|budget| super::count::up_to_symmetry(size, self.backend, budget))
    }

    /// See [`solutions`]. The limits cover the iterator's whole life.
    pub fn solutions(&self, size: usize) -> Solutions {
        Solutions(self.settings.lazily(|budget| Enumeration::new(&Puzzle::new(size)?, budget)))
    }

    /// See [`Puzzle::solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit.
    pub fn complete(&mut self, puzzle: &Puzzle) -> Result<Placement, Unsolved<Reason>> {
        self.settings.call(|budget| {
            let residual = Residual::of(puzzle, budget)?;
            completion::complete(&residual, budget)?.ok_or(Unsolved::Impossible(Reason::Exhausted))
        })
    }

    /// See [`Puzzle::count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count_completions(&mut self, puzzle: &Puzzle) -> Result<Integer, Stopped> {
        self.settings.call(|budget| {
            Enumeration::new(puzzle, budget)?.map_or(Ok(0.into()), |it| it.count(budget))
        })
    }

    /// See [`Puzzle::solutions`]. The limits cover the iterator's whole life.
    pub fn completions(&self, puzzle: &Puzzle) -> Solutions {
        Solutions(self.settings.lazily(|budget| Enumeration::new(puzzle, budget)))
    }
}

search_core::solutions! {
    /// The iterator of [`solutions`]. At a limit it yields one [`Stopped`] and ends.
    Enumeration => Placement
}
