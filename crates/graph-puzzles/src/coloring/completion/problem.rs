//! A [`Puzzle`] as a [`Problem`], for rules of the caller's own and for the exact part of optimizing.

use std::hash::Hash;
use std::sync::Arc;

use search_core::constraints::{Int, Problem, ProblemError, Solution, Sum};
use search_core::{Stopped, TooLarge};

use super::list::List;
use super::puzzle::Puzzle;
use crate::coloring::names::Names;
use crate::coloring::{Coloring, exact};
use crate::graph::pace::{Pace, Unwatched};

/// The most terms in the sums for the loads.
const MOST_TERMS: usize = 1 << 24;

/// The variable for each vertex's color. [`Puzzle::to_problem`] has an example.
#[derive(Clone, Debug)]
pub struct ColorVariables<V> {
    names: Arc<Names<V>>,
    variables: Vec<Int>,
}

impl<V: Clone + Eq + Hash> ColorVariables<V> {
    /// The variable of a vertex, or `None` if the graph lacks it.
    pub fn get(&self, vertex: &V) -> Option<Int> {
        self.names.position(vertex).map(|position| self.variables[position])
    }

    /// Each vertex with its variable, in the graph's order.
    pub fn iter(&self) -> impl Iterator<Item = (&V, Int)> + Clone {
        self.names.ids.iter().zip(self.variables.iter().copied())
    }

    /// The coloring that a solution stands for. A solution of another problem colors no vertex.
    pub fn coloring(&self, solution: &Solution<'_>) -> Coloring<V> {
        let color = |&variable: &Int| usize::try_from(solution.value(variable)?).ok();
        Coloring {
            names: Arc::clone(&self.names),
            colors: self.variables.iter().map(color).collect(),
        }
    }
}

impl<V: Clone + Eq + Hash> Puzzle<V> {
    /// The same puzzle as a problem, to which any other rule can be added. Each vertex's color is an integer.
    ///
    /// # Errors
    ///
    /// If the puzzle is too large for a problem. With capacities, that is past 2²⁴ vertices times colors.
    ///
    /// ```
    /// use graph_puzzles::{LabeledGraph, coloring::Puzzle};
    ///
    /// let masts = LabeledGraph::undirected([("hill", "port"), ("port", "town")]);
    /// let (mut problem, channels) = Puzzle::new(&masts, 4)?.to_problem()?;
    /// let [hill, port] = ["hill", "port"].map(|mast| channels.get(&mast).unwrap());
    /// problem.post((hill - port).at_least(3))?;
    /// assert_eq!(channels.coloring(&problem.solve()?).color(&"hill"), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_problem(&self) -> Result<(Problem, ColorVariables<V>), ProblemError> {
        let mut formulation = Formulation::new(self, false)?;
        let Ok(separated) = formulation.separate_neighbors(self, &Unwatched);
        separated?;
        let Formulation { problem, colors: variables } = formulation;
        Ok((problem, ColorVariables { names: Arc::clone(&self.names), variables }))
    }
}

pub(super) struct Formulation {
    pub problem: Problem,
    pub colors: Vec<Int>,
}

pub(super) fn integer(number: impl TryInto<i64>) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

/// The internal problems have no foreign variables and no lists of the wrong length.
#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
pub(super) fn refusal(error: ProblemError) -> Stopped {
    if let ProblemError::TooLarge(refusal) = error { refusal.into() } else { Stopped::Memory }
}

impl Formulation {
    /// The lists and the capacities. If vertices `are_optional`, each has a negative color of its own too.
    pub fn new<V>(puzzle: &Puzzle<V>, are_optional: bool) -> Result<Self, ProblemError> {
        let (mut problem, mut colors) = (Problem::new(), Vec::new());
        for (vertex, list) in puzzle.lists.iter().enumerate() {
            colors.push(match list {
                List::Except(barred) if !are_optional => {
                    let color = problem.integer(0..integer(puzzle.palette))?;
                    barred.iter().try_for_each(|&it| problem.post(!color.is(integer(it))))?;
                    color
                }
                _ => {
                    let listed = (0..puzzle.list_length(vertex))
                        .map(|it| integer(puzzle.listed(vertex, it)));
                    problem.integer_among(listed.chain(are_optional.then(|| !integer(vertex))))?
                }
            });
        }
        if puzzle.first_loop.is_some() {
            problem.clause([])?;
        }
        let mut formulation = Self { problem, colors };
        let capacities = &puzzle.capacities;
        let (total, mut limits) =
            (puzzle.total_size(), Vec::from_iter(capacities.own.keys().copied()));
        let count = if capacities.common < total { puzzle.palette } else { limits.len() };
        TooLarge::check(
            "the vertices times the colors",
            count.saturating_mul(puzzle.order()),
            MOST_TERMS,
        )?;
        if capacities.common < total {
            limits = Vec::from_iter(0..puzzle.palette);
        }
        for color in limits {
            let load = formulation.load(puzzle, color);
            formulation.problem.post(load.at_most(integer(capacities.of(color).min(total))))?;
        }
        Ok(formulation)
    }

    pub fn load<V>(&self, puzzle: &Puzzle<V>, color: usize) -> Sum {
        self.colors
            .iter()
            .enumerate()
            .map(|(vertex, it)| it.is(integer(color)) * integer(puzzle.size(vertex)))
            .sum()
    }

    /// Covers the edges with cliques, whose colors all differ.
    pub fn separate_neighbors<V, P: Pace>(
        &mut self,
        puzzle: &Puzzle<V>,
        pace: &P,
    ) -> Result<Result<(), ProblemError>, P::Stop> {
        let mut outcome = Ok(());
        exact::cover_edges(&puzzle.graph, pace, |clique| {
            if outcome.is_ok() {
                outcome = self.problem.all_different(clique.iter().map(|&it| self.colors[it]));
            }
            Ok(())
        })?;
        Ok(outcome)
    }
}
