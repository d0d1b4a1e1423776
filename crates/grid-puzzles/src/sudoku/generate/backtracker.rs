//! Backtracking on the plain model, a node at a time, where the caller picks each digit.
//!
//! Seeded grids depend on every choice here, so it borrows nothing from engines that may change.

use search_core::{Meter, State, Stopped, Undo};

use crate::Cell;
use crate::sudoku::model::digits;
use crate::sudoku::{Entry, Model};

#[derive(Clone, Debug)]
pub(super) struct Backtracker {
    pub model: Model,
    /// For each choice that is in force: itself, its cell, and the digits that are still to try.
    choices: Vec<(Entry, usize, u64)>,
    pub dead_ends: u64,
}

impl Backtracker {
    pub fn new(model: Model) -> Self {
        Self { model, choices: Vec::new(), dead_ends: 0 }
    }

    /// Declares the model's trail, to which a path can add each candidate once.
    pub fn hold(&self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        meter.hold(self.model.shape().side().pow(3) * size_of::<(usize, u64)>())
    }

    /// Visits a node. At the end it says whether there is a solution, which the model then holds.
    /// `pick` gets a cell and a set of digits, and returns one of them.
    pub fn advance(&mut self, pick: impl FnOnce(usize, u64) -> u8) -> Option<bool> {
        let (cell, untried) = if self.model.is_failed() {
            self.dead_ends += 1;
            loop {
                let Some((entry, cell, untried)) = self.choices.pop() else { return Some(false) };
                self.model.undo(&entry);
                if untried != 0 {
                    break (cell, untried);
                }
            }
        } else {
            let cells = self.model.cells().iter().copied().enumerate();
            let open = cells.filter(|(_, digits)| !digits.is_power_of_two());
            let Some(fewest) = open.min_by_key(|(_, digits)| digits.count_ones()) else {
                return Some(true);
            };
            fewest
        };
        let digit = pick(cell, untried);
        let entry = Entry::new(Cell::at(cell, self.model.shape().side()), digit);
        self.model.apply(&entry);
        self.choices.push((entry, cell, untried ^ digits::bit(digit)));
        None
    }

    pub fn restart(&mut self) {
        self.choices.drain(..).rev().for_each(|(entry, ..)| self.model.undo(&entry));
    }
}
