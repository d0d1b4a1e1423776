//! A part of a search tree, described by choice numbers and without any state.
//!
//! Choices depend on the state alone, so the list of choice numbers from the root identifies a
//! node, and any copy of the root can reach it by replaying them. A [`Place`] also says which
//! choices are still untried along that path. It covers one contiguous range of the depth-first
//! order, so the places of one search never overlap, and can be sorted by where they begin.

use std::ops::Range;

/// The choices of a node that hasn't been searched at all.
pub(crate) const EVERY_CHOICE: Range<u64> = 0..u64::MAX;

/// Sorts as the search goes: the numbers of a node's choices, then that of its next untried one.
pub(crate) type Position = Vec<u64>;

#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// For each ancestor, the choices still to try. The one before them leads down.
    pub ancestors: Vec<Range<u64>>,
    /// The node's own choices still to try, or `None` if the node itself is yet to be visited.
    pub untried: Option<Range<u64>>,
    /// How much of the whole tree was left in here when that was last measured.
    pub share: f64,
}

impl Place {
    pub fn position(&self) -> Position {
        position(self.ancestors.iter(), self.untried.as_ref())
    }

    /// The choices still to try at each level, from the root.
    pub fn levels(&self) -> impl Iterator<Item = &Range<u64>> {
        self.ancestors.iter().chain(&self.untried)
    }

    /// How much of the whole tree is left in here, given the number of choices at the first levels,
    /// if every choice of a node is equal work.
    pub fn measure(&self, widths: &[u64]) -> f64 {
        let (mut left, mut weight) = (0.0, 1.0);
        for (untried, &width) in self.levels().zip(widths) {
            weight /= width.max(1) as f64;
            left += weight * remaining(untried, width) as f64;
        }
        left
    }

    /// Splits off the later half of the choices at the shallowest level that has any left.
    #[cfg(feature = "rayon")]
    pub fn split(&mut self, widths: &[u64]) -> Option<Self> {
        let levels = self.ancestors.iter_mut().chain(&mut self.untried);
        let (depth, (untried, &width)) =
            levels.zip(widths).enumerate().find(|(_, (at, width))| remaining(at, **width) > 0)?;
        let middle = untried.start + remaining(untried, width) / 2;
        let given = middle..std::mem::replace(&mut untried.end, middle);

        let ancestors = self.ancestors[..depth].iter().map(|at| at.start..at.start).collect();
        let mut gift = Self { ancestors, untried: Some(given), share: 0.0 };
        gift.share = gift.measure(widths).min(self.share);
        self.share -= gift.share;
        Some(gift)
    }
}

pub(crate) fn position<'a>(
    ancestors: impl Iterator<Item = &'a Range<u64>>,
    untried: Option<&Range<u64>>,
) -> Position {
    let next = untried.map_or(0, |untried| untried.start);
    ancestors.map(|untried| untried.start - 1).chain([next]).collect()
}

/// How many of `untried` exist at a node with `width` choices.
pub(crate) fn remaining(untried: &Range<u64>, width: u64) -> u64 {
    untried.end.min(width).saturating_sub(untried.start)
}
