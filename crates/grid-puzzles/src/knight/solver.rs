//! The entry points: plain methods, and the [`Solver`] behind them.

use search_core::internal::Settings;
use search_core::{Integer, Stopped, Unsolved};

use super::enumeration::Enumeration;
use super::{Puzzle, Reason, Tour, construct, count};

/// Solving, with no limit but the default on memory.
impl Puzzle {
    /// A tour, from any square of any board that has one. It takes linear time, and 8 bytes per
    /// square.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason.
    ///
    /// ```
    /// use grid_puzzles::knight::{Puzzle, Reason};
    /// use grid_puzzles::search_core::Unsolved;
    ///
    /// let strip = Puzzle::new(4, 1000)?;
    /// assert_eq!(strip.clone().with_start((3, 500))?.solve()?.squares().len(), 4000);
    /// assert_eq!(strip.closed(true).solve(), Err(Unsolved::Impossible(Reason::FourLines)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self) -> Result<Tour, Unsolved<Reason>> {
        Solver::new().solve(self)
    }

    /// The number of tours. A tour and its reverse are two, unless the puzzle asks for closed tours:
    /// those count once, whatever their start and direction.
    ///
    /// The tours aren't visited one by one. The cost grows exponentially with the board's shorter
    /// side but gently with the longer, so 3×1000 and 6×6 are easy, and 8×8 is out of reach.
    ///
    /// # Errors
    ///
    /// [`Stopped::TooLarge`] if the shorter side is above 8, or [`Stopped::Memory`].
    ///
    /// ```
    /// use grid_puzzles::knight::Puzzle;
    ///
    /// assert_eq!(Puzzle::new(5, 5)?.count()?, 1728);
    /// assert_eq!(Puzzle::new(5, 5)?.with_start((2, 2))?.count()?, 64);
    /// assert_eq!(Puzzle::new(3, 10)?.closed(true).count()?, 16);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self) -> Result<Integer, Stopped> {
        Solver::new().count(self)
    }

    /// Each tour that [`count`](Self::count) counts, found when it is asked for, in an unspecified
    /// order. A closed one comes in one of its two directions, and from the start if that is set.
    ///
    /// The first takes linear time, and later ones a search. It takes about 150 bytes per square.
    ///
    /// ```
    /// for tour in grid_puzzles::knight::Puzzle::new(8, 8)?.closed(true).solutions().take(3) {
    ///     println!("{:#}\n", tour?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&self) -> Solutions {
        Solver::new().solutions(self)
    }
}

/// Finds, counts and lists tours under limits.
///
/// ```
/// use grid_puzzles::knight::{Puzzle, Solver};
/// use grid_puzzles::search_core::{Limits, Stopped};
///
/// let chessboard = Puzzle::new(8, 8)?;
/// let mut solver = Solver::new().limits(Limits::new().nodes(100_000));
/// assert!(solver.solve(&chessboard).is_ok());
/// assert_eq!(solver.count(&chessboard), Err(Stopped::Nodes));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
}

impl Solver {
    search_core::solver_settings!();

    /// See [`Puzzle::solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Tour, Unsolved<Reason>> {
        self.settings.metered(|meter| construct::tour(puzzle, meter))
    }

    /// See [`Puzzle::count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count(&mut self, puzzle: &Puzzle) -> Result<Integer, Stopped> {
        self.settings.metered(|meter| count::tours(puzzle, meter))
    }

    /// See [`Puzzle::solutions`]. The limits cover the iterator's whole life.
    pub fn solutions(&self, puzzle: &Puzzle) -> Solutions {
        Solutions(self.settings.lazily(|_| Ok(Enumeration::new(puzzle))))
    }
}

search_core::solutions! {
    /// The iterator of [`Puzzle::solutions`]. At a limit it yields one [`Stopped`] and ends.
    Enumeration => Tour
}
