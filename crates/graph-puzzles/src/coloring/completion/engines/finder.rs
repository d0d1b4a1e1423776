//! Finds a [`Puzzle`]'s first two solutions, or the reason why it has none.
//!
//! Clause learning works best where the given colors force the rest, as in Sudoku, so it runs
//! first, for a time that grows with the number of given colors. After that the [`reduction`] to a
//! plain graph takes over, unless that graph would be too large. Neither knows capacities, so a coloring
//! that is over them goes on to [`optimize`].

use std::task::Poll;

use search_core::{Budget, Stopped, Unsolved};

use crate::coloring::completion::engines::formula::Formula;
use crate::coloring::completion::engines::optimize::{Objective, optimize};
use crate::coloring::completion::problem::{Formulation, integer, refusal};
use crate::coloring::completion::puzzle::Puzzle;
use crate::coloring::completion::{Outcome, engines::greedy, engines::reduction};
use crate::coloring::{Reason, Witness, exact};
use crate::graph::pace::{Pace, Watch};

/// The most clauses that are built for a head start.
const SMALL_FORMULA: usize = 1 << 20;
/// The length of the head start.
const CONFLICTS_PER_GIVEN: u64 = 100;
/// The passes over the graph that the search for two colors to swap may cost.
const SWAP_PASSES: usize = 16;

pub(in crate::coloring::completion) struct Finder<'a, V> {
    puzzle: &'a Puzzle<V>,
    start: Option<&'a [Option<usize>]>,
    options: exact::Options,
    budget: &'a Budget,
    formula: Option<Formula>,
}

impl<'a, V: Clone> Finder<'a, V> {
    pub fn new(
        puzzle: &'a Puzzle<V>,
        start: Option<&'a [Option<usize>]>,
        options: exact::Options,
        budget: &'a Budget,
    ) -> Self {
        Self { puzzle, start, options, budget, formula: None }
    }

    pub fn first(&mut self) -> Result<Outcome, Stopped> {
        let puzzle = self.puzzle;
        self.budget.check()?;
        if puzzle.plain_reason().is_some() {
            return Ok(Outcome::Impossible(None));
        }
        if self.start.is_some() || puzzle.capacities.are_set() {
            let colors = greedy::fill(puzzle, self.start, &Watch::new(self.budget))?;
            if let Some(colors) = colors.into_iter().collect() {
                return Ok(Outcome::Solved(colors));
            }
        }
        if puzzle.capacities.are_set() {
            return self.within_capacities();
        }
        let givens = (0..puzzle.order()).filter_map(|it| puzzle.given(it)).count() as u64;
        if givens > 0
            && Formula::size(puzzle) <= SMALL_FORMULA
            && let Some(outcome) = self.by_clauses(givens * CONFLICTS_PER_GIVEN)?
        {
            return Ok(outcome);
        }
        reduction::solve(puzzle, self.options, self.budget)?
            .map_or_else(|| self.by_clauses_alone(), Ok)
    }

    fn within_capacities(&self) -> Result<Outcome, Stopped> {
        let Self { puzzle, start, options, budget, .. } = *self;
        let proper =
            match Finder::new(&puzzle.without_capacities(), start, options, budget).first()? {
                Outcome::Solved(colors) => Vec::from_iter(colors.into_iter().map(Some)),
                impossible @ Outcome::Impossible(_) => return Ok(impossible),
            };
        let found = optimize(puzzle, &Objective::Feasibility, &proper, options, budget)?;
        Ok(found.map_or(Outcome::Impossible(None), |it| {
            Outcome::Solved(it.colors.into_iter().flatten().collect())
        }))
    }

    pub fn first_or_reason(&mut self) -> Result<Vec<usize>, Unsolved<Reason<V>>> {
        match self.first()? {
            Outcome::Solved(colors) => Ok(colors),
            Outcome::Impossible(witness) => Err(Unsolved::Impossible(self.reason(witness))),
        }
    }

    /// A solution other than the one that [`first`](Self::first) gave.
    pub fn second(&mut self, first: &[usize]) -> Result<Option<Vec<usize>>, Stopped> {
        if let Some(other) = self.swapped(first)? {
            return Ok(Some(other));
        }
        if self.puzzle.capacities.are_set() {
            return self.second_within_capacities(first);
        }
        while let Outcome::Solved(colors) = self.by_clauses_alone()? {
            if colors != first {
                return Ok(Some(colors));
            }
        }
        Ok(None)
    }

    fn second_within_capacities(&self, first: &[usize]) -> Result<Option<Vec<usize>>, Stopped> {
        let (puzzle, palette) =
            self.puzzle.compacted(&Vec::from_iter(first.iter().copied().map(Some)));
        let mut model = Formulation::new(&puzzle, false).map_err(refusal)?;
        model.separate_neighbors(&puzzle, &Watch::new(self.budget))?.map_err(refusal)?;
        let same = model
            .colors
            .iter()
            .zip(first)
            .map(|(it, color)| it.is(integer(palette.partition_point(|it| it < color))));
        model.problem.clause(same.map(|it| !it)).map_err(refusal)?;
        let Poll::Ready(Some(solution)) =
            model.problem.session().poll(&[], u64::MAX, self.budget)?
        else {
            return Ok(None);
        };
        Ok(Some(
            model.colors.iter().map(|&it| palette[solution[it].unsigned_abs() as usize]).collect(),
        ))
    }

    /// The plainest reason for a puzzle that [`first`](Self::first) found impossible.
    fn reason(&self, witness: Option<Witness<usize>>) -> Reason<V> {
        if let Some(reason) = self.puzzle.plain_reason() {
            return reason;
        }
        let Puzzle { graph, names, palette, .. } = self.puzzle;
        let witness = witness.unwrap_or_else(|| {
            exact::brief_bound(graph, Some(*palette), self.options, self.budget)
        });
        if witness.colors() > *palette {
            Reason::TooFewColors(witness.named(&names.ids))
        } else {
            Reason::Exhausted
        }
    }

    fn by_clauses(&mut self, conflicts: u64) -> Result<Option<Outcome>, Stopped> {
        let meter = &mut self.budget.meter()?;
        let formula = match &mut self.formula {
            Some(formula) => formula,
            None => self.formula.insert(Formula::new(self.puzzle, meter)?),
        };
        formula.next(self.puzzle, conflicts, meter)
    }

    fn by_clauses_alone(&mut self) -> Result<Outcome, Stopped> {
        loop {
            if let Some(outcome) = self.by_clauses(u64::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// Looks briefly for a Kempe chain, a connected part in two colors, that may swap them.
    fn swapped(&self, colors: &[usize]) -> Result<Option<Vec<usize>>, Stopped> {
        let (puzzle, watch) = (self.puzzle, Watch::new(self.budget));
        let mut effort = (puzzle.order() + puzzle.graph.items.len()).saturating_mul(SWAP_PASSES);
        let (mut swapped, mut chain) = (colors.to_vec(), Vec::new());
        for start in 0..puzzle.order() {
            let others = (0..puzzle.useful_length(start)).map(|it| puzzle.listed(start, it));
            for other in others.filter(|&it| it != colors[start]) {
                swapped[start] = other;
                chain.push(start);
                let mut next = 0;
                while let Some(&vertex) =
                    chain.get(next).filter(|&&it| puzzle.allows(it, swapped[it]))
                {
                    let steps = 1 + puzzle.graph[vertex].len();
                    watch.step(steps)?;
                    let Some(left) = effort.checked_sub(steps) else { return Ok(None) };
                    (effort, next) = (left, next + 1);
                    for neighbor in puzzle.graph.of_vertex(vertex) {
                        if swapped[neighbor] == swapped[vertex] {
                            swapped[neighbor] = colors[vertex];
                            chain.push(neighbor);
                        }
                    }
                }
                if next == chain.len() {
                    if puzzle.has_room_for(&swapped) {
                        return Ok(Some(swapped));
                    }
                    effort = effort.saturating_sub(puzzle.order());
                }
                chain.drain(..).for_each(|vertex| swapped[vertex] = colors[vertex]);
            }
        }
        Ok(None)
    }
}
