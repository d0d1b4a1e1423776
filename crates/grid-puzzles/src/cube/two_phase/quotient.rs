//! Symmetry reduction of a space with two coordinates, by the sixteen symmetries that preserve the
//! subgroup.
//!
//! Values of the *major* coordinate that are images of each other form a *class*, which its least
//! member represents. A state is looked up as its image with that representative. The classes are
//! the rows of a [`Space`], and the values of the *minor* coordinate are its columns. Both
//! coordinates are 0 at the goal.

use search_core::internal::bits;

use super::symmetry::{UPRIGHT, Upright};
use crate::distances::Space;

/// What each of a phase's `M` moves and each symmetry turns a number into.
pub struct Fates<const M: usize> {
    pub moves: [u32; M],
    pub images: [u32; 16],
}

/// The tables of a minor number. A move is named by its place among the phase's.
pub trait Minor {
    fn count(&self) -> usize;
    fn moved(&self, minor: usize, turn: usize) -> usize;
    fn image(&self, minor: usize, symmetry: usize) -> usize;
}

/// A class, and the symmetry that takes a major number to the class's least.
#[derive(Clone, Copy, PartialEq)]
struct Link {
    class: u16,
    symmetry: u8,
}

/// A state, as the link of its major number, and the minor number of its image.
#[derive(Clone, Copy, PartialEq)]
pub struct Point {
    minor: u32,
    link: Link,
}

impl Point {
    /// Its row and its column.
    #[inline]
    pub fn place(self) -> (usize, usize) {
        (self.link.class.into(), self.minor as usize)
    }
}

pub struct Quotient<T, const M: usize> {
    /// The `M` moves, as bits.
    pub moves: u32,
    /// By symmetry and move, the place of the move's image among the `M`.
    turns: [[u8; 18]; 16],
    products: [[u8; 16]; 16],
    minor: T,
    classes: Vec<Link>,
    class_moves: Vec<[Link; M]>,
    /// The moves of each class again, for breadth-first search. A state of a class that symmetries keep
    /// has a column for each of them. So a move to such a class is listed for each. Of the moves from it
    /// that they make alike, one is enough, because a layer has all of a state's columns.
    all_links: Vec<Vec<(u8, Link)>>,
}

impl<T: Minor, const M: usize> Quotient<T, M> {
    /// The space of these `moves`, as bits, with that many major numbers.
    pub fn new(moves: u32, majors: usize, major: impl Fn(usize) -> Fates<M>, minor: T) -> Self {
        let place = |turn: u8| (moves & ((1 << turn) - 1)).count_ones() as u8;
        let turns = UPRIGHT.all.each_ref().map(|symmetry| symmetry.moves.map(place));
        let Upright { products, inverses, .. } = *UPRIGHT;

        // For each class's least number: its moves, and the symmetries that keep it, as bits.
        let (mut classes, mut successors, mut keepers) = (vec![None; majors], vec![], vec![]);
        for least in 0..majors {
            if classes[least].is_none() {
                let (Fates { moves, images }, mut keeps) = (major(least), 0_u16);
                for (symmetry, image) in images.map(|it| it as usize).into_iter().enumerate() {
                    let class = keepers.len() as u16;
                    classes[image] = Some(Link { class, symmetry: inverses[symmetry] });
                    keeps |= u16::from(image == least) << symmetry;
                }
                successors.push(moves);
                keepers.push(keeps);
            }
        }
        let classes = Vec::from_iter(classes.into_iter().flatten());
        let class_moves =
            Vec::from_iter(successors.iter().map(|moves| moves.map(|it| classes[it as usize])));

        let links_of = |(links, &keeps): (&[Link; M], &u16)| {
            let is_least =
                |&turn: &usize| bits::ones(keeps).all(|it| turns[it][turn] >= turns[0][turn]);
            let columns = |turn: u8| {
                let Link { class, symmetry } = links[usize::from(turn)];
                let products = products[usize::from(symmetry)];
                let keepers = bits::ones(keepers[usize::from(class)]);
                keepers.map(move |keeper| (turn, Link { class, symmetry: products[keeper] }))
            };
            bits::ones(moves).filter(is_least).flat_map(|turn| columns(turns[0][turn])).collect()
        };
        let all_links = class_moves.iter().zip(&keepers).map(links_of).collect();
        Self { moves, turns, products, minor, classes, class_moves, all_links }
    }

    #[inline]
    pub fn point(&self, (major, minor): (usize, usize)) -> Point {
        let link = self.classes[major];
        Point { minor: self.minor.image(minor, link.symmetry.into()) as u32, link }
    }

    /// The state after the move with that number among all eighteen.
    #[inline(always)]
    pub fn after(&self, Point { minor, link }: Point, turn: usize) -> Point {
        let before = usize::from(link.symmetry) % 16;
        let turn = usize::from(self.turns[before][turn]);
        let Link { class, symmetry } = self.class_moves[usize::from(link.class)][turn];
        let further = usize::from(symmetry) % 16;
        Point {
            minor: self.minor.image(self.minor.moved(minor as usize, turn), further) as u32,
            link: Link { class, symmetry: self.products[before][further] },
        }
    }
}

impl<T: Minor, const M: usize> Space for Quotient<T, M> {
    fn rows(&self) -> usize {
        self.class_moves.len()
    }

    fn columns(&self) -> usize {
        self.minor.count()
    }

    #[inline]
    fn links(&self, row: usize) -> impl Iterator<Item = (usize, Option<impl Fn(usize) -> usize>)> {
        self.all_links[row].iter().map(move |&(turn, Link { class, symmetry })| {
            let shuffle = move |minor| {
                self.minor.image(self.minor.moved(minor, turn.into()), symmetry.into())
            };
            (class.into(), Some(shuffle))
        })
    }
}
