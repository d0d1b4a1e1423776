//! Running the filters on one state until none has anything to remove. The cheapest that waits runs next.

use bytemuck::{cast_slice, cast_slice_mut};
use search_core::internal::bits;
use search_core::{Meter, Stopped};

use super::lanes::{LANES, Lanes, nonzero};
use super::tables::{Cells, Tables};
use super::{clues, sums};
use crate::sudoku::rules::filter::Filter;
use crate::sudoku::rules::relation::{Form, Line};

/// The filters that count as one node.
const FILTERS_PER_NODE: u32 = 64;

/// The scope with this number can't hold.
pub(super) struct Contradiction(pub usize);

#[derive(Clone, Debug)]
pub(super) struct Propagator {
    /// A bit for each scope in which a cell has changed.
    waiting: Vec<u64>,
    filter: Filter,
    filters: u32,
    vectors: Vec<Lanes>,
    digits: Vec<u16>,
}

impl Propagator {
    pub fn new(tables: &Tables) -> Self {
        let longest = tables.batches.iter().map(|it| it.vectors.len()).max().unwrap_or(0);
        let (waiting, vectors) = (vec![0; tables.words], vec![Lanes::ZERO; longest]);
        Self { waiting, filter: Filter::new(tables.side), filters: 0, vectors, digits: Vec::new() }
    }

    /// Gives a cell these digits, and wakes its constraints.
    #[inline]
    pub fn set(&mut self, tables: &Tables, state: &mut [Lanes], cell: usize, digits: u16) {
        let (slots, own) = (cast_slice_mut::<_, u16>(state), &tables.slots[cell]);
        let mirrored = tables.mirror(digits);
        own.mirrored.iter().for_each(|&it| slots[it as usize] = mirrored);
        own.plain.iter().for_each(|&it| slots[it as usize] = digits);
        slots[cell] = digits;
        let watchers = &tables.watchers[cell * tables.words..];
        self.waiting.iter_mut().zip(watchers).for_each(|(waiting, more)| *waiting |= more);
    }

    /// Leaves a cell only these of its digits, and says whether there are any.
    #[inline(always)]
    fn keep(&mut self, tables: &Tables, state: &mut [Lanes], cell: usize, digits: u16) -> bool {
        let before = cast_slice::<_, u16>(state)[cell];
        if before & !digits != 0 {
            self.set(tables, state, cell, before & digits);
        }
        before & digits != 0
    }

    /// After a stop, another call goes on.
    pub fn run(
        &mut self,
        tables: &Tables,
        state: &mut [Lanes],
        meter: &mut Meter<'_>,
    ) -> Result<Result<(), Contradiction>, Stopped> {
        while let Some(word) = self.waiting.iter().position(|&it| it != 0) {
            self.filters = self.filters.wrapping_add(1);
            if self.filters.is_multiple_of(FILTERS_PER_NODE) {
                meter.tick(1)?;
            }
            let bit = self.waiting[word].trailing_zeros() as usize;
            let outcome =
                if let Some(other) = (64 * word + bit).checked_sub(LANES * tables.batches.len()) {
                    let can_hold = self.run_other(tables, state, other);
                    self.waiting[word] &= !(1 << bit);
                    if can_hold { Ok(()) } else { Err(Contradiction(64 * word + bit)) }
                } else {
                    let first = bit - bit % LANES;
                    let changed = (self.waiting[word] >> first) as u16;
                    self.waiting[word] ^= u64::from(changed) << first;
                    self.run_batch(tables, state, (64 * word + first) / LANES, changed)
                };
            if outcome.is_err() {
                self.waiting.fill(0);
                return Ok(outcome);
            }
        }
        Ok(Ok(()))
    }

    #[inline(always)]
    fn run_batch(
        &mut self,
        tables: &Tables,
        state: &mut [Lanes],
        number: usize,
        changed: u16,
    ) -> Result<(), Contradiction> {
        let (batch, fail) =
            (&tables.batches[number], |lane| Err(Contradiction(LANES * number + lane)));
        let (cells, left) =
            (&state[batch.vectors.clone()], &mut self.vectors[..batch.vectors.len()]);
        let findings = batch.kind.filter(cells, left);
        if let Some(lane) = bits::ones(nonzero(findings.failed)).next() {
            return fail(lane);
        }
        // One loop over four vectors' changes mispredicts less than a loop for each.
        for first in (0..batch.vectors.len()).step_by(4) {
            let four = state[batch.vectors.start + first..]
                .iter()
                .zip(&self.vectors[first..batch.vectors.len()])
                .take(4);
            let narrowed = four
                .rev()
                .fold(0, |all, (&now, &left)| all << LANES | u64::from(nonzero(now & !left)));
            for at in bits::ones(narrowed).map(|it| LANES * first + it) {
                let (digits, (cell, is_mirrored)) = (
                    cast_slice::<_, u16>(&self.vectors)[at],
                    tables.owners[LANES * batch.vectors.start + at],
                );
                if !self.keep(
                    tables,
                    state,
                    cell.into(),
                    if is_mirrored { tables.mirror(digits) } else { digits },
                ) {
                    return fail(at % LANES);
                }
            }
        }
        for lane in bits::ones(nonzero(findings.required) & changed) {
            if !self.point(
                tables,
                state,
                &tables.scopes[LANES * number + lane],
                findings.required.as_array()[lane],
            ) {
                return fail(lane);
            }
        }
        Ok(())
    }

    /// Takes each required digit from the cells that see all of its places.
    #[inline(always)]
    fn point(
        &mut self,
        tables: &Tables,
        state: &mut [Lanes],
        scope: &[u16],
        required: u16,
    ) -> bool {
        bits::ones(required).all(|digit| {
            let seen = scope.iter().fold([u64::MAX; 4], |all: Cells, &cell| {
                let is_no_place =
                    u64::from(cast_slice::<_, u16>(state)[usize::from(cell)] >> digit & 1)
                        .wrapping_sub(1);
                std::array::from_fn(|word| {
                    all[word] & (tables.sight[usize::from(cell)][word] | is_no_place)
                })
            });
            // With no place left, every cell seems to see them all.
            seen != [u64::MAX; 4]
                && (0..tables.sight.len().div_ceil(64)).all(|word| {
                    bits::ones(seen[word])
                        .all(|bit| self.keep(tables, state, 64 * word + bit, !(1 << digit)))
                })
        })
    }

    fn run_other(&mut self, tables: &Tables, state: &mut [Lanes], number: usize) -> bool {
        let relation = &tables.others[number];
        self.digits.clear();
        self.digits.extend(relation.indices().map(|cell| cast_slice::<_, u16>(state)[cell]));
        match relation.form {
            Form::Line(Line::Sandwich(sum)) if tables.side > 1 => {
                clues::sandwich(sum, &mut self.digits);
            }
            Form::Line(Line::Skyscraper(count)) => {
                clues::skyscraper(count.into(), &mut self.digits);
            }
            Form::Sum { ref cliques, total } => sums::narrow_few(cliques, total, &mut self.digits),
            _ => _ = self.filter.narrow(relation, &mut self.digits),
        }
        relation
            .indices()
            .enumerate()
            .all(|(at, cell)| self.keep(tables, state, cell, self.digits[at]))
    }
}
