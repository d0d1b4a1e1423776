//! A shape as the engines see it: groups of cell indices, and the groups of each cell.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use search_core::internal::bits;
use smallvec::SmallVec;

use crate::sudoku::Rule;
use crate::sudoku::rules::filter::Filter;
use crate::sudoku::rules::innies::{self, Innies};
use crate::sudoku::rules::relation::{self, Relation};

pub(in crate::sudoku) const MAX_SIDE: usize = 64;

#[derive(Clone, Debug, Default)]
pub(in crate::sudoku) struct Layout {
    pub side: usize,
    /// The rows and columns of a box, if the regions are boxes.
    pub boxes: Option<(u8, u8)>,
    /// Each cell's region, numbered in order of first appearance.
    pub regions: Vec<u8>,
    /// The rows, the columns, the regions unless they are lines, and then the distinct extra groups:
    /// first the added ones, and then those of the rules.
    pub groups: Vec<Vec<u16>>,
    pub groups_of: Vec<SmallVec<[u32; 4]>>,
    pub first_extra: usize,
    /// The extra groups as they were given, with repeats. Stored forms and seeds depend on this list.
    pub added: Vec<Vec<u16>>,
    /// For each distinct added group, its first position in `added`.
    pub extra_numbers: Vec<usize>,
    pub rules: Vec<Rule>,
    /// For each group of a rule, that rule's position.
    pub rule_numbers: Vec<usize>,
    pub relations: Vec<Relation>,
    /// For each cell, its relations. It is empty if there are no rules.
    relations_of: Vec<Vec<u32>>,
    /// The sums that the rule of 45 gives. Their houses are positions among [`houses`](Self::houses).
    pub innies: Vec<Innies>,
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
        if self.push_if_new(group.clone()) {
            self.extra_numbers.push(self.added.len());
        }
        self.added.push(group);
    }

    /// This layout, which has no rules, with these.
    pub fn with_rules(&self, rules: &[Rule]) -> Self {
        let mut layout = Self { rules: rules.into(), ..self.clone() };
        for (position, rule) in rules.iter().enumerate() {
            for group in rule.groups(self.side) {
                let is_needed =
                    group.len() > 2 || group.len() == 2 && !layout.differ(group[0], group[1]);
                if is_needed && layout.push_if_new(group) {
                    layout.rule_numbers.push(position);
                }
            }
        }
        layout.relations = relation::relations(rules, self.side, &|a, b| layout.differ(a, b));
        let houses = Vec::from_iter(layout.houses().map(|it| &layout.groups[it][..]));
        layout.innies = innies::derive(&houses, &layout.relations, &|a, b| layout.differ(a, b));
        layout.relations_of = vec![Vec::new(); self.regions.len()];
        for (number, relation) in (0..).zip(&layout.relations) {
            relation.indices().for_each(|cell| layout.relations_of[cell].push(number));
        }
        layout
    }

    /// What tells apart layouts that have no rules.
    pub fn definition(&self) -> impl Eq + std::hash::Hash {
        (self.boxes, &self.regions, &self.added, &self.allowed)
    }

    pub fn diagonals(&self) -> [Vec<u16>; 2] {
        let side = self.side as u16;
        [(0, side + 1), (side - 1, side - 1)]
            .map(|(first, step)| (0..side).map(|it| first + it * step).collect())
    }

    /// Whether two cells are different ones of a group.
    pub fn differ(&self, a: u16, b: u16) -> bool {
        let [ours, theirs] = [a, b].map(|it| &self.groups_of[usize::from(it)]);
        a != b && ours.iter().any(|group| theirs.binary_search(group).is_ok())
    }

    /// The groups that must hold every digit.
    pub fn houses(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len()).filter(|&group| self.is_full(group))
    }

    #[inline]
    pub fn relations_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.relations_of.get(cell).into_iter().flatten().map(|&it| it as usize)
    }

    /// The digits of a blank cell that break no relation whose other cells are filled. `digit` gives a
    /// cell's digit, or 0.
    pub fn fitting(&self, cell: usize, digit: impl Fn(usize) -> u8, filter: &mut Filter) -> u64 {
        let relations = self.relations_of(cell).map(|it| &self.relations[it]);
        let complete = relations.filter(|it| it.indices().all(|it| it == cell || digit(it) != 0));
        complete.fold(self.allowed(cell), |left, relation| {
            let set = |it| if it == cell { left as u16 } else { 1 << (digit(it) - 1) };
            let mut sets = Vec::from_iter(relation.indices().map(set));
            filter.narrow(relation, &mut sets);
            relation.indices().zip(sets).find(|it| it.0 == cell).map_or(0, |it| it.1.into())
        })
    }

    /// The layout in which each group counts as often as it was given.
    pub fn with_repeats(&self) -> Self {
        let mut layout = Self::new(self.side, self.regions.clone(), self.boxes);
        let of_rules = &self.groups[self.groups.len() - self.rule_numbers.len()..];
        self.added.iter().chain(of_rules).for_each(|group| layout.push(group.clone()));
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
        self.allowed.is_empty() && self.relations.is_empty()
    }

    /// Numbers that identify the rules other than groups.
    pub fn rule_facts(&self) -> impl Iterator<Item = u64> {
        let rules = self.rules.iter().flat_map(|rule| {
            let cells = rule.indices(self.side).into_iter().map(u64::from);
            let number = [rule.number.is_some().into(), rule.number.unwrap_or(0)];
            [u64::MAX - 1, rule.kind as u64].into_iter().chain(number).chain(cells)
        });
        self.allowed.iter().copied().chain(rules)
    }

    /// Whether the rows and the columns are the only rules.
    pub fn is_latin(&self) -> bool {
        self.groups.len() == 2 * self.side && self.has_only_groups()
    }

    /// The size of the boxes, if they and the lines are the only rules.
    pub fn plain_boxes(&self) -> Option<(usize, usize)> {
        let boxes = self
            .boxes
            .filter(|_| self.added.is_empty() && self.rules.is_empty() && self.has_only_groups());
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

    fn push_if_new(&mut self, group: Vec<u16>) -> bool {
        let mut cells = group.clone();
        cells.sort_unstable();
        self.known.insert(cells).then(|| self.push(group)).is_some()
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
