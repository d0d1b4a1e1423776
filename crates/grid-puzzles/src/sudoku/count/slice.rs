//! For one band, the number of fillings with each signature.
//!
//! The whole table of a sparse band is too large to store, so it is computed in slices, one for
//! each way to split the digits among the first box's columns. The boxes are in the order of the
//! sum's loops, which may differ from their order in the grid.

use search_core::internal::bits;
use search_core::{Meter, Stopped};

use super::boxes::{Boxes, Triple};

/// One band, as lists that a slice is quickly built from.
pub(super) struct Band {
    /// For each split of the first box's columns, the splits that its rows can have.
    first_rows: Vec<Vec<u16>>,
    /// For each split of the first box's rows, those of the other two boxes that complete it.
    other_rows: Vec<Vec<[u16; 2]>>,
    /// For the other two boxes and each split of their rows, the splits that their columns can have.
    other_columns: [Vec<Vec<u16>>; 2],
    /// The number of splits of each box's columns.
    pub sizes: [usize; 3],
    /// For each split of the last box's columns, the set of the last stack's triples that have it.
    having: Vec<u64>,
    /// The words in such a set.
    words: usize,
}

/// The ways to fill a band whose first box has its columns split in one given way.
pub(super) struct Slice {
    /// By the splits of the second and the last box. No signature has more than 1,728.
    ways: Vec<u16>,
    /// By the split of the second box, the set of the last stack's triples that leave a way.
    possible: Vec<u64>,
}

impl Band {
    /// Band `band`, with the stacks in `order`. If `way` is 1, rows and columns trade places.
    pub fn new(
        boxes: &Boxes,
        way: usize,
        band: usize,
        order: [usize; 3],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let (rows, stacks) = (&boxes.chutes[way][band], &boxes.chutes[1 - way]);
        let fillings = |stack: usize| {
            let of_box =
                if way == 0 { &boxes.fillings[band][stack] } else { &boxes.fillings[stack][band] };
            of_box.iter().map(|splits| (splits[way], splits[1 - way]))
        };
        let sizes = order.map(|stack| stacks[stack].splits[band].len());
        let [first, second, last] = order;
        let completions = rows.triples.iter().map(|it| (it[first], [it[second], it[last]]));

        let last_triples = &stacks[last].triples;
        let words = last_triples.len().div_ceil(64);
        let mut having = vec![0; sizes[2] * words];
        for (index, triple) in last_triples.iter().enumerate() {
            having[usize::from(triple[band]) * words + index / 64] |= 1 << (index % 64);
        }
        meter.tick(rows.triples.len() as u64)?;
        Ok(Self {
            first_rows: grouped(sizes[0], fillings(first).map(|(rows, columns)| (columns, rows))),
            other_rows: grouped(rows.splits[first].len(), completions),
            other_columns: [second, last].map(|at| grouped(rows.splits[at].len(), fillings(at))),
            sizes,
            having,
            words,
        })
    }

    /// The size of one slice.
    pub fn slice_bytes(&self) -> usize {
        self.sizes[1] * (self.sizes[2] * size_of::<u16>() + self.words * size_of::<u64>())
    }

    pub fn slice(&self, first: u16, meter: &mut Meter<'_>) -> Result<Slice, Stopped> {
        let ([_, height, width], words) = (self.sizes, self.words);
        let mut slice = Slice { ways: vec![0; height * width], possible: vec![0; height * words] };
        for &rows in &self.first_rows[usize::from(first)] {
            for &[second_rows, last_rows] in &self.other_rows[usize::from(rows)] {
                let lasts = &self.other_columns[1][usize::from(last_rows)];
                for &second in &self.other_columns[0][usize::from(second_rows)] {
                    let ways = &mut slice.ways[usize::from(second) * width..][..width];
                    lasts.iter().for_each(|&last| ways[usize::from(last)] += 1);
                }
            }
            meter.tick(self.other_rows[usize::from(rows)].len() as u64)?;
        }
        for (ways, possible) in slice.ways.chunks(width).zip(slice.possible.chunks_mut(words)) {
            let by_split = ways.iter().zip(self.having.chunks_exact(words));
            for (_, having) in by_split.filter(|(ways, _)| **ways != 0) {
                possible.iter_mut().zip(having).for_each(|(word, more)| *word |= more);
            }
            meter.tick(1)?;
        }
        Ok(slice)
    }
}

/// The solutions in which the first stack has the triple behind `slices`, and the second `second`.
#[inline]
pub(super) fn join(bands: &[Band; 3], slices: [&Slice; 3], second: Triple, last: &[Triple]) -> u64 {
    let words = bands[0].words;
    let [a, b, c] =
        [0, 1, 2].map(|band| &slices[band].possible[usize::from(second[band]) * words..][..words]);
    let starts = [0, 1, 2].map(|band| usize::from(second[band]) * bands[band].sizes[2]);
    let mut sum = 0;
    for word in 0..words {
        for bit in bits::ones(a[word] & b[word] & c[word]) {
            let triple = last[64 * word + bit];
            let ways = |band: usize| {
                u64::from(slices[band].ways[starts[band] + usize::from(triple[band])])
            };
            sum += ways(0) * ways(1) * ways(2);
        }
    }
    sum
}

fn grouped<T>(keys: usize, pairs: impl Iterator<Item = (u16, T)> + Clone) -> Vec<Vec<T>> {
    let mut sizes = vec![0; keys];
    pairs.clone().for_each(|(key, _)| sizes[usize::from(key)] += 1);
    let mut groups = Vec::from_iter(sizes.into_iter().map(Vec::with_capacity));
    pairs.for_each(|(key, value)| groups[usize::from(key)].push(value));
    groups
}
