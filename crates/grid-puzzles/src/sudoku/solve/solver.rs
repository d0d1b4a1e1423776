//! The entry points: plain calls on a [`Sudoku`], and the [`Solver`] behind them.

use search_core::backtrack::Estimate;
use search_core::internal::Settings;
use search_core::{Backtrack, Integer, Stats, Stopped, Unsolved};

use super::batch;
use super::strategy::{self, Enumeration, FirstTwo};
use crate::backend::Backend;
use crate::sudoku::{FewestCandidates, Model, Reason, Shape, Sudoku};

/// Whether a puzzle has exactly one solution. See [`Sudoku::uniqueness`].
pub type Uniqueness = search_core::Uniqueness<Sudoku, Reason>;

/// Solving, on one thread and with no limit but the default on memory. A [`Solver`] has more
/// options.
impl Sudoku {
    /// A full grid of that shape. With plain boxes it takes linear time. A jigsaw or extra groups take
    /// a search, as they may allow none.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// assert_eq!(Sudoku::filled(Shape::rank(8)?)?.clue_count(), 4096);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn filled(shape: Shape) -> Result<Self, Unsolved<Reason>> {
        Self::empty(shape).solve()
    }

    /// A solution. If there are several, which one is unspecified.
    ///
    /// A 9×9 puzzle takes microseconds, and the hardest 25×25 ones seconds. From 36×36 up, a grid with
    /// about half of its digits may be out of reach, so give a [`Solver`] a limit.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at the memory limit.
    ///
    /// ```
    /// use grid_puzzles::sudoku::Sudoku;
    ///
    /// let puzzle: Sudoku = "1... ..2. .3.. ...4".parse()?;
    /// assert_eq!(puzzle.solve()?.to_string(), "1243342143122134");
    ///
    /// let error = "11.. .... .... ....".parse::<Sudoku>()?.solve().unwrap_err();
    /// assert_eq!(error.to_string(), "no solution: 1 is both at row 1, column 1 and at row 1, column 2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self) -> Result<Self, Unsolved<Reason>> {
        Solver::new().solve(self)
    }

    /// The only solution, two different ones, or the reason why there is none. It costs a
    /// [`solve`](Self::solve), and then the search for a second solution.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Sudoku, Uniqueness};
    ///
    /// match ".....1..1.43.31.".parse::<Sudoku>()?.uniqueness()? {
    ///     Uniqueness::Unique(grid) => println!("only {grid}"),
    ///     Uniqueness::Multiple(one, other) => assert_ne!(one, other),
    ///     Uniqueness::Unsolvable(why) => println!("none: {why}"),
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn uniqueness(&self) -> Result<Uniqueness, Stopped> {
        Solver::new().uniqueness(self)
    }

    /// The number of solutions.
    ///
    /// A classic puzzle is counted band by band, without visiting its solutions, so billions of them
    /// take under a second. So does an empty grid with boxes of 2×2 to 2×4 or 3×3. Otherwise the time
    /// grows with the count: use [`count_up_to`](Self::count_up_to),
    /// [`estimate_count`](Self::estimate_count) or a limit.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// assert_eq!(Sudoku::empty(Shape::rank(2)?).count()?, 288);
    /// assert_eq!(Sudoku::empty(Shape::CLASSIC).count()?, 6_670_903_752_021_072_936_960_u128);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self) -> Result<Integer, Stopped> {
        Solver::new().count(self)
    }

    /// The number of solutions, or `cap` if there are more. It visits at most about that many.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// assert_eq!(Sudoku::empty(Shape::rank(2)?).count_up_to(1000)?, 288);
    /// assert_eq!(Sudoku::empty(Shape::rank(4)?).count_up_to(1000)?, 1000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_up_to(&self, cap: u64) -> Result<u64, Stopped> {
        Solver::new().count_up_to(self, cap)
    }

    /// The number of solutions, estimated from `samples` [random walks](Backtrack::estimate), each of
    /// which fills the grid once at most.
    ///
    /// Up to 16×16, a good share of the walks in an empty grid end in a solution. Past that, few
    /// do. If none does, the estimate is 0, which says nothing.
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// let grids = Sudoku::empty(Shape::boxes(3, 4)?).estimate_count(300, 1)?;
    /// println!("about {grids}");
    /// assert!((46.0..48.0).contains(&grids.log10()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate_count(&self, samples: u64, seed: u64) -> Result<Estimate, Stopped> {
        Solver::new().estimate_count(self, samples, seed)
    }

    /// Every solution once, each found when it is asked for, in an unspecified order. The first two
    /// cost about as much as [`uniqueness`](Self::uniqueness).
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// for grid in Sudoku::empty(Shape::CLASSIC).solutions().take(10) {
    ///     println!("{}", grid?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&self) -> Solutions {
        Solver::new().solutions(self)
    }
}

/// Solves under limits, on several threads, or a list at a time.
///
/// The `_each` methods take a list, which threads can share. Limits count per puzzle.
///
/// ```
/// use grid_puzzles::search_core::{Limits, Stopped};
/// use grid_puzzles::sudoku::{Shape, Solver, Sudoku};
/// use std::time::Duration;
///
/// let mut solver = Solver::new().limits(Limits::new().time(Duration::from_millis(20)));
/// assert_eq!(solver.count(&Sudoku::empty(Shape::rank(4)?)), Err(Stopped::Time));
/// println!("at least {}", solver.stats().solutions());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    pub(in crate::sudoku) settings: Settings,
    pub(in crate::sudoku) backend: Backend,
}

impl Solver {
    search_core::solver_settings!("Lists and counts run in parallel.");

    /// Lets tests and benchmarks reach every back end.
    #[doc(hidden)]
    #[must_use]
    pub fn backend(mut self, backend: Backend) -> Self {
        self.backend = backend;
        self
    }

    /// See [`Sudoku::solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit.
    pub fn solve(&mut self, puzzle: &Sudoku) -> Result<Sudoku, Unsolved<Reason>> {
        solution(puzzle, self.find(puzzle, 1))
    }

    /// See [`Sudoku::uniqueness`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn uniqueness(&mut self, puzzle: &Sudoku) -> Result<Uniqueness, Stopped> {
        uniqueness(puzzle, self.find(puzzle, 2))
    }

    /// See [`Sudoku::count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count(&mut self, puzzle: &Sudoku) -> Result<Integer, Stopped> {
        self.settings.call(|budget| strategy::count(puzzle, self.backend, budget))
    }

    /// See [`Sudoku::count_up_to`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count_up_to(&mut self, puzzle: &Sudoku, cap: u64) -> Result<u64, Stopped> {
        self.settings.call(|budget| strategy::count_up_to(puzzle, cap, self.backend, budget))
    }

    /// See [`Sudoku::estimate_count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn estimate_count(
        &mut self,
        puzzle: &Sudoku,
        samples: u64,
        seed: u64,
    ) -> Result<Estimate, Stopped> {
        self.settings.stats = Stats::default();
        let search = Backtrack::new_with(Model::new(puzzle), FewestCandidates);
        Ok(search.limits(self.settings.limits.clone()).estimate(samples, seed)?.solutions())
    }

    /// See [`Sudoku::solutions`]. The limits cover the iterator's whole life.
    pub fn solutions(&self, puzzle: &Sudoku) -> Solutions {
        let search = Enumeration::Unstarted(puzzle.clone(), self.backend);
        Solutions(self.settings.lazily(|_| Ok(Some(search))))
    }

    /// [`solve`](Self::solve) for each puzzle, in order. [`uniqueness_each`](Self::uniqueness_each) has
    /// an example.
    pub fn solve_each(&mut self, puzzles: &[Sudoku]) -> Vec<Result<Sudoku, Unsolved<Reason>>> {
        batch::find_each(self, puzzles, 1, solution)
    }

    /// [`uniqueness`](Self::uniqueness) for each puzzle, in order.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Format, Solver, Uniqueness};
    ///
    /// let file = "1.....2..3.....4\n.....1..1.43.31.\n".as_bytes();
    /// let puzzles = Format::new().read(file).collect::<Result<Vec<_>, _>>()?;
    /// assert!(Solver::new().solve_each(&puzzles).iter().all(Result::is_ok));
    /// let answers = Solver::new().uniqueness_each(&puzzles);
    /// assert!(matches!(answers[..], [Ok(Uniqueness::Unique(_)), Ok(Uniqueness::Multiple(..))]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn uniqueness_each(&mut self, puzzles: &[Sudoku]) -> Vec<Result<Uniqueness, Stopped>> {
        batch::find_each(self, puzzles, 2, uniqueness)
    }

    /// [`count`](Self::count) for each puzzle, in order.
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Solver, Sudoku};
    ///
    /// let puzzles = [Sudoku::empty(Shape::rank(2)?), ".....1..1.43.31.".parse()?];
    /// assert_eq!(Solver::new().count_each(&puzzles), [Ok(288.into()), Ok(2.into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_each(&mut self, puzzles: &[Sudoku]) -> Vec<Result<Integer, Stopped>> {
        batch::count_each(self, puzzles)
    }

    #[inline]
    fn find(&mut self, puzzle: &Sudoku, wanted: usize) -> Result<FirstTwo, Stopped> {
        self.settings.call(|budget| strategy::find(puzzle, wanted, self.backend, budget))
    }
}

#[inline]
fn solution(puzzle: &Sudoku, found: Result<FirstTwo, Stopped>) -> Result<Sudoku, Unsolved<Reason>> {
    let [first, _] = found?;
    first.ok_or_else(|| Unsolved::Impossible(Reason::of(puzzle)))
}

#[inline]
fn uniqueness(puzzle: &Sudoku, found: Result<FirstTwo, Stopped>) -> Result<Uniqueness, Stopped> {
    Ok(match found? {
        [Some(only), None] => Uniqueness::Unique(only),
        [Some(one), Some(other)] => Uniqueness::Multiple(one, other),
        [None, _] => Uniqueness::Unsolvable(Reason::of(puzzle)),
    })
}

search_core::solutions! {
    /// The iterator of [`Sudoku::solutions`]. At a limit it yields one [`Stopped`] and ends.
    Enumeration => Sudoku
}
