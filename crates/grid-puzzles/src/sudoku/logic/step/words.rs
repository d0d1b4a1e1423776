//! Phrases for the sentences that explain steps.

use search_core::internal::bits;

use crate::Cell;
use crate::sudoku::logic::Group;
use crate::sudoku::logic::board::{Board, Candidate};
pub(in crate::sudoku::logic) use crate::sudoku::rules::names::list;

/// Words for reasons.
impl Board {
    pub fn name(&self, group: usize) -> Group {
        self.geometry.names[group]
    }

    pub fn cell_name(&self, cell: usize) -> String {
        Cell::at(cell, self.side()).short()
    }

    pub fn cell_list(&self, cells: impl IntoIterator<Item = usize>, last_word: &str) -> String {
        list(cells.into_iter().map(|cell| self.cell_name(cell)), last_word)
    }

    /// Why a digit is forced in a cell: by that group, or by the cell itself.
    pub fn last_option(&self, group: Option<usize>) -> String {
        group.map_or("its last digit".into(), |it| format!("the last place in {}", self.name(it)))
    }

    /// `r1c2 is 3`, or `r1c2 is not 3`.
    pub fn claim(&self, (cell, digit): Candidate, is_true: bool) -> String {
        format!("{} is {}{}", self.cell_name(cell), if is_true { "" } else { "not " }, digit + 1)
    }
}

pub(in crate::sudoku::logic) fn digit_list(digits: u64, last_word: &str) -> String {
    list(bits::ones(digits).map(|digit| digit + 1), last_word)
}
