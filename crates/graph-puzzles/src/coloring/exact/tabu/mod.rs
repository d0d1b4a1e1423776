//! Local search over full colorings with clashes. It is strongest on random graphs.
//!
//! Tabu search (Hertz and de Werra) improves a coloring. Two such colorings are then crossed by taking
//! their largest classes in turn, and both children are improved (the HEAD of Moalic and Gondran).
//!
//! Short runs make the parents agree soon, and long runs make them agree on something better. So runs start
//! short, and grow each time that the parents agree on a coloring with clashes.
//!
//! The best tabu tenure depends on the graph. So one child runs with a longer tenure than the other, and the
//! tenure moves toward that of the child that ends with fewer clashes.

mod search;

use search_core::internal::Random;
use search_core::{Meter, Stopped};

use super::engine::{Engine, Finding};
use crate::graph::lists::Lists;
use crate::graph::neighbors::Neighbors;
use crate::graph::pace::Watch;
use search::{BARRED, Rated, TENURE_SCALE, TabuSearch};

/// The children after which the best coloring of the cycle before last comes back.
const CYCLE: u64 = 20;
const SHORTEST_RUN: usize = 1500;
const LONGEST_RUN: usize = 60_000;
/// How much longer the second child's tenure is.
const TENURE_SPREAD: usize = TENURE_SCALE / 10;

pub(super) struct Tabu {
    palette: usize,
    walk: Option<TabuSearch>,
    /// The colorings that are yet to be improved, and those of this generation that were.
    children: Vec<Vec<u32>>,
    parents: Vec<Rated>,
    /// The best of this cycle, and of the one before.
    elite: [Option<Rated>; 2],
    improved: u64,
    /// The least length of a run.
    steps: usize,
    /// The first child's tenure, as [`TabuSearch`] takes it.
    tenure: usize,
    random: Random,
    order: usize,
    /// The fewest clashes so far, or `None` if a degree is too high for its table.
    pub nearest: Option<usize>,
}

impl Tabu {
    pub fn new(graph: &Neighbors, start: &[u32], palette: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let is_usable = graph.iter().all(|neighbors| neighbors.len() < BARRED as usize);
        let scattered = start.iter().map(|_| random.index(palette) as u32).collect();
        let squeezed = start
            .iter()
            .map(|&it| if (it as usize) < palette { it } else { random.index(palette) as u32 })
            .collect();
        let (children, order) = (vec![scattered, squeezed], start.len());
        Self {
            palette,
            walk: None,
            children,
            parents: Vec::new(),
            elite: [None, None],
            improved: 0,
            steps: SHORTEST_RUN,
            // The tenure of Galinier and Hao.
            tenure: TENURE_SCALE * 3 / 5,
            random,
            order,
            nearest: is_usable.then_some(usize::MAX),
        }
    }

    fn breed(&mut self) {
        let Ok([mut one, other]) = <[Rated; 2]>::try_from(std::mem::take(&mut self.parents)) else {
            return;
        };
        let shift = one.clashes.cmp(&other.clashes) as isize;
        self.tenure = self.tenure.saturating_add_signed(shift).clamp(TENURE_SPREAD, TENURE_SCALE);
        let candidates = [Some(&one), Some(&other), self.elite[0].as_ref()];
        self.elite[0] = candidates.into_iter().flatten().min_by_key(|it| it.clashes).cloned();
        if self.improved.is_multiple_of(CYCLE) {
            self.elite.swap(0, 1);
            one = self.elite[0].take().unwrap_or(one);
        }
        let (child, left_over) = self.cross([&one.colors, &other.colors]);
        let sibling = if left_over <= self.order / 100 {
            // The parents have become one coloring.
            self.elite = [None, None];
            self.steps = LONGEST_RUN.min(self.steps + self.steps / 3);
            (0..self.order).map(|_| self.random.index(self.palette) as u32).collect()
        } else {
            self.cross([&other.colors, &one.colors]).0
        };
        self.children = vec![child, sibling];
    }

    /// The child, and the number of its vertices that got a random color.
    fn cross(&mut self, parents: [&[u32]; 2]) -> (Vec<u32>, usize) {
        let classes = parents.map(|colors| {
            Lists::new(self.palette, colors.iter().map(|&it| it as usize).zip(0_u32..))
        });
        let mut sizes = [0, 1]
            .map(|side| Vec::from_iter((0..self.palette).map(|color| classes[side][color].len())));
        let mut child = vec![None; self.order];
        for color in 0..self.palette {
            let (side, first) = (color % 2, self.random.index(self.palette));
            let largest = (first..self.palette)
                .chain(0..first)
                .max_by_key(|&it| sizes[side][it])
                .unwrap_or(first);
            for vertex in classes[side].of_vertex(largest) {
                if child[vertex].is_none() {
                    child[vertex] = Some(color as u32);
                    (0..2).for_each(|side| sizes[side][parents[side][vertex] as usize] -= 1);
                }
            }
        }
        let colors = child
            .into_iter()
            .map(|color| color.unwrap_or_else(|| self.random.index(self.palette) as u32));
        (colors.collect(), sizes[0].iter().sum())
    }
}

impl Engine for Tabu {
    fn run(
        &mut self,
        graph: &Neighbors,
        mut work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding>, Stopped> {
        while work > 0 && self.nearest.is_some() {
            let Some(walk) = &mut self.walk else {
                match self.children.pop() {
                    Some(colors) => {
                        let watch = Watch::new(meter.budget());
                        let tenure = self.tenure + TENURE_SPREAD * self.parents.len();
                        self.walk =
                            Some(TabuSearch::new(graph, colors, self.palette, tenure, &watch)?);
                    }
                    None => self.breed(),
                }
                continue;
            };
            if walk.clashes == 0 {
                return Ok(Some(Finding::Coloring(walk.colors.clone())));
            }
            work = work.saturating_sub(walk.step(graph, &mut self.random));
            self.nearest = self.nearest.min(Some(walk.clashes));
            if walk.is_stuck(self.steps) {
                self.parents.extend(self.walk.take().map(|walk| walk.best));
                self.improved += 1;
            }
            meter.tick(1)?;
        }
        Ok(None)
    }

    fn bytes(&self) -> usize {
        self.order.saturating_mul(2 * self.palette + 56)
    }
}
