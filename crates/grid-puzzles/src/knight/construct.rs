//! Builds a tour of any board in linear time, out of paths through small blocks.
//!
//! The *core* is a block around the start, which search tours. Every other block has an even number
//! of squares, and is joined to a neighbor as a *detour*: one move of the tour is cut, and the
//! knight goes through the whole block from one end of that move to the other. The core's band of
//! rows grows left and right, and then each of its blocks grows up and down.
//!
//! The move to cut is always there. A corner of a block has just two moves within the block, so a
//! path that doesn't end in the corner makes both. One serves a detour across each side.
//!
//! ```text
//!   . a | . .      The move a–b is cut.
//!   . . | y .      The knight jumps from a to x, goes through the block to y,
//!   b . | x .      and jumps to b.
//! ```

use search_core::{Meter, Unsolved};

use super::{Puzzle, Reason, Tour, block};
use crate::Cell;

type Outcome<T> = Result<T, Unsolved<Reason>>;

/// A tour, or the reason why there is none.
pub(super) fn tour(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Outcome<Tour> {
    puzzle.check().map_err(Unsolved::Impossible)?;
    if let Some(start) = puzzle.start {
        return tour_from(puzzle, start, meter);
    }
    // The first corner does it on every board that has a tour, and the other boards are tiny.
    for start in puzzle.squares() {
        if let Some(tour) = Unsolved::optional(tour_from(puzzle, start, meter))? {
            return Ok(tour);
        }
    }
    Err(Unsolved::Impossible(Reason::Exhausted))
}

fn tour_from(puzzle: &Puzzle, start: Cell, meter: &mut Meter<'_>) -> Outcome<Tour> {
    let Puzzle { rows, columns, .. } = *puzzle;
    let down = Axis::new(rows, columns, start.row(), columns);
    let across = Axis::new(columns, rows, start.column(), 1);
    let within = Cell::new(start.row() - down.core_start, start.column() - across.core_start);
    let core = core_path(puzzle, Puzzle::plain(down.core_len, across.core_len), within, meter)?;

    meter.hold(2 * puzzle.area() * size_of::<u32>())?;
    let mut ring = Ring(vec![0; puzzle.area()]);
    let (top, left) = (down.core_start, across.core_start);
    let place = |square: &Cell| (top + square.row()) * columns + left + square.column();
    ring.link(core.iter().chain(&core[..1]).map(place));

    let sideways = across.detours(down.core_len, meter)?;
    ring.grow(&across, &down, top, &sideways, meter)?;
    ring.grow(&down, &across, left, &down.detours(across.core_len, meter)?, meter)?;
    if across.has_more() {
        let upright = down.detours(across.step, meter)?;
        for first in across.other_blocks() {
            ring.grow(&down, &across, first, &upright, meter)?;
        }
    }
    Ok(Tour { columns, indices: ring.unroll(start.row() * columns + start.column(), meter)? })
}

/// A tour of the core. If the whole board has closed tours it is one of them, which suits any start.
fn core_path(
    board: &Puzzle,
    mut core: Puzzle,
    start: Cell,
    meter: &mut Meter<'_>,
) -> Outcome<Vec<Cell>> {
    if board.clone().closed(true).check().is_ok() {
        return search(&core, |end| end == Cell::new(1, 2), meter);
    }
    core.start = Some(start);
    let is_corner = |square: Cell| {
        [0, core.rows - 1].contains(&square.row())
            && [0, core.columns - 1].contains(&square.column())
    };
    search(&core, |end| core.area() == board.area() || !is_corner(end), meter)
}

fn search(
    block: &Puzzle,
    may_end: impl Fn(Cell) -> bool,
    meter: &mut Meter<'_>,
) -> Outcome<Vec<Cell>> {
    block::path(block, may_end, meter)?.ok_or(Unsolved::Impossible(Reason::Exhausted))
}

/// How the rows, or the columns, are cut: the core's lines, and blocks of `step` lines on each side.
struct Axis {
    len: usize,
    core_start: usize,
    core_len: usize,
    step: usize,
    /// The difference between the indices of neighbors along this axis.
    stride: usize,
}

impl Axis {
    /// Cuts `len` lines of `breadth` squares. The core has the line `start`, and never at a side
    /// where a block follows, because the start might then be a corner that a detour needs.
    fn new(len: usize, breadth: usize, start: usize, stride: usize) -> Self {
        // A shorter core would have starts from which every tour ends in a corner.
        let (step, shortest_core) = match breadth {
            3 => (4, 10),
            4 => (3, 6),
            _ => (6, 8),
        };
        let blocks = len.saturating_sub(shortest_core) / step;
        let core_start = (start.saturating_sub(1) / step).min(blocks) * step;
        Self { len, core_start, core_len: len - blocks * step, step, stride }
    }

    fn has_more(&self) -> bool {
        self.core_len < self.len
    }

    /// The first line of each block after the core.
    fn later_blocks(&self) -> impl Iterator<Item = usize> {
        (self.core_start + self.core_len..self.len).step_by(self.step)
    }

    /// The first line of each block but the core.
    fn other_blocks(&self) -> impl Iterator<Item = usize> {
        (0..self.core_start).step_by(self.step).chain(self.later_blocks())
    }

    /// The detours that cover a block of `breadth` rows and `step` columns, coming from its left.
    fn detours(&self, breadth: usize, meter: &mut Meter<'_>) -> Outcome<Vec<Detour>> {
        if !self.has_more() {
            return Ok(Vec::new());
        }
        if breadth == 4 {
            // A tour of four rows has two halves: the outer squares of one color with the inner
            // ones of the other, and the rest. Each half takes its share of the block.
            let upper = [(1, 1), (3, 2), (2, 0), (0, 1), (2, 2), (3, 0)];
            let lower = upper.map(|(row, column)| (3 - row, column));
            let detour = |cut, path: [_; 6]| Detour { cut, path: path.map(Cell::from).into() };
            return Ok(vec![detour([0, 2], upper), detour([3, 1], lower)]);
        }
        let block = Puzzle { start: Some(Cell::new(2, 0)), ..Puzzle::plain(breadth, self.step) };
        let path = search(&block, |end| end == Cell::new(1, 0), meter)?;
        Ok(vec![Detour { cut: [0, 2], path }])
    }
}

/// A path through a block, as if the tour came from the left.
struct Detour {
    /// The rows of the move to cut: that of the corner next to the block, and that of the other end.
    cut: [usize; 2],
    path: Vec<Cell>,
}

/// The tour so far, as each square's successor. The last square leads back to the first.
struct Ring(Vec<u32>);

impl Ring {
    fn link(&mut self, path: impl Iterator<Item = usize>) {
        path.reduce(|from, to| {
            self.0[from] = to as u32;
            to
        });
    }

    /// Adds every block along one axis, outward from the core's lines, in the band of the other
    /// axis that begins at the line `band`.
    fn grow(
        &mut self,
        axis: &Axis,
        other: &Axis,
        band: usize,
        detours: &[Detour],
        meter: &mut Meter<'_>,
    ) -> Outcome<()> {
        let onward = axis.later_blocks().map(|line| (line, 1));
        let backward = (0..axis.core_start).rev().step_by(axis.step).map(|line| (line, -1));
        for (entrance, direction) in onward.chain(backward) {
            let index = |row: usize, depth: isize| {
                (band + row) * other.stride
                    + entrance.wrapping_add_signed(direction * depth) * axis.stride
            };
            for Detour { cut, path } in detours {
                meter.tick(path.len() as u64)?;
                let (corner, inner) = (index(cut[0], -1), index(cut[1], -2));
                let path = path.iter().map(|it| index(it.row(), it.column().cast_signed()));
                let walk = [corner].into_iter().chain(path).chain([inner]);
                if self.0[corner] as usize == inner {
                    self.link(walk);
                } else {
                    debug_assert_eq!(self.0[inner] as usize, corner, "the move to cut is missing");
                    self.link(walk.rev());
                }
            }
        }
        Ok(())
    }

    /// Every square, in order from `start`.
    fn unroll(self, start: usize, meter: &mut Meter<'_>) -> Outcome<Vec<u32>> {
        const BATCH: usize = 4096;
        let (mut order, mut square) = (Vec::with_capacity(self.0.len()), start as u32);
        while order.len() < self.0.len() {
            let batch = BATCH.min(self.0.len() - order.len());
            for _ in 0..batch {
                order.push(square);
                square = self.0[square as usize];
            }
            meter.tick(batch as u64)?;
        }
        Ok(order)
    }
}
