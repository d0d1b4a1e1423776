//! The positions of the pieces without their orientations, which is all that the second phase
//! needs.

use std::array;
use std::sync::LazyLock;

use crate::cube::Move;
use crate::cube::pieces::{self, Pieces};

static TURNS: LazyLock<[Places; 18]> = LazyLock::new(|| pieces::TURNS.each_ref().map(Places::of));

/// The piece in each place. The 8 corners come first, then the 8 edges of U and D, and then the slice.
#[derive(Clone, Copy)]
pub struct Places([u8; 20]);

impl Places {
    pub fn of(cube: &Pieces) -> Self {
        let (corners, edges) = (cube.corners(), cube.edges());
        Self(array::from_fn(|it| if it < 8 { corners[it].home } else { 8 + edges[it - 8].home }))
    }

    /// What a move does.
    #[inline]
    pub fn of_move(turn: Move) -> &'static Self {
        &TURNS[turn.index()]
    }

    /// This, and after it `next`.
    #[inline]
    pub fn then(&self, next: &Self) -> Self {
        Self(array::from_fn(|place| self.0[usize::from(next.0[place])]))
    }

    #[inline]
    pub fn corners(&self) -> [u8; 8] {
        self.order(0)
    }

    /// The order of the edges of U and D, in a cube of the subgroup.
    #[inline]
    pub fn edges(&self) -> [u8; 8] {
        self.order(8)
    }

    /// The order of the slice's edges, in a cube of the subgroup.
    #[inline]
    pub fn slice(&self) -> [u8; 4] {
        self.order(16)
    }

    #[inline]
    fn order<const N: usize>(&self, first: u8) -> [u8; N] {
        array::from_fn(|place| self.0[usize::from(first) + place] - first)
    }
}

/// The cubes along the latest first phase, which mostly begins as the next one does.
#[derive(Default)]
pub struct Replay {
    moves: Vec<Move>,
    cubes: Vec<Places>,
}

impl Replay {
    pub fn restart(&mut self, start: &Pieces) {
        self.moves.clear();
        self.cubes.clear();
        self.cubes.push(Places::of(start));
    }

    /// The cube after these moves from the start.
    pub fn after(&mut self, moves: impl Iterator<Item = Move> + Clone) -> Places {
        let shared = moves.clone().zip(&self.moves).take_while(|(new, old)| new == *old).count();
        self.moves.truncate(shared);
        self.cubes.truncate(shared + 1);
        for turn in moves.skip(shared) {
            self.cubes.push(self.cubes[self.moves.len()].then(Places::of_move(turn)));
            self.moves.push(turn);
        }
        self.cubes[self.moves.len()]
    }
}
