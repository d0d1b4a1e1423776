//! Counters of the work that a search did.

use std::ops::AddAssign;

/// How much work a search has done.
///
/// For a sequential [`Backtrack`](crate::Backtrack) the figures describe your tree exactly. For
/// parallel searches and tuned engines they may differ between runs, CPUs and releases.
///
/// ```
/// use search_core::Backtrack;
///
/// let mut search = Backtrack::from_fn(1, |n| [2 * n, 2 * n + 1], |&n| n == 7).prune(|&n| n > 7);
/// search.count()?;
/// let stats = search.stats();
/// assert_eq!((stats.nodes(), stats.dead_ends(), stats.solutions()), (14, 8, 1));
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stats {
    pub(crate) nodes: u64,
    pub(crate) dead_ends: u64,
    pub(crate) solutions: u64,
}

impl Stats {
    /// The work of a loop of your own, for [`Budget::record`](crate::Budget::record).
    pub fn from_counts(nodes: u64, dead_ends: u64, solutions: u64) -> Self {
        Self { nodes, dead_ends, solutions }
    }

    /// The work that was done after `earlier`.
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self::from_counts(
            self.nodes - earlier.nodes,
            self.dead_ends - earlier.dead_ends,
            self.solutions - earlier.solutions,
        )
    }

    /// The choices that were applied. The root is not counted.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The states that failed, were pruned, or had no choices and were no solution.
    pub fn dead_ends(&self) -> u64 {
        self.dead_ends
    }

    /// The solutions that were visited. After a stopped count, at least this many exist.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }
}

impl AddAssign for Stats {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.dead_ends = self.dead_ends.saturating_add(other.dead_ends);
        self.solutions = self.solutions.saturating_add(other.solutions);
    }
}
