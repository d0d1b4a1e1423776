//! The coordinates of the first phase.
//!
//! The *twist* encodes the orientations of the corners, the *flip* those of the edges, and the
//! *slice* the positions of the four edges that belong between U and D. All three are 0 exactly in
//! the subgroup. The twist is the major coordinate of a [`Quotient`], and the *pair* of slice and
//! flip is its minor one.

use std::array;
use std::sync::LazyLock;

use super::quotient::{Fates, Minor, Quotient};
use super::symmetry::UPRIGHT;
use super::turns::ALL_MOVES;
use crate::cube::pieces::{Piece, Pieces, TURNS};

const TWISTS: usize = 3_usize.pow(7);
const FLIPS: usize = 1 << 11;

/// The sets of four places, as bits, from the solved one down.
static SLICES: LazyLock<Vec<u16>> =
    LazyLock::new(|| (0..1_u16 << 12).rev().filter(|set| set.count_ones() == 4).collect());

/// The major and the minor number of a cube.
pub fn numbers(cube: &Pieces) -> (usize, usize) {
    (twist_of(*cube), pair_of(*cube))
}

pub fn quotient() -> Quotient<Pairs, 18> {
    let major = |twist| fates(example(twist, 0, SLICES[0]), twist_of);
    Quotient::new(ALL_MOVES, TWISTS, major, Pairs::new())
}

/// Moves and symmetries shuffle the edges' spins, and change them by their places and by the slice
/// alone. So a pair's fates are those of its slice, xor those of each flipped edge.
pub struct Pairs {
    slices: Vec<Fates<18>>,
    flips: Vec<Fates<18>>,
}

impl Pairs {
    fn new() -> Self {
        let slices = Vec::from_iter(SLICES.iter().map(|&it| fates(example(0, 0, it), pair_of)));
        let mut flips = vec![xor(&slices[0], &slices[0])];
        while flips.len() < FLIPS {
            let highest = xor(&fates(example(0, flips.len(), SLICES[0]), pair_of), &slices[0]);
            flips.extend(Vec::from_iter(flips.iter().map(|lower| xor(lower, &highest))));
        }
        Self { slices, flips }
    }
}

impl Minor for Pairs {
    fn count(&self) -> usize {
        self.slices.len() * FLIPS
    }

    #[inline]
    fn moved(&self, pair: usize, turn: usize) -> usize {
        (self.slices[pair / FLIPS].moves[turn] ^ self.flips[pair % FLIPS].moves[turn]) as usize
    }

    #[inline]
    fn image(&self, pair: usize, symmetry: usize) -> usize {
        let (slice, flip) = (&self.slices[pair / FLIPS], &self.flips[pair % FLIPS]);
        (slice.images[symmetry] ^ flip.images[symmetry]) as usize
    }
}

fn fates(cube: Pieces, number: fn(Pieces) -> usize) -> Fates<18> {
    Fates {
        moves: TURNS.each_ref().map(|turn| number(cube.then(turn)) as u32),
        images: UPRIGHT.all.each_ref().map(|symmetry| number(symmetry.image(&cube)) as u32),
    }
}

fn xor(one: &Fates<18>, other: &Fates<18>) -> Fates<18> {
    Fates {
        moves: array::from_fn(|index| one.moves[index] ^ other.moves[index]),
        images: array::from_fn(|index| one.images[index] ^ other.images[index]),
    }
}

/// The last corner's spin follows from the others, and so does the last edge's.
fn twist_of(cube: Pieces) -> usize {
    cube.corners()[..7].iter().rev().fold(0, |twist, corner| 3 * twist + usize::from(corner.spin))
}

fn pair_of(cube: Pieces) -> usize {
    let (slice, flip) = cube.edges().iter().rev().fold((0, 0), |(slice, flip), edge| {
        (2 * slice + u16::from(edge.home >= 8), 2 * flip + usize::from(edge.spin))
    });
    SLICES.partition_point(|&other| other > slice) * FLIPS + flip % FLIPS
}

/// Some cube with that twist and flip, and with the slice's edges in that set of places.
fn example(twist: usize, flip: usize, slice: u16) -> Pieces {
    let mut spins: [usize; 8] = array::from_fn(|place| twist / 3_usize.pow(place as u32) % 3);
    spins[7] = 2 * spins.iter().sum::<usize>() % 3;
    let flip = flip + FLIPS * (flip.count_ones() as usize % 2);
    let mut next_homes = [0, 8];
    let edges = array::from_fn(|place| {
        let home = &mut next_homes[usize::from(slice >> place & 1)];
        *home += 1;
        Piece { home: *home - 1, spin: (flip >> place & 1) as u8 }
    });
    Pieces::new(
        array::from_fn(|place| Piece { home: place as u8, spin: spins[place] as u8 }),
        edges,
    )
}
