//! Sets of moves, as bits.

use crate::cube::Move;

pub const ALL_MOVES: u32 = (1 << 18) - 1;
/// All turns of U and D, and the half turns of the sides.
pub const SUBGROUP: u32 = 0b010_010_111_010_010_111;

const FOLLOWERS: [u32; 18] = {
    let (mut followers, mut pair) = ([0; 18], 0);
    while pair < 18 * 18 {
        let (last, next) = (pair / 18, pair % 18);
        if Move::ALL[next].may_follow(Move::ALL[last]) {
            followers[last] |= 1 << next;
        }
        pair += 1;
    }
    followers
};

/// The moves to try after this one.
#[inline]
pub fn followers(last: Move) -> u32 {
    FOLLOWERS[last.index()]
}
