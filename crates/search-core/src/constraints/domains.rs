//! The values that each variable has left, as bit sets on one trail. A value is its position in the
//! variable's list.

use std::ops::Range;
use std::sync::Arc;

use crate::Trail;
use crate::internal::bits::{self, ones};

/// A variable has no value left.
pub(super) struct Failure;

#[derive(Clone, Debug)]
pub(super) struct Domains {
    pub words: Trail<u64>,
    starts: Arc<[usize]>,
    /// The variables that have lost a value, for whoever propagates.
    pub changed: Vec<usize>,
    /// About how many values were looked at, likewise.
    pub work: u64,
}

impl Domains {
    pub fn new(sizes: impl Iterator<Item = usize>) -> Self {
        let (mut words, mut starts) = (Vec::new(), vec![0]);
        for size in sizes {
            words.extend((0..size).step_by(64).map(|first| bits::first((size - first).min(64))));
            starts.push(words.len());
        }
        Self { words: words.into(), starts: starts.into(), changed: Vec::new(), work: 0 }
    }

    pub fn variables(&self) -> Range<usize> {
        0..self.starts.len() - 1
    }

    fn span(&self, variable: usize) -> Range<usize> {
        self.starts[variable]..self.starts[variable + 1]
    }

    pub fn size(&self, variable: usize) -> usize {
        self.words[self.span(variable)].iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn values(&self, variable: usize) -> impl Iterator<Item = usize> {
        let words = self.words[self.span(variable)].iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }

    /// The first value that isn't below `lowest`.
    pub fn first_from(&self, variable: usize, lowest: usize) -> Option<usize> {
        let words = self.words[self.span(variable)].iter().enumerate().skip(lowest / 64);
        words
            .flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
            .find(|&it| it >= lowest)
    }

    /// The value of a variable that has just one.
    pub fn fixed(&self, variable: usize) -> Option<usize> {
        let mut values = self.values(variable);
        values.next().filter(|_| values.next().is_none())
    }

    pub fn retain(
        &mut self,
        variable: usize,
        keeps: impl Fn(usize) -> bool,
    ) -> Result<(), Failure> {
        let (mut any, mut is_changed) = (0, false);
        for (index, at) in self.span(variable).enumerate() {
            let kept = ones(self.words[at])
                .filter(|bit| keeps(64 * index + bit))
                .fold(0, |kept, bit| kept | 1 << bit);
            self.work += 1 + u64::from(self.words[at].count_ones());
            if kept != self.words[at] {
                self.words.set(at, kept);
                is_changed = true;
            }
            any |= kept;
        }
        self.changed.extend(is_changed.then_some(variable));
        if any == 0 { Err(Failure) } else { Ok(()) }
    }
}
