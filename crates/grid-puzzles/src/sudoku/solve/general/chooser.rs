//! The default branching rule for a [`Model`].

use search_core::Choose;

use crate::Cell;
use crate::sudoku::model::digits;
use crate::sudoku::{Entry, Model};

/// Branches where there are the fewest options: on the candidates of a cell, or on the two places
/// that a digit has left in a group. [`Model`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FewestCandidates;

impl Choose<Model> for FewestCandidates {
    /// A cell with the digits still to try in it, and then another.
    type Cursor = [(usize, u64); 2];

    fn start(&self, model: &Model) -> Self::Cursor {
        let mut fewest = (u32::MAX, (0, 0));
        for (cell, &digits) in model.cells().iter().enumerate() {
            if !digits.is_power_of_two() && digits.count_ones() < fewest.0 {
                fewest = (digits.count_ones(), (cell, digits));
                if fewest.0 == 2 {
                    break;
                }
            }
        }
        let is_wide = (3..u32::MAX).contains(&fewest.0);
        is_wide.then(|| digit_with_two_places(model)).flatten().unwrap_or([fewest.1, (0, 0)])
    }

    fn next(&self, model: &Model, cursor: &mut Self::Cursor) -> Option<Entry> {
        let (cell, untried) = cursor.iter_mut().find(|(_, untried)| *untried != 0)?;
        let digit = digits::lowest(*untried);
        *untried &= *untried - 1;
        Some(Entry::new(Cell::at(*cell, model.shape().side()), digit))
    }
}

fn digit_with_two_places(model: &Model) -> Option<[(usize, u64); 2]> {
    let (layout, cells) = (model.shape().layout(), model.cells());
    (0..layout.groups.len()).filter(|&group| layout.is_full(group)).find_map(|group| {
        let (mut once, mut twice, mut more) = (0, 0, 0);
        for digits in layout.cells_of(group).map(|cell| cells[cell]) {
            more |= twice & digits;
            twice |= once & digits;
            once |= digits;
        }
        let just_twice = Some(twice & !more).filter(|&digits| digits != 0)?;
        let digit = digits::bit(digits::lowest(just_twice));
        let mut places = layout.cells_of(group).filter(|&cell| cells[cell] & digit != 0);
        Some([(places.next()?, digit), (places.next()?, digit)])
    })
}
