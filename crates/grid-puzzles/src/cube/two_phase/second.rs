//! The second phase, which solves a cube of the subgroup with the subgroup's ten moves.
//!
//! All orientations are solved there, so a cube is three permutations: of the corners, of the edges
//! of U and D, and of the slice's edges. The first two are the major and the minor coordinate of
//! the table.

use std::array;
use std::sync::LazyLock;

use search_core::internal::bits;
use search_core::{Meter, Stopped};

use super::edge_orders::EdgeOrders;
use super::pass::{self, Node};
use super::places::Places;
use super::quotient::{Fates, Quotient};
use super::symmetry::UPRIGHT;
use super::tables::Table;
use super::turns::SUBGROUP;
use crate::cube::Move;
use crate::cube::pieces::{Pieces, TURNS};
use crate::distances::orders::{self, rank, then};

/// Few first phases leave more moves than two more than this, which is as far as a grown table can look.
const RADIUS: usize = 8;

pub static TABLE: LazyLock<Table<EdgeOrders, 10>> =
    LazyLock::new(|| Table::new(quotient(), RADIUS));

/// For each order of the slice, the order after each of the subgroup's moves.
static SLICE_MOVES: LazyLock<[[u8; 18]; 24]> = LazyLock::new(|| {
    let mut moves = [[0; 18]; 24];
    for (number, moves) in moves.iter_mut().enumerate() {
        for turn in bits::ones(SUBGROUP) {
            let slice = Places::of(&TURNS[turn]).slice();
            moves[turn] = rank(&then(orders::unrank(number, 4), slice)) as u8;
        }
    }
    moves
});

/// A shortest solution that begins with one of the `first_moves`, if one has at most `most` moves.
pub fn solve(
    cube: &Places,
    first_moves: u32,
    most: u8,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Stopped> {
    let table = &*TABLE;
    let point = table.space.point((rank(&cube.corners()), rank(&cube.edges())));
    let Some(least) =
        (0..=most).rev().take_while(|&it| table.may_reach(point, first_moves, it)).last()
    else {
        return Ok(None);
    };
    let (start, slices) = (Node::start(point, rank(&cube.slice()) as u8), &*SLICE_MOVES);
    let turn_slice = |node: Node| {
        Some(Node { slice: slices[usize::from(node.slice)][node.turn.index()], ..node })
    };
    for length in least..=most {
        let mut search = pass::search(table, start, first_moves, length, turn_slice);
        if let Some(path) = search.next_solution_within(meter)? {
            return Ok(Some(path.moves().map(|node| node.turn).collect()));
        }
    }
    Ok(None)
}

fn quotient() -> Quotient<EdgeOrders, 10> {
    let all = Vec::from_iter((0..orders::count(8)).map(|it| orders::unrank(it, 8)));
    let corners = |cube: &Pieces| Places::of(cube).corners();
    let turns = Vec::from_iter(bits::ones(SUBGROUP).map(|turn| corners(&TURNS[turn])));
    let symmetries = UPRIGHT.all.each_ref().map(|it| (corners(&it.back), corners(&it.there)));
    let major = |number: usize| Fates {
        moves: array::from_fn(|turn| rank(&then(all[number], turns[turn])) as u32),
        images: symmetries.map(|(back, there)| rank(&then(then(back, all[number]), there)) as u32),
    };
    Quotient::new(SUBGROUP, all.len(), major, EdgeOrders::new(&all))
}
