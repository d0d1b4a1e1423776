//! Solving as a person does: hints, explanations and ratings.
//!
//! ```
//! use grid_puzzles::sudoku::Sudoku;
//! use grid_puzzles::sudoku::logic::{Level, Technique};
//!
//! let puzzle: Sudoku =
//!     "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......".parse()?;
//! let grade = puzzle.rate()?;
//! assert_eq!(grade.level(), Level::Medium);
//! assert_eq!(grade.hardest(), Some(Technique::Pointing));
//! for step in puzzle.explain()? {
//!     println!("{step}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | rate or explain a puzzle | [`Sudoku::rate`](super::Sudoku::rate), [`Sudoku::explain`](super::Sudoku::explain) |
//! | keep a player's digits and pencil marks, find mistakes, give hints | [`Game`] |
//! | set limits, choose the techniques, or rate a list | [`Solver`] |
//!
//! Every step is the easiest that the board allows, and a puzzle's rating is that of its hardest
//! step. All of it works on every [`Shape`](super::Shape).

mod board;
mod game;
mod group;
mod rating;
mod reasoner;
mod solver;
mod step;
#[cfg(feature = "serde")]
mod stored;
mod technique;
mod techniques;

pub use super::ParseNameError;
pub(super) use super::rules::names::parse_name;
pub use game::hint::{Hint, Mistake};
pub use game::{Game, MoveError};
pub use group::Group;
pub use rating::{Grade, Level, Rating};
pub(super) use reasoner::{Pace, Reasoner, Rules};
pub use solver::Solver;
pub use step::{Link, Step};
pub use technique::Technique;
pub(super) use technique::Techniques;
