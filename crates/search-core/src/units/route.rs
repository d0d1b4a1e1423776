//! Navigating a job's tree by choice numbers, independently of the engine that counts it.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Error;
use super::stretch::{Mark, Step};
use crate::control::budget::Meter;
use crate::internal::{Random, WorkerPool};
use crate::{Integer, Stopped};

/// A job's tree, which threads share.
pub(super) trait Source: Send + Sync {
    /// An explorer at the root. If it can't pause a count, it takes at most the share `grain` of the
    /// tree at once.
    fn explorer(&self, grain: f64) -> Box<dyn Explorer + '_>;

    /// Whether one count uses all of its budget's threads.
    fn is_parallel_inside(&self) -> bool {
        false
    }
}

/// Stands on one node of a tree.
pub(super) trait Explorer {
    /// The number of choices here. A dead end has none.
    fn width(&mut self) -> Result<u32, Stopped>;

    fn descend(&mut self, choice: u32);

    fn ascend(&mut self);

    /// Visits this node alone, and returns the solutions that it stands for.
    fn count_here(&mut self) -> Integer;

    /// Whether to [`count`](Self::count) this node from its parent, or else go into it.
    fn is_within_reach(&self) -> bool;

    /// Counts below these choices, or below a first part of them.
    fn count(
        &mut self,
        choices: Range<u32>,
        meter: &mut Meter<'_>,
        signal: &PauseSignal<'_>,
    ) -> Counted;

    /// Estimates the work below each of these choices. It may rely on this node's own `size`, or take
    /// that many `samples` of each.
    fn sizes(
        &mut self,
        choices: Range<u32>,
        size: f64,
        samples: u32,
        random: &mut Random,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<f64>, Stopped>;
}

/// How far a count got.
pub(super) struct Counted {
    pub solutions: Integer,
    /// The choices that lead to a node, and then the number of its choices that are done.
    pub position: Vec<u64>,
    pub outcome: Result<(), Stopped>,
}

/// An explorer, and the path to its node.
pub(super) struct Route<'a> {
    pub explorer: Box<dyn Explorer + 'a>,
    path: Vec<Step>,
    /// The width of the node, if it is known.
    width: Option<u32>,
    is_at_end: bool,
}

impl<'a> Route<'a> {
    pub fn new(source: &'a dyn Source, grain: f64) -> Self {
        Self { explorer: source.explorer(grain), path: Vec::new(), width: None, is_at_end: false }
    }

    pub fn path(&self) -> &[Step] {
        &self.path
    }

    /// Whether it has moved on past the last node.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    pub fn mark(&self) -> Mark {
        if self.is_at_end { Mark::End } else { Mark::before(&self.path) }
    }

    pub fn width(&mut self) -> Result<u32, Stopped> {
        let width = self.width.map_or_else(|| self.explorer.width(), Ok)?;
        Ok(*self.width.insert(width))
    }

    pub fn descend(&mut self, choice: u64) -> Result<(), Error> {
        let width = self.width()?;
        let choice = u32::try_from(choice).ok().filter(|&it| it < width).ok_or(Error::Changed)?;
        self.explorer.descend(choice);
        self.path.push(Step { choice, width });
        self.width = None;
        Ok(())
    }

    pub fn ascend(&mut self) -> Option<Step> {
        let step = self.path.pop()?;
        self.explorer.ascend();
        self.width = Some(step.width);
        Some(step)
    }

    /// Goes to the node with that path, and checks the number of choices on the way.
    pub fn go_to(&mut self, path: &[Step]) -> Result<(), Error> {
        let shared = self.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        while self.path.len() > shared {
            self.ascend();
        }
        path[shared..].iter().try_for_each(|step| {
            if self.width()? == step.width {
                self.descend(step.choice.into())
            } else {
                Err(Error::Changed)
            }
        })
    }

    /// Checks that the tree has the nodes of these marks, and stays at the last.
    pub fn visit<'m>(&mut self, marks: impl IntoIterator<Item = &'m Mark>) -> Result<(), Error> {
        marks.into_iter().filter_map(Mark::path).try_for_each(|path| self.go_to(path))
    }

    /// Goes to the next node after the first `done` choices of this one, and all that is below them.
    pub fn move_on(&mut self, mut done: u64) -> Result<(), Error> {
        while done >= self.width()?.into() {
            let Some(step) = self.ascend() else {
                self.is_at_end = true;
                return Ok(());
            };
            done = u64::from(step.choice) + 1;
        }
        self.descend(done)
    }
}

const NODES_PER_REPORT: u64 = 1 << 16;

/// Tells a count that can pause when it should.
pub(super) struct PauseSignal<'a> {
    pub pause_requests: &'a AtomicU32,
    pub answered: u32,
    pub pool: &'a WorkerPool,
    pub reports: bool,
    pub depth: u64,
}

impl PauseSignal<'_> {
    /// Quick enough to be asked at every node.
    #[inline]
    pub fn is_requested(&self) -> bool {
        self.pause_requests.load(Relaxed) != self.answered
    }

    /// Whether to pause after that many nodes.
    pub fn is_due(&self, nodes: u64) -> bool {
        let is_wanted = self.pool.has_idle_thread() || (self.reports && nodes >= NODES_PER_REPORT);
        self.is_requested() || self.pool.is_halted() || (is_wanted && nodes > self.depth)
    }
}
