//! A puzzle as exact cover: an item for each square and each piece, and an option for each way to
//! lay a piece.

use search_core::cover::numbered::{CoverSearch, Matrix};
use search_core::{Budget, Integer, Stopped, TooLarge};

use super::grid::{Grid, SQUARES_PER_NODE};
use super::{Puzzle, Region, Supply, Tiling};

/// An option also takes its piece's item, its start in the matrix, and two for its piece's position.
const EXTRA_ENTRIES: usize = 4;
/// An entry is in a list that may be half empty.
const BYTES_PER_ENTRY: usize = 2 * size_of::<u32>();

#[derive(Debug)]
pub(super) struct Placements {
    board: Region,
    matrix: Matrix,
    /// The position in the puzzle of each option's piece.
    pieces: Vec<usize>,
    search: CoverSearch,
}

impl Placements {
    pub fn of(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Stopped> {
        let (board, mut meter) = (&puzzle.board, budget.meter()?);
        let board_bytes = Grid::bytes(board) + size_of_val(board.cells());
        meter.hold(board_bytes)?;
        let grid = Grid::of(board);

        let shapes = puzzle.pieces.iter().enumerate().filter(|(_, shape)| !shape.0.is_empty());
        let mut matrix = match puzzle.supply {
            Supply::Once => Matrix::new(board.0.len() + shapes.clone().count(), 0),
            Supply::AtMostOnce => Matrix::new(board.0.len(), shapes.clone().count()),
            Supply::Unlimited => Matrix::new(board.0.len(), 0),
        };
        let (mut pieces, mut entries) = (Vec::new(), 0);
        for (item, (piece, shape)) in (board.0.len()..).zip(shapes) {
            if shape.0.len() > board.0.len() {
                continue;
            }
            let item = (puzzle.supply != Supply::Unlimited).then_some(item);
            for pose in grid.poses(shape, puzzle.symmetries(), &mut meter)? {
                for &anchor in &board.0 {
                    let covered = grid.covered(&pose, anchor).count();
                    meter.tick(1 + covered as u64 / SQUARES_PER_NODE)?;
                    if covered == shape.0.len() {
                        entries += covered + EXTRA_ENTRIES;
                        TooLarge::check("the size of all placements", entries, Matrix::MAX_SIZE)?;
                        meter.hold(
                            entries.saturating_mul(BYTES_PER_ENTRY).saturating_add(board_bytes),
                        )?;
                        matrix.add(grid.covered(&pose, anchor).chain(item));
                        pieces.push(piece);
                    }
                }
            }
        }
        Ok(Self { board: board.clone(), search: matrix.search(budget)?, matrix, pieces })
    }

    /// The options of the next tiling.
    pub fn next_options(&mut self, budget: &Budget) -> Result<Option<Vec<usize>>, Stopped> {
        self.search.next(budget)
    }

    /// The position in the puzzle of an option's piece.
    pub fn piece(&self, option: usize) -> usize {
        self.pieces[option]
    }

    /// The numbers of the squares that an option covers, in rising order.
    pub fn squares(&self, option: usize) -> impl Iterator<Item = usize> {
        self.matrix.option(option).filter(|&item| item < self.board.0.len())
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<Tiling>, Stopped> {
        let Some(options) = self.next_options(budget)? else { return Ok(None) };
        let laid = |option| {
            let cells = self.squares(option).map(|square| self.board.0[square]);
            (self.piece(option), Region(cells.collect()))
        };
        Ok(Some(Tiling::sorted(options.into_iter().map(laid).collect())))
    }

    pub fn count(self, budget: &Budget) -> Result<Integer, Stopped> {
        self.search.count(budget)
    }
}
