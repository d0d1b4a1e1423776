//! Breadth-first search of a whole space, on rows of bits, which stay in the cache and need no queue.
//!
//! Each distance takes one pass over the rows, which drops the states that were seen before, and
//! spreads the others to their neighbors.

use std::mem;

use search_core::internal::bits;
use search_core::{Meter, Stopped};

use super::Space;

/// About as many columns are as much work as a node of a search.
const COLUMNS_PER_NODE: usize = 1024;

/// A set of states, and for each row whether it may have any.
struct Layer {
    words: Vec<u64>,
    is_used: Vec<bool>,
}

/// Shows `visit` each state that can reach the goal, once: as a distance, a row, the number of a word
/// of 64 columns, and the bits of those at that distance. It takes three bits per state, and
/// at most 2¹⁶ columns.
pub fn sweep(
    space: &impl Space,
    goal: usize,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(usize, usize, usize, u64),
) -> Result<(), Stopped> {
    let (rows, width) = (space.rows(), space.columns().div_ceil(64));
    let empty = || Layer { words: vec![0; rows * width], is_used: vec![false; rows] };
    let (mut seen, mut layer, mut next) = (vec![0; rows * width], empty(), empty());
    (layer.words[goal * width], layer.is_used[goal]) = (1, true);

    let (mut distance, mut columns) = (0, Vec::new());
    while layer.is_used.contains(&true) {
        for row in (0..rows).filter(|&row| mem::take(&mut layer.is_used[row])) {
            let words = &mut layer.words[row * width..][..width];
            columns.clear();
            for (index, (word, seen)) in words.iter_mut().zip(&mut seen[row * width..]).enumerate()
            {
                *word &= !*seen;
                *seen |= *word;
                visit(distance, row, index, *word);
                columns.extend(bits::ones(*word).map(|bit| (64 * index + bit) as u16));
            }
            if !columns.is_empty() {
                next.add_neighbors(space, row, words, &columns);
                words.fill(0);
            }
            meter.tick(space.columns().div_ceil(COLUMNS_PER_NODE) as u64)?;
        }
        mem::swap(&mut layer, &mut next);
        distance += 1;
    }
    Ok(())
}

impl Layer {
    /// Adds the neighbors of some states of a row, which are given both as bits and as a list.
    fn add_neighbors(&mut self, space: &impl Space, row: usize, words: &[u64], columns: &[u16]) {
        for (target, shuffle) in space.links(row) {
            self.is_used[target] = true;
            let marks = &mut self.words[target * words.len()..][..words.len()];
            match shuffle {
                None => marks.iter_mut().zip(words).for_each(|(marks, word)| *marks |= word),
                Some(shuffle) => columns.iter().for_each(|&column| {
                    let column = shuffle(column.into());
                    marks[column / 64] |= 1 << (column % 64);
                }),
            }
        }
    }
}
