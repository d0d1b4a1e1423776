//! Solving a [`Puzzle`]. A [`Finder`] gives the first two solutions or proves that there are none, and
//! backtracking lists the rest, outward from the first.

use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::Arc;

use search_core::backtrack::tree::InPlace;
use search_core::internal::{Budget, Lazy};
use search_core::{Backtrack, Choose, Integer, Stopped, Unsolved};

use super::finder::{Finder, Outcome};
use super::list::List;
use super::model::{FewestColors, Model, Paint};
use super::puzzle::Puzzle;
use crate::coloring::input::Names;
use crate::coloring::{Coloring, Reason, Solver};
use crate::graph::lists::Neighbors;

/// Whether a [`Puzzle`] has exactly one solution.
pub type Uniqueness<V> = search_core::Uniqueness<Coloring<V>, Reason<V>>;

type Search<V> = Backtrack<InPlace<Model<V>, KnownFirst>>;

/// Solving, on one thread and with no limit but the default on memory. The problem is NP-complete.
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

    fn search(&self, budget: &Budget) -> Result<Option<Search<V>>, Stopped> {
        let Outcome::Solved(known) = Finder::new(self, budget).first()? else { return Ok(None) };
        Ok(Some(Backtrack::new_with(Model::new(self), KnownFirst(known))))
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
        self.settings.call(|budget| {
            let mut finder = Finder::new(puzzle, budget);
            match finder.first()? {
                Outcome::Solved(colors) => Ok(puzzle.coloring(colors)),
                Outcome::Impossible(witness) => Err(Unsolved::Impossible(finder.reason(witness))),
            }
        })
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
        self.settings.call(|budget| {
            let mut finder = Finder::new(puzzle, budget);
            Ok(match finder.first()? {
                Outcome::Solved(one) => match finder.second(&one)? {
                    Some(other) => {
                        Uniqueness::Multiple(puzzle.coloring(one), puzzle.coloring(other))
                    }
                    None => Uniqueness::Unique(puzzle.coloring(one)),
                },
                Outcome::Impossible(witness) => Uniqueness::Unsolvable(finder.reason(witness)),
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
        self.settings.call(|budget| count(puzzle, budget))
    }

    /// See [`Puzzle::solutions`]. The limits cover the iterator's whole life.
    pub fn completions<V: Clone + Eq + Hash>(&self, puzzle: &Puzzle<V>) -> Solutions<V> {
        Solutions(self.settings.lazily(|budget| puzzle.search(budget)))
    }
}

fn count<V: Clone + Eq + Hash + Send + Sync>(
    puzzle: &Puzzle<V>,
    budget: &Budget,
) -> Result<Integer, Stopped> {
    puzzle.search(budget)?.map_or(Ok(0.into()), |mut it| it.count_within(budget))
}

/// The colorings that give the vertices of `clique` the colors 0, 1 and so on.
pub(crate) fn count_beyond(
    graph: &Neighbors,
    palette: usize,
    clique: &[usize],
    budget: &Budget,
) -> Result<Integer, Stopped> {
    let mut lists = vec![List::ALL; graph.order()];
    clique.iter().enumerate().for_each(|(color, &vertex)| lists[vertex] = List::Only(vec![color]));
    let names = Names::new(Vec::from_iter(0..graph.order()));
    count(
        &Puzzle { graph: Arc::new(graph.clone()), names, palette, lists, first_loop: None },
        budget,
    )
}

/// Tries each vertex's color in a known solution before the others.
struct KnownFirst(Vec<usize>);

impl<V> Choose<Model<V>> for KnownFirst {
    type Cursor = (Option<Paint>, (usize, Range<usize>));

    fn start(&self, model: &Model<V>) -> Self::Cursor {
        let (vertex, untried) = FewestColors.start(model);
        let known = (!untried.is_empty()).then(|| Paint { vertex, color: self.0[vertex] });
        (known.filter(|&paint| model.is_free(paint)), (vertex, untried))
    }

    fn next(&self, model: &Model<V>, (known, others): &mut Self::Cursor) -> Option<Paint> {
        let mut others = std::iter::from_fn(|| FewestColors.next(model, others));
        known.take().or_else(|| others.find(|paint| self.0[paint.vertex] != paint.color))
    }
}

/// The iterator of [`Puzzle::solutions`]. At a limit it yields one [`Stopped`] and ends.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Solutions<V>(Lazy<Search<V>>);

impl<V> Iterator for Solutions<V> {
    type Item = Result<Coloring<V>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(|search, budget| Ok(search.next_solution_within(budget)?.map(Model::coloring)))
    }
}

impl<V> FusedIterator for Solutions<V> {}
