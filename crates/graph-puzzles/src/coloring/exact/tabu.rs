//! Local search over full colorings with clashes. It is strongest on random graphs.
//!
//! Tabu search (Hertz and de Werra) improves a coloring. Two such colorings are then crossed by taking
//! their largest classes in turn, and both children are improved (the HEAD of Moalic and Gondran).

use search_core::Stopped;
use search_core::internal::{Meter, Random};

use super::{Engine, Finding};
use crate::graph::lists::{Lists, Neighbors};

const STEPS_PER_CHILD: u32 = 8000;
/// The children after which the best coloring of the cycle before last comes back.
const CYCLE: u64 = 20;

#[derive(Clone)]
struct Rated {
    clashes: usize,
    colors: Vec<u32>,
}

pub(super) struct Tabu {
    palette: usize,
    walk: Option<Walk>,
    /// The colorings that are yet to be improved, and those of this generation that were.
    children: Vec<Vec<u32>>,
    parents: Vec<Rated>,
    /// The best of this cycle, and of the one before.
    elite: [Option<Rated>; 2],
    improved: u64,
    random: Random,
    order: usize,
}

impl Tabu {
    pub fn new(start: &[u32], palette: usize) -> Self {
        let mut random = Random::new(2);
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
            random,
            order,
        }
    }

    fn breed(&mut self) {
        let Ok([mut one, other]) = <[Rated; 2]>::try_from(std::mem::take(&mut self.parents)) else {
            return;
        };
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
        while work > 0 {
            let Some(walk) = &mut self.walk else {
                match self.children.pop() {
                    Some(colors) => self.walk = Some(Walk::new(graph, colors, self.palette)),
                    None => self.breed(),
                }
                continue;
            };
            if walk.clashes == 0 {
                return Ok(Some(Finding::Coloring(walk.colors.clone())));
            }
            work = work.saturating_sub(walk.step(graph, &mut self.random));
            if walk.clashes > 0 && walk.now - walk.best_at > STEPS_PER_CHILD {
                self.parents.extend(self.walk.take().map(|walk| walk.best));
                self.improved += 1;
            }
            meter.tick(1)?;
        }
        Ok(None)
    }

    fn bytes(&self) -> usize {
        self.order.saturating_mul(8 * self.palette + 40)
    }
}

/// One run of tabu search.
struct Walk {
    palette: usize,
    colors: Vec<u32>,
    /// For each vertex and color: the neighbors that have it, and the step until which it is tabu.
    around: Vec<u32>,
    tabu: Vec<u32>,
    /// The vertices with a clash, and the place of each in that list.
    clashing: Vec<u32>,
    places: Vec<Option<u32>>,
    clashes: usize,
    now: u32,
    best: Rated,
    best_at: u32,
}

impl Walk {
    fn new(graph: &Neighbors, colors: Vec<u32>, palette: usize) -> Self {
        let mut around = vec![0; colors.len() * palette];
        for vertex in 0..colors.len() {
            graph
                .of_vertex(vertex)
                .for_each(|it| around[vertex * palette + colors[it] as usize] += 1);
        }
        let clashes = (0..colors.len())
            .map(|it| around[it * palette + colors[it] as usize] as usize)
            .sum::<usize>()
            / 2;
        let (best, tabu, places) = (
            Rated { clashes, colors: colors.clone() },
            vec![0; around.len()],
            vec![None; colors.len()],
        );
        let mut walk = Self {
            palette,
            colors,
            around,
            tabu,
            clashing: Vec::new(),
            places,
            clashes,
            now: 0,
            best,
            best_at: 0,
        };
        (0..graph.order()).for_each(|vertex| walk.relist(vertex));
        walk
    }

    /// Makes the best move that isn't tabu, and returns the work that it took.
    fn step(&mut self, graph: &Neighbors, random: &mut Random) -> u64 {
        /// On a huge graph, only so many clashing vertices are compared.
        const MOST_COMPARED: usize = 256;
        self.now += 1;
        let (palette, now, count) =
            (self.palette, self.now, self.clashing.len().min(MOST_COMPARED));
        let (mut choice, mut ties) = ((i64::MAX, 0), 0);
        for &vertex in &self.clashing[random.index(self.clashing.len() - count + 1)..][..count] {
            let (vertex, row) = (vertex as usize, vertex as usize * palette);
            let own = i64::from(self.around[row + self.colors[vertex] as usize]);
            let change = i64::from(self.costs(vertex).fold(u32::MAX, u32::min)) - own;
            ties = if change < choice.0 { 1 } else { ties + usize::from(change == choice.0) };
            if change <= choice.0 && random.index(ties) == 0 {
                choice = (change, vertex);
            }
        }
        let (vertex, least) = (choice.1, self.costs(choice.1).fold(u32::MAX, u32::min));
        let pick = random.index(self.costs(vertex).filter(|&cost| cost == least).count());
        let color =
            (0..).zip(self.costs(vertex)).filter(|it| it.1 == least).nth(pick).map_or(0, |it| it.0);

        let old = std::mem::replace(&mut self.colors[vertex], color) as usize;
        let (row, new) = (vertex * palette, color as usize);
        self.clashes =
            self.clashes + self.around[row + new] as usize - self.around[row + old] as usize;
        self.tabu[row + new] = u32::MAX;
        self.tabu[row + old] = now + (random.index(10) + self.clashing.len() * 3 / 5) as u32;
        for neighbor in graph.of_vertex(vertex) {
            self.around[neighbor * palette + old] -= 1;
            self.around[neighbor * palette + new] += 1;
            if [old, new].contains(&(self.colors[neighbor] as usize)) {
                self.relist(neighbor);
            }
        }
        self.relist(vertex);
        // Copying is put off on a huge graph, where nearly every early step is a record.
        if self.clashes <= self.best.clashes
            && (now - self.best_at) as usize >= self.colors.len() / 1024
        {
            self.best_at = if self.clashes < self.best.clashes { now } else { self.best_at };
            self.best.clashes = self.clashes;
            self.best.colors.clone_from(&self.colors);
        }
        (100 + count * (10 + palette) + 4 * graph[vertex].len()) as u64
    }

    /// The clashes that each color would give a vertex, or very many if it is tabu.
    #[inline]
    fn costs(&self, vertex: usize) -> impl Iterator<Item = u32> {
        let row = vertex * self.palette..(vertex + 1) * self.palette;
        let now = self.now;
        self.around[row.clone()]
            .iter()
            .zip(&self.tabu[row])
            .map(move |(&count, &until)| count | u32::from(until > now) << 30)
    }

    fn relist(&mut self, vertex: usize) {
        let at = vertex * self.palette + self.colors[vertex] as usize;
        // A vertex's own color is no move.
        self.tabu[at] = u32::MAX;
        match (self.around[at] > 0, self.places[vertex]) {
            (true, None) => {
                self.places[vertex] = Some(self.clashing.len() as u32);
                self.clashing.push(vertex as u32);
            }
            (false, Some(place)) => {
                self.places[self.clashing[self.clashing.len() - 1] as usize] = Some(place);
                self.clashing.swap_remove(place as usize);
                self.places[vertex] = None;
            }
            _ => {}
        }
    }
}
