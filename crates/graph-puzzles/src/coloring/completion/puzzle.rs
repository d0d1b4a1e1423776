//! A graph with the colors that each vertex may take. Nothing here grows with the number of colors.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use search_core::TooLarge;

use super::capacity::Capacities;
use super::list::List;
use crate::AnyGraph;
use crate::coloring::names::Names;
use crate::coloring::{Coloring, Flaw, Reason};
use crate::graph::compact::Compact;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Unwatched;

/// A graph to be colored from a palette, where a vertex may be given its color or a list of colors,
/// and a color may have a [capacity](Self::with_sizes).
/// Colors keep their numbers, so colorings that differ by renaming them are distinct. Each method
/// that solves has a twin on [`Solver`](crate::coloring::Solver), which takes limits.
///
/// ```
/// use graph_puzzles::LabeledGraph;
/// use graph_puzzles::coloring::{Puzzle, Uniqueness};
///
/// let street = LabeledGraph::undirected([("a", "b"), ("b", "c")]);
/// let puzzle = Puzzle::new(&street, 3)?.with_colors([("a", 0), ("c", 2)])?;
/// let Uniqueness::Unique(coloring) = puzzle.uniqueness()? else { panic!() };
/// assert_eq!(coloring.color(&"b"), Some(1));
/// assert_eq!(Puzzle::new(&street, 3)?.with_list(&"b", [0, 1])?.count()?, 8);
/// assert_eq!(puzzle.solutions().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle<V> {
    pub(super) graph: Arc<Neighbors>,
    pub(super) names: Arc<Names<V>>,
    pub(super) palette: usize,
    pub(super) lists: Vec<List>,
    pub(super) first_loop: Option<usize>,
    /// Empty if each is 1.
    pub(super) sizes: Vec<u32>,
    pub(super) capacities: Capacities,
}

impl<V: Clone + Eq + Hash> Puzzle<V> {
    /// Every vertex may take any color below `colors`. It copies the graph, in near-linear time.
    ///
    /// # Errors
    ///
    /// For a graph past the limit of [`AnyGraph`].
    pub fn new(graph: impl AnyGraph<Vertex = V>, colors: usize) -> Result<Self, TooLarge> {
        let (compact, ids) = Compact::of(graph)?;
        let first_loop = compact.first_loop();
        let Ok(graph) = Neighbors::of(&compact, &Unwatched);
        Ok(Self { first_loop, ..Self::plain(graph, ids, colors) })
    }

    /// Gives these vertices their colors. They may clash, which solving then reports.
    ///
    /// # Errors
    ///
    /// As for [`with_list`](Self::with_list).
    pub fn with_colors(
        self,
        given: impl IntoIterator<Item = (V, usize)>,
    ) -> Result<Self, PuzzleError<V>> {
        given
            .into_iter()
            .try_fold(self, |puzzle, (vertex, color)| puzzle.with_list(&vertex, [color]))
    }

    /// Allows a vertex only these colors, of those that it was allowed so far.
    ///
    /// # Errors
    ///
    /// If the graph has no such vertex, or the palette no such color.
    pub fn with_list(
        mut self,
        vertex: &V,
        colors: impl IntoIterator<Item = usize>,
    ) -> Result<Self, PuzzleError<V>> {
        let (position, colors) = self.checked(vertex, colors)?;
        self.lists[position].keep(colors);
        Ok(self)
    }

    /// Bars a vertex from these colors. The cost doesn't depend on the size of the palette.
    ///
    /// # Errors
    ///
    /// As for [`with_list`](Self::with_list).
    ///
    /// ```
    /// use graph_puzzles::{LabeledGraph, coloring::Puzzle};
    ///
    /// let exams = Puzzle::new(&LabeledGraph::undirected([("art", "law")]), 2)?;
    /// assert_eq!(exams.without_colors(&"art", [0])?.solve()?.color(&"law"), Some(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn without_colors(
        mut self,
        vertex: &V,
        colors: impl IntoIterator<Item = usize>,
    ) -> Result<Self, PuzzleError<V>> {
        let (position, colors) = self.checked(vertex, colors)?;
        self.lists[position].remove(colors);
        Ok(self)
    }

    /// The vertex's position, and the colors in order and without repeats.
    fn checked(
        &self,
        vertex: &V,
        colors: impl IntoIterator<Item = usize>,
    ) -> Result<(usize, Vec<usize>), PuzzleError<V>> {
        let position = self
            .names
            .position(vertex)
            .ok_or_else(|| PuzzleError::UnknownVertex(vertex.clone()))?;
        let checked = |color| {
            if color < self.palette { Ok(color) } else { Err(PuzzleError::UnknownColor(color)) }
        };
        let mut colors = colors.into_iter().map(checked).collect::<Result<Vec<_>, _>>()?;
        colors.sort_unstable();
        colors.dedup();
        Ok((position, colors))
    }
}

impl<V: Clone + Eq + Hash> Coloring<V> {
    /// Like [`verify`](Self::verify) on the graph of `puzzle`, and checks that each vertex has a color
    /// that the puzzle allows it, and that no color is over its capacity.
    ///
    /// # Errors
    ///
    /// The first vertex, edge or color that is wrong.
    pub fn verify_for(&self, puzzle: &Puzzle<V>) -> Result<(), Flaw<V>> {
        let ids = &puzzle.names.ids;
        for (vertex, id) in ids.iter().enumerate() {
            let color = self.color(id).ok_or_else(|| Flaw::Uncolored(id.clone()))?;
            if !puzzle.allows(vertex, color) {
                return Err(Flaw::NotAllowed(id.clone()));
            }
            let mut neighbors =
                puzzle.graph.of_vertex(vertex).chain(puzzle.first_loop.filter(|&it| it == vertex));
            if let Some(rival) = neighbors.find(|&it| self.color(&ids[it]) == Some(color)) {
                return Err(Flaw::Clash(id.clone(), ids[rival].clone()));
            }
        }
        let full = puzzle
            .loads(self)
            .into_iter()
            .find(|&(color, load)| load > puzzle.capacities.of(color));
        full.map_or(Ok(()), |(color, _)| Err(Flaw::Overloaded(color)))
    }
}

impl<V> Puzzle<V> {
    pub(super) fn plain(graph: Neighbors, ids: Vec<V>, palette: usize) -> Self {
        let (graph, lists, names) = (Arc::new(graph), vec![List::ALL; ids.len()], Names::new(ids));
        Self {
            graph,
            names,
            palette,
            lists,
            first_loop: None,
            sizes: Vec::new(),
            capacities: Capacities::NONE,
        }
    }

    /// A reason for having no solution that takes no search to see.
    pub(super) fn plain_reason(&self) -> Option<Reason<V>>
    where
        V: Clone,
    {
        let id = |vertex: usize| self.names.ids[vertex].clone();
        let clash = || {
            (0..self.order()).find_map(|a| {
                let color = self.given(a)?;
                let b = self.graph.of_vertex(a).find(|&b| self.given(b) == Some(color))?;
                Some(Reason::Clash(id(a), id(b)))
            })
        };
        self.loop_reason().or_else(|| self.lack_of_colors()).or_else(clash)
    }

    pub(super) fn loop_reason(&self) -> Option<Reason<V>>
    where
        V: Clone,
    {
        self.first_loop.map(|vertex| Reason::Loop(self.names.ids[vertex].clone()))
    }

    /// A plain reason that has nothing to do with the edges.
    pub(super) fn lack_of_colors(&self) -> Option<Reason<V>>
    where
        V: Clone,
    {
        let empty = (0..self.order()).find(|&it| self.list_length(it) == 0);
        empty
            .map(|vertex| Reason::NoColorLeft(self.names.ids[vertex].clone()))
            .or_else(|| self.lack_of_room())
    }

    /// The same puzzle with only the first colors of its palette.
    pub(super) fn below(&self, palette: usize) -> Self {
        let mut capacities = self.capacities.clone();
        capacities.own.split_off(&palette);
        self.with(palette, self.lists.iter().map(|list| list.below(palette)).collect(), capacities)
    }

    pub(super) fn without_capacities(&self) -> Self {
        self.with(self.palette, self.lists.clone(), Capacities::NONE)
    }

    /// The same puzzle with no more colors than can matter, and the color that each stands for. They are those
    /// that it names or that are `used`, and one more of the others than there are vertices.
    pub(super) fn compacted(&self, used: &[Option<usize>]) -> (Self, Vec<usize>) {
        let named = self.lists.iter().flat_map(List::named).chain(self.capacities.own.keys());
        let mut palette = BTreeSet::from_iter(named.chain(used.iter().flatten()).copied());
        let others = Vec::from_iter(
            (0..self.palette).filter(|it| !palette.contains(it)).take(self.order() + 1),
        );
        palette.extend(others);
        let palette = Vec::from_iter(palette);
        let own = self
            .capacities
            .own
            .iter()
            .map(|(color, &it)| (palette.partition_point(|it| it < color), it));
        let capacities = Capacities { own: own.collect(), ..self.capacities };
        (
            self.with(
                palette.len(),
                self.lists.iter().map(|it| it.within(&palette)).collect(),
                capacities,
            ),
            palette,
        )
    }

    fn with(&self, palette: usize, lists: Vec<List>, capacities: Capacities) -> Self {
        let (graph, names, sizes) =
            (Arc::clone(&self.graph), Arc::clone(&self.names), self.sizes.clone());
        Self { graph, names, palette, lists, first_loop: self.first_loop, sizes, capacities }
    }

    pub(super) fn order(&self) -> usize {
        self.lists.len()
    }

    pub(super) fn allows(&self, vertex: usize, color: usize) -> bool {
        color < self.palette && self.lists[vertex].place(color).is_some()
    }

    pub(super) fn list_length(&self, vertex: usize) -> usize {
        self.lists[vertex].length(self.palette)
    }

    /// How much of a list leaves its vertex two choices, whatever the others do.
    pub(super) fn useful_length(&self, vertex: usize) -> usize {
        let rivals = if self.capacities.are_set() {
            self.order() + self.capacities.own.len()
        } else {
            self.graph[vertex].len()
        };
        self.list_length(vertex).min(rivals + 2)
    }

    /// The color at a place in a vertex's list.
    pub(super) fn listed(&self, vertex: usize, place: usize) -> usize {
        self.lists[vertex].color(place)
    }

    /// The color of a vertex that has no choice.
    pub(super) fn given(&self, vertex: usize) -> Option<usize> {
        (self.list_length(vertex) == 1).then(|| self.listed(vertex, 0))
    }

    pub(super) fn coloring(&self, colors: Vec<usize>) -> Coloring<V> {
        Coloring { names: Arc::clone(&self.names), colors: colors.into_iter().map(Some).collect() }
    }
}

/// Why a color can't be given in a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError<V> {
    /// The graph doesn't have this vertex.
    #[error("{0:?} is not a vertex of the graph")]
    UnknownVertex(V),
    /// The palette doesn't have this color.
    #[error("the color {0} is not in the palette")]
    UnknownColor(usize),
}
