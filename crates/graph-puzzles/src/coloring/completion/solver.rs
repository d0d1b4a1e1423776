//! The entry points for a [`Puzzle`]: its own methods, and their twins on [`Solver`].

use std::hash::Hash;

use search_core::{Integer, Stopped, Unsolved};

use super::engines::finder::Finder;
use super::listing::{self, Solutions};
use super::minimize::{self, BestCompletion};
use super::puzzle::Puzzle;
use crate::coloring::{Coloring, Reason, Solver};

/// Whether a [`Puzzle`] has exactly one solution.
pub type Uniqueness<V> = search_core::Uniqueness<Coloring<V>, Reason<V>>;

/// Solving, on one thread and with no limit but the default on memory. The problem is NP-complete.
/// [`Puzzle`] has an example.
impl<V: Clone + Eq + Hash> Puzzle<V> {
    /// A coloring. If there are several, which one is unspecified.
    /// Under limits, use [`Solver::complete`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at the memory limit.
    pub fn solve(&self) -> Result<Coloring<V>, Unsolved<Reason<V>>> {
        Solver::new().complete(self)
    }

    /// The only coloring, two different ones, or the reason why there is none.
    /// Under limits, use [`Solver::uniqueness`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn uniqueness(&self) -> Result<Uniqueness<V>, Stopped> {
        Solver::new().uniqueness(self)
    }

    /// The number of colorings. The time grows with that number.
    /// Under limits, use [`Solver::count_completions`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at the memory limit.
    pub fn count(&self) -> Result<Integer, Stopped>
    where
        V: Send + Sync,
    {
        Solver::new().count_completions(self)
    }

    /// Every coloring once, each found when it is asked for, in an unspecified order.
    /// Under limits, use [`Solver::completions`].
    pub fn solutions(&self) -> Solutions<V> {
        Solver::new().completions(self)
    }

    /// The coloring whose highest color is lowest, such as the timetable that ends first. It takes a
    /// few searches like [`solve`](Self::solve). Under limits, use [`Solver::minimize_completion`].
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    ///
    /// ```
    /// use graph_puzzles::{LabeledGraph, coloring::Puzzle};
    ///
    /// let exams = LabeledGraph::undirected([("art", "law"), ("law", "math")]);
    /// let week = Puzzle::new(&exams, 10)?.with_colors([("art", 0), ("math", 1)])?;
    /// let best = week.minimize()?;
    /// assert_eq!((best.palette_size(), best.coloring().color(&"law")), (3, Some(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minimize(&self) -> Result<BestCompletion<V>, Unsolved<Reason<V>>> {
        Solver::new().minimize_completion(self)
    }
}

/// Solving a [`Puzzle`].
impl Solver {
    /// See [`Puzzle::solve`].
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit.
    pub fn complete<V: Clone + Eq + Hash>(
        &mut self,
        puzzle: &Puzzle<V>,
    ) -> Result<Coloring<V>, Unsolved<Reason<V>>> {
        let start = self.start.of(&puzzle.names.ids);
        let colors = self.settings.call(|budget| {
            Finder::new(puzzle, start.as_deref(), self.options, budget).first_or_reason()
        })?;
        Ok(puzzle.coloring(colors))
    }

    /// See [`Puzzle::minimize`]. At a limit, it returns the best coloring and the best bound so far.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit that is met before
    /// any coloring is found.
    pub fn minimize_completion<V: Clone + Eq + Hash>(
        &mut self,
        puzzle: &Puzzle<V>,
    ) -> Result<BestCompletion<V>, Unsolved<Reason<V>>> {
        let start = self.start.of(&puzzle.names.ids);
        self.settings
            .call(|budget| minimize::search(puzzle, start.as_deref(), self.options, budget))
    }

    /// See [`Puzzle::uniqueness`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn uniqueness<V: Clone + Eq + Hash>(
        &mut self,
        puzzle: &Puzzle<V>,
    ) -> Result<Uniqueness<V>, Stopped> {
        let start = self.start.of(&puzzle.names.ids);
        self.settings.call(|budget| {
            let mut finder = Finder::new(puzzle, start.as_deref(), self.options, budget);
            let one = match finder.first_or_reason() {
                Ok(one) => one,
                Err(Unsolved::Impossible(why)) => return Ok(Uniqueness::Unsolvable(why)),
                Err(Unsolved::Stopped(why)) => return Err(why),
            };
            Ok(match finder.second(&one)? {
                Some(other) => Uniqueness::Multiple(puzzle.coloring(one), puzzle.coloring(other)),
                None => Uniqueness::Unique(puzzle.coloring(one)),
            })
        })
    }

    /// See [`Puzzle::count`].
    ///
    /// # Errors
    ///
    /// [`Stopped`] at a limit.
    pub fn count_completions<V: Clone + Eq + Hash + Send + Sync>(
        &mut self,
        puzzle: &Puzzle<V>,
    ) -> Result<Integer, Stopped> {
        self.settings.call(|budget| listing::count(puzzle, self.options, budget))
    }

    /// See [`Puzzle::solutions`]. The limits cover the iterator's whole life.
    pub fn completions<V: Clone + Eq + Hash>(&self, puzzle: &Puzzle<V>) -> Solutions<V> {
        Solutions(self.settings.lazily(|budget| listing::search(puzzle, self.options, budget)))
    }
}
