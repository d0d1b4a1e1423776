//! The search without tables: the public model, with [`Puzzle::estimate`] updated move by move.

use search_core::path::space::Space;
use search_core::path::{Heuristic, IdaStar, Search};

use crate::tiles::conflicts::{self, Line};
use crate::tiles::{Move, Puzzle, moves};

/// A move can take as long as its line is, so the conflicts of longer lines are left out.
const LONGEST_LINE: usize = 1000;

pub fn search(
    puzzle: &Puzzle,
) -> IdaStar<impl Space<State = Puzzle, Move = Move, Cost = u32>, Conflicts> {
    Search::new(puzzle.clone(), Puzzle::moves).idastar_with(Conflicts::of(puzzle)).skip_inverses()
}

pub struct Conflicts {
    at_start: u32,
}

impl Conflicts {
    fn of(puzzle: &Puzzle) -> Self {
        let estimate = conflicts::estimate(puzzle.board(), puzzle.homes(), LONGEST_LINE);
        // No search gets anywhere near such a depth, and a lower estimate is still a valid one.
        Self { at_start: estimate.min(1 << 31) as u32 }
    }
}

impl Heuristic<Puzzle, Move, u32> for Conflicts {
    /// IDA* asks this only of the start.
    fn estimate(&mut self, _: &Puzzle) -> u32 {
        self.at_start
    }

    #[inline]
    fn update(&mut self, before: u32, &way: &Move, puzzle: &Puzzle) -> u32 {
        let (board, homes) = (puzzle.board(), puzzle.homes());
        let (from, to) = (board.blank(), way.inverse().beside(board.blank()));
        let Some(tile) = board.tile(to) else { return before };
        let home = homes[tile];
        let is_nearer = moves::between(to, home) < moves::between(from, home);

        // Only the tile's goal line can change its conflicts, if the tile enters or leaves it.
        let line = |cell: crate::Cell| match way {
            Move::Up | Move::Down => Line::Row(cell.row()),
            Move::Left | Move::Right => Line::Column(cell.column()),
        };
        let inside = if is_nearer { to } else { from };
        let detours = if line(inside) == line(home) && line(home).len(board) <= LONGEST_LINE {
            conflicts::detours_for(board, homes, tile, inside, line(home)) as u32
        } else {
            0
        };
        if is_nearer { before + detours - 1 } else { before + 1 - detours }
    }
}

#[cfg(test)]
mod tests {
    use search_core::State;
    use search_core::internal::Random;
    use search_core::path::Heuristic;

    use super::Conflicts;
    use crate::tiles::{Board, Puzzle};

    #[test]
    fn updates_agree_with_fresh_estimates() {
        let mut random = Random::new(0);
        for (rows, columns) in [(2, 2), (2, 7), (3, 3), (5, 4), (2, 1001)] {
            let goal = Board::blank_last(rows, columns).unwrap().shuffled(1);
            let mut puzzle = Puzzle::new(goal.clone()).with_goal(goal).unwrap();
            for _ in 0..1000 {
                let (mut before, ways) = (Conflicts::of(&puzzle), Vec::from_iter(puzzle.moves()));
                let way = ways[random.index(ways.len())];
                puzzle.apply(&way);
                let updated = before.update(before.at_start, &way, &puzzle);
                assert_eq!(updated, Conflicts::of(&puzzle).at_start);
            }
        }
    }
}
