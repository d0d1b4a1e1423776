//! Trails as the engines see them.

use crate::graph::compact::Compact;
use crate::graph::lists::Lists;
use crate::graph::pace::Pace;

/// An edge, taken in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    to: u32,
    /// Twice the edge, plus 1 if it is taken from its second end.
    half: u32,
}

impl Step {
    #[inline]
    pub fn new(edge: usize, is_backward: bool, to: usize) -> Self {
        Self { to: to as u32, half: 2 * edge as u32 + u32::from(is_backward) }
    }

    #[inline]
    pub fn to(self) -> usize {
        self.to as usize
    }

    #[inline]
    pub fn edge(self) -> usize {
        self.half as usize / 2
    }

    pub fn is_backward(self) -> bool {
        self.half % 2 == 1
    }
}

/// A trail. If it has no steps, it has no start either.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Steps {
    pub start: usize,
    pub steps: Vec<Step>,
}

/// The steps that leave each vertex. A loop is there once.
pub(crate) fn exits<P: Pace>(graph: &Compact, pace: &P) -> Result<Lists<Step>, P::Stop> {
    let is_directed = graph.is_directed;
    let steps = move |edge, a, b| {
        let backward = (!is_directed && a != b).then(|| (b, Step::new(edge, true, a)));
        ((a, Step::new(edge, false, b)), backward)
    };
    Lists::of_edges(graph.order, &graph.ends, steps, pace)
}
