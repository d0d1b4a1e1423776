//! Symmetry breaking for counts: adding clues so that one solution stands for many.

use search_core::Integer;
use search_core::internal::bits;

use crate::sudoku::Sudoku;
use crate::sudoku::model::digits;

/// A puzzle with more clues, and how many of the original's solutions each of its own stands for.
pub(in crate::sudoku) fn reduce(puzzle: &Sudoku) -> (Sudoku, Integer) {
    let (layout, mut grid) = (puzzle.shape().layout(), puzzle.digits().to_vec());
    if !layout.has_only_groups() {
        return (puzzle.clone(), 1.into());
    }
    let (side, mut images) = (layout.side, Integer::from(1));
    let blanks =
        |grid: &[u8], group| Vec::from_iter(layout.cells_of(group).filter(|&cell| grid[cell] == 0));
    let mut fill_in_order = |grid: &mut [u8], group| {
        let missing = layout
            .cells_of(group)
            .fold(bits::first(side), |left, cell| left & !digits::bit(grid[cell]));
        for (count, (cell, digit)) in
            (1..).zip(blanks(grid, group).into_iter().zip(bits::ones(missing)))
        {
            grid[cell] = digit as u8 + 1;
            images *= count;
        }
    };

    // Digits that no clue has can be renamed, so their order in one group is free.
    let unused =
        grid.iter().fold(bits::first(side), |left, &digit| left & !digits::bit(digit)).count_ones()
            as usize;
    let has_room = |&group: &usize| layout.is_full(group) && blanks(&grid, group).len() == unused;
    if let Some(group) = (0..layout.groups.len()).find(has_room) {
        fill_in_order(&mut grid, group);
    }
    // So can the empty rows of a Latin square, in one column.
    let empty_rows = grid.chunks(side).filter(|row| row.iter().all(|&digit| digit == 0)).count();
    let has_room = |&column: &usize| layout.is_latin() && blanks(&grid, column).len() == empty_rows;
    if let Some(column) = (side..2 * side).find(has_room) {
        fill_in_order(&mut grid, column);
    }
    (Sudoku::from_parts(puzzle.shape().clone(), grid), images)
}
