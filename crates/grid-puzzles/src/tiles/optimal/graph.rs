//! The abstract state space of one group of tiles, in which the other tiles move at no cost.
//!
//! A state is a *layout* and an *order*. The layout is the set of cells that the group occupies,
//! together with the connected area of other cells that holds the blank. The order says which tile
//! is on which of those cells, row by row. A horizontal move keeps the order, and a vertical move
//! takes one tile past a few others. So layouts are the rows of a [`Space`], and orders are its
//! columns.
//!
//! All groups of one size have the same graph, and sharing it saves cache.

use rustc_hash::FxHashMap;
use search_core::internal::bits;
use search_core::{Meter, Stopped};

use super::Frame;
use crate::distances::{Space, orders};
use crate::tiles::Move;

/// The most tiles in a group.
pub const LARGEST: usize = 8;

/// A link is a layout's number, and below that the place in the order that the tile moves to.
const PLACE_BITS: u32 = 3;
const NO_LINK: u32 = u32::MAX;
const MOST_LAYOUTS: usize = 1 << 22;

pub struct Graph {
    grid: Grid,
    size: usize,
    /// The number of each layout, by the group's cells and the blank's patch.
    numbers: FxHashMap<(u64, u64), u32>,
    /// By layout, place of the moving tile, and way that the blank goes.
    links: Vec<[u32; 4]>,
    /// The place of each member in each order.
    places: Vec<[u8; LARGEST]>,
    /// The new order, by the places that a tile moves from and to, and by the old order.
    passes: Vec<u16>,
}

impl Graph {
    /// The memory of a graph for groups of that size, with that many layouts.
    pub fn bytes(size: usize, layouts: u64) -> u64 {
        let (size, orders) = (size as u64, orders::count(size) as u64);
        // A layout has its links, and an entry in a hash table that may be half empty.
        layouts * (16 * size + 56) + orders * (2 * size * size + 8)
    }

    /// The graph for groups as large as this one, unless it has more layouts than `allows` accepts.
    pub fn explore(
        frame: Frame,
        group: u64,
        allows: impl Fn(u64) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stopped> {
        let (grid, size) = (Grid::new(frame), group.count_ones() as usize);
        let goal = (group, grid.patch(group, 1 << frame.blank_index()));
        let (mut layouts, mut numbers) = (vec![goal], FxHashMap::from_iter([(goal, 0)]));
        let mut links = Vec::new();
        while let Some(&(taken, patch)) = layouts.get(links.len() / size) {
            meter.tick(1)?;
            let done = links.len() / size + 1;
            if (done % 1024 == 0 || done == layouts.len())
                && (layouts.len() > MOST_LAYOUTS || !allows(layouts.len() as u64))
            {
                return Ok(None);
            }
            links.extend(bits::ones(taken).map(|cell| 1 << cell).map(|tile: u64| {
                Move::ALL.map(|way| {
                    let blank = grid.shifted(tile, way.inverse()) & patch;
                    if blank == 0 {
                        return NO_LINK;
                    }
                    let taken = taken ^ tile ^ blank;
                    let layout = (taken, grid.patch(taken, tile));
                    let number = *numbers.entry(layout).or_insert_with(|| {
                        layouts.push(layout);
                        layouts.len() as u32 - 1
                    });
                    number << PLACE_BITS | (taken & (blank - 1)).count_ones()
                })
            }));
        }

        links.shrink_to_fit();

        let count = orders::count(size);
        let (mut places, mut passes) = (vec![[0; LARGEST]; count], vec![0; size * size * count]);
        for rank in 0..count {
            meter.tick(1)?;
            let order: [u8; LARGEST] = orders::unrank(rank, size);
            for from in 0..size {
                places[rank][usize::from(order[from])] = from as u8;
                for to in 0..size {
                    let mut order = order;
                    if from < to {
                        order[from..=to].rotate_left(1);
                    } else {
                        order[to..=from].rotate_right(1);
                    }
                    passes[(from * size + to) * count + rank] = orders::rank(&order[..size]) as u16;
                }
            }
        }
        Ok(Some(Self { grid, size, numbers, links, places, passes }))
    }

    /// The layout with the group on the `taken` cells.
    pub fn layout(&self, taken: u64, blank: usize) -> usize {
        self.numbers[&(taken, self.grid.patch(taken, 1 << blank))] as usize
    }

    /// The layout and the order after the blank has gone that way, and traded places with the
    /// group's `member`.
    #[inline]
    pub fn after(&self, (layout, order): (usize, usize), member: u8, way: Move) -> (usize, usize) {
        let from = usize::from(self.places[order][usize::from(member) % LARGEST]);
        let link = self.links[layout * self.size + from][way as usize];
        let pass = from * self.size + link as usize % LARGEST;
        ((link >> PLACE_BITS) as usize, self.passes[pass * self.columns() + order].into())
    }
}

impl Space for Graph {
    fn rows(&self) -> usize {
        self.numbers.len()
    }

    fn columns(&self) -> usize {
        self.places.len()
    }

    fn links(&self, row: usize) -> impl Iterator<Item = (usize, Option<impl Fn(usize) -> usize>)> {
        let tiles = self.links[row * self.size..][..self.size].iter().enumerate();
        let links = tiles.flat_map(|(from, ways)| ways.iter().map(move |&link| (from, link)));
        links.filter(|&(_, link)| link != NO_LINK).map(|(from, link)| {
            let to = link as usize % LARGEST;
            let pass = &self.passes[(from * self.size + to) * self.columns()..];
            (
                (link >> PLACE_BITS) as usize,
                (from != to).then_some(move |order: usize| usize::from(pass[order])),
            )
        })
    }
}

/// Sets of cells as bits, row by row.
#[derive(Clone, Copy)]
struct Grid {
    columns: usize,
    all: u64,
    first_column: u64,
}

impl Grid {
    fn new(Frame { rows, columns, .. }: Frame) -> Self {
        let first_column = (0..rows).map(|row| 1 << (row * columns)).sum();
        Self { columns, all: bits::first(rows * columns), first_column }
    }

    fn shifted(self, cells: u64, way: Move) -> u64 {
        self.all
            & match way {
                Move::Up => cells >> self.columns,
                Move::Down => cells << self.columns,
                Move::Left => (cells & !self.first_column) >> 1,
                Move::Right => cells << 1 & !self.first_column,
            }
    }

    /// The cells that the blank can reach without moving a tile on a `taken` one.
    fn patch(self, taken: u64, blank: u64) -> u64 {
        let mut patch = blank;
        loop {
            let grown =
                Move::ALL.into_iter().fold(patch, |all, way| all | self.shifted(all, way) & !taken);
            if grown == patch {
                return patch;
            }
            patch = grown;
        }
    }
}
