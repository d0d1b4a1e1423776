//! A shape as the engines see it: groups of cell indices, and the groups of each cell.

use std::sync::OnceLock;

use smallvec::SmallVec;

pub(in crate::sudoku) const MAX_SIDE: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::sudoku) struct Layout {
    pub side: usize,
    /// The rows and columns of a box, if the regions are boxes.
    pub boxes: Option<(u8, u8)>,
    /// Each cell's region, numbered in order of first appearance.
    pub regions: Vec<u8>,
    /// The rows, the columns, the regions unless they are lines, and then the extra groups.
    pub groups: Vec<Vec<u16>>,
    pub groups_of: Vec<SmallVec<[u32; 4]>>,
    pub first_extra: usize,
}

impl Layout {
    /// `regions` must have `side` cells of each number below `side`.
    pub fn new(side: usize, regions: Vec<u8>, boxes: Option<(u8, u8)>) -> Self {
        let mut groups = vec![Vec::with_capacity(side); 3 * side];
        for (cell, &region) in regions.iter().enumerate() {
            for group in [cell / side, side + cell % side, 2 * side + usize::from(region)] {
                groups[group].push(cell as u16);
            }
        }
        if boxes.is_some_and(|(rows, columns)| rows == 1 || columns == 1) {
            groups.truncate(2 * side);
        }
        let (groups_of, first_extra) = (vec![SmallVec::new(); side * side], groups.len());
        let mut layout = Self { side, boxes, regions, groups: Vec::new(), groups_of, first_extra };
        for group in groups {
            layout.add(group);
        }
        layout
    }

    /// The layout with such boxes. Each is built once, so that a shape is two bytes.
    pub fn of_boxes(rows: u8, columns: u8) -> &'static Self {
        /// The number of box sizes that have fewer rows.
        const fn slots_below(rows: usize) -> usize {
            if rows == 1 { 0 } else { slots_below(rows - 1) + MAX_SIDE / (rows - 1) }
        }
        const SLOTS: usize = slots_below(MAX_SIDE + 1);
        static BUILT: [OnceLock<Box<Layout>>; SLOTS] = [const { OnceLock::new() }; SLOTS];

        let (height, width) = (usize::from(rows), usize::from(columns));
        BUILT[slots_below(height) + width - 1].get_or_init(|| {
            let side = height * width;
            let region = |cell| (cell / side / height * height + cell % side / width) as u8;
            Box::new(Self::new(side, (0..side * side).map(region).collect(), Some((rows, columns))))
        })
    }

    pub fn add(&mut self, group: Vec<u16>) {
        for &cell in &group {
            self.groups_of[usize::from(cell)].push(self.groups.len() as u32);
        }
        self.groups.push(group);
    }

    pub fn cells_of(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        self.groups[group].iter().map(|&cell| cell.into())
    }

    /// Whether the rows and the columns are the only groups.
    pub fn is_latin(&self) -> bool {
        self.groups.len() == 2 * self.side
    }

    /// Whether the group must hold every digit.
    pub fn is_full(&self, group: usize) -> bool {
        self.groups[group].len() == self.side
    }

    /// The other cells of each of a cell's groups. A cell that shares several comes several times.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let cells = self.groups_of[cell].iter().flat_map(|&group| self.cells_of(group as usize));
        cells.filter(move |&peer| peer != cell)
    }

    /// The peers that come after a cell, each once and in order.
    pub fn later_peers(&self, cell: usize) -> Vec<usize> {
        let mut peers = Vec::from_iter(self.peers(cell).filter(|&peer| peer > cell));
        peers.sort_unstable();
        peers.dedup();
        peers
    }
}
