//! A shape as the engines see it: groups of cell indices, and the groups of each cell.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use search_core::internal::bits;
use smallvec::SmallVec;

pub(in crate::sudoku) const MAX_SIDE: usize = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::sudoku) struct Layout {
    pub side: usize,
    /// The rows and columns of a box, if the regions are boxes.
    pub boxes: Option<(u8, u8)>,
    /// Each cell's region, numbered in order of first appearance.
    pub regions: Vec<u8>,
    /// The rows, the columns, the regions unless they are lines, and then the distinct extra groups.
    pub groups: Vec<Vec<u16>>,
    pub groups_of: Vec<SmallVec<[u32; 4]>>,
    pub first_extra: usize,
    /// The extra groups as they were given, with repeats. Stored forms and seeds depend on this list.
    pub added: Vec<Vec<u16>>,
    /// For each distinct extra group, its first position in `added`.
    pub extra_numbers: Vec<usize>,
    /// Each group with its cells sorted.
    known: BTreeSet<Vec<u16>>,
    /// The digits that each cell may hold, or nothing if all may hold any.
    allowed: Vec<u64>,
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
        let mut layout = Self {
            side,
            boxes,
            regions,
            groups_of: vec![SmallVec::new(); side * side],
            first_extra: groups.len(),
            known: groups.iter().cloned().collect(),
            ..Self::default()
        };
        groups.into_iter().for_each(|group| layout.push(group));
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

    /// Adds an extra group. The engines get it only if no group has the same cells.
    pub fn add(&mut self, group: Vec<u16>) {
        let mut cells = group.clone();
        cells.sort_unstable();
        if self.known.insert(cells) {
            self.extra_numbers.push(self.added.len());
            self.push(group.clone());
        }
        self.added.push(group);
    }

    /// The layout in which each group counts as often as it was given.
    pub fn with_repeats(&self) -> Self {
        let mut layout = Self::new(self.side, self.regions.clone(), self.boxes);
        self.added.iter().for_each(|group| layout.push(group.clone()));
        layout
    }

    /// The digits that a cell may hold.
    #[inline]
    pub fn allowed(&self, cell: usize) -> u64 {
        self.allowed.get(cell).copied().unwrap_or(bits::first(self.side))
    }

    pub fn restrict(&mut self, cell: usize, digits: u64) {
        self.allowed.resize(self.regions.len(), bits::first(self.side));
        self.allowed[cell] &= digits;
    }

    /// Whether the groups are the only rules, so that renaming the digits keeps a grid valid. Every
    /// shortcut that relies on a symmetry asks this, directly or through the two tests below.
    pub fn has_only_groups(&self) -> bool {
        self.allowed.is_empty()
    }

    /// Numbers that identify the rules other than groups.
    pub fn rule_facts(&self) -> impl Iterator<Item = u64> {
        self.allowed.iter().copied()
    }

    /// Whether the rows and the columns are the only rules.
    pub fn is_latin(&self) -> bool {
        self.groups.len() == 2 * self.side && self.has_only_groups()
    }

    /// The size of the boxes, if they and the lines are the only rules.
    pub fn plain_boxes(&self) -> Option<(usize, usize)> {
        let boxes = self.boxes.filter(|_| self.added.is_empty() && self.has_only_groups());
        boxes.map(|(rows, columns)| (rows.into(), columns.into()))
    }

    /// Whether each extra group lies within a row, a column or a region, and so adds nothing.
    pub fn are_extras_implied(&self) -> bool {
        let lies_in = |extra: &[u16], group| {
            extra.iter().all(|&it| self.groups_of[usize::from(it)].contains(group))
        };
        self.groups[self.first_extra..].iter().all(|extra| {
            extra.first().is_none_or(|&first| {
                let own = self.groups_of[usize::from(first)].iter();
                own.take_while(|&&it| (it as usize) < self.first_extra).any(|it| lies_in(extra, it))
            })
        })
    }

    fn push(&mut self, group: Vec<u16>) {
        for &cell in &group {
            self.groups_of[usize::from(cell)].push(self.groups.len() as u32);
        }
        self.groups.push(group);
    }

    pub fn cells_of(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        self.groups[group].iter().map(|&cell| cell.into())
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
