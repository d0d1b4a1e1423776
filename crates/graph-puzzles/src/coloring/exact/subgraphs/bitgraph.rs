//! A search for cliques of some size in a small graph, on bit sets.
//!
//! A greedy coloring of the candidates bounds the clique that they can add (Tomita and Seki), so only
//! the candidates of high colors are branched on. The stack is explicit, so the search can pause.

use search_core::internal::bits;
use search_core::{Meter, Stopped};

#[derive(Default)]
struct Level {
    candidates: Vec<u64>,
    /// The vertices to branch on, each with its color, the highest last.
    branches: Vec<(usize, usize)>,
}

pub(in crate::coloring::exact) enum Progress {
    /// [`BitGraph::clique`] has the size that was asked for, or more.
    Found,
    Paused,
    Done,
}

pub(in crate::coloring::exact) struct BitGraph {
    words: usize,
    rows: Vec<u64>,
    levels: Vec<Level>,
    pub clique: Vec<usize>,
    /// Whether the current level's branches are yet to be listed.
    is_fresh: bool,
    scratch: [Vec<u64>; 2],
}

impl BitGraph {
    pub fn new<I: Iterator<Item = usize>>(order: usize, neighbors: impl Fn(usize) -> I) -> Self {
        let words = order.div_ceil(64);
        let mut rows = vec![0; order * words];
        for vertex in 0..order {
            neighbors(vertex).for_each(|it| rows[vertex * words + it / 64] |= 1 << (it % 64));
        }
        let candidates = (0..words).map(|word| bits::first((order - 64 * word).min(64))).collect();
        let levels = vec![Level { candidates, branches: Vec::new() }];
        Self {
            words,
            rows,
            levels,
            clique: Vec::new(),
            is_fresh: true,
            scratch: Default::default(),
        }
    }

    /// Goes on to the next clique of at least `size`, which must never fall, while there is `work` left.
    pub fn advance(
        &mut self,
        size: usize,
        work: &mut u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Stopped> {
        while *work > 0 {
            let depth = self.clique.len();
            if std::mem::take(&mut self.is_fresh) {
                *work = work.saturating_sub(self.list_branches(size.saturating_sub(depth)));
                meter.tick(1)?;
            }
            let Some((vertex, _)) =
                self.levels[depth].branches.pop().filter(|&(_, color)| depth + color >= size)
            else {
                if self.clique.pop().is_none() {
                    return Ok(Progress::Done);
                }
                continue;
            };
            self.levels.resize_with(self.levels.len().max(depth + 2), Level::default);
            let [level, next, ..] = &mut self.levels[depth..] else { continue };
            level.candidates[vertex / 64] &= !(1 << (vertex % 64));
            next.candidates.clear();
            next.candidates.extend(
                level.candidates.iter().zip(&self.rows[vertex * self.words..]).map(|(a, b)| a & b),
            );
            self.clique.push(vertex);
            self.is_fresh = true;
            if self.clique.len() >= size {
                return Ok(Progress::Found);
            }
        }
        Ok(Progress::Paused)
    }

    /// Returns the work that it took.
    fn list_branches(&mut self, needed: usize) -> u64 {
        let (Level { candidates, branches }, [uncolored, fitting]) =
            (&mut self.levels[self.clique.len()], &mut self.scratch);
        branches.clear();
        uncolored.clone_from(candidates);
        let (mut color, mut colored) = (0, 0);
        while uncolored.iter().any(|&word| word != 0) {
            color += 1;
            fitting.clone_from(uncolored);
            for word in 0..self.words {
                while fitting[word] != 0 {
                    let bit = fitting[word] & fitting[word].wrapping_neg();
                    let vertex = 64 * word + bit.trailing_zeros() as usize;
                    uncolored[word] ^= bit;
                    fitting[word] ^= bit;
                    fitting[word..]
                        .iter_mut()
                        .zip(&self.rows[vertex * self.words + word..])
                        .for_each(|(it, row)| *it &= !row);
                    branches.extend((color >= needed).then_some((vertex, color)));
                    colored += 1;
                }
            }
        }
        50 + colored * (8 + self.words as u64)
    }
}
