//! The number of filled grids with two or three bands, by classes of signatures.
//!
//! Within each stack, a signature splits the digits among the columns. Renaming digits and
//! reordering columns or stacks changes neither the ways to fill a band, nor the ways to fill the
//! bands below it. So signatures are renamed until the first stack has the first split, and what is
//! left falls into a few classes: 44 for 9×9. Each class is counted once.

use std::collections::BTreeMap;

use search_core::internal::bits;
use search_core::{Integer, Meter, Stopped};

/// The set of digits in each column of a box.
type Split = Vec<u64>;

/// The number of filled grids with boxes of that size, or `None` if this method doesn't reach it.
pub(in crate::sudoku) fn filled_grids(
    (rows, columns): (usize, usize),
    meter: &mut Meter<'_>,
) -> Result<Option<Integer>, Stopped> {
    // Boxes stand upright, so that there are as few bands as can be.
    let (stacks, bands) = (rows.max(columns), rows.min(columns));
    if bands == 1 || stacks * bands > 9 {
        return Ok(None);
    }
    let signatures = Signatures::new(stacks, bands);
    let (classes, class_of) = signatures.classes(meter)?;
    let ways = classes.iter().map(|class| signatures.ways(&class.signature, meter));
    let ways = ways.collect::<Result<Vec<_>, _>>()?;
    let ways_of: Vec<_> = class_of.iter().map(|&class| ways[class]).collect();

    let mut total = Integer::ZERO;
    for (Class { signature, slots }, ways) in classes.iter().zip(ways) {
        let below: Vec<_> = signature.iter().map(|&split| signatures.below(split)).collect();
        total += Integer::from(signatures.sum_below(&below, &ways_of, meter)?) * ways * *slots;
        meter.budget().add_progress(1.0 / classes.len() as f64);
    }
    let column_orders = Integer::from((1..=bands).product::<usize>()).pow(stacks as u32);
    Ok(Some(total * signatures.splits.len() * column_orders))
}

/// Signatures that differ only by symmetry.
struct Class {
    /// One of them.
    signature: Vec<usize>,
    /// The number of their [slots](Signatures::slot).
    slots: usize,
}

/// A signature is a list of splits, one for each stack, each given by its number.
struct Signatures {
    stacks: usize,
    bands: usize,
    /// Every split, with its columns in every order.
    ordered: Vec<Split>,
    /// Those whose columns are in rising order, which stand for the others.
    splits: Vec<Split>,
    numbers: BTreeMap<Split, usize>,
    /// `renamed[first][other]`: what `other` becomes when `first` is renamed to the first split.
    renamed: Vec<Vec<usize>>,
}

impl Signatures {
    fn new(stacks: usize, bands: usize) -> Self {
        let all = bits::first(stacks * bands);
        let sets = Vec::from_iter((0..=all).filter(|set| set.count_ones() as usize == stacks));
        let ordered = (0..bands).fold(vec![Split::new()], |begun, _| {
            let longer = |split: &Split| {
                let fitting = sets.iter().filter(|&set| split.iter().all(|other| other & set == 0));
                Vec::from_iter(fitting.map(|&set| [&split[..], &[set]].concat()))
            };
            begun.iter().flat_map(longer).collect()
        });
        let splits = Vec::from_iter(ordered.iter().filter(|split| split.is_sorted()).cloned());
        let numbers = splits.iter().cloned().zip(0..).collect();
        let mut this = Self { stacks, bands, ordered, splits, numbers, renamed: Vec::new() };
        let renaming = |first: &Split| {
            this.renaming(&Vec::from_iter(first.iter().flat_map(|&set| bits::ones(set))))
        };
        this.renamed = this.splits.iter().map(renaming).collect();
        this
    }

    fn number(&self, mut split: Split) -> usize {
        split.sort_unstable();
        self.numbers[&split]
    }

    /// What each split becomes when the digits are named by their places in `digits`.
    fn renaming(&self, digits: &[usize]) -> Vec<usize> {
        let rename =
            |&set: &u64| (0..).zip(digits).map(|(name, digit)| (set >> digit & 1) << name).sum();
        self.splits.iter().map(|split| self.number(split.iter().map(rename).collect())).collect()
    }

    /// A signature's place in the tables, which it shares only with others of its class.
    fn slot(&self, signature: &[usize]) -> usize {
        let renamed = &self.renamed[signature[0]];
        signature[1..].iter().fold(0, |slot, &split| slot * self.splits.len() + renamed[split])
    }

    /// The classes, and the class of each slot.
    fn classes(&self, meter: &mut Meter<'_>) -> Result<(Vec<Class>, Vec<usize>), Stopped> {
        // These make up every renaming that keeps the first split.
        let (height, side) = (self.stacks, self.stacks * self.bands);
        let renamings =
            [(2, 1), (height, 1), (2 * height, height), (side, height)].map(|(length, step)| {
                let mut digits = Vec::from_iter(0..side);
                digits[..length].rotate_left(step);
                self.renaming(&digits)
            });
        let base = self.splits.len();
        let places = (0..self.stacks as u32).rev().map(|power| base.pow(power));
        let signature_at =
            |slot: usize| Vec::from_iter(places.clone().map(|place| slot / place % base));

        let (mut classes, mut class_of) =
            (Vec::new(), vec![usize::MAX; base.pow(self.stacks as u32 - 1)]);
        for start in 0..class_of.len() {
            let (mut unseen, mut slots) = (vec![start], 0);
            while let Some(slot) = unseen.pop() {
                if class_of[slot] != usize::MAX {
                    continue;
                }
                (class_of[slot], slots) = (classes.len(), slots + 1);
                let mut signature = signature_at(slot);
                let renamed =
                    |new: &Vec<usize>| Vec::from_iter(signature.iter().map(|&split| new[split]));
                unseen.extend(renamings.iter().map(|new| self.slot(&renamed(new))));
                for stack in 1..self.stacks {
                    signature.swap(stack - 1, stack);
                    unseen.push(self.slot(&signature));
                    signature.swap(stack - 1, stack);
                }
                meter.tick(1)?;
            }
            classes.extend((slots > 0).then(|| Class { signature: signature_at(start), slots }));
        }
        Ok((classes, class_of))
    }

    /// The ways to fill a band that has this signature.
    fn ways(&self, signature: &[usize], meter: &mut Meter<'_>) -> Result<u64, Stopped> {
        let side = self.stacks * self.bands;
        let columns = signature.iter().flat_map(|&split| &self.splits[split]);
        let entries =
            |(column, &set): (usize, &u64)| bits::ones(set).map(move |digit| [digit, column]);
        let entries = Vec::from_iter((side..).zip(columns).flat_map(entries));

        // The rows can trade places, so the first column's digits may as well be in order.
        let (first_column, rest) = entries.split_at(self.stacks);
        let mut free_rows = vec![bits::first(self.stacks); 2 * side];
        for (row, &[digit, _]) in first_column.iter().enumerate() {
            free_rows[digit] ^= 1 << row;
        }
        let ways = count_rows(rest, &mut free_rows);
        meter.tick(ways)?;
        Ok(ways * (1..=self.stacks as u64).product::<u64>())
    }

    /// The ways to go on below a split, each as a split for every further band.
    fn below(&self, split: usize) -> Vec<Vec<usize>> {
        let mut begun = vec![(self.splits[split].clone(), Vec::new())];
        for _ in 1..self.bands {
            let mut longer = Vec::new();
            for (taken, splits) in &begun {
                let fits = |next: &&Split| next.iter().zip(taken).all(|(new, old)| new & old == 0);
                longer.extend(self.ordered.iter().filter(fits).map(|next| {
                    let taken = next.iter().zip(taken).map(|(new, old)| new | old).collect();
                    (taken, [&splits[..], &[self.number(next.clone())]].concat())
                }));
            }
            begun = longer;
        }
        begun.into_iter().map(|(_, splits)| splits).collect()
    }

    /// The ways to fill all further bands, given what can be [`below`](Self::below) each split.
    fn sum_below(
        &self,
        below: &[Vec<Vec<usize>>],
        ways_of: &[u64],
        meter: &mut Meter<'_>,
    ) -> Result<u64, Stopped> {
        let (mut sum, mut picks, mut signature) = (0, vec![0; self.stacks], vec![0; self.stacks]);
        loop {
            let ways = |band: usize| {
                for ((split, options), &pick) in signature.iter_mut().zip(below).zip(&picks) {
                    *split = options[pick][band];
                }
                ways_of[self.slot(&signature)]
            };
            sum += (0..self.bands - 1).map(ways).product::<u64>();
            meter.tick(1)?;
            let Some(stack) = picks.iter().position(|pick| pick + 1 < below[0].len()) else {
                return Ok(sum);
            };
            picks[..stack].fill(0);
            picks[stack] += 1;
        }
    }
}

/// The ways to give each entry a row that is free for both its digit and its column.
fn count_rows(entries: &[[usize; 2]], free_rows: &mut [u64]) -> u64 {
    let Some((entry, rest)) = entries.split_first() else { return 1 };
    let mut ways = 0;
    for row in bits::ones(free_rows[entry[0]] & free_rows[entry[1]]) {
        entry.iter().for_each(|&at| free_rows[at] ^= 1 << row);
        ways += count_rows(rest, free_rows);
        entry.iter().for_each(|&at| free_rows[at] ^= 1 << row);
    }
    ways
}
