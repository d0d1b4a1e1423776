//! The tables of both phases, which all threads share until the program ends.
//!
//! A table knows only the states near its goal. That makes it quick to build and small enough for the
//! cache, and it costs little: a search is further away than that only for its first few moves.
//! It starts one move smaller still, for the sake of programs that solve only a few cubes.

use std::sync::OnceLock;

use search_core::internal::bits;

use super::quotient::{Minor, Point, Quotient};
use super::turns::followers;
use crate::cube::Move;
use crate::distances::Ball;

/// The most memory that both tables take, which is while the second grows.
pub const BYTES: usize = 16 << 20;

pub struct Table<T, const M: usize> {
    pub space: Quotient<T, M>,
    radius: usize,
    ball: Ball,
    larger_ball: OnceLock<Ball>,
}

impl<T: Minor, const M: usize> Table<T, M> {
    /// The table of the states within `radius` moves of the goal.
    pub fn new(space: Quotient<T, M>, radius: usize) -> Self {
        Self { ball: Ball::new(&space, radius), larger_ball: OnceLock::new(), radius, space }
    }

    /// Adds the states that are one move further, which are about ten times as many.
    pub fn grow(&self) {
        self.larger_ball.get_or_init(|| Ball::new(&self.space, self.radius + 1));
    }

    #[inline]
    fn ball(&self) -> &Ball {
        self.larger_ball.get().unwrap_or(&self.ball)
    }

    /// False only if the goal is more than that many moves away, by ways that begin with one of the
    /// `turns`, as bits.
    #[inline]
    pub fn may_reach(&self, point: Point, turns: u32, moves: u8) -> bool {
        match self.ball().within(moves.into()) {
            Some(is_near) => is_near(point.place()),
            // Just beyond the table, it still knows the children.
            None => self.ball().within(usize::from(moves) - 1).is_none_or(|is_near| {
                self.passing(point, turns, |child, _| is_near(child.place())) != 0
            }),
        }
    }

    /// Those of the `turns` after which the goal [may be](Self::may_reach) within that many moves.
    #[inline]
    pub fn promising(&self, point: Point, turns: u32, moves: u8) -> u32 {
        match self.ball().within(moves.into()) {
            Some(is_near) => self.passing(point, turns, |child, _| is_near(child.place())),
            None => self
                .passing(point, turns, |child, turn| self.may_reach(child, followers(turn), moves)),
        }
    }

    /// Those of the `turns` whose child passes a test. Few do. The tests follow each other closely and
    /// with no branch on their answers, so that their waits for memory overlap.
    #[inline(always)]
    fn passing(&self, point: Point, turns: u32, test: impl Fn(Point, Move) -> bool) -> u32 {
        let (turns, mut children) = (bits::ones(turns & self.space.moves), [point; 18]);
        turns.clone().for_each(|turn| children[turn] = self.space.after(point, turn));
        turns.fold(0, |passing, turn| {
            passing | u32::from(test(children[turn], Move::ALL[turn])) << turn
        })
    }
}

#[cfg(test)]
mod tests {
    use search_core::internal::{Random, bits};

    use super::{Minor, Table};
    use crate::cube::two_phase::turns::ALL_MOVES;
    use crate::cube::two_phase::{first, second};

    /// A table that lacked a state would hide solutions. Half turns lead to the symmetric states, which
    /// are the easiest to miss.
    fn assert_knows_walks<const M: usize>(table: &Table<impl Minor, M>, radius: u8) {
        table.grow();
        let turns = Vec::from_iter(bits::ones(table.space.moves));
        let half_turns = Vec::from_iter(turns.iter().copied().filter(|turn| turn % 3 == 1));
        let mut random = Random::new(0);
        for _ in 0..20_000 {
            let mut point = table.space.point((0, 0));
            for moves in 1..=radius + 1 {
                let turns = if random.index(4) == 0 { &half_turns } else { &turns };
                point = table.space.after(point, turns[random.index(turns.len())]);
                assert!(table.may_reach(point, ALL_MOVES, moves));
            }
        }
    }

    #[test]
    fn the_tables_have_every_state_that_is_near() {
        assert_knows_walks(&first::TABLE, 7);
        assert_knows_walks(&second::TABLE, 9);
    }
}
