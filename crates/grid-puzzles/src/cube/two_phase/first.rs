//! The first phase, which lists the sequences of moves that lead into the subgroup.

use std::sync::LazyLock;

use super::cosets::{self, Pairs};
use super::pass::Node;
use super::tables::Table;
use crate::cube::pieces::Pieces;

/// About one cube in 170 is within one move more than this of the subgroup, which a grown table knows.
const RADIUS: usize = 6;

pub static TABLE: LazyLock<Table<Pairs, 18>> =
    LazyLock::new(|| Table::new(cosets::quotient(), RADIUS));

/// The fewest moves that leave the subgroup and come back.
const ROUND_TRIP: u8 = 5;

pub fn start(cube: &Pieces) -> Node {
    Node::start(TABLE.space.point(cosets::numbers(cube)), 0)
}

/// Drops a node that is in the subgroup too early. All its ways would end with a move of the subgroup,
/// which belongs to the second phase.
#[inline]
pub fn unless_early(node: Node) -> Option<Node> {
    let is_early = node.point.place() == (0, 0) && (1..ROUND_TRIP).contains(&node.moves_left);
    (!is_early).then_some(node)
}

#[cfg(test)]
mod tests {
    use super::{Pieces, ROUND_TRIP};
    use crate::cube::pieces::TURNS;
    use crate::cube::two_phase::turns::SUBGROUP;
    use crate::cube::{Cube, Move};

    /// Whether that many moves lead into the subgroup, with a last one from outside it.
    fn enters(cube: &Pieces, last: Option<Move>, moves: u8) -> bool {
        if moves == 0 {
            let (corners, edges) = (cube.corners(), cube.edges());
            return last.is_some_and(|last| SUBGROUP >> last.index() & 1 == 0)
                && corners.iter().chain(&edges).all(|piece| piece.spin == 0)
                && edges[8..].iter().all(|edge| edge.home >= 8);
        }
        let mut turns =
            Move::ALL.into_iter().filter(|turn| last.is_none_or(|it| turn.may_follow(it)));
        turns.any(|turn| enters(&cube.then(&TURNS[turn.index()]), Some(turn), moves - 1))
    }

    #[test]
    fn no_round_trip_is_shorter() {
        let solved = Pieces::of(&Cube::SOLVED).unwrap();
        assert_eq!((1..=5).find(|&moves| enters(&solved, None, moves)), Some(ROUND_TRIP));
    }
}
