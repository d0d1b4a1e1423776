//! A count as a tree of partial grids, for work units. [`Sudoku::job`] has its rule, which must stay.

use std::ops::Range;

use search_core::backtrack::units::Job;
use search_core::backtrack::units::counter::Counter;
use search_core::internal::bits;
use search_core::{Budget, Integer, State, Stopped};

use super::strategy;
use crate::Cell;
use crate::backend::Backend;
use crate::sudoku::count::Sum;
use crate::sudoku::model::digits;
use crate::sudoku::{Entry, Model, Sudoku};

/// A 9×9 count of up to about so many nanoseconds isn't split for the sake of checkpoints.
const MOST_STEPS_AT_ONCE: f64 = 1e10;

impl Sudoku {
    /// The [`count`](Self::count) as a [`Job`], for [work units and
    /// checkpoints](search_core::backtrack::units). Its key is `"9x9 sudoku"` for any 9×9 puzzle, and
    /// a hash of the clues and the rules tells puzzles apart.
    ///
    /// A unit is some partial grids, in a tree that is the same in every release. Each node has all of
    /// its naked and hidden singles filled in, and its rules applied. Its choices are the digits of the first blank with the
    /// fewest. If groups are the only rules, the lowest digit that is nowhere in the grid stands for all such.
    ///
    /// The counter for 9×9 shares work between a grid's solutions, and can't between units. So a
    /// sparse 9×9 puzzle takes longer the finer it is split.
    ///
    /// ```
    /// use grid_puzzles::search_core::backtrack::units::Tally;
    /// use grid_puzzles::sudoku::{Shape, Sudoku};
    ///
    /// let mut job = Sudoku::empty(Shape::boxes(1, 5)?).job();
    /// let mut all = Tally::new(job.whole());
    /// for unit in job.split(&job.whole(), 10)? {
    ///     all.merge(&job.count(&unit)?)?;
    /// }
    /// assert_eq!(all.total()?, 161_280);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn job(&self) -> Job<'static> {
        let (side, layout) = (self.shape().side(), self.shape().layout());
        let groups = layout.groups[..layout.first_extra].iter().chain(&layout.added);
        let groups = groups.flat_map(|group| group.iter().map(|&it| it.into()).chain([u64::MAX]));
        let facts = self
            .digits()
            .iter()
            .map(|&digit| digit.into())
            .chain(groups)
            .chain(layout.rule_facts());
        Grids(Node::new(Model::new(self), 1.into()))
            .into_job(&format!("{side}x{side} sudoku"), facts)
    }
}

/// The tree below this root.
struct Grids(Node);

#[derive(Clone)]
struct Node {
    model: Model,
    /// The number of grids that it stands for.
    weight: Integer,
    /// The cell to branch on, and the digits to try there.
    cell: usize,
    choices: u64,
    /// The digits that no cell has yet, which can be renamed at will.
    unused: u64,
}

impl Node {
    fn new(model: Model, weight: Integer) -> Self {
        let is_decided = |digits: &u64| digits.is_power_of_two();
        let cells = model.cells().iter().copied();
        let unused = cells
            .clone()
            .filter(is_decided)
            .fold(bits::first(model.shape().side()), |left, it| left & !it);
        let unused = if model.shape().has_only_groups() { unused } else { 0 };
        let blanks =
            cells.enumerate().filter(|(_, digits)| !model.is_failed() && !is_decided(digits));
        let (cell, digits) =
            blanks.min_by_key(|(_, digits)| digits.count_ones()).unwrap_or_default();
        // All unused digits are candidates wherever one is.
        let choices = digits & !(unused & unused.wrapping_sub(1));
        Self { model, weight, cell, choices, unused }
    }
}

impl Counter for Grids {
    type Board = Node;

    const IS_PARALLEL: bool = true;

    fn root(&self) -> Node {
        self.0.clone()
    }

    fn width(&self, node: &Node) -> u32 {
        node.choices.count_ones()
    }

    fn child(&self, node: &Node, choice: u32) -> Node {
        let digit = bits::ones(node.choices).nth(choice as usize).map_or(0, |bit| bit as u8 + 1);
        let mut model = node.model.clone();
        model.apply(&Entry::new(Cell::at(node.cell, model.shape().side()), digit));
        let names =
            if node.unused & digits::bit(digit) == 0 { 1 } else { node.unused.count_ones() };
        Node::new(model, &node.weight * names)
    }

    fn count_here(&self, node: &Node) -> Integer {
        if node.model.is_solution() { node.weight.clone() } else { Integer::ZERO }
    }

    /// The number of solutions goes about as the fourth root of the product of the candidates. Each
    /// cell is taken relative to the root, to keep that in range.
    fn effort(&self, parent: &Node, choice: u32) -> f64 {
        let node = self.child(parent, choice);
        let cells = node.model.cells().iter().zip(self.0.model.cells());
        let left =
            cells.map(|(now, before)| f64::from(now.count_ones()) / f64::from(before.count_ones()));
        if node.model.is_failed() { 0.0 } else { left.product::<f64>().max(1e-300).sqrt().sqrt() }
    }

    fn takes(&self, _: &Node) -> bool {
        true
    }

    fn is_best_whole(&self, node: &Node) -> bool {
        node.model.grid().as_classic().is_some()
            && Sum::least_steps(&node.model).is_ok_and(|steps| steps < MOST_STEPS_AT_ONCE)
    }

    fn count(&self, node: &Node, choices: Range<u32>, budget: &Budget) -> Result<Integer, Stopped> {
        let count = |node: &Node| {
            if node.model.is_failed() {
                return Ok(Integer::ZERO);
            }
            Ok(strategy::count(&node.model.grid(), Backend::default(), budget)? * &node.weight)
        };
        if choices == (0..self.width(node)) {
            return count(node);
        }
        choices.map(|choice| count(&self.child(node, choice))).sum()
    }
}
