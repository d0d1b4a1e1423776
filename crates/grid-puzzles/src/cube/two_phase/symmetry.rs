//! Turns and mirror images of the whole cube.

use std::array;
use std::sync::LazyLock;

use crate::cube::Move;
use crate::cube::geometry::{self, Point};
use crate::cube::pieces::{Pieces, TURNS};

/// A way to look at a cube. It takes solutions to solutions of the same length.
pub struct Symmetry {
    pub there: Pieces,
    pub back: Pieces,
    /// The image of each move.
    pub moves: [u8; 18],
}

impl Symmetry {
    fn new(image: impl Fn(Point) -> Point) -> Self {
        let there = Pieces::from_sources(&geometry::sources(image));
        let mut symmetry = Self { there, back: there.inverse(), moves: [0; 18] };
        symmetry.moves = TURNS.each_ref().map(|turn| {
            let image = symmetry.image(turn);
            TURNS.iter().take_while(|&&other| other != image).count() as u8
        });
        symmetry
    }

    #[inline]
    pub fn image(&self, cube: &Pieces) -> Pieces {
        self.back.then(cube).then(&self.there)
    }

    /// The move whose image this is.
    pub fn source_of(&self, turn: Move) -> Move {
        Move::ALL[self.moves.iter().take_while(|&&it| usize::from(it) != turn.index()).count()]
    }
}

/// The three that take each axis to the one from U to D.
pub fn axes() -> &'static [Symmetry; 3] {
    static AXES: LazyLock<[Symmetry; 3]> = LazyLock::new(|| {
        array::from_fn(|shift| Symmetry::new(|point| array::from_fn(|it| point[(it + shift) % 3])))
    });
    &AXES
}

/// The sixteen that keep the axis from U to D, and so the subgroup. The first changes nothing.
pub struct Upright {
    pub all: [Symmetry; 16],
    /// The one that does the same as a first and then a second.
    pub products: [[u8; 16]; 16],
    /// The one that undoes each.
    pub inverses: [u8; 16],
}

pub static UPRIGHT: LazyLock<Upright> = LazyLock::new(|| {
    let all: [Symmetry; 16] = array::from_fn(|index| {
        let sign = |bit: usize| if index & bit == 0 { 1 } else { -1 };
        Symmetry::new(|[x, y, z]| {
            let [x, z] = if index & 8 == 0 { [x, z] } else { [z, x] };
            [sign(1) * x, sign(2) * y, sign(4) * z]
        })
    });
    let number = |product: Pieces| all.iter().take_while(|it| it.there != product).count() as u8;
    let products = all
        .each_ref()
        .map(|first| all.each_ref().map(|second| number(first.there.then(&second.there))));
    let inverses = all.each_ref().map(|symmetry| number(symmetry.back));
    Upright { all, products, inverses }
});
