//! Counts tilings up to the board's symmetries, by counting the lexicographically least of each
//! class.
//!
//! Tilings are compared square by square in reading order: first by the piece on the square, and
//! then by the first square that this piece covers. Most comparisons end within a few squares.

use std::cmp::Ordering;

use search_core::{Budget, Integer, Meter, Stopped};

use super::Puzzle;
use super::grid::{Grid, SQUARES_PER_NODE};
use super::placements::Placements;
use crate::Cell;

pub(super) fn count(
    mut placements: Placements,
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Integer, Stopped> {
    let (meter, size) = (&mut budget.meter()?, puzzle.board.0.len());
    meter.hold(Grid::bytes(&puzzle.board) + 4 * size * size_of::<usize>())?;
    let symmetries = symmetries(puzzle, meter)?;

    // For each square, the piece that is there, and its place in the tiling.
    let (mut owners, mut classes) = (vec![(0, 0); size], 0_u64);
    while let Some(options) = placements.next_options(budget)? {
        for (place, &option) in options.iter().enumerate() {
            let owner = (placements.piece(option), place);
            placements.squares(option).for_each(|square| owners[square] = owner);
        }
        let is_beaten_by = |targets: &Vec<u32>| {
            let image = labels(targets.iter().map(|&it| owners[it as usize]), options.len());
            image.cmp(labels(owners.iter().copied(), options.len())) == Ordering::Less
        };
        let mut is_least = true;
        for targets in &symmetries {
            meter.tick(1 + size as u64 / SQUARES_PER_NODE)?;
            is_least = is_least && !is_beaten_by(targets);
        }
        classes += u64::from(is_least);
    }
    Ok(classes.into())
}

/// For each symmetry of the board that moves it, the number of each square's image.
fn symmetries(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Vec<Vec<u32>>, Stopped> {
    let (grid, (corner, _)) = (Grid::of(&puzzle.board), puzzle.board.corners());
    let number =
        |it: Cell| grid.number(Cell::new(corner.row() + it.row(), corner.column() + it.column()));
    let mut symmetries = Vec::new();
    for symmetry in 1..puzzle.symmetries() {
        meter.tick(puzzle.board.0.len() as u64)?;
        symmetries.extend(puzzle.board.image(symmetry).map(number).collect::<Option<_>>());
    }
    Ok(symmetries)
}

/// Replaces the places of a tiling's pieces, which are below `count`, by their first squares.
fn labels(
    owners: impl Iterator<Item = (usize, usize)>,
    count: usize,
) -> impl Iterator<Item = (usize, usize)> {
    let mut firsts = vec![None; count];
    owners
        .enumerate()
        .map(move |(square, (piece, place))| (piece, *firsts[place].get_or_insert(square)))
}
