//! A solution without search, as people find one.
//!
//! The top row or the left column is put in place and left alone, whichever is shorter, until at
//! most 3×3 cells are left. Those are solved optimally. This ends with the blank in the last
//! corner, so it aims for the goal with its blank walked there, and then walks the blank back.
//!
//! Each move takes constant time to find. A column is handled as the row of a transposed board.

use std::iter::repeat_n;

use search_core::{Meter, Stopped};

use super::Move::{self, Down, Left, Right, Up};
use super::{Board, Puzzle, optimal};
use crate::Cell;

/// Lifts a row's last tile into its corner, from just below and with the blank on its left.
const INTO_THE_CORNER: [Move; 13] =
    [Down, Right, Up, Up, Left, Down, Right, Down, Left, Up, Up, Right, Down];

/// The way around a tile, clockwise from the cell above it.
const CLOCKWISE: [Move; 8] = [Right, Down, Down, Left, Left, Up, Up, Right];

/// The blank's moves from one cell to another: first down, then across, then up.
pub fn straight(from: Cell, to: Cell) -> impl DoubleEndedIterator<Item = Move> + Clone {
    repeat_n(Down, to.row().saturating_sub(from.row()))
        .chain(repeat_n(Left, from.column().saturating_sub(to.column())))
        .chain(repeat_n(Right, to.column().saturating_sub(from.column())))
        .chain(repeat_n(Up, from.row().saturating_sub(to.row())))
}

/// Solves a solvable puzzle of at least two rows and two columns, whose Manhattan distance is `least`.
pub fn solve(puzzle: &Puzzle, least: u64, meter: &mut Meter<'_>) -> Result<Vec<Move>, Stopped> {
    if least == 0 {
        return Ok(Vec::new());
    }
    // No solution is shorter than `least`, so a hopeless size is refused before the work.
    let (board, mut copies) = (puzzle.board(), meter.budget().meter()?);
    meter.hold(usize::try_from(least).unwrap_or(usize::MAX))?;
    copies.hold(board.tiles.len() * (2 * size_of::<u32>() + size_of::<Cell>()))?;

    let mut target = puzzle.goal().clone();
    let to_corner = straight(target.blank(), Cell::new(board.rows() - 1, board.columns() - 1));
    to_corner.clone().for_each(|way| _ = target.slide(way));

    let mut hands = Hands {
        board: board.clone(),
        places: board.places(),
        moves: Vec::new(),
        is_transposed: false,
        next: Cell::new(0, 0),
        left: 0,
        meter,
    };
    let (mut top, mut left) = (0, 0);
    while (board.rows() - top).max(board.columns() - left) > 3 {
        hands.is_transposed = board.rows() - top < board.columns() - left;
        hands.place_row(hands.view(Cell::new(top, left)), &target)?;
        *(if hands.is_transposed { &mut left } else { &mut top }) += 1;
    }
    hands.is_transposed = false;
    let rest = corner(&hands.board, &target, Cell::new(top, left));
    let ending = optimal::without_tables(&rest, hands.meter)?;
    ending
        .into_iter()
        .chain(to_corner.rev().map(Move::inverse))
        .try_for_each(|way| hands.slide(way))?;
    Ok(hands.moves)
}

/// The puzzle in the cells from `first` on, which hold the same tiles on both boards.
fn corner(board: &Board, target: &Board, first: Cell) -> Puzzle {
    let tiles = |board: &Board| {
        let rows = board.tiles.chunks(board.columns()).skip(first.row());
        Vec::from_iter(rows.flat_map(|row| &row[first.column()..]).copied())
    };
    let order = tiles(target);
    let renamed = |tile| (order.iter().take_while(|&&it| it != tile).count() + 1) % order.len();
    let tiles = tiles(board).into_iter().map(|tile| renamed(tile) as u32).collect();
    Puzzle::new(Board::from_valid(board.columns() - first.column(), tiles))
}

/// A board that is being solved. Apart from `board`, `places` and `moves`, all is as seen in the
/// current [view](Self::view).
struct Hands<'a, 'b> {
    board: Board,
    places: Vec<Cell>,
    moves: Vec<Move>,
    is_transposed: bool,
    /// The cell to fill next. The rows above it, and its own row up to it, are done.
    next: Cell,
    /// The first column that isn't done.
    left: usize,
    meter: &'a mut Meter<'b>,
}

impl Hands<'_, '_> {
    /// Turns a cell of the board into one of the view, or back.
    fn view(&self, cell: Cell) -> Cell {
        if self.is_transposed { Cell::new(cell.column(), cell.row()) } else { cell }
    }

    fn place_of(&self, tile: usize) -> Cell {
        self.view(self.places[tile])
    }

    fn is_open(&self, cell: Cell) -> bool {
        cell >= self.next
            && cell.column() >= self.left
            && self.board.tile(self.view(cell)).is_some()
    }

    /// Fills the row from `first` on. At least two more rows lie below it.
    fn place_row(&mut self, first: Cell, target: &Board) -> Result<(), Stopped> {
        (self.next, self.left) = (first, first.column());
        while let Some(tile) = target.tile(self.view(self.next)) {
            if self.is_open(Right.beside(self.next)) {
                self.bring(tile, self.next)?;
            } else {
                self.place_last(tile)?;
            }
            self.next = Right.beside(self.next);
        }
        Ok(())
    }

    fn place_last(&mut self, tile: usize) -> Result<(), Stopped> {
        let corner = self.next;
        if self.place_of(0) == corner {
            self.slide(Down)?;
        }
        if self.place_of(tile) == corner {
            return Ok(());
        }
        // The corner is a dead end, so the blank keeps out of it.
        self.next = Right.beside(corner);
        self.bring(tile, Down.beside(corner))?;
        self.approach(tile)?;
        self.circle(tile, [Some(Left), None])?;
        self.next = corner;
        INTO_THE_CORNER.into_iter().try_for_each(|way| self.slide(way))
    }

    fn bring(&mut self, tile: usize, home: Cell) -> Result<(), Stopped> {
        while self.place_of(tile) != home {
            self.approach(tile)?;
            let here = self.place_of(tile);
            // Its way home has at most two legs, and it may go along either.
            let legs = [straight(here, home).next(), straight(here, home).next_back()];
            let way = self.circle(tile, legs)?;
            self.slide(way.inverse())?;
        }
        Ok(())
    }

    /// Walks the blank to one of the eight cells around a tile.
    fn approach(&mut self, tile: usize) -> Result<(), Stopped> {
        let there = self.place_of(tile);
        for way in straight(self.place_of(0), there) {
            let blank = self.place_of(0);
            if blank.row().abs_diff(there.row()).max(blank.column().abs_diff(there.column())) == 1 {
                break;
            }
            self.slide(way)?;
        }
        Ok(())
    }

    /// Walks the blank around a tile to the nearest of these sides of it, and says which.
    fn circle(&mut self, tile: usize, sides: [Option<Move>; 2]) -> Result<Move, Stopped> {
        let center = self.place_of(tile);
        let mut ring = [Up.beside(center); 8];
        (1..8).for_each(|index| ring[index] = CLOCKWISE[index - 1].beside(ring[index - 1]));
        let start = ring.iter().take_while(|&&cell| cell != self.place_of(0)).count();

        // A stride of 1 goes clockwise, and one of 7 the other way.
        let walk = |stride: usize| {
            let cells = (0..8).map(|steps| (steps, ring[(start + steps * stride) % 8]));
            cells.take_while(|&(_, cell)| self.is_open(cell)).find_map(|(steps, cell)| {
                sides
                    .iter()
                    .flatten()
                    .find(|side| side.beside(center) == cell)
                    .map(|&side| (steps, stride, side))
            })
        };
        let (steps, stride, side) =
            [1, 7].into_iter().filter_map(walk).min().expect("open cells surround the tile");
        for index in (0..steps).map(|step| (start + step * stride) % 8) {
            let back = CLOCKWISE[(index + 7) % 8].inverse();
            self.slide(if stride == 1 { CLOCKWISE[index] } else { back })?;
        }
        Ok(side)
    }

    fn slide(&mut self, way: Move) -> Result<(), Stopped> {
        let way = if self.is_transposed { way.transposed() } else { way };
        let vacated = self.board.blank();
        self.board.slide(way);
        self.places.swap(0, self.board.tile(vacated).unwrap_or(0));
        if self.moves.pop_if(|last| *last == way.inverse()).is_none() {
            if self.moves.len() == self.moves.capacity() {
                let more = self.moves.len() / 4 + 64;
                self.meter.hold(self.moves.len() + more)?;
                self.moves.reserve_exact(more);
            }
            self.moves.push(way);
        }
        self.meter.tick(1)
    }
}
