//! The engine for many items: Knuth's dancing links.
//!
//! Each item has a circular list of the entries of its options, and undoing relinks them in reverse.
//! Items that are down to one option wait in a queue, so that a forced choice needs no scan.

use std::ops::Range;
use std::sync::Arc;

use super::engine::{Canonical, Engine, Scarcest};
use super::matrix::Matrix;
use super::rings::Rings;
use crate::backtrack::tree::Footprint;
use crate::{Choose, State, Undo};

/// The most items that one node looks at for the scarcest, so that huge, easy problems stay linear.
/// The [`Canonical`] rule has this number too.
const LONGEST_SCAN: usize = 2048;
/// How many items or entries are set up between two looks at the limits.
const BATCH: u32 = 1 << 15;

/// What never changes: a copy of the matrix, and each entry's option.
struct Tables {
    matrix: Matrix,
    option_of: Vec<u32>,
}

impl Tables {
    /// The entries of the option that has this one.
    #[inline]
    fn siblings(&self, entry: u32) -> Range<u32> {
        let option = self.option_of[entry as usize] as usize;
        self.matrix.starts[option]..self.matrix.starts[option + 1]
    }

    #[inline]
    fn item(&self, entry: u32) -> u32 {
        self.matrix.entries[entry as usize]
    }

    /// The heads of the items' lists come after all entries.
    #[inline]
    fn head(&self, item: u32) -> u32 {
        self.matrix.entries.len() as u32 + item
    }
}

#[derive(Clone)]
pub(super) struct Links {
    tables: Arc<Tables>,
    lists: Lists,
    /// The start of the queue in `urgent`. The items before it are covered.
    first_urgent: usize,
    /// For each choice: its entry, and the queue before it.
    levels: Vec<(u32, Range<usize>)>,
}

#[derive(Clone)]
struct Lists {
    entries: Rings,
    /// The open primary items. The head comes after all items.
    open: Rings,
    lengths: Vec<u32>,
    is_covered: Vec<bool>,
    urgent: Vec<u32>,
}

impl Links {
    /// The bytes of the tables whose size is fixed.
    pub fn bytes(matrix: &Matrix) -> usize {
        // An entry has an item, an option and two links. An item has four links, a length and a flag.
        let sizes = [(matrix.entries.len(), 16), (matrix.options(), 4), (matrix.items, 21)];
        sizes
            .into_iter()
            .fold(0, |sum, (count, size)| count.saturating_mul(size).saturating_add(sum))
    }

    pub fn new<E>(matrix: &Matrix, may_go_on: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        let pace = |done: u32| if done % BATCH == BATCH - 1 { may_go_on() } else { Ok(()) };
        let (size, items) = (matrix.entries.len(), matrix.items);

        let mut copy = Matrix::new(matrix.primary, items - matrix.primary);
        copy.starts.reserve_exact(matrix.options());
        copy.entries.reserve_exact(size);
        let (mut option_of, mut entries) =
            (Vec::with_capacity(size), Rings::with_capacity(size + items));
        for option in 0..matrix.options() {
            copy.add(matrix.option(option));
            for entry in copy.starts[option]..copy.starts[option + 1] {
                option_of.push(option as u32);
                entries.push();
                pace(entry)?;
            }
        }
        let tables = Tables { matrix: copy, option_of };

        let mut open = Rings::with_capacity(items + 1);
        for item in 0..items as u32 {
            entries.push();
            open.push();
            pace(item)?;
        }
        open.push();

        let mut lengths = vec![0; items];
        for (entry, &item) in (0..).zip(&matrix.entries) {
            entries.append(tables.head(item), entry);
            lengths[item as usize] += 1;
            pace(entry)?;
        }
        let mut urgent = Vec::new();
        for item in 0..matrix.primary as u32 {
            open.append(items as u32, item);
            urgent.extend((lengths[item as usize] <= 1).then_some(item));
            pace(item)?;
        }
        let lists = Lists { entries, open, lengths, is_covered: vec![false; items], urgent };
        Ok(Self { tables: Arc::new(tables), lists, first_urgent: 0, levels: Vec::new() })
    }

    fn open_items(&self) -> impl Iterator<Item = u32> {
        let (head, open) = (self.tables.matrix.items as u32, &self.lists.open);
        std::iter::successors(Some(head), |&item| Some(open.next(item)))
            .skip(1)
            .take_while(move |&it| it != head)
    }

    /// With no urgent item, none has fewer than two options.
    fn scarcest(&self) -> Option<u32> {
        if let Some(&item) = self.lists.urgent.get(self.first_urgent) {
            return Some(item);
        }
        let mut fewest = (u32::MAX, None);
        for item in self.open_items().take(LONGEST_SCAN) {
            fewest = fewest.min((self.lists.lengths[item as usize], Some(item)));
            if fewest.0 == 2 {
                break;
            }
        }
        fewest.1
    }

    /// The first item that is down to one option. The queue and the open items both lead to it, and
    /// either can be long, so they are read in step.
    fn first_urgent_item(&self) -> Option<u32> {
        let Lists { urgent, lengths, is_covered, .. } = &self.lists;
        let mut first = None;
        for (&queued, open) in urgent[self.first_urgent..].iter().zip(self.open_items()) {
            if lengths[open as usize] <= 1 {
                return Some(open);
            }
            if !is_covered[queued as usize] {
                first = Some(queued.min(first.unwrap_or(queued)));
            }
        }
        first
    }
}

impl Lists {
    fn cover(&mut self, item: u32, tables: &Tables) {
        self.open.unlink(item);
        self.is_covered[item as usize] = true;
        let mut entry = self.entries.next(tables.head(item));
        while entry != tables.head(item) {
            for sibling in tables.siblings(entry).filter(|&sibling| sibling != entry) {
                let other = tables.item(sibling) as usize;
                self.entries.unlink(sibling);
                self.lengths[other] -= 1;
                if self.lengths[other] <= 1 && other < tables.matrix.primary {
                    self.urgent.push(other as u32);
                }
            }
            entry = self.entries.next(entry);
        }
    }

    fn uncover(&mut self, item: u32, tables: &Tables) {
        let mut entry = self.entries.previous(tables.head(item));
        while entry != tables.head(item) {
            for sibling in tables.siblings(entry).filter(|&sibling| sibling != entry) {
                self.entries.relink(sibling);
                self.lengths[tables.item(sibling) as usize] += 1;
            }
            entry = self.entries.previous(entry);
        }
        self.is_covered[item as usize] = false;
        self.open.relink(item);
    }
}

impl State for Links {
    /// An entry of the option.
    type Choice = u32;

    fn apply(&mut self, &entry: &u32) {
        let Self { tables, lists, first_urgent, levels } = self;
        levels.push((entry, *first_urgent..lists.urgent.len()));
        tables.siblings(entry).for_each(|sibling| lists.cover(tables.item(sibling), tables));
        *first_urgent += lists.urgent[*first_urgent..]
            .iter()
            .take_while(|&&it| lists.is_covered[it as usize])
            .count();
    }

    fn is_solution(&self) -> bool {
        self.open_items().next().is_none()
    }

    fn is_failed(&self) -> bool {
        let Lists { urgent, lengths, is_covered, .. } = &self.lists;
        let newly_urgent = &urgent[self.levels.last().map_or(0, |(_, before)| before.end)..];
        newly_urgent.iter().any(|&item| lengths[item as usize] == 0 && !is_covered[item as usize])
    }
}

impl Undo for Links {
    fn undo(&mut self, _: &u32) {
        let Self { tables, lists, first_urgent, levels } = self;
        let Some((entry, queue)) = levels.pop() else { return };
        tables
            .siblings(entry)
            .rev()
            .for_each(|sibling| lists.uncover(tables.item(sibling), tables));
        lists.urgent.truncate(queue.end);
        *first_urgent = queue.start;
    }
}

impl Footprint for Links {
    fn heap_bytes(&self) -> usize {
        let growing = size_of_val(&self.lists.urgent[..]) + size_of_val(&self.levels[..]);
        Self::bytes(&self.tables.matrix).saturating_add(2 * growing)
    }
}

impl Engine for Links {
    fn chosen(&self) -> Vec<usize> {
        self.levels
            .iter()
            .map(|&(entry, _)| self.tables.option_of[entry as usize] as usize)
            .collect()
    }
}

impl Choose<Links> for Scarcest {
    /// The head of the item's list, or the entry that was tried last.
    type Cursor = Option<u32>;

    fn start(&self, state: &Links) -> Option<u32> {
        state.scarcest().map(|item| state.tables.head(item))
    }

    fn next(&self, state: &Links, cursor: &mut Option<u32>) -> Option<u32> {
        *cursor =
            Some(state.lists.entries.next((*cursor)?)).filter(|&it| it < state.tables.head(0));
        *cursor
    }
}

impl Choose<Links> for Canonical {
    type Cursor = Option<u32>;

    fn start(&self, state: &Links) -> Option<u32> {
        let item = state.first_urgent_item().or_else(|| state.scarcest());
        item.map(|item| state.tables.head(item))
    }

    fn next(&self, state: &Links, cursor: &mut Option<u32>) -> Option<u32> {
        Scarcest.next(state, cursor)
    }
}
