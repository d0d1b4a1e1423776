//! Estimating how much of the tree is left, for progress reports and for handing work to another
//! thread.
//!
//! A node's choices can be counted only while the state is at that node, so a survey has to walk up
//! to the root and back down. To keep that cheap, it waits until the search has done a comparable
//! amount of work.

use super::{Node, Walker};
use crate::backtrack::tree::{Tree, choices, skip};
use crate::backtrack::walker::place::{self, Place};
use crate::control::budget::Budget;

/// Reports come often at first, in case nodes are slow. Their interval, counted in the nodes of one
/// path, grows by 1 with each so many nodes, up to the longest.
const NODES_PER_SLOWDOWN: u64 = 256;
const LONGEST_INTERVAL: u64 = 8192;
/// How many choices reports may list for each node of the search.
const CHOICES_PER_NODE: u64 = 16;

#[derive(Default)]
pub(crate) struct LastSurvey {
    /// The node count at that time.
    nodes: u64,
    /// The choices that it listed.
    choices: u64,
}

impl<T: Tree> Walker<T> {
    /// Shows `inspect` the walker's place, the number of choices at its first levels, and the root.
    /// It may narrow the place.
    pub fn survey(&mut self, tree: &T, inspect: impl FnOnce(&mut Place, &[u64], &T::State)) {
        let Some(mut place) = self.place() else { return };
        let choices = self.at_root(tree, |root| {
            let widths = widths(tree, root, &place);
            inspect(&mut place, &widths, root);
            widths.iter().sum()
        });
        self.last_survey = LastSurvey { nodes: self.stats.nodes, choices };

        let own = if let Node::Open(node) = &mut self.node { Some(node) } else { None };
        let nodes = self.ancestors.iter_mut().map(|(node, _)| node).chain(own);
        nodes.zip(place.levels()).for_each(|(node, untried)| node.untried.end = untried.end);
        self.share = place.share;
    }

    /// Whether enough nodes have passed to pay for the walk of another survey, `times` over.
    pub fn can_afford_survey(&self, times: u64) -> bool {
        self.stats.nodes - self.last_survey.nodes >= times * (self.ancestors.len() as u64).max(1)
    }

    /// Tells the budget how far the walker has come, if that is due.
    pub(crate) fn report_progress(&mut self, tree: &T, budget: &Budget) {
        let interval = (self.stats.nodes / NODES_PER_SLOWDOWN).clamp(1, LONGEST_INTERVAL);
        let nodes = self.stats.nodes - self.last_survey.nodes;
        if self.can_afford_survey(interval) && nodes >= self.last_survey.choices / CHOICES_PER_NODE
        {
            let before = self.share;
            self.survey(tree, |place, widths, _| place.share = place.measure(widths).min(before));
            budget.add_progress(before - self.share);
        }
    }
}

/// The number of choices at each level of `place`, down to where some are left to try and the rest
/// no longer shows in a progress report. `root` is left as it was.
fn widths<T: Tree>(tree: &T, root: &mut T::State, place: &Place) -> Vec<u64> {
    const NEGLIGIBLE: f64 = 1e-12;
    /// A list of choices may be endless.
    const LOOKAHEAD: u64 = 4096;

    let (mut widths, mut steps) = (Vec::new(), Vec::new());
    let (mut weight, mut has_work) = (1.0, false);
    for (depth, untried) in place.levels().enumerate() {
        let numbers = 1..=2 * untried.start + LOOKAHEAD;
        let width = numbers.zip(choices(tree, root)).last().map_or(0, |(number, _)| number);
        widths.push(width);
        weight /= width.max(1) as f64;
        has_work |= place::remaining(untried, width) > 0;
        if depth == place.ancestors.len() || (has_work && weight < NEGLIGIBLE) {
            break;
        }
        let Some(taken) = skip(tree, root, &mut tree.start(root), untried.start) else { break };
        steps.push(tree.descend(root, taken));
    }
    for step in steps.into_iter().rev() {
        tree.ascend(root, step);
    }
    widths
}
