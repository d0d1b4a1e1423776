//! A shape's constraints, laid out in [`lanes`](super::lanes).
//!
//! The state of a search is one array of vectors: first each cell's candidates, and then a copy of them in
//! a *slot* for each constraint that the cell is in. So a filter needs no gathering.

use std::collections::BTreeSet;

use search_core::internal::bits;

use super::lanes::{Kind, LANES, Lanes};
use crate::sudoku::model::layout::Layout;
use crate::sudoku::rules::filter::combinations;
use crate::sudoku::rules::innies;
use crate::sudoku::rules::relation::{Form, Line, Relation};

/// A sum with more sets of digits than this is filtered by its bounds.
const MOST_SETS: usize = 32;
/// Up to this size, such a sum is also filtered exactly once few of its cells are open.
const SMALL_SUM: usize = 5;

/// A bit for each cell of the largest grid.
pub(super) type Cells = [u64; 4];

#[derive(Clone, Debug)]
pub(super) struct Batch {
    pub kind: Kind,
    /// Its vectors in the state.
    pub vectors: std::ops::Range<usize>,
}

/// Where a cell has its copies. A sum has the mirror image of the digits in one of its two directions.
#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    pub plain: Vec<u32>,
    pub mirrored: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tables {
    pub side: usize,
    /// Whether sums are most of the puzzle. Lookahead and locked candidates then cost more than they save.
    pub has_cages: bool,
    /// From the cheapest up.
    pub batches: Vec<Batch>,
    /// The relations that don't fit in lanes. They are numbered after the lanes.
    pub others: Vec<Relation>,
    /// The cells of each lane, and then of each other relation.
    pub scopes: Vec<Vec<u16>>,
    pub slots: Vec<Slots>,
    /// For each slot, its cell and whether it is mirrored.
    pub owners: Vec<(u16, bool)>,
    /// For each cell, `words` words with a bit for each of its scopes.
    pub watchers: Vec<u64>,
    pub words: usize,
    pub sight: Vec<Cells>,
}

/// One constraint: its cells, each with whether it is mirrored, and the numbers that its kind needs.
type Lane = (Vec<(u16, bool)>, Vec<u16>);

impl Tables {
    pub fn new(layout: &Layout) -> Self {
        let (side, cells) = (layout.side, layout.side.pow(2));
        let mut tables = Self {
            side,
            has_cages: layout.innies.len() >= side,
            slots: vec![Slots::default(); cells],
            sight: vec![[0; 4]; cells],
            ..Self::default()
        };
        tables.owners = (0..cells.next_multiple_of(LANES)).map(|it| (it as u16, false)).collect();
        for (cell, seen) in tables.sight.iter_mut().enumerate() {
            layout.peers(cell).for_each(|peer| seen[peer / 64] |= 1 << (peer % 64));
        }
        let plain = |cells: &[u16]| Vec::from_iter(cells.iter().map(|&it| (it, false)));
        let (mut pairs, mut cages, mut sums) = (Vec::new(), Vec::new(), Vec::new());
        let derived = layout.innies.iter().map(|it| &it.relation);
        let combined = innies::combined(&layout.relations, &|a, b| layout.differ(a, b));
        for relation in layout.relations.iter().chain(derived).chain(&combined) {
            let sets = Vec::from_iter(combinations(relation, side).take(MOST_SETS + 1));
            match relation.form {
                _ if (1..=MOST_SETS).contains(&sets.len()) => {
                    cages.push((plain(&relation.cells), sets));
                }
                Form::Pair(partners) => {
                    pairs.push((plain(&relation.cells), partners[..side].into()));
                }
                Form::Line(Line::Rising) => {
                    let above = Vec::from_iter((1..=side).map(|digit| !bits::first(digit) as u16));
                    pairs.extend(relation.cells.windows(2).map(|two| (plain(two), above.clone())));
                }
                Form::Sum { .. } => {
                    sums.extend([false, true].map(|it| at_most(relation, it, side)));
                    tables
                        .others
                        .extend((relation.cells.len() <= SMALL_SUM).then(|| relation.clone()));
                }
                _ => tables.others.push(relation.clone()),
            }
        }
        let caged = BTreeSet::from_iter(
            cages.iter().map(|it| BTreeSet::from_iter(it.0.iter().map(|it| it.0))),
        );
        let is_loose =
            |it: &&Vec<u16>| it.len() < side && !caged.contains(&it.iter().copied().collect());
        let loose =
            layout.groups.iter().filter(is_loose).map(|it| (plain(it), Vec::new())).collect();
        let houses = Vec::from_iter(layout.houses().map(|it| &layout.groups[it]));

        let all = vec![bits::first(side) as u16];
        tables.add(houses.iter().map(|it| (plain(it), all.clone())).collect(), |it| {
            Kind::Houses(it[0])
        });
        tables.add(loose, Kind::Distinct);
        tables.add(pairs, Kind::Pairs);
        tables.add(cages, Kind::Distinct);
        tables.add(sums, |it| Kind::AtMost { limit: it[0], continues: it[1..].into() });
        if !tables.has_cages {
            let locks = locks(&houses[..houses.len().min(4 * side)]);
            tables.add(locks.iter().map(|it| (plain(it), Vec::new())).collect(), |_| Kind::Locked);
        }

        tables.scopes.extend(tables.others.iter().map(|it| it.cells.clone()));
        tables.words = tables.scopes.len().div_ceil(64);
        tables.watchers = vec![0; tables.words * cells];
        for (number, scope) in tables.scopes.iter().enumerate() {
            for &cell in scope {
                tables.watchers[usize::from(cell) * tables.words + number / 64] |=
                    1 << (number % 64);
            }
        }
        tables
    }

    /// Puts constraints of about the same size together. Numbers that a lane lacks are 0.
    fn add(&mut self, mut lanes: Vec<Lane>, kind: impl Fn(Vec<Lanes>) -> Kind) {
        lanes.sort_by_key(|it| it.0.len());
        for batch in lanes.chunks(LANES) {
            let (size, numbers) = batch
                .iter()
                .fold((0, 0), |most, it| (it.0.len().max(most.0), it.1.len().max(most.1)));
            let first = self.owners.len();
            self.owners.resize(first + size * LANES, (0, false));
            for (lane, (cells, _)) in batch.iter().enumerate() {
                for (slot, &(cell, is_mirrored)) in (first + lane..).step_by(LANES).zip(cells) {
                    let Slots { plain, mirrored } = &mut self.slots[usize::from(cell)];
                    if is_mirrored { mirrored } else { plain }.push(slot as u32);
                    self.owners[slot] = (cell, is_mirrored);
                }
            }
            let scope = |lane| {
                batch.get(lane).map_or(Vec::new(), |it: &Lane| it.0.iter().map(|it| it.0).collect())
            };
            self.scopes.extend((0..LANES).map(scope));
            let number =
                |at, lane| batch.get(lane).and_then(|it: &Lane| it.1.get(at).copied()).unwrap_or(0);
            let numbers = (0..numbers)
                .map(|at| Lanes::from_array(std::array::from_fn(|lane| number(at, lane))));
            self.batches.push(Batch {
                kind: kind(numbers.collect()),
                vectors: first / LANES..first / LANES + size,
            });
        }
    }

    #[inline]
    pub fn mirror(&self, digits: u16) -> u16 {
        const REVERSED: [u8; 256] = {
            let (mut all, mut at) = ([0; 256], 0);
            while at < 256 {
                all[at] = (at as u8).reverse_bits();
                at += 1;
            }
            all
        };
        u16::from_be_bytes(digits.to_le_bytes().map(|it| REVERSED[usize::from(it)]))
            >> ((16 - self.side) % 16)
    }
}

/// For each two houses that overlap the most, the cells that only one has, and then those of the other.
fn locks(houses: &[&Vec<u16>]) -> Vec<Vec<u16>> {
    let only =
        |a: &[u16], b: &[u16]| Vec::from_iter(a.iter().copied().filter(|it| !b.contains(it)));
    let pairs = (0..houses.len()).flat_map(|b| (0..b).map(move |a| (houses[a], houses[b])));
    let mut locks = Vec::from_iter(pairs.map(|(a, b)| [only(a, b), only(b, a)].concat()));
    let least = locks.iter().map(Vec::len).filter(|&it| it > 0).min();
    locks.retain(|it| Some(it.len()) == least && it.len() / 2 + 1 < houses[0].len());
    locks
}

/// One direction of a sum. A mirrored cell counts its digits down from the side.
fn at_most(sum: &Relation, is_reversed: bool, side: usize) -> Lane {
    let Form::Sum { cliques, total } = &sum.form else { return Lane::default() };
    let cells = Vec::from_iter(sum.terms().map(|it| (it.0 as u16, it.1 != is_reversed)));
    let offset = |it: &(u16, bool)| if it.1 { i64::from(side as u16) } else { -1 };
    let limit = if is_reversed { -total } else { *total } + cells.iter().map(offset).sum::<i64>();
    let limit = u16::try_from(limit.min(u16::MAX.into())).ok();
    let continues =
        cliques.iter().flat_map(|it| (0..it.size).map(|at| if at == 0 { 0 } else { u16::MAX }));
    match limit {
        Some(limit) => (cells, [limit].into_iter().chain(continues).collect()),
        // The sum can't hold, and neither can two different digits that add up to 0.
        None => (vec![cells[0]; 2], vec![0, 0, u16::MAX]),
    }
}
