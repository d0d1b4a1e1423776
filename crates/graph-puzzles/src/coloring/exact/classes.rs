//! Reasoning about the sizes of color classes.
//!
//! With k colors, some class has at least n/k vertices. If no independent set is that large, there is
//! no coloring. If the largest have exactly that size, a coloring is an exact cover by them.

use std::task::Poll;

use search_core::cover::numbered::{CoverSearch, Matrix};
use search_core::{Meter, Stopped};

use super::engine::{Engine, Finding};
use super::subgraphs::bitgraph::{BitGraph, Progress};
use crate::coloring::Witness;
use crate::graph::neighbors::Neighbors;

/// Past these, listing the independent sets has no hope.
const LARGEST_GRAPH: usize = 512;
const MOST_SETS: usize = 20_000;
const WORK_PER_DEAD_END: u64 = 1000;

pub(super) enum Classes {
    /// Lists the independent sets of `size`, and gives up at one that it has no `room` for.
    Listing {
        sets: BitGraph,
        colors: usize,
        size: usize,
        matrix: Matrix,
        room: usize,
    },
    Covering {
        colors: usize,
        matrix: Matrix,
        search: CoverSearch,
    },
    /// The classes have room to spare, so their sizes say nothing.
    Useless,
}

impl Classes {
    pub fn new(graph: &Neighbors, colors: usize) -> Self {
        let order = graph.order();
        if order > LARGEST_GRAPH || colors == 0 {
            return Self::Useless;
        }
        Self::Listing {
            sets: BitGraph::new(order, |vertex| graph.strangers(vertex)),
            colors,
            size: order.div_ceil(colors),
            matrix: Matrix::new(order, 0),
            // Unless the classes are all as large, any such set leaves room to spare.
            room: if order.is_multiple_of(colors) { MOST_SETS } else { 0 },
        }
    }
}

impl Engine for Classes {
    fn run(
        &mut self,
        graph: &Neighbors,
        mut work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding>, Stopped> {
        while let Self::Listing { sets, colors, size, matrix, room } = self {
            match sets.advance(*size, &mut work, meter)? {
                Progress::Found if sets.clique.len() > *size || *room == 0 => {
                    *self = Self::Useless;
                }
                Progress::Found => {
                    matrix.add(sets.clique.iter().copied());
                    *room -= 1;
                }
                Progress::Paused => return Ok(None),
                Progress::Done => {
                    let search = matrix.search(meter.budget())?;
                    *self = Self::Covering { colors: *colors, matrix: matrix.clone(), search };
                }
            }
        }
        let Self::Covering { colors, matrix, search } = self else { return Ok(None) };
        let Poll::Ready(verdict) = search.poll(work / WORK_PER_DEAD_END + 1, meter.budget())?
        else {
            return Ok(None);
        };
        let Some(cover) = verdict else {
            return Ok(Some(Finding::Bound(Witness::Exhausted(*colors))));
        };
        let mut coloring = vec![0; graph.order()];
        for (color, set) in (0..).zip(cover) {
            matrix.option(set).for_each(|vertex| coloring[vertex] = color);
        }
        Ok(Some(Finding::Coloring(coloring)))
    }

    /// The search for a cover holds its own memory, and the rest is small.
    fn bytes(&self) -> usize {
        0
    }
}
