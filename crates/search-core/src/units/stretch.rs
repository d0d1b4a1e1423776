//! Sets of nodes, stored as *stretches*: contiguous ranges of the depth-first order.
//!
//! Paths sort in the order in which a depth-first search visits them, so sets can be compared and
//! joined without the tree. Adjacent stretches are merged, so the size of a tally depends on its
//! gaps and not on the number of units.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// One of a node's `width` choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Step {
    pub choice: u32,
    pub width: u32,
}

/// A point in the search order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Mark {
    /// Just before the node with this path.
    Before(Arc<[Step]>),
    End,
}

impl Mark {
    pub fn before(path: &[Step]) -> Self {
        Self::Before(path.into())
    }

    pub fn path(&self) -> Option<&[Step]> {
        match self {
            Self::Before(path) => Some(path),
            Self::End => None,
        }
    }

    /// The share of the tree before this point, if every choice of a node is equal work.
    pub fn share_before(&self) -> f64 {
        let widen = |share, step: &Step| (f64::from(step.choice) + share) / f64::from(step.width);
        self.path().map_or(1.0, |path| path.iter().rev().fold(0.0, widen))
    }
}

/// Stretches that aren't empty and don't touch, each as its start and its end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stretches(BTreeMap<Mark, Mark>);

impl Stretches {
    pub fn everything() -> Self {
        Self([(Mark::before(&[]), Mark::End)].into())
    }

    /// `None` unless each mark comes after the one before it.
    pub fn from_sorted(stretches: Vec<(Mark, Mark)>) -> Option<Self> {
        let marks = stretches.iter().flat_map(|(start, end)| [start, end]);
        marks.is_sorted_by(|a, b| a < b).then(|| Self(stretches.into_iter().collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Range<&Mark>> {
        self.0.iter().map(|(start, end)| start..end)
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.0.iter().flat_map(|(start, end)| [start, end])
    }

    pub fn share(&self) -> f64 {
        self.iter().map(|it| it.end.share_before() - it.start.share_before()).sum()
    }

    /// The stretch that has the node after `mark`.
    pub fn around(&self, mark: &Mark) -> Option<Range<&Mark>> {
        let (start, end) = self.0.range(..=mark).next_back()?;
        (mark < end).then_some(start..end)
    }

    pub fn includes(&self, other: &Self) -> bool {
        other.iter().all(|part| self.around(part.start).is_some_and(|it| part.end <= it.end))
    }

    /// The nodes that also lie between two marks.
    pub fn within(&self, from: &Mark, to: &Mark) -> Self {
        let first = self.around(from).map_or(from, |it| it.start);
        let nearby = self.0.range(first..).take_while(|(start, _)| *start < to);
        let clipped = nearby.map(|(start, end)| (start.max(from).clone(), end.min(to).clone()));
        Self(clipped.filter(|(start, end)| start < end).collect())
    }

    /// Takes out the nodes between two marks of one stretch.
    pub fn remove(&mut self, from: &Mark, to: &Mark) {
        let Some((start, end)) = self.0.range_mut(..=from).next_back() else { return };
        let (is_emptied, end) = (start == from, std::mem::replace(end, from.clone()));
        if is_emptied {
            self.0.remove(from);
        }
        if *to < end {
            self.0.insert(to.clone(), end);
        }
    }

    /// Takes out a set that this one [`includes`](Self::includes).
    pub fn remove_all(&mut self, other: &Self) {
        other.iter().for_each(|it| self.remove(it.start, it.end));
    }
}
