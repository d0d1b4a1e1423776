//! The search with pattern databases: a compact board, and an estimate that is updated with each
//! move.

use search_core::internal::bits;
use search_core::path::space::Space;
use search_core::path::{Heuristic, IdaStar, Search};
use search_core::{State, Undo};

use super::pattern::Position;
use super::tables::{MOST_CELLS, Tables};
use crate::Cell;
use crate::tiles::{Move, Puzzle};

const MOST_GROUPS: usize = 32;

pub fn search<'a>(
    tables: &'a Tables,
    puzzle: &Puzzle,
) -> IdaStar<impl Space<State = TrackedBoard, Move = Move, Cost = u32> + use<>, Sums<'a>> {
    let (frame, board) = (tables.frame, puzzle.board());
    let (mut tiles, mut exits) = (std::array::from_fn(|it| it as u8), [0; MOST_CELLS]);
    for (index, tile) in board.tiles().enumerate() {
        tiles[index] = frame.index(puzzle.homes()[tile]) as u8;
        let stays = |way: &Move| {
            way.beside(Cell::at(index, frame.columns)).index(frame.rows, frame.columns).is_some()
        };
        exits[index] = Move::ALL.into_iter().filter(stays).map(|way| 1 << way as u8).sum();
    }
    let blank = frame.index(board.blank());
    let strides = [frame.columns.wrapping_neg(), frame.columns, usize::MAX, 1];
    let walk = TrackedBoard {
        tiles,
        blank,
        home: frame.blank_index(),
        strides,
        exits,
        moved: 0,
        ways: 0b1111,
    };

    let mut sums = Sums {
        tables,
        positions: [[Position::default(); MOST_GROUPS]; 2],
        totals: [0; 2],
        trail: Vec::new(),
    };
    for (side, view) in tables.views.iter().enumerate() {
        for (group, position) in tables.positions(view, &tiles, blank).into_iter().enumerate() {
            sums.positions[side][group] = position;
            sums.totals[side] += u32::from(position.distance);
        }
    }
    let ways = |walk: &TrackedBoard| {
        bits::ones(walk.exits[walk.blank % MOST_CELLS] & walk.ways).map(|way| Move::ALL[way % 4])
    };
    Search::new(walk, ways).idastar_with(sums)
}

/// A board whose tiles are named for their goal cells.
#[derive(Clone, PartialEq)]
pub struct TrackedBoard {
    /// The blank's cell holds a stale tile.
    tiles: [u8; MOST_CELLS],
    blank: usize,
    home: usize,
    /// What each move adds to the blank's cell.
    strides: [usize; 4],
    /// The moves of a blank in each cell, as bits.
    exits: [u8; MOST_CELLS],
    /// The tile that has just moved.
    moved: u8,
    /// All moves but the way back, as bits.
    ways: u8,
}

impl State for TrackedBoard {
    type Choice = Move;

    #[inline]
    fn apply(&mut self, &way: &Move) {
        let from = self.blank % MOST_CELLS;
        self.blank = from.wrapping_add(self.strides[way as usize]) % MOST_CELLS;
        self.moved = self.tiles[self.blank];
        self.tiles[from] = self.moved;
        self.ways = !(1 << way.inverse() as u8);
    }

    #[inline]
    fn is_solution(&self) -> bool {
        let is_right = |(cell, &tile): (usize, &u8)| cell == usize::from(tile) || cell == self.home;
        self.blank == self.home && self.tiles.iter().enumerate().all(is_right)
    }
}

impl Undo for TrackedBoard {
    #[inline]
    fn undo(&mut self, way: &Move) {
        self.apply(&way.inverse());
        self.ways = 0b1111;
    }
}

/// The position of each group in each view, and each view's sum of distances.
///
/// They are those of the last state that was within the bound. A state that is cut off changes
/// nothing, and often needs a look at only one view.
pub struct Sums<'a> {
    tables: &'a Tables,
    positions: [[Position; MOST_GROUPS]; 2],
    totals: [u32; 2],
    /// For each move that led there, and each view: the group, and its position before.
    trail: Vec<[(u8, Position); 2]>,
}

impl Sums<'_> {
    /// Takes back all but the first `depth` moves.
    #[inline]
    fn rewind(&mut self, depth: usize) {
        while self.trail.len() > depth
            && let Some(changes) = self.trail.pop()
        {
            self.exchange(changes);
        }
    }

    /// Gives a group in each view a new position, and returns the old ones.
    #[inline]
    fn exchange(&mut self, mut changes: [(u8, Position); 2]) -> [(u8, Position); 2] {
        for (side, (group, position)) in changes.iter_mut().enumerate() {
            self.totals[side] += u32::from(position.distance);
            std::mem::swap(position, &mut self.positions[side][usize::from(*group) % MOST_GROUPS]);
            self.totals[side] -= u32::from(position.distance);
        }
        changes
    }
}

impl Heuristic<TrackedBoard, Move, u32> for Sums<'_> {
    /// IDA* asks this only of the start.
    fn estimate(&mut self, _: &TrackedBoard) -> u32 {
        self.rewind(0);
        self.totals[0].max(self.totals[1])
    }

    #[inline]
    fn update_within(
        &mut self,
        _: u32,
        &way: &Move,
        walk: &TrackedBoard,
        spent: u32,
        bound: u32,
    ) -> u32 {
        self.rewind(spent as usize - 1);
        let (mut changes, mut highest) = ([(0, Position::default()); 2], 0);
        // The view with the higher sum is the likelier to go over the bound.
        let first = usize::from(self.totals[1] > self.totals[0]);
        for side in [first, 1 - first] {
            let Some(view) = self.tables.views.get(side) else { break };
            let (group, member) = view.members[usize::from(walk.moved) % MOST_CELLS];
            let before = self.positions[side][usize::from(group) % MOST_GROUPS];
            let after = self.tables.patterns[usize::from(group)].after(
                before,
                member,
                view.ways[way as usize],
            );
            highest = highest
                .max(self.totals[side] + u32::from(after.distance) - u32::from(before.distance));
            if spent + highest > bound {
                return highest;
            }
            changes[side] = (group, after);
        }
        let changes = self.exchange(changes);
        self.trail.push(changes);
        highest
    }
}

#[cfg(test)]
mod tests {
    use search_core::Budget;
    use search_core::Limits;

    use super::{Tables, search};
    use crate::tiles::optimal::{Frame, without_tables};
    use crate::tiles::{Board, Puzzle, Solution};

    #[test]
    fn every_size_of_group_and_every_symmetry_gives_shortest_solutions() {
        let budget = Budget::new(&Limits::new());
        let meter = &mut budget.meter().unwrap();
        for (rows, columns) in [(2, 2), (3, 2), (2, 4), (3, 3)] {
            for seed in 0..24 {
                let goal = Board::blank_last(rows, columns).unwrap().shuffled(seed);
                let frame = Frame { rows, columns, blank: goal.blank() };
                let size = (3 + seed as usize % 6).min(frame.cells() - 1);
                let tables = Tables::build(frame, size, |_| true, meter).unwrap().unwrap();
                for seed in 0..8 {
                    let puzzle = Puzzle::new(goal.shuffled(seed)).with_goal(goal.clone()).unwrap();
                    let path = search(&tables, &puzzle).solve().unwrap();
                    let solution = Solution::from_iter(path.moves().iter().copied());
                    assert_eq!(solution.verify(&puzzle), Ok(()));
                    assert_eq!(solution.len(), without_tables(&puzzle, meter).unwrap().len());
                }
            }
        }
    }
}
