//! The best coloring and the best lower bound so far. Both are valid at every moment, so the search
//! can stop at any time.

use std::ops::Range;

use crate::coloring::{Witness, heuristics::first_fit};
use crate::graph::compact::Compact;

pub(in crate::coloring) struct Bounds {
    pub colors: Vec<u32>,
    /// The number of `colors`.
    pub upper: usize,
    pub witness: Witness<usize>,
}

impl Bounds {
    /// Each vertex has a color of its own.
    pub(super) fn trivial(order: usize) -> Self {
        let colors = Vec::from_iter(0..order as u32);
        Self { colors, upper: order, witness: Witness::Clique(Vec::from_iter(0..order.min(1))) }
    }

    /// The quickest bounds that are of any use, for a graph without loops.
    pub fn at_a_glance(graph: &Compact) -> Self {
        let Some((a, b)) = graph.pairs().next() else {
            let (colors, upper) = (vec![0; graph.order], graph.order.min(1));
            return Self { colors, upper, witness: Witness::Clique(Vec::from_iter(0..upper)) };
        };
        let colors = first_fit::in_order(graph);
        let upper = first_fit::color_count(&colors);
        Self { colors, upper, witness: Witness::Clique(vec![a, b]) }
    }

    /// The numbers of colors that aren't known to suffice or to fail: all, or only the `wanted` one.
    pub fn gap(&self, wanted: Option<usize>) -> Range<usize> {
        let (lower, upper) = (self.witness.colors(), self.upper);
        wanted.map_or(lower..upper, |colors| lower.max(colors)..upper.min(colors.saturating_add(1)))
    }

    /// Takes and reports a coloring without gaps, if it is better.
    pub(super) fn offer_coloring(&mut self, colors: Vec<u32>, report: &mut dyn FnMut(&Self)) {
        let count = first_fit::color_count(&colors);
        if count < self.upper {
            (self.colors, self.upper) = (colors, count);
            report(self);
        }
    }

    /// Takes the caller's coloring without gaps, unless it is worse.
    pub fn start_from(&mut self, colors: Vec<u32>, report: &mut dyn FnMut(&Self)) {
        if first_fit::color_count(&colors) == self.upper {
            self.colors = colors;
        } else {
            self.offer_coloring(colors, report);
        }
    }

    /// Takes and reports a witness if it is better. A clique also replaces any other of equal value,
    /// since it is the easiest to check.
    pub(super) fn offer_witness(&mut self, witness: Witness<usize>, report: &mut dyn FnMut(&Self)) {
        let (colors, before) = (witness.colors(), self.witness.colors());
        if colors > before || colors == before && matches!(witness, Witness::Clique(_)) {
            self.witness = witness;
        }
        if colors > before {
            report(self);
        }
    }
}
