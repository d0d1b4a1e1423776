//! Variants of a cube whose solutions can be turned into solutions of the cube itself.
//!
//! Any of the three axes can be made the vertical one, and the inverse cube serves as well. A
//! variant can also apply *premoves* before the scramble, which are then appended to the solution.

use search_core::internal::bits;

use super::first;
use super::pass::Node;
use super::places::Places;
use super::symmetry::{self, Symmetry, UPRIGHT};
use super::turns::{ALL_MOVES, SUBGROUP};
use crate::cube::Move;
use crate::cube::pieces::{Pieces, TURNS};

pub const MOST_PREMOVES: u8 = 3;
/// The clockwise quarter turns, as bits.
const CLOCKWISE: u32 = 0b001_001_001_001_001_001;

#[derive(Clone, Copy)]
pub struct View {
    pub cube: Pieces,
    pub start: Node,
    /// The moves to begin with, as bits. Of those that the cube's own symmetries make alike, one is
    /// enough.
    pub first_moves: u32,
    axis: &'static Symmetry,
    is_inverse: bool,
    premoves: [Option<Move>; MOST_PREMOVES as usize],
}

impl View {
    /// The different views without premoves.
    pub fn all(cube: &Pieces) -> Vec<Self> {
        let mut views = Vec::<Self>::new();
        for (is_inverse, cube) in [(false, *cube), (true, cube.inverse())] {
            for axis in symmetry::axes() {
                let cube = axis.image(&cube);
                if views.iter().any(|view| view.cube == cube) {
                    continue;
                }
                let keepers =
                    Vec::from_iter(UPRIGHT.all.iter().filter(|it| it.image(&cube) == cube));
                let is_least =
                    |&turn: &u8| keepers.iter().all(|it| it.moves[usize::from(turn)] >= turn);
                let first_moves = (0..18).filter(is_least).map(|turn| 1 << turn).sum();
                let (start, premoves) = (first::start(&cube), Default::default());
                views.push(Self { cube, start, first_moves, axis, is_inverse, premoves });
            }
        }
        views
    }

    /// False only if the first phase needs more than that many moves.
    pub fn may_open_in(&self, moves: u8) -> bool {
        first::TABLE.may_reach(self.start.point, self.first_moves, moves)
    }

    pub fn premoves(&self) -> u8 {
        self.premoves.iter().flatten().count() as u8
    }

    /// The views that have `count` premoves before this one, which has none. The first premove is a
    /// clockwise quarter turn of a side: the second phase can make those of the subgroup by itself,
    /// and the other direction is a [twin](Self::twins).
    pub fn with_premoves(self, count: u8) -> impl Iterator<Item = Self> {
        let mut tails = vec![self];
        for _ in 1..count {
            tails = tails.into_iter().flat_map(|tail| tail.preceded(ALL_MOVES)).collect();
        }
        let views = tails.into_iter().flat_map(|tail| tail.preceded(CLOCKWISE & !SUBGROUP));
        views.map(move |view| Self { start: first::start(&view.cube), ..view })
    }

    /// With one more premove out of `moves`, but still with the old `start`.
    fn preceded(self, moves: u32) -> impl Iterator<Item = Self> {
        let turns = bits::ones(moves & self.first_moves).map(|turn| Move::ALL[turn]);
        turns.filter(move |&turn| self.premoves[0].is_none_or(|next| next.may_follow(turn))).map(
            move |turn| {
                let mut premoves = self.premoves;
                premoves.rotate_right(1);
                premoves[0] = Some(turn);
                Self {
                    cube: TURNS[turn.index()].then(&self.cube),
                    first_moves: ALL_MOVES,
                    premoves,
                    ..self
                }
            },
        )
    }

    /// A cube that a first phase has led to, and what it would be with the first premove reversed,
    /// which is in the subgroup too. Each comes with its first premove.
    pub fn twins(&self, cube: Places) -> impl Iterator<Item = (Option<Move>, Places)> {
        let twin = self.premoves[0].map(|first| {
            let half_turn = Places::of_move(Move::ALL[first.index() + 1]);
            (Some(first.inverse()), half_turn.then(&cube))
        });
        std::iter::once((self.premoves[0], cube)).chain(twin)
    }

    /// Turns a solution of the view, with that first premove, into one of the given cube.
    pub fn translate(&self, moves: impl Iterator<Item = Move>, first: Option<Move>) -> Vec<Move> {
        let mut solution = Vec::new();
        for turn in moves.chain(first).chain(self.premoves.into_iter().skip(1).flatten()) {
            append(&mut solution, self.axis.source_of(turn));
        }
        if self.is_inverse {
            solution.into_iter().rev().map(Move::inverse).collect()
        } else {
            solution
        }
    }
}

/// Adds a move, or merges it with a turn of its face that only the opposite face has followed.
fn append(moves: &mut Vec<Move>, turn: Move) {
    let axis = |turn: Move| turn.face() as usize % 3;
    let mut recent = (0..moves.len()).rev().take_while(|&index| axis(moves[index]) == axis(turn));
    let earlier =
        recent.find(|&index| moves[index].face() == turn.face()).map(|it| moves.remove(it));
    let quarter_turns = turn.quarter_turns() + earlier.map_or(0, Move::quarter_turns);
    moves.extend(Move::new(turn.face(), quarter_turns));
}
