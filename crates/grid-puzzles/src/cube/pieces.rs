//! A cube as its corners and edges, and the reasons why stickers may make no solvable cube.
//!
//! The 48 stickers that move are numbered piece by piece: three for each corner, clockwise from the
//! one on U or D, and then two for each edge. A cube, a turn and a symmetry are all permutations of
//! them.

use std::array;
use std::sync::LazyLock;

use search_core::internal::Random;

use super::Face::{Back as B, Down as D, Front as F, Left as L, Right as R, Up as U};
use super::geometry::{self, Sources};
use super::{Cube, Face, Move};
use crate::distances::orders;

const CORNERS: [[Face; 3]; 8] =
    [[U, R, F], [U, F, L], [U, L, B], [U, B, R], [D, F, R], [D, L, F], [D, B, L], [D, R, B]];

/// The last four are the slice between U and D.
#[rustfmt::skip]
const EDGES: [[Face; 2]; 12] = [
    [U, R], [U, F], [U, L], [U, B], [D, R], [D, F], [D, L], [D, B], [F, R], [F, L], [B, L], [B, R],
];

/// The facelet of each sticker of a solved cube.
static FACELETS: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let pieces = CORNERS.iter().map(|it| &it[..]).chain(EDGES.iter().map(|it| &it[..]));
    pieces.flat_map(|faces| faces.iter().map(|&face| geometry::facelet_of(faces, face))).collect()
});

/// What each move does.
pub static TURNS: LazyLock<[Pieces; 18]> =
    LazyLock::new(|| Move::ALL.map(|turn| Pieces::from_sources(&geometry::TURNS[turn.index()])));

/// The piece in one place, and which of its stickers is on that place's first facelet.
#[derive(Clone, Copy)]
pub struct Piece {
    pub home: u8,
    pub spin: u8,
}

/// For each place of a sticker, the sticker that is there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pieces([u8; 48]);

impl Pieces {
    pub fn new(corners: [Piece; 8], edges: [Piece; 12]) -> Self {
        Self(array::from_fn(|place| {
            let (first, sides, piece) = if place < 24 {
                (0, 3, corners[place / 3])
            } else {
                (24, 2, edges[place / 2 - 12])
            };
            first + sides * piece.home + (place as u8 + piece.spin) % sides
        }))
    }

    pub fn from_sources(sources: &Sources) -> Self {
        let sticker =
            |facelet: u8| FACELETS.iter().take_while(|&&it| it != usize::from(facelet)).count();
        Self(array::from_fn(|place| sticker(sources[FACELETS[place]]) as u8))
    }

    /// The pieces of a solvable cube.
    pub fn of(cube: &Cube) -> Result<Self, Reason> {
        for color in Face::ALL {
            let count = cube.0.iter().filter(|&&it| it == color).count();
            if count > 9 {
                return Err(Reason::ColorCount { color, count });
            }
        }
        let (corners, edges) = FACELETS.split_at(24);
        let corners =
            identify(cube, &CORNERS, corners, Reason::NoSuchCorner, Reason::RepeatedCorner)?;
        let edges = identify(cube, &EDGES, edges, Reason::NoSuchEdge, Reason::RepeatedEdge)?;
        if !total_spin(&corners).is_multiple_of(3) {
            Err(Reason::TwistedCorner)
        } else if !total_spin(&edges).is_multiple_of(2) {
            Err(Reason::FlippedEdge)
        } else if is_odd(&corners) != is_odd(&edges) {
            Err(Reason::Swap)
        } else {
            Ok(Self::new(corners, edges))
        }
    }

    pub fn random(random: &mut Random) -> Self {
        let (corners, mut edges) = (scattered(3, random), scattered(2, random));
        if is_odd(&corners) != is_odd(&edges) {
            edges.swap(0, 1);
        }
        Self::new(corners, edges)
    }

    pub fn cube(&self) -> Cube {
        let mut cube = Cube::SOLVED;
        for (&facelet, &sticker) in FACELETS.iter().zip(&self.0) {
            cube.0[facelet] = Cube::SOLVED.0[FACELETS[usize::from(sticker)]];
        }
        cube
    }

    #[inline]
    pub fn corners(&self) -> [Piece; 8] {
        array::from_fn(|place| Piece { home: self.0[3 * place] / 3, spin: self.0[3 * place] % 3 })
    }

    #[inline]
    pub fn edges(&self) -> [Piece; 12] {
        let sticker = |place: usize| self.0[24 + 2 * place] - 24;
        array::from_fn(|place| Piece { home: sticker(place) / 2, spin: sticker(place) % 2 })
    }

    /// This, and after it `next`.
    #[inline]
    pub fn then(&self, next: &Self) -> Self {
        Self(array::from_fn(|place| self.0[usize::from(next.0[place])]))
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = [0; 48];
        (0..).zip(self.0).for_each(|(place, sticker)| inverse[usize::from(sticker)] = place);
        Self(inverse)
    }
}

/// Tells which of the pieces with these `colors` is in each place.
fn identify<const SIDES: usize, const N: usize>(
    cube: &Cube,
    colors: &[[Face; SIDES]; N],
    facelets: &[usize],
    no_such: fn([Face; SIDES]) -> Reason,
    repeated: fn([Face; SIDES]) -> Reason,
) -> Result<[Piece; N], Reason> {
    let mut pieces = [Piece { home: 0, spin: 0 }; N];
    for (place, facelets) in facelets.chunks(SIDES).enumerate() {
        let shows = |&(home, spin): &(usize, usize)| {
            (0..SIDES).all(|side| cube.0[facelets[side]] == colors[home][(side + spin) % SIDES])
        };
        let mut candidates = (0..N * SIDES).map(|index| (index / SIDES, index % SIDES));
        let (home, spin) = candidates.find(shows).ok_or(no_such(colors[place]))?;
        if pieces[..place].iter().any(|piece| usize::from(piece.home) == home) {
            return Err(repeated(colors[home]));
        }
        pieces[place] = Piece { home: home as u8, spin: spin as u8 };
    }
    Ok(pieces)
}

/// Pieces of that many sides in random places, with random spins that cancel out.
fn scattered<const N: usize>(sides: u8, random: &mut Random) -> [Piece; N] {
    let mut pieces = array::from_fn(|home| Piece { home: home as u8, spin: 0 });
    random.shuffle(&mut pieces);
    pieces[1..].iter_mut().for_each(|piece| piece.spin = random.index(sides.into()) as u8);
    pieces[0].spin = (sides - total_spin(&pieces) % sides) % sides;
    pieces
}

fn total_spin(pieces: &[Piece]) -> u8 {
    pieces.iter().map(|piece| piece.spin).sum()
}

fn is_odd(pieces: &[Piece]) -> bool {
    orders::is_odd(pieces.iter().map(|piece| piece.home.into()))
}

/// Why no moves solve a cube. A corner or an edge is named by its faces.
///
/// A twist, a flip and a swap name no piece, because moves can pass the fault on to any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// More than nine facelets have one color.
    #[error("{count} facelets have the color of {color}, not 9")]
    ColorCount {
        /// The face whose center has it.
        color: Face,
        /// The facelets that have it.
        count: usize,
    },
    /// The stickers in this place are those of no corner, or are in mirrored order.
    #[error("no corner has the colors that are at {}{}{}", .0[0], .0[1], .0[2])]
    NoSuchCorner([Face; 3]),
    /// The stickers in this place are those of no edge.
    #[error("no edge has the colors that are at {}{}", .0[0], .0[1])]
    NoSuchEdge([Face; 2]),
    /// The corner with these colors is there twice.
    #[error("the corner {}{}{} is there twice", .0[0], .0[1], .0[2])]
    RepeatedCorner([Face; 3]),
    /// The edge with these colors is there twice.
    #[error("the edge {}{} is there twice", .0[0], .0[1])]
    RepeatedEdge([Face; 2]),
    /// One corner would be left twisted.
    #[error("a corner is twisted")]
    TwistedCorner,
    /// One edge would be left flipped.
    #[error("an edge is flipped")]
    FlippedEdge,
    /// Two corners or two edges would be left swapped.
    #[error("two pieces are swapped")]
    Swap,
    /// The cube can be solved, but not in as few moves as
    /// [`Solver::max_moves`](super::Solver::max_moves) allows.
    #[error("the cube needs more than {0} moves")]
    MoreMovesThan(usize),
}
