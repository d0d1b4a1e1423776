//! Reduces a partial coloring to a plain graph, by merging each color class into one vertex and
//! joining those vertices in a clique.
//!
//! Every coloring of the clique has the same number of completions. So the number of completions of
//! the partial coloring is the graph's number of colorings divided by the clique's.

use std::collections::HashMap;

use indexmap::IndexSet;
use search_core::{Integer, Stopped, TooLarge};

use super::{Polynomial, Solver};
use crate::AnyGraph;
use crate::graph::compact::Compact;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Unwatched;

/// A graph in which some vertices have their colors.
///
/// The given colors are names: only which of them are equal matters. With k colors, those are among
/// the k. If two neighbors have the same one, there are no completions.
///
/// ```
/// use graph_puzzles::{LabeledGraph, chromatic::Partial};
///
/// let street = LabeledGraph::undirected([("a", "b"), ("b", "c"), ("c", "d")]);
/// let partial = Partial::new(&street, [("a", 0), ("c", 1)])?;
/// assert_eq!(partial.polynomial()?.to_string(), "x**2 - 3*x + 2");
/// assert_eq!(partial.count(4)?, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Partial {
    /// `None` if nothing can be colored.
    pub(super) merged: Option<Neighbors>,
    pub(super) color_count: usize,
}

impl Partial {
    /// The most colors that can be given.
    pub const MAX_COLORS: usize = 4096;

    /// Gives these vertices their colors. It takes linear time, and the square of the colors.
    ///
    /// # Errors
    ///
    /// If the graph has no such vertex, a vertex is given two colors, or there are too many.
    pub fn new<G: AnyGraph>(
        graph: G,
        given: impl IntoIterator<Item = (G::Vertex, usize)>,
    ) -> Result<Self, PartialError<G::Vertex>> {
        let (compact, ids) = Compact::of(graph)?;
        let positions: HashMap<_, usize> = ids.iter().zip(0..).collect();
        let (mut colors, mut classes) = (IndexSet::new(), vec![None; ids.len()]);
        for (vertex, color) in given {
            let Some(&position) = positions.get(&vertex) else {
                return Err(PartialError::UnknownVertex(vertex));
            };
            let class = colors.insert_full(color).0 as u32;
            TooLarge::check("the number of given colors", colors.len(), Self::MAX_COLORS)?;
            if *classes[position].get_or_insert(class) != class {
                return Err(PartialError::TwoColors(vertex));
            }
        }

        let (color_count, mut order) = (colors.len() as u32, colors.len() as u32);
        let mut uncolored = || {
            order += 1;
            order - 1
        };
        let images =
            Vec::from_iter(classes.into_iter().map(|class| class.unwrap_or_else(&mut uncolored)));
        let clique = (0..color_count).flat_map(|a| (0..a).map(move |b| [a, b]));
        let ends = compact.pairs().map(|(a, b)| [images[a], images[b]]).chain(clique).collect();
        let Ok(merged) = Neighbors::unless_looped(
            &Compact { order: order as usize, ends, is_directed: false },
            &Unwatched,
        );
        Ok(Self { merged, color_count: colors.len() })
    }

    /// The number of different colors that were given.
    pub fn color_count(&self) -> usize {
        self.color_count
    }

    /// The polynomial of Herzberg and Murty. Its value is the number of completions, for any number of
    /// colors from [`color_count`](Self::color_count) up. Its degree is the number of uncolored vertices.
    ///
    /// # Errors
    ///
    /// As for [`polynomial`](super::polynomial()).
    pub fn polynomial(&self) -> Result<Polynomial, Stopped> {
        Solver::new().completion_polynomial(self)
    }

    /// The number of completions with that many colors, which is 0 if more were given.
    ///
    /// # Errors
    ///
    /// As for [`count`](super::count).
    pub fn count(&self, colors: usize) -> Result<Integer, Stopped> {
        Solver::new().count_completions(self, colors)
    }
}

/// Why colors can't be given in a [`Partial`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PartialError<V> {
    /// The graph doesn't have this vertex.
    #[error("{0:?} is not a vertex of the graph")]
    UnknownVertex(V),
    /// This vertex was given two different colors.
    #[error("{0:?} is given two colors")]
    TwoColors(V),
    /// The graph is too large, or there are too many colors.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}
