//! One pass of IDA* for either phase, which lists the solutions of exactly one length.
//!
//! The search switches between the views of a cube after each pass. A node therefore knows how many
//! moves are left, and a child that the table rules out is never generated.

use search_core::State;
use search_core::internal::bits;
use search_core::path::space::Space;
use search_core::path::{Heuristic, IdaStar, Search};

use super::quotient::{Minor, Point};
use super::tables::Table;
use super::turns::followers;
use crate::cube::Move;

/// A state of a search, and also the choice that leads to it.
#[derive(Clone, Copy, PartialEq)]
pub struct Node {
    pub point: Point,
    /// The order of the slice's edges in the second phase, and 0 in the first.
    pub slice: u8,
    /// The move that led here, unless this is the start.
    pub turn: Move,
    pub moves_left: u8,
}

impl Node {
    /// The start of a pass, which has yet to get its length.
    pub fn start(point: Point, slice: u8) -> Self {
        Self { point, slice, turn: Move::ALL[0], moves_left: 0 }
    }
}

impl State for Node {
    type Choice = Self;

    #[inline]
    fn apply(&mut self, next: &Self) {
        *self = *next;
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.moves_left == 0 && self.point.place() == (0, 0) && self.slice == 0
    }
}

/// The ways of that `length` which begin with one of the `first_moves`. `refine` is given each child,
/// still with its parent's slice, and may drop it.
#[inline]
pub fn search<const M: usize>(
    table: &Table<impl Minor, M>,
    start: Node,
    first_moves: u32,
    length: u8,
    refine: impl Fn(Node) -> Option<Node> + Copy,
) -> IdaStar<impl Space<State = Node, Move = Node, Cost = u32>, impl Heuristic<Node, Node, u32>> {
    let children = move |&Node { point, slice, turn, moves_left }: &Node| {
        let turns = if moves_left == length { first_moves } else { followers(turn) };
        let turns = moves_left.checked_sub(1).map_or(0, |left| table.promising(point, turns, left));
        bits::ones(turns).filter_map(move |turn| {
            let point = table.space.after(point, turn);
            refine(Node { point, slice, turn: Move::ALL[turn], moves_left: moves_left - 1 })
        })
    };
    Search::cloning(Node { moves_left: length, ..start }, children)
        .idastar(|it| it.moves_left.into())
}
