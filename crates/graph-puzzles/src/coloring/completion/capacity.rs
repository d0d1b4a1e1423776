//! The sizes of a [`Puzzle`]'s vertices, and the capacities of its colors.

use std::collections::BTreeMap;
use std::hash::Hash;

use super::puzzle::{Puzzle, PuzzleError};
use crate::coloring::{Coloring, Reason};

/// More than all sizes together.
pub(super) const UNLIMITED: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub(super) struct Capacities {
    /// That of every color, unless its own is less.
    pub common: u64,
    pub own: BTreeMap<usize, u64>,
}

impl Capacities {
    pub const NONE: Self = Self { common: UNLIMITED, own: BTreeMap::new() };

    pub fn of(&self, color: usize) -> u64 {
        self.own.get(&color).map_or(self.common, |&own| own.min(self.common))
    }

    pub fn are_set(&self) -> bool {
        self.common != UNLIMITED || !self.own.is_empty()
    }
}

/// Sizes and capacities, such as the students of an exam and the seats in a slot. A color's *load* is the sum
/// of its vertices' sizes, and every call keeps it within the color's capacity.
impl<V: Clone + Eq + Hash> Puzzle<V> {
    /// Sets each vertex's size. The default is 1.
    ///
    /// ```
    /// use graph_puzzles::{LabeledGraph, coloring::Puzzle};
    ///
    /// let exams = LabeledGraph::undirected([("art", "law"), ("law", "math")]);
    /// let students = |&exam: &&str| if exam == "law" { 20 } else { 70 };
    /// let week = Puzzle::new(&exams, 10)?.with_sizes(students).with_capacity(100);
    /// assert_eq!(week.minimize()?.palette_size(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_sizes(mut self, size: impl FnMut(&V) -> u32) -> Self {
        self.sizes = self.names.ids.iter().map(size).collect();
        self
    }

    /// Limits the load of every color. Of several limits on a color, the least counts.
    #[must_use]
    pub fn with_capacity(mut self, capacity: u64) -> Self {
        self.capacities.common = self.capacities.common.min(capacity);
        self
    }

    /// Limits the load of each of these colors. Of several limits on a color, the least counts.
    ///
    /// # Errors
    ///
    /// If the palette has no such color.
    pub fn with_capacities(
        mut self,
        capacities: impl IntoIterator<Item = (usize, u64)>,
    ) -> Result<Self, PuzzleError<V>> {
        for (color, capacity) in capacities {
            if color >= self.palette {
                return Err(PuzzleError::UnknownColor(color));
            }
            self.capacities.own.insert(color, capacity.min(self.capacities.of(color)));
        }
        Ok(self)
    }

    /// The load of each color that a coloring gives to some of the puzzle's vertices.
    pub fn loads(&self, coloring: &Coloring<V>) -> BTreeMap<usize, u64> {
        self.loads_of(self.names.ids.iter().map(|it| coloring.color(it)))
    }
}

impl<V> Puzzle<V> {
    pub(super) fn size(&self, vertex: usize) -> u64 {
        self.sizes.get(vertex).map_or(1, |&size| size.into())
    }

    pub(super) fn total_size(&self) -> u64 {
        (0..self.order()).map(|vertex| self.size(vertex)).sum()
    }

    pub(super) fn loads_of(
        &self,
        colors: impl Iterator<Item = Option<usize>>,
    ) -> BTreeMap<usize, u64> {
        let mut loads = BTreeMap::new();
        for (vertex, color) in colors.enumerate() {
            color
                .into_iter()
                .for_each(|color| *loads.entry(color).or_default() += self.size(vertex));
        }
        loads
    }

    pub(super) fn has_room_for(&self, colors: &[usize]) -> bool {
        let fits = |(color, load)| load <= self.capacities.of(color);
        !self.capacities.are_set()
            || self.loads_of(colors.iter().copied().map(Some)).into_iter().all(fits)
    }

    /// The capacity of that many of the first colors together.
    pub(super) fn room_in(&self, palette: usize) -> u64 {
        let own = self.capacities.own.range(..palette).map(|(&color, _)| self.capacities.of(color));
        let common = self.capacities.common.saturating_mul((palette - own.clone().count()) as u64);
        own.fold(common, u64::saturating_add)
    }

    /// A vertex that fits in none of its colors, or a total that fits in no way.
    pub(super) fn lack_of_room(&self) -> Option<Reason<V>>
    where
        V: Clone,
    {
        if !self.capacities.are_set() {
            return None;
        }
        let fits = |vertex: usize| {
            let mut places = 0..self.list_length(vertex).min(self.capacities.own.len() + 1);
            places.any(|place| self.size(vertex) <= self.capacities.of(self.listed(vertex, place)))
        };
        let (size, capacity) = (self.total_size(), self.room_in(self.palette));
        let oversized = (0..self.order()).find(|&vertex| !fits(vertex));
        let reason = oversized.map(|vertex| Reason::Oversized(self.names.ids[vertex].clone()));
        reason.or((size > capacity).then_some(Reason::OverCapacity { size, capacity }))
    }
}
