//! A [`Puzzle`] as a state for the core's backtracking.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use search_core::{Choose, State, Undo};

use super::puzzle::Puzzle;
use crate::coloring::Coloring;

/// A [`Puzzle`] as a [`State`], for searching it with rules of your own. It fails as soon as a vertex
/// has no color left, and at once if the graph has a loop. A choice takes time in proportion to
/// the vertex's degree.
///
/// ```
/// use graph_puzzles::coloring::{FewestColors, Model, Puzzle};
/// use graph_puzzles::{classic, search_core::Backtrack};
///
/// // The colorings of a hexagon that use each of three colors twice.
/// let model = Model::new(&Puzzle::new(&classic::cycle(6)?, 3)?);
/// let mut even = Backtrack::new_with(model, FewestColors).filter(|model, paint| model.uses(paint.color()) < 2);
/// assert_eq!(even.count()?, 24);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model<V> {
    puzzle: Arc<Puzzle<V>>,
    colors: Vec<Option<usize>>,
    /// For an uncolored vertex and an allowed color, the neighbors that have it.
    holders: FxHashMap<(usize, usize), usize>,
    uses: FxHashMap<usize, usize>,
    /// Only if there are capacities.
    loads: FxHashMap<usize, u64>,
    /// The number of colors that each vertex has left.
    options: Vec<usize>,
    uncolored: BTreeSet<Urgency>,
}

/// The colors that a vertex has left, its degree, and the vertex. The least is the most urgent.
type Urgency = (usize, Reverse<u32>, u32);

fn urgency<V>(puzzle: &Puzzle<V>, vertex: usize, options: usize) -> Urgency {
    (options, Reverse(puzzle.graph[vertex].len() as u32), vertex as u32)
}

/// A color for a vertex: the choice of a [`Model`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    pub(super) vertex: usize,
    pub(super) color: usize,
}

impl Paint {
    /// The color.
    pub fn color(&self) -> usize {
        self.color
    }
}

impl<V: Clone + Eq + Hash> Model<V> {
    /// No vertex is colored yet. Those with a given color have just that choice.
    pub fn new(puzzle: &Puzzle<V>) -> Self {
        let options = Vec::from_iter((0..puzzle.order()).map(|it| puzzle.list_length(it)));
        Self {
            puzzle: Arc::new(puzzle.clone()),
            colors: vec![None; puzzle.order()],
            holders: FxHashMap::default(),
            uses: FxHashMap::default(),
            loads: FxHashMap::default(),
            uncolored: (0..puzzle.order()).map(|it| urgency(puzzle, it, options[it])).collect(),
            options,
        }
    }

    /// The color of a vertex, if it has one yet.
    pub fn color(&self, vertex: &V) -> Option<usize> {
        self.colors[self.puzzle.names.position(vertex)?]
    }

    /// The choices for a vertex, for a chooser of your own. It has none once it is colored.
    pub fn paints(&self, vertex: &V) -> impl Iterator<Item = Paint> {
        let open = self.puzzle.names.position(vertex).filter(|&it| self.colors[it].is_none());
        open.into_iter().flat_map(move |vertex| {
            (0..self.puzzle.list_length(vertex)).filter_map(move |it| self.paint(vertex, it))
        })
    }
}

impl<V> Model<V> {
    /// The vertex that one of this model's choices colors.
    pub fn vertex(&self, paint: &Paint) -> &V {
        &self.puzzle.names.ids[paint.vertex]
    }

    /// The number of vertices that have this color so far.
    pub fn uses(&self, color: usize) -> usize {
        self.uses.get(&color).copied().unwrap_or(0)
    }

    /// The colors so far.
    pub fn coloring(&self) -> Coloring<V> {
        Coloring { names: Arc::clone(&self.puzzle.names), colors: self.colors.clone() }
    }

    pub(super) fn is_free(&self, paint: Paint) -> bool {
        let Paint { vertex, color } = paint;
        let load = self.loads.get(&color).unwrap_or(&0) + self.puzzle.size(vertex);
        load <= self.puzzle.capacities.of(color) && !self.holders.contains_key(&(vertex, color))
    }

    fn paint(&self, vertex: usize, place: usize) -> Option<Paint> {
        Some(Paint { vertex, color: self.puzzle.listed(vertex, place) })
            .filter(|&paint| self.is_free(paint))
    }

    /// Lets `update` count the color in or out at each neighbor that it concerns. That returns the
    /// neighbor's new number of options, if it has changed.
    fn tell_neighbors(
        &mut self,
        Paint { vertex, color }: Paint,
        update: impl Fn(&mut FxHashMap<(usize, usize), usize>, (usize, usize), usize) -> Option<usize>,
    ) {
        let Self { puzzle, colors, holders, options, uncolored, .. } = self;
        for neighbor in puzzle.graph.of_vertex(vertex) {
            if colors[neighbor].is_none()
                && puzzle.allows(neighbor, color)
                && let Some(left) = update(holders, (neighbor, color), options[neighbor])
            {
                uncolored.remove(&urgency(puzzle, neighbor, options[neighbor]));
                uncolored.insert(urgency(puzzle, neighbor, left));
                options[neighbor] = left;
            }
        }
    }
}

/// Counts one more of a key, and says whether it is the first.
fn count_up<K: Eq + Hash>(counts: &mut FxHashMap<K, usize>, key: K) -> bool {
    *counts.entry(key).and_modify(|count| *count += 1).or_insert(1) == 1
}

/// Counts one fewer of a key, and says whether it was the last.
fn count_down<K: Eq + Hash>(counts: &mut FxHashMap<K, usize>, key: K) -> bool {
    let Entry::Occupied(mut count) = counts.entry(key) else { return false };
    *count.get_mut() -= 1;
    let is_last = *count.get() == 0;
    if is_last {
        count.remove();
    }
    is_last
}

impl<V> State for Model<V> {
    type Choice = Paint;

    fn apply(&mut self, &paint: &Paint) {
        let Paint { vertex, color } = paint;
        self.colors[vertex] = Some(color);
        self.uncolored.remove(&urgency(&self.puzzle, vertex, self.options[vertex]));
        count_up(&mut self.uses, color);
        if self.puzzle.capacities.are_set() {
            *self.loads.entry(color).or_default() += self.puzzle.size(vertex);
        }
        self.tell_neighbors(paint, |holders, key, left| count_up(holders, key).then(|| left - 1));
    }

    fn is_solution(&self) -> bool {
        self.uncolored.is_empty() && self.puzzle.first_loop.is_none()
    }

    fn is_failed(&self) -> bool {
        self.uncolored.first().is_some_and(|&(options, ..)| options == 0)
            || self.puzzle.first_loop.is_some()
    }
}

impl<V> Undo for Model<V> {
    fn undo(&mut self, &paint: &Paint) {
        let Paint { vertex, color } = paint;
        self.colors[vertex] = None;
        self.uncolored.insert(urgency(&self.puzzle, vertex, self.options[vertex]));
        if count_down(&mut self.uses, color) {
            self.loads.remove(&color);
        } else if let Some(load) = self.loads.get_mut(&color) {
            *load -= self.puzzle.size(vertex);
        }
        self.tell_neighbors(paint, |holders, key, left| count_down(holders, key).then(|| left + 1));
    }
}

/// Two models of one puzzle are equal if they have the same colors so far.
impl<V> PartialEq for Model<V> {
    fn eq(&self, other: &Self) -> bool {
        (&self.colors, &self.options) == (&other.colors, &other.options)
    }
}

impl<V> Eq for Model<V> {}

/// Branches on the vertex with the fewest colors left, and of those on the one with the most
/// neighbors. [`Model`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FewestColors;

impl<V> Choose<Model<V>> for FewestColors {
    /// A vertex, and the places in its list that are left to try.
    type Cursor = (usize, Range<usize>);

    fn start(&self, model: &Model<V>) -> Self::Cursor {
        let most_urgent = model.uncolored.first().map(|&(.., vertex)| vertex as usize);
        most_urgent.map_or((0, 0..0), |vertex| (vertex, 0..model.puzzle.list_length(vertex)))
    }

    fn next(&self, model: &Model<V>, (vertex, untried): &mut Self::Cursor) -> Option<Paint> {
        untried.find_map(|place| model.paint(*vertex, place))
    }
}
