//! The entry points: plain calls on a [`Puzzle`], and the [`Solver`] behind them.

use search_core::internal::Settings;
use search_core::{Budget, Integer, Stopped, Unsolved};

use super::placements::Placements;
use super::{Puzzle, Reason, Tiling, classes, coloring};

/// Solving, on one thread and with no limit but the default on memory. The time can grow
/// exponentially with the board, and the memory grows with the squares of all ways to lay a piece. The
/// [module](super) has an example.
impl Puzzle {
    /// A tiling. If there are several, which one is unspecified.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at the memory limit.
    pub fn solve(&self) -> Result<Tiling, Unsolved<Reason>> {
        Solver::new().solve(self)
    }

    /// The number of tilings.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn count(&self) -> Result<Integer, Stopped> {
        Solver::new().count(self)
    }

    /// Like [`count`](Self::count), but tilings that are turns of each other count once, and so do
    /// mirror images if pieces may be flipped.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn count_up_to_symmetry(&self) -> Result<Integer, Stopped> {
        Solver::new().count_up_to_symmetry(self)
    }

    /// Every tiling once, each found when it is asked for, in an unspecified order.
    pub fn solutions(&self) -> Solutions {
        Solver::new().solutions(self)
    }

    /// The ways to lay the pieces, unless the areas or a coloring rule out a tiling.
    fn placements(&self, budget: &Budget) -> Result<Placements, Unsolved<Reason>> {
        self.check_area().map_err(Unsolved::Impossible)?;
        let refutation = coloring::refute(self, &mut budget.meter()?)?;
        refutation
            .map_or_else(|| Ok(Placements::of(self, budget)?), |why| Err(Unsolved::Impossible(why)))
    }
}

/// Finds, lists and counts tilings under limits, or on several threads.
///
/// ```
/// use grid_puzzles::polyomino::{Puzzle, Region, Solver};
/// use grid_puzzles::search_core::{Limits, Stopped};
///
/// let puzzle = Puzzle::new(Region::rectangle(6, 10)?, Region::pentominoes());
/// assert_eq!(Solver::new().limits(Limits::new().nodes(10_000)).count(&puzzle), Err(Stopped::Nodes));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
}

impl Solver {
    search_core::solver_settings!("[`count`](Self::count) runs in parallel.");

    /// See [`Puzzle::solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Tiling, Unsolved<Reason>> {
        self.settings.call(|budget| {
            puzzle.placements(budget)?.next(budget)?.ok_or(Unsolved::Impossible(Reason::Exhausted))
        })
    }

    /// See [`Puzzle::count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count(&mut self, puzzle: &Puzzle) -> Result<Integer, Stopped> {
        self.settings.call(|budget| {
            Unsolved::optional(puzzle.placements(budget))?
                .map_or(Ok(0.into()), |it| it.count(budget))
        })
    }

    /// See [`Puzzle::count_up_to_symmetry`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count_up_to_symmetry(&mut self, puzzle: &Puzzle) -> Result<Integer, Stopped> {
        self.settings.call(|budget| {
            Unsolved::optional(puzzle.placements(budget))?
                .map_or(Ok(0.into()), |it| classes::count(it, puzzle, budget))
        })
    }

    /// See [`Puzzle::solutions`]. The limits cover the iterator's whole life.
    pub fn solutions(&self, puzzle: &Puzzle) -> Solutions {
        Solutions(self.settings.lazily(|budget| Unsolved::optional(puzzle.placements(budget))))
    }
}

search_core::solutions! {
    /// The iterator of [`Puzzle::solutions`]. At a limit it yields one [`Stopped`] and ends.
    Placements => Tiling
}
