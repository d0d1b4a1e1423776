//! The entry points: a plain method, and the [`Solver`] behind it.

use search_core::Unsolved;
use search_core::internal::Settings;

use super::pieces::Pieces;
use super::{Cube, Reason, Solution, two_phase};

/// No cube needs more moves.
const GODS_NUMBER: usize = 20;

impl Cube {
    /// A solution of at most 20 moves, which is a shortest one if there is one of at most 8.
    ///
    /// A random cube takes about a millisecond, and the rare hard ones take seconds. The first call
    /// also takes about 15 ms to build tables, which all threads then share until the program ends.
    /// After a few cubes they grow to 7 MB, which takes about 40 ms once.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`], at once, if there is no solution.
    ///
    /// ```
    /// let cube: grid_puzzles::cube::Cube = "R U2 F'".parse()?;
    /// assert_eq!(cube.solve()?.to_string(), "F U2 R'");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self) -> Result<Solution, Unsolved<Reason>> {
        Solver::new().solve(self)
    }
}

/// Solves cubes under limits, or in another number of moves.
///
/// The memory limit has to allow a little over 16 MiB for the tables. There are two, and a limit strikes
/// only between them, so no work on them is lost.
///
/// ```
/// use grid_puzzles::cube::{Cube, Solver};
/// use grid_puzzles::search_core::Limits;
/// use std::time::Duration;
///
/// let mut solver = Solver::new().max_moves(19).limits(Limits::new().time(Duration::from_secs(5)));
/// match solver.solve(&Cube::random(1)) {
///     Ok(solution) => println!("{solution}"),
///     Err(why) => println!("{why}"),
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    settings: Settings,
    max_moves: usize,
}

impl Default for Solver {
    fn default() -> Self {
        Self { settings: Settings::default(), max_moves: GODS_NUMBER }
    }
}

impl Solver {
    search_core::solver_settings!();

    /// Sets how long a solution may be, which is 20 by default. A little more is quicker. Each move
    /// less takes many times as long, so set a limit if you ask for less than 19.
    #[must_use]
    pub fn max_moves(mut self, moves: usize) -> Self {
        self.max_moves = moves;
        self
    }

    /// See [`Cube::solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit.
    pub fn solve(&mut self, cube: &Cube) -> Result<Solution, Unsolved<Reason>> {
        let most = self.max_moves;
        self.settings.metered(|meter| {
            let pieces = Pieces::of(cube).map_err(Unsolved::Impossible)?;
            if *cube == Cube::SOLVED {
                return Ok(Solution::default());
            }
            let moves = two_phase::solve(&pieces, most, meter)?;
            moves.map(Solution::from_iter).ok_or(Unsolved::Impossible(Reason::MoreMovesThan(most)))
        })
    }
}
