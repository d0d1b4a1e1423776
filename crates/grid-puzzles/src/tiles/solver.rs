//! The entry points: plain methods, and the [`Solver`] behind them.

use std::sync::Arc;

use search_core::Unsolved;
use search_core::internal::Settings;

use super::optimal::{self, Library};
use super::{Move, Puzzle, Reason, Solution, quick};

/// Solving, with no limit but the default on memory.
impl Puzzle {
    /// A shortest solution. A random 15-puzzle takes about a second with its tables, but the time grows
    /// exponentially with the solution's length: a random 5×5 can take hours, and larger ones are
    /// out of reach. For those, see [`solve_quickly`](Self::solve_quickly), or give a [`Solver`] a
    /// limit.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`], at once, if there is no solution.
    ///
    /// ```
    /// let puzzle = grid_puzzles::tiles::Puzzle::new("1 2 3 / 0 4 6 / 7 5 8".parse()?);
    /// assert_eq!(puzzle.solve()?.to_string(), "RDR");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self) -> Result<Solution, Unsolved<Reason>> {
        Solver::new().solve(self)
    }

    /// A solution that is not marked as [optimal](Solution::is_optimal). Each of its moves takes
    /// constant time and about a byte. A random n×n board takes about 2.7 n³ moves, so the default
    /// memory limit allows up to about 650×650.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if there is no solution, and [`Unsolved::Stopped`] if it doesn't
    /// fit in the memory limit.
    ///
    /// ```
    /// use grid_puzzles::tiles::{Board, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Board::blank_last(30, 40)?.shuffled(1));
    /// let solution = puzzle.solve_quickly()?;
    /// assert!(solution.verify(&puzzle).is_ok() && !solution.is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_quickly(&self) -> Result<Solution, Unsolved<Reason>> {
        Solver::new().solve_quickly(self)
    }
}

/// Solves puzzles under limits, and keeps its tables from one to the next.
///
/// The search is IDA*. It starts with [`Puzzle::estimate`], so that an easy puzzle costs nothing to
/// set up. On boards of up to 64 cells it builds additive pattern tables, of 3 to 8 tiles each,
/// whenever the search so far has taken about as long as the next larger ones would. It leaves out
/// tables that don't fit in the memory limit. Goals with the blank in the same cell use the same
/// tables.
///
/// **Clones share their tables**, so give each thread a clone:
///
/// ```
/// use grid_puzzles::tiles::{Board, Puzzle, Solver};
///
/// let (solver, goal) = (Solver::new(), Board::blank_last(3, 4)?);
/// let threads = [1, 2].map(|seed| {
///     let (mut solver, puzzle) = (solver.clone(), Puzzle::new(goal.shuffled(seed)));
///     std::thread::spawn(move || solver.solve(&puzzle))
/// });
/// for thread in threads {
///     assert!(thread.join().unwrap()?.is_optimal());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    settings: Settings,
    library: Arc<Library>,
    lower_bound: u64,
}

impl Solver {
    search_core::solver_settings!();

    /// See [`Puzzle::solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Solution, Unsolved<Reason>> {
        let Self { settings, library, lower_bound } = self;
        *lower_bound = 0;
        let moves = settings.metered(|meter| match without_search(puzzle)? {
            Some(moves) => Ok::<_, Unsolved<Reason>>(moves),
            None => Ok(optimal::solve(puzzle, library, lower_bound, meter)?),
        })?;
        *lower_bound = moves.len() as u64;
        Ok(Solution { moves, is_optimal: true })
    }

    /// See [`Puzzle::solve_quickly`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit.
    pub fn solve_quickly(&mut self, puzzle: &Puzzle) -> Result<Solution, Unsolved<Reason>> {
        let Self { settings, lower_bound, .. } = self;
        *lower_bound = 0;
        let moves = settings.metered(|meter| {
            let moves = without_search(puzzle)?;
            *lower_bound = puzzle.manhattan_distance();
            let quickly = || quick::solve(puzzle, *lower_bound, meter);
            Ok::<_, Unsolved<Reason>>(moves.map_or_else(quickly, Ok)?)
        })?;
        Ok(Solution { moves, is_optimal: false })
    }

    /// The moves that the last call proved its puzzle to need at least, also if it was stopped.
    ///
    /// ```
    /// use grid_puzzles::search_core::Limits;
    /// use grid_puzzles::tiles::{Board, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new(Board::blank_last(6, 6)?.shuffled(7));
    /// let mut solver = Solver::new().limits(Limits::new().nodes(100_000));
    /// assert!(solver.solve(&puzzle).is_err());
    /// println!("between {} and {} moves", solver.lower_bound(), puzzle.solve_quickly()?.len());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }
}

/// Refuses an impossible puzzle, and solves a single line, where the blank has no choice.
fn without_search(puzzle: &Puzzle) -> Result<Option<Vec<Move>>, Unsolved<Reason>> {
    puzzle.check().map_err(Unsolved::Impossible)?;
    let (board, goal) = (puzzle.board(), puzzle.goal());
    Ok(board.is_line().then(|| quick::straight(board.blank(), goal.blank()).collect()))
}
