//! Completes a [`Puzzle`] so that its highest color is as low as possible.

use search_core::{Budget, Stopped, Unsolved};

use super::Outcome;
use super::engines::finder::Finder;
use super::puzzle::Puzzle;
use crate::coloring::{Coloring, Reason, exact};

/// The result of [`Puzzle::minimize`]: a coloring, and a bound on how short a palette could do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BestCompletion<V> {
    coloring: Coloring<V>,
    palette_size: usize,
    lower_bound: usize,
    stop: Option<Stopped>,
}

impl<V> BestCompletion<V> {
    /// Of the colorings that were found, the one whose highest color is lowest.
    pub fn coloring(&self) -> &Coloring<V> {
        &self.coloring
    }

    /// The same, by value.
    pub fn into_coloring(self) -> Coloring<V> {
        self.coloring
    }

    /// One more than its highest color. It may leave some lower ones unused.
    pub fn palette_size(&self) -> usize {
        self.palette_size
    }

    /// A size of the palette that every completion needs.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the two meet, so that no shorter palette will do.
    pub fn is_optimal(&self) -> bool {
        self.palette_size == self.lower_bound
    }

    /// The limit that kept them from meeting.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stop
    }
}

pub(super) fn search<V: Clone>(
    puzzle: &Puzzle<V>,
    start: Option<&[Option<usize>]>,
    options: exact::Options,
    budget: &Budget,
) -> Result<BestCompletion<V>, Unsolved<Reason<V>>> {
    let mut best = Finder::new(puzzle, start, options, budget).first_or_reason()?;
    let lowest = Vec::from_iter((0..puzzle.order()).map(|vertex| puzzle.listed(vertex, 0)));
    let mut lower_bound = palette_size(&lowest);
    if lower_bound < palette_size(&best) {
        lower_bound = lower_bound.max(
            exact::brief_bound(
                &puzzle.graph,
                None,
                exact::Options { is_logged: false, ..options },
                budget,
            )
            .colors(),
        );
    }
    while lower_bound < palette_size(&best) && puzzle.capacities.are_set() {
        let missing = puzzle.total_size().saturating_sub(puzzle.room_in(lower_bound));
        let Some(more) = missing.checked_sub(1) else { break };
        lower_bound += 1 + (more / puzzle.capacities.common.max(1)) as usize;
    }
    let mut stop = None;
    while stop.is_none() && lower_bound < palette_size(&best) {
        let start = Vec::from_iter(best.iter().copied().map(Some));
        match Finder::new(&puzzle.below(palette_size(&best) - 1), Some(&start), options, budget)
            .first()
        {
            Ok(Outcome::Solved(better)) => best = better,
            Ok(Outcome::Impossible(_)) => lower_bound = palette_size(&best),
            Err(why) => stop = Some(why),
        }
    }
    let palette_size = palette_size(&best);
    Ok(BestCompletion { coloring: puzzle.coloring(best), palette_size, lower_bound, stop })
}

fn palette_size(colors: &[usize]) -> usize {
    colors.iter().max().map_or(0, |highest| highest + 1)
}
