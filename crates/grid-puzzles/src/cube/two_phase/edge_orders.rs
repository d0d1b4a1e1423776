//! The minor coordinate of the second phase: the permutation of the edges of U and D.
//!
//! Ranking a permutation takes far longer than a table lookup. So only the tables of a few moves
//! and symmetries are computed directly, and the others are composed from those.

use std::array;

use search_core::internal::bits;

use super::places::Places;
use super::quotient::Minor;
use super::symmetry::UPRIGHT;
use super::turns::SUBGROUP;
use crate::cube::pieces::{Pieces, TURNS};
use crate::distances::orders;

/// What a move or a symmetry makes of each order, by their ranks.
type List = Vec<u16>;

pub struct EdgeOrders {
    moves: Vec<[u16; 10]>,
    images: Vec<[u16; 16]>,
}

impl EdgeOrders {
    /// `all` is the orders of eight things, by rank.
    pub fn new(all: &[[u8; 8]]) -> Self {
        let between = |before: &Pieces, after: &Pieces| -> List {
            let [before, after] = [before, after].map(|cube| Places::of(cube).edges());
            let rank = |&order| orders::rank(&orders::then(orders::then(before, order), after));
            all.iter().map(|order| rank(order) as u16).collect()
        };

        let mut images = Vec::<List>::new();
        for (number, symmetry) in UPRIGHT.all.iter().enumerate() {
            let product = (0..number).find_map(|first| {
                let products = &UPRIGHT.products[first][..number];
                let second = products.iter().position(|&it| usize::from(it) == number)?;
                Some(chained(&images[first], &images[second]))
            });
            images.push(product.unwrap_or_else(|| between(&symmetry.back, &symmetry.there)));
        }

        let mut moves = Vec::<List>::new();
        for turn in bits::ones(SUBGROUP) {
            let image = bits::ones(SUBGROUP).zip(&moves).find_map(|(earlier, list)| {
                let there =
                    UPRIGHT.all.iter().position(|it| usize::from(it.moves[earlier]) == turn)?;
                let back = usize::from(UPRIGHT.inverses[there]);
                Some(chained(&chained(&images[back], list), &images[there]))
            });
            let unchanged = &UPRIGHT.all[0].there;
            moves.push(image.unwrap_or_else(|| between(unchanged, &TURNS[turn])));
        }
        Self { moves: transposed(&moves), images: transposed(&images) }
    }
}

fn chained(first: &List, second: &List) -> List {
    first.iter().map(|&rank| second[usize::from(rank)]).collect()
}

fn transposed<const N: usize>(lists: &[List]) -> Vec<[u16; N]> {
    (0..lists[0].len()).map(|rank| array::from_fn(|list| lists[list][rank])).collect()
}

impl Minor for EdgeOrders {
    fn count(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    fn moved(&self, order: usize, turn: usize) -> usize {
        self.moves[order][turn].into()
    }

    #[inline]
    fn image(&self, order: usize, symmetry: usize) -> usize {
        self.images[order][symmetry].into()
    }
}
