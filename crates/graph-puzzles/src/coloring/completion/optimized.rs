//! The entry points that optimize a coloring of a [`Puzzle`] with its whole palette.

use std::hash::Hash;
use std::sync::Arc;

use search_core::{Budget, Stopped, Unsolved};

use super::engines::finder::Finder;
use super::engines::greedy;
use super::engines::optimize::{Objective, Optimum, optimize};
use super::puzzle::Puzzle;
use crate::coloring::exact::Options;
use crate::coloring::{Coloring, Reason, Solver};
use crate::graph::pace::Watch;

/// A coloring, its cost, and a bound on how low that could be. It comes from [`Solver::balance`],
/// [`Solver::least_left_out`] or [`Solver::fewest_clashes`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Optimized<V> {
    coloring: Coloring<V>,
    cost: u64,
    lower_bound: u64,
    stop: Option<Stopped>,
}

impl<V> Optimized<V> {
    /// The coloring of least cost that was found.
    pub fn coloring(&self) -> &Coloring<V> {
        &self.coloring
    }

    /// The same, by value.
    pub fn into_coloring(self) -> Coloring<V> {
        self.coloring
    }

    /// Its highest load, the weight that it leaves out, or its number of clashes.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// A cost that no coloring is below.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether the two meet.
    pub fn is_optimal(&self) -> bool {
        self.cost == self.lower_bound
    }

    /// The limit that kept them from meeting.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stop
    }
}

type Answer<V> = Result<Optimized<V>, Unsolved<Reason<V>>>;

/// Optimizing within a [`Puzzle`]'s palette, lists and capacities. Good colorings come quickly, but a proof
/// of optimality can take forever past a few dozen vertices, so set a limit. At a limit, each call returns its
/// best coloring and bound.
impl Solver {
    /// The coloring whose highest [load](Puzzle::with_sizes) is least.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] with the reason, or [`Unsolved::Stopped`] at a limit that is met before any
    /// coloring is found.
    ///
    /// ```
    /// use graph_puzzles::coloring::{Puzzle, Solver};
    /// use graph_puzzles::LabeledGraph;
    ///
    /// let exams = LabeledGraph::undirected([(50, 40), (30, 20)]);
    /// let puzzle = Puzzle::new(&exams, 2)?.with_sizes(|&students| students);
    /// assert_eq!(Solver::new().balance(&puzzle)?.cost(), 70);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn balance<V: Clone + Eq + Hash>(&mut self, puzzle: &Puzzle<V>) -> Answer<V> {
        let (start, options) = (self.start.of(&puzzle.names.ids), self.options);
        self.settings.call(|budget| {
            let colors =
                Finder::new(puzzle, start.as_deref(), options, budget).first_or_reason()?;
            let start = Vec::from_iter(colors.into_iter().map(Some));
            answer(puzzle, &Objective::HighestLoad, &start, options, budget)
        })
    }

    /// The proper coloring of some of the vertices that leaves out the least `weight`.
    ///
    /// # Errors
    ///
    /// [`Reason::Loop`], or [`Unsolved::Stopped`] at a limit that is met during the first pass.
    ///
    /// ```
    /// use graph_puzzles::coloring::{Puzzle, Solver};
    /// use graph_puzzles::classic;
    ///
    /// let puzzle = Puzzle::new(&classic::complete(5)?, 2)?;
    /// assert_eq!(Solver::new().least_left_out(&puzzle, |_| 10)?.cost(), 30);
    /// assert_eq!(Solver::new().fewest_clashes(&puzzle)?.cost(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn least_left_out<V: Clone + Eq + Hash>(
        &mut self,
        puzzle: &Puzzle<V>,
        weight: impl FnMut(&V) -> u32,
    ) -> Answer<V> {
        let weights = puzzle.names.ids.iter().map(weight).collect();
        self.relax(puzzle, &Objective::LeftOut(weights), puzzle.loop_reason())
    }

    /// The coloring of all vertices with the fewest pairs of neighbors that share a color.
    /// [`least_left_out`](Self::least_left_out) has an example.
    ///
    /// # Errors
    ///
    /// [`Unsolved::Impossible`] for a loop, or if the lists and capacities alone can't be met.
    /// [`Unsolved::Stopped`] at a limit that is met before any coloring is found.
    pub fn fewest_clashes<V: Clone + Eq + Hash>(&mut self, puzzle: &Puzzle<V>) -> Answer<V> {
        self.relax(
            puzzle,
            &Objective::Clashes,
            puzzle.loop_reason().or_else(|| puzzle.lack_of_colors()),
        )
    }

    fn relax<V: Clone + Eq + Hash>(
        &mut self,
        puzzle: &Puzzle<V>,
        objective: &Objective,
        reason: Option<Reason<V>>,
    ) -> Answer<V> {
        let (start, options) = (self.start.of(&puzzle.names.ids), self.options);
        self.settings.call(|budget| {
            reason.map_or(Ok(()), |it| Err(Unsolved::Impossible(it)))?;
            let mut colors = greedy::fill(puzzle, start.as_deref(), &Watch::new(budget))?;
            // Here a start may keep its clashes.
            if let (Objective::Clashes, Some(start)) = (objective, &start) {
                for (vertex, color) in colors.iter_mut().enumerate() {
                    *color = start[vertex].filter(|&it| puzzle.allows(vertex, it)).or(*color);
                }
            }
            answer(puzzle, objective, &colors, options, budget)
        })
    }
}

fn answer<V: Clone>(
    puzzle: &Puzzle<V>,
    objective: &Objective,
    start: &[Option<usize>],
    options: Options,
    budget: &Budget,
) -> Answer<V> {
    let optimum = optimize(puzzle, objective, start, options, budget)?;
    let Optimum { colors, cost, lower_bound, stop } =
        optimum.ok_or(Unsolved::Impossible(Reason::Exhausted))?;
    Ok(Optimized {
        coloring: Coloring { names: Arc::clone(&puzzle.names), colors },
        cost,
        lower_bound,
        stop,
    })
}
