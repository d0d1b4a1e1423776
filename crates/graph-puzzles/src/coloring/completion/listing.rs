//! Lists and counts a [`Puzzle`]'s solutions by backtracking, trying the colors of a known solution
//! first.

use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::Range;

use search_core::backtrack::tree::InPlace;
use search_core::internal::Lazy;
use search_core::{Backtrack, Budget, Choose, Integer, Stopped};

use super::Outcome;
use super::engines::finder::Finder;
use super::list::List;
use super::model::{FewestColors, Model, Paint};
use super::puzzle::Puzzle;
use crate::coloring::Coloring;
use crate::coloring::exact::Options;
use crate::graph::neighbors::Neighbors;

/// The most memory that a model takes for a vertex or an edge.
const BYTES_EACH: usize = 64;

type ColoringSearch<V> = Backtrack<InPlace<Model<V>, KnownFirst>>;

/// The search, unless there is no solution.
pub(super) fn search<V: Clone + Eq + Hash>(
    puzzle: &Puzzle<V>,
    options: Options,
    budget: &Budget,
) -> Result<Option<ColoringSearch<V>>, Stopped> {
    let Outcome::Solved(known) = Finder::new(puzzle, None, options, budget).first()? else {
        return Ok(None);
    };
    budget.meter()?.hold((puzzle.order() + puzzle.graph.size()).saturating_mul(BYTES_EACH))?;
    Ok(Some(Backtrack::new_with(Model::new(puzzle), KnownFirst(known))))
}

pub(super) fn count<V: Clone + Eq + Hash + Send + Sync>(
    puzzle: &Puzzle<V>,
    options: Options,
    budget: &Budget,
) -> Result<Integer, Stopped> {
    search(puzzle, options, budget)?.map_or(Ok(0.into()), |mut it| it.count_within(budget))
}

/// The colorings that give the vertices of `clique` the colors 0, 1 and so on.
pub(crate) fn count_beyond(
    graph: &Neighbors,
    palette: usize,
    clique: &[usize],
    budget: &Budget,
) -> Result<Integer, Stopped> {
    let mut puzzle = Puzzle::plain(graph.clone(), Vec::from_iter(0..graph.order()), palette);
    clique
        .iter()
        .enumerate()
        .for_each(|(color, &vertex)| puzzle.lists[vertex] = List::Only(vec![color]));
    count(&puzzle, Options::default(), budget)
}

/// Tries each vertex's color in a known solution before the others.
pub(super) struct KnownFirst(Vec<usize>);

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
pub struct Solutions<V>(pub(super) Lazy<ColoringSearch<V>>);

impl<V> Iterator for Solutions<V> {
    type Item = Result<Coloring<V>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(|search, budget| Ok(search.next_solution_within(budget)?.map(Model::coloring)))
    }
}

impl<V> FusedIterator for Solutions<V> {}
