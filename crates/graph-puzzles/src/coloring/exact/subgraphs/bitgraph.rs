//! A search for cliques of some weight in a small graph, on bit sets.
//!
//! A greedy coloring of the candidates bounds the clique that they can add (Tomita and Seki), so only
//! the candidates of high colors are branched on. The vertices come in order of falling weight, so
//! each color counts as much as its first vertex. The stack is explicit, so the search can pause.

use search_core::internal::bits;
use search_core::{Meter, Stopped};

#[derive(Default)]
struct Level {
    candidates: Vec<u64>,
    /// The vertices to branch on, each with a bound on what its branch adds, the highest last.
    branches: Vec<(usize, u64)>,
    /// That of the clique so far.
    weight: u64,
}

pub(in crate::coloring::exact) enum Progress {
    /// [`BitGraph::clique`] has the weight that was asked for, or more.
    Found,
    Paused,
    Done,
}

pub(in crate::coloring::exact) struct BitGraph {
    words: usize,
    rows: Vec<u64>,
    weights: Vec<u64>,
    levels: Vec<Level>,
    pub clique: Vec<usize>,
    /// Whether the current level's branches are yet to be listed.
    is_fresh: bool,
    scratch: [Vec<u64>; 2],
}

impl BitGraph {
    pub fn new<I: Iterator<Item = usize>>(
        weights: Vec<u64>,
        neighbors: impl Fn(usize) -> I,
    ) -> Self {
        let (order, words) = (weights.len(), weights.len().div_ceil(64));
        let mut rows = vec![0; order * words];
        for vertex in 0..order {
            neighbors(vertex).for_each(|it| rows[vertex * words + it / 64] |= 1 << (it % 64));
        }
        let candidates = (0..words).map(|word| bits::first((order - 64 * word).min(64))).collect();
        let levels = vec![Level { candidates, ..Level::default() }];
        Self {
            words,
            rows,
            weights,
            levels,
            clique: Vec::new(),
            is_fresh: true,
            scratch: Default::default(),
        }
    }

    /// Goes on to the next clique of at least that `weight`, which must never fall, while there is `work` left.
    pub fn advance(
        &mut self,
        weight: u64,
        work: &mut u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Stopped> {
        while *work > 0 {
            let depth = self.clique.len();
            let needed = weight.saturating_sub(self.levels[depth].weight);
            if std::mem::take(&mut self.is_fresh) {
                *work = work.saturating_sub(self.list_branches(needed));
                meter.tick(1)?;
            }
            let Some((vertex, _)) =
                self.levels[depth].branches.pop().filter(|&(_, bound)| bound >= needed)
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
            next.weight = level.weight + self.weights[vertex];
            if next.weight >= weight {
                return Ok(Progress::Found);
            }
        }
        Ok(Progress::Paused)
    }

    /// Whether no vertex can join the clique.
    pub fn is_maximal(&self) -> bool {
        (0..self.words).all(|word| {
            self.clique
                .iter()
                .fold(u64::MAX, |common, it| common & self.rows[it * self.words + word])
                == 0
        })
    }

    /// Returns the work that it took.
    fn list_branches(&mut self, needed: u64) -> u64 {
        let (Level { candidates, branches, .. }, [uncolored, fitting]) =
            (&mut self.levels[self.clique.len()], &mut self.scratch);
        branches.clear();
        uncolored.clone_from(candidates);
        let (mut bound, mut colored) = (0, 0);
        while let Some(first) = uncolored.iter().position(|&word| word != 0) {
            bound += self.weights[64 * first + uncolored[first].trailing_zeros() as usize];
            fitting.clone_from(uncolored);
            for word in first..self.words {
                while fitting[word] != 0 {
                    let bit = fitting[word] & fitting[word].wrapping_neg();
                    let vertex = 64 * word + bit.trailing_zeros() as usize;
                    uncolored[word] ^= bit;
                    fitting[word] ^= bit;
                    fitting[word..]
                        .iter_mut()
                        .zip(&self.rows[vertex * self.words + word..])
                        .for_each(|(it, row)| *it &= !row);
                    branches.extend((bound >= needed).then_some((vertex, bound)));
                    colored += 1;
                }
            }
        }
        50 + colored * (8 + self.words as u64)
    }
}
