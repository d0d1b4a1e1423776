//! Making puzzles with exactly one solution, the same ones from the same seed.
//!
//! ```
//! use grid_puzzles::sudoku::generate::{Generator, Symmetry, Version};
//! use grid_puzzles::sudoku::logic::Level;
//!
//! let today = 2031_04_17;
//! let mut generator =
//!     Generator::new(Version::V1, today).level(Level::Hard).symmetry(Symmetry::HalfTurn);
//! let puzzle = generator.generate()?;
//! assert_eq!(puzzle.rate()?.level(), Level::Hard);
//! println!("{puzzle:#}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | make a puzzle or a full grid | [`Sudoku::generate`], [`Sudoku::generate_filled`] |
//! | choose a difficulty, a symmetry or the clues, set limits, or make many | [`Generator`] |
//! | make a killer or another variant | [`Generator::killer`], [`Generator::rules`] |
//! | keep a browser's page alive | [`Generator::generate_slice`] |
//! | remove a puzzle's spare clues | [`Sudoku::minimized`] |
//! | disguise a puzzle | [`Sudoku::shuffled`] |

// A `request` becomes a `plan`, and a `sequence` makes attempts at that. An `attempt` fills a grid
// (`fill`), offers its clues for removal in a random order (`dig`), and checks the
// result's `difficulty`. Whatever decides its outcome belongs to the version, and lives here or in
// `logic`. The engines only ever say whether a solution exists.

mod attempt;
mod backtracker;
mod difficulty;
mod dig;
mod existence;
mod fill;
mod generator;
mod options;
mod plan;
mod request;
mod sequence;
mod variant;

pub use generator::Generator;
pub use options::{Symmetry, Unmet, Version};
use search_core::{Budget, Limits, Unsolved};

use super::{Shape, Sudoku, UniquenessError};

/// Generating, on one thread and with no limit but the default on memory. A [`Generator`] has more
/// options, and says what they cost.
impl Sudoku {
    /// A puzzle with exactly one solution. Up to 16×16 it is [minimal](Self::is_minimal). A classic
    /// one takes tens of microseconds.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] if the shape can't be filled, or [`Unsolved::Stopped`] at the
    /// memory limit or if the search [drags on](Generator::attempts).
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku, generate::Version};
    ///
    /// let puzzle = Sudoku::generate(Shape::CLASSIC.with_diagonals(), Version::V1, 7)?;
    /// assert!(puzzle.is_minimal()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(shape: Shape, version: Version, seed: u64) -> Result<Self, Unsolved<Unmet>> {
        Generator::new(version, seed).shape(shape).generate()
    }

    /// A random full grid. Any can come up, though not all are equally likely. A classic one takes
    /// microseconds, but a large jigsaw may take minutes or not be found.
    ///
    /// # Errors
    ///
    /// As for [`generate`](Self::generate).
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Shape, Sudoku, generate::Version};
    ///
    /// let grid = Sudoku::generate_filled(Shape::rank(4)?, Version::V1, 7)?;
    /// grid.verify(&Sudoku::empty(Shape::rank(4)?))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate_filled(
        shape: Shape,
        version: Version,
        seed: u64,
    ) -> Result<Self, Unsolved<Unmet>> {
        Generator::new(version, seed).shape(shape).filled().generate()
    }

    /// This puzzle with clues removed, in a seeded order, until it is [minimal](Self::is_minimal).
    /// It costs a search for each clue. [`Generator::starting_from`] takes limits and more options.
    ///
    /// # Errors
    ///
    /// If the puzzle doesn't have exactly one solution, or the search [drags on](Generator::attempts).
    ///
    /// ```
    /// use grid_puzzles::sudoku::{Sudoku, generate::Version};
    ///
    /// let grid: Sudoku = "1243 3421 4312 2134".parse()?;
    /// let puzzle = grid.minimized(Version::V1, 0)?;
    /// assert!(puzzle.is_minimal()? && puzzle.solve()? == grid);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimized(&self, version: Version, seed: u64) -> Result<Self, UniquenessError> {
        match Generator::new(version, seed).starting_from(self.clone()).minimal(true).generate() {
            Ok(puzzle) => Ok(puzzle),
            Err(Unsolved::Stopped(why)) => Err(why.into()),
            // Only a lack of uniqueness is refused, and this fails with the evidence for it.
            Err(Unsolved::Impossible(_)) => self.only_solution(&Budget::new(&Limits::new())),
        }
    }
}
