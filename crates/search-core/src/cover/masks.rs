//! The engine for few items, in which each option is a bit mask.
//!
//! Each level of the search has a list of the options that still fit, filtered from its parent's
//! list in one branch-free pass. The lists shrink so fast that this is quicker than dancing links.

use std::array::from_fn;
use std::ops::Range;

use super::engine::{Canonical, Engine, Scarcest};
use super::matrix::Matrix;
use crate::backtrack::tree::Footprint;
use crate::{Choose, State, Undo};

type Mask<const WORDS: usize> = [u64; WORDS];

#[derive(Clone, Copy)]
struct Candidate<const WORDS: usize> {
    items: Mask<WORDS>,
    option: u32,
}

#[derive(Clone)]
struct Level<const WORDS: usize> {
    /// The primary items that aren't covered.
    open: Mask<WORDS>,
    /// Its list, in `candidates`.
    fitting: Range<usize>,
    /// Whether an open item has no option.
    is_failed: bool,
    /// The option that led here.
    option: u32,
}

#[derive(Clone)]
pub(super) struct Masks<const WORDS: usize> {
    candidates: Vec<Candidate<WORDS>>,
    level: Level<WORDS>,
    ancestors: Vec<Level<WORDS>>,
}

fn mask<const WORDS: usize>(items: impl Iterator<Item = usize>) -> Mask<WORDS> {
    items.fold([0; WORDS], |mut mask, item| {
        mask[item / 64] |= 1 << (item % 64);
        mask
    })
}

#[inline(always)]
fn is_empty<const WORDS: usize>(mask: Mask<WORDS>) -> bool {
    mask.into_iter().fold(0, |any, word| any | word) == 0
}

#[inline(always)]
fn and<const WORDS: usize>(a: Mask<WORDS>, b: Mask<WORDS>) -> Mask<WORDS> {
    from_fn(|word| a[word] & b[word])
}

#[inline(always)]
fn or<const WORDS: usize>(a: Mask<WORDS>, b: Mask<WORDS>) -> Mask<WORDS> {
    from_fn(|word| a[word] | b[word])
}

#[inline(always)]
fn xor<const WORDS: usize>(a: Mask<WORDS>, b: Mask<WORDS>) -> Mask<WORDS> {
    from_fn(|word| a[word] ^ b[word])
}

#[inline(always)]
fn without<const WORDS: usize>(a: Mask<WORDS>, b: Mask<WORDS>) -> Mask<WORDS> {
    from_fn(|word| a[word] & !b[word])
}

impl<const WORDS: usize> Masks<WORDS> {
    pub fn new(matrix: &Matrix) -> Self {
        let candidate =
            |option| Candidate { items: mask(matrix.option(option)), option: option as u32 };
        let level = Level {
            open: mask(0..matrix.primary),
            fitting: 0..matrix.options(),
            is_failed: false,
            option: 0,
        };
        Self {
            candidates: (0..matrix.options()).map(candidate).collect(),
            level,
            ancestors: Vec::new(),
        }
    }

    /// The first open item with the fewest options, as a mask.
    #[inline]
    fn scarcest(&self) -> Mask<WORDS> {
        // Deep in the tree, a few bits are enough.
        let fewest = self.scarce_items::<4>().unwrap_or_else(|| self.scarce_items_near_the_root());
        let first = fewest.iter().position(|&word| word != 0);
        from_fn(
            |word| if Some(word) == first { fewest[word] & fewest[word].wrapping_neg() } else { 0 },
        )
    }

    #[inline(never)]
    fn scarce_items_near_the_root(&self) -> Mask<WORDS> {
        // What even 16 bits can't count is in every option, so that all open items tie.
        self.scarce_items::<6>().or_else(|| self.scarce_items::<16>()).unwrap_or(self.level.open)
    }

    /// The open items with the fewest options, if that number needs less than `BITS` bits. All items
    /// are counted at once, with one mask for each bit of the counts. The last notes an overflow.
    #[inline(always)]
    fn scarce_items<const BITS: usize>(&self) -> Option<Mask<WORDS>> {
        let mut planes = [[0; WORDS]; BITS];
        let (pairs, odd) = self.candidates[self.level.fitting.clone()].as_chunks();
        if let [candidate] = odd {
            planes[0] = candidate.items;
        }
        for [a, b] in pairs {
            let either = xor(a.items, b.items);
            let mut carry = or(and(a.items, b.items), and(planes[0], either));
            planes[0] = xor(planes[0], either);
            for plane in &mut planes[1..BITS - 1] {
                (*plane, carry) = (xor(*plane, carry), and(*plane, carry));
            }
            planes[BITS - 1] = or(planes[BITS - 1], carry);
        }
        let counted = without(self.level.open, planes[BITS - 1]);
        (!is_empty(counted)).then(|| {
            planes[..BITS - 1].iter().rev().fold(counted, |items, &plane| {
                Some(without(items, plane)).filter(|&fewer| !is_empty(fewer)).unwrap_or(items)
            })
        })
    }
}

impl<const WORDS: usize> State for Masks<WORDS> {
    /// A position in `candidates`.
    type Choice = u32;

    #[inline(always)]
    fn apply(&mut self, &position: &u32) {
        let (chosen, Range { start, end }) =
            (self.candidates[position as usize], self.level.fitting.clone());
        if self.candidates.len() < 2 * end - start {
            self.candidates.resize(2 * end - start, chosen);
        }
        let (earlier, fitting) = self.candidates.split_at_mut(end);
        let mut count = 0;
        for &candidate in &earlier[start..] {
            fitting[count] = candidate;
            count += usize::from(is_empty(and(candidate.items, chosen.items)));
        }
        let open = without(self.level.open, chosen.items);
        let stranded =
            fitting[..count].iter().fold(open, |stranded, it| without(stranded, it.items));
        let level = Level {
            open,
            fitting: end..end + count,
            is_failed: !is_empty(stranded),
            option: chosen.option,
        };
        self.ancestors.push(std::mem::replace(&mut self.level, level));
    }

    #[inline]
    fn is_solution(&self) -> bool {
        is_empty(self.level.open)
    }

    #[inline]
    fn is_failed(&self) -> bool {
        self.level.is_failed
    }
}

impl<const WORDS: usize> Undo for Masks<WORDS> {
    #[inline]
    fn undo(&mut self, _: &u32) {
        if let Some(parent) = self.ancestors.pop() {
            self.level = parent;
        }
    }
}

impl<const WORDS: usize> Footprint for Masks<WORDS> {
    fn heap_bytes(&self) -> usize {
        2 * self.candidates.capacity() * size_of::<Candidate<WORDS>>()
    }
}

impl<const WORDS: usize> Engine for Masks<WORDS> {
    fn chosen(&self) -> Vec<usize> {
        self.ancestors
            .iter()
            .chain([&self.level])
            .skip(1)
            .map(|level| level.option as usize)
            .collect()
    }
}

impl<const WORDS: usize> Choose<Masks<WORDS>> for Scarcest {
    type Cursor = (Mask<WORDS>, Range<usize>);

    #[inline(always)]
    fn start(&self, state: &Masks<WORDS>) -> Self::Cursor {
        (state.scarcest(), state.level.fitting.clone())
    }

    #[inline]
    fn next(&self, state: &Masks<WORDS>, (item, untried): &mut Self::Cursor) -> Option<u32> {
        untried
            .find(|&position| !is_empty(and(state.candidates[position].items, *item)))
            .map(|it| it as u32)
    }
}

/// This engine's own pick happens to be the canonical one.
impl<const WORDS: usize> Choose<Masks<WORDS>> for Canonical {
    type Cursor = <Scarcest as Choose<Masks<WORDS>>>::Cursor;

    #[inline(always)]
    fn start(&self, state: &Masks<WORDS>) -> Self::Cursor {
        Scarcest.start(state)
    }

    #[inline]
    fn next(&self, state: &Masks<WORDS>, cursor: &mut Self::Cursor) -> Option<u32> {
        Scarcest.next(state, cursor)
    }
}
