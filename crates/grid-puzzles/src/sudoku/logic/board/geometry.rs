//! Lookup tables of a shape's groups and peers, for the techniques.

use std::sync::{Arc, LazyLock};

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::sudoku::Shape;
use crate::sudoku::logic::Group;

#[derive(Debug)]
pub(in crate::sudoku::logic) struct Geometry {
    pub shape: Shape,
    pub side: usize,
    /// In the layout's order: rows, columns, regions and the rest.
    pub groups: Vec<Vec<usize>>,
    pub names: Vec<Group>,
    /// The groups that must hold every digit, regions first.
    pub full: Vec<usize>,
    /// For each cell, its groups, each with the bit of the cell's position in it.
    pub slots: Vec<SmallVec<[(usize, u64); 4]>>,
    /// For each cell, the cells that it sees, in reading order.
    pub peers: Vec<Vec<usize>>,
    /// For each cell, the digits that the shape allows.
    pub allowed: Vec<u64>,
    sight: FixedBitSet,
}

impl Geometry {
    pub fn of(shape: &Shape) -> Arc<Self> {
        static CLASSIC: LazyLock<Arc<Geometry>> =
            LazyLock::new(|| Geometry::new(&Shape::CLASSIC).into());
        if shape.is_classic() { Arc::clone(&CLASSIC) } else { Self::new(shape).into() }
    }

    fn new(shape: &Shape) -> Self {
        let layout = shape.layout();
        let (side, cells, indices) = (layout.side, layout.side.pow(2), 0..layout.groups.len());
        let groups = Vec::from_iter(indices.clone().map(|it| Vec::from_iter(layout.cells_of(it))));
        let names = Vec::from_iter(indices.clone().map(|group| Group::at(group, layout)));
        let mut full = Vec::from_iter(indices.filter(|&group| layout.is_full(group)));
        full.sort_by_key(|&group| !names[group].is_region());

        let mut slots = vec![SmallVec::new(); cells];
        for (group, members) in groups.iter().enumerate() {
            for (position, &cell) in members.iter().enumerate() {
                slots[cell].push((group, 1 << position));
            }
        }
        let mut sight = FixedBitSet::with_capacity(cells * cells);
        let peers = Vec::from_iter((0..cells).map(|cell| {
            let is_new = |&peer: &usize| !sight.put(cell * cells + peer);
            let mut peers = Vec::from_iter(layout.peers(cell).filter(is_new));
            peers.sort_unstable();
            peers
        }));
        let allowed = (0..cells).map(|cell| layout.allowed(cell)).collect();
        Self { shape: shape.clone(), side, groups, names, full, slots, peers, allowed, sight }
    }

    /// Whether two different cells share a group.
    #[inline]
    pub fn sees(&self, cell: usize, other: usize) -> bool {
        self.sight.contains(cell * self.peers.len() + other)
    }

    #[inline]
    pub fn is_full(&self, group: usize) -> bool {
        self.groups[group].len() == self.side
    }

    /// The bit of a cell's position in a group, or 0 if it isn't there.
    #[inline]
    pub fn position(&self, cell: usize, group: usize) -> u64 {
        self.slots[cell].iter().find(|slot| slot.0 == group).map_or(0, |slot| slot.1)
    }
}
