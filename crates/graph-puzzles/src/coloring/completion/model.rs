//! The plain model, on the core's traits.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use search_core::{Choose, State, Undo};

use super::puzzle::Puzzle;
use crate::coloring::Coloring;

/// A [`Puzzle`] as a [`State`], for searching it with rules of your own. It fails as soon as a vertex
/// has no color left. A choice takes time in proportion to the vertex's degree.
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
    /// The number of colors that each vertex has left.
    options: Vec<usize>,
    uncolored: BTreeSet<(usize, Reverse<usize>, usize)>,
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
        let order = puzzle.lists.len();
        let options = Vec::from_iter(
            (0..order)
                .map(|it| if puzzle.first_loop == Some(it) { 0 } else { puzzle.list_length(it) }),
        );
        let uncolored =
            (0..order).map(|it| (options[it], Reverse(puzzle.graph[it].len()), it)).collect();
        let (holders, uses) = Default::default();
        Self {
            puzzle: Arc::new(puzzle.clone()),
            colors: vec![None; order],
            holders,
            uses,
            options,
            uncolored,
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
        !self.holders.contains_key(&(paint.vertex, paint.color))
    }

    fn paint(&self, vertex: usize, place: usize) -> Option<Paint> {
        Some(Paint { vertex, color: self.puzzle.listed(vertex, place) })
            .filter(|&paint| self.is_free(paint))
    }

    fn change(&mut self, Paint { vertex, color }: Paint, is_applied: bool) {
        let Self { puzzle, colors, holders, uses, options, uncolored } = self;
        let key = |options: &[usize], it: usize| (options[it], Reverse(puzzle.graph[it].len()), it);
        colors[vertex] = is_applied.then_some(color);
        _ = if is_applied {
            uncolored.remove(&key(options, vertex))
        } else {
            uncolored.insert(key(options, vertex))
        };
        count(uses, color, is_applied);
        for neighbor in puzzle.graph.of_vertex(vertex) {
            if colors[neighbor].is_none()
                && puzzle.allows(neighbor, color)
                && count(holders, (neighbor, color), is_applied)
            {
                uncolored.remove(&key(options, neighbor));
                options[neighbor] = if is_applied {
                    options[neighbor].wrapping_sub(1)
                } else {
                    options[neighbor].wrapping_add(1)
                };
                uncolored.insert(key(options, neighbor));
            }
        }
    }
}

/// Counts a key up or down, and says whether it came or went.
fn count<K: Eq + Hash + Copy>(counts: &mut FxHashMap<K, usize>, key: K, is_up: bool) -> bool {
    let count = counts.entry(key).or_insert(0);
    *count = if is_up { *count + 1 } else { count.saturating_sub(1) };
    *count == usize::from(is_up) && (is_up || counts.remove(&key).is_some())
}

impl<V> State for Model<V> {
    type Choice = Paint;

    fn apply(&mut self, &paint: &Paint) {
        self.change(paint, true);
    }

    fn is_solution(&self) -> bool {
        self.uncolored.is_empty()
    }

    fn is_failed(&self) -> bool {
        self.uncolored.first().is_some_and(|&(options, ..)| options == 0)
    }
}

impl<V> Undo for Model<V> {
    fn undo(&mut self, &paint: &Paint) {
        self.change(paint, false);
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
        model.uncolored.first().map_or((0, 0..0), |&(.., it)| (it, 0..model.puzzle.list_length(it)))
    }

    fn next(&self, model: &Model<V>, (vertex, untried): &mut Self::Cursor) -> Option<Paint> {
        untried.find_map(|place| model.paint(*vertex, place))
    }
}
