//! A tuned counter as a job.
//!
//! Its tree is one of partial boards, made by a plain rule that never changes. The counter only ever
//! sees a board, so it can be replaced and every stored unit still means the same.

#![allow(clippy::missing_errors_doc, reason = "hidden from the documentation")]

use std::ops::Range;

use super::Job;
use super::route::{Counted, Explorer, Source};
use super::run::Attention;
use super::unit::Identity;
use crate::control::budget::{Budget, Meter};
use crate::internal::Random;
use crate::{Integer, Stopped};

/// A tree of partial boards, and the engine that counts their completions.
pub trait Counter: Send + Sync + Sized + 'static {
    /// A node.
    type Board;

    /// Whether [`count`](Self::count) uses all of its budget's threads.
    const IS_PARALLEL: bool;

    /// The board that the problem starts from.
    fn root(&self) -> Self::Board;

    /// The number of a board's children.
    fn width(&self, board: &Self::Board) -> u32;

    /// One of them.
    fn child(&self, board: &Self::Board, choice: u32) -> Self::Board;

    /// The solutions that a board stands for if it is full, or else 0.
    fn count_here(&self, board: &Self::Board) -> Integer;

    /// A guess at the work below a child, which is compared with its siblings' alone. It decides
    /// where units are cut, so it must be the same on every CPU and in every release.
    fn effort(&self, board: &Self::Board, choice: u32) -> f64;

    /// Whether to [`count`](Self::count) below this board, or else go to each child.
    fn takes(&self, board: &Self::Board) -> bool;

    /// The solutions at and below these children.
    fn count(
        &self,
        board: &Self::Board,
        choices: Range<u32>,
        budget: &Budget,
    ) -> Result<Integer, Stopped>;

    /// A job whose problem these facts pin down.
    fn into_job(self, key: &str, facts: impl IntoIterator<Item = u64>) -> Job<'static> {
        Job::new(Identity::new(key, facts), self)
    }
}

impl<C: Counter> Source for C {
    fn explorer(&self, grain: f64) -> Box<dyn Explorer + '_> {
        Box::new(Boards {
            counter: self,
            board: self.root(),
            share: 1.0,
            ancestors: Vec::new(),
            grain,
        })
    }

    fn is_parallel_inside(&self) -> bool {
        C::IS_PARALLEL
    }
}

struct Boards<'a, C: Counter> {
    counter: &'a C,
    board: C::Board,
    /// The board's share of the tree, if every choice is equal work.
    share: f64,
    ancestors: Vec<(C::Board, f64)>,
    grain: f64,
}

impl<C: Counter> Explorer for Boards<'_, C> {
    fn width(&mut self) -> Result<u32, Stopped> {
        Ok(self.counter.width(&self.board))
    }

    fn descend(&mut self, choice: u32) {
        let (child, width) =
            (self.counter.child(&self.board, choice), self.counter.width(&self.board));
        self.ancestors.push((std::mem::replace(&mut self.board, child), self.share));
        self.share /= f64::from(width);
    }

    fn ascend(&mut self) {
        if let Some(parent) = self.ancestors.pop() {
            (self.board, self.share) = parent;
        }
    }

    fn count_here(&mut self) -> Integer {
        self.counter.count_here(&self.board)
    }

    fn is_within_reach(&self) -> bool {
        self.ancestors
            .last()
            .is_some_and(|(parent, share)| *share <= self.grain && self.counter.takes(parent))
    }

    fn count(&mut self, choices: Range<u32>, meter: &mut Meter<'_>, _: &Attention<'_>) -> Counted {
        match self.counter.count(&self.board, choices.clone(), meter.budget()) {
            Ok(solutions) => {
                Counted { solutions, position: vec![choices.end.into()], outcome: Ok(()) }
            }
            // The work is lost. Going into the first child gives the next call less to do at once.
            Err(why) => Counted {
                solutions: self.counter.count_here(&self.counter.child(&self.board, choices.start)),
                position: vec![choices.start.into(), 0],
                outcome: Err(why),
            },
        }
    }

    fn sizes(
        &mut self,
        choices: Range<u32>,
        size: f64,
        _: u32,
        _: &mut Random,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<f64>, Stopped> {
        let Self { counter, board, .. } = self;
        let effort = |choice| meter.tick(1).map(|()| counter.effort(board, choice));
        let efforts = (0..counter.width(board)).map(effort).collect::<Result<Vec<_>, _>>()?;
        let all = efforts.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Ok(choices.map(|choice| size * (efforts[choice as usize] / all)).collect())
    }
}
