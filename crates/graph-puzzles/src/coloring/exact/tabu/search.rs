//! Tabu search (Hertz and de Werra): each step makes the move that leaves the fewest conflicts, except
//! for moves that would undo a recent one.

use search_core::Stopped;
use search_core::internal::Random;

use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// A run ends after this many steps without a record.
const PATIENCE: u32 = 8000;

#[derive(Clone)]
pub(super) struct Rated {
    pub clashes: usize,
    pub colors: Vec<u32>,
}

/// One run of tabu search.
pub(super) struct TabuSearch {
    palette: usize,
    pub colors: Vec<u32>,
    /// For each vertex and color: the neighbors that have it, and the step until which it is tabu.
    around: Vec<u32>,
    tabu: Vec<u32>,
    /// The vertices with a clash, and the place of each in that list.
    clashing: Vec<u32>,
    places: Vec<Option<u32>>,
    pub clashes: usize,
    now: u32,
    pub best: Rated,
    best_at: u32,
}

impl TabuSearch {
    pub fn new(
        graph: &Neighbors,
        colors: Vec<u32>,
        palette: usize,
        watch: &Watch<'_>,
    ) -> Result<Self, Stopped> {
        let order = colors.len();
        let mut walk = Self {
            palette,
            best: Rated { clashes: 0, colors: colors.clone() },
            colors,
            around: vec![0; order * palette],
            tabu: vec![0; order * palette],
            clashing: Vec::new(),
            places: vec![None; order],
            clashes: 0,
            now: 0,
            best_at: 0,
        };
        for vertex in 0..order {
            watch.step(palette + graph[vertex].len())?;
            let row = &mut walk.around[vertex * palette..][..palette];
            graph.of_vertex(vertex).for_each(|neighbor| row[walk.colors[neighbor] as usize] += 1);
            walk.clashes += row[walk.colors[vertex] as usize] as usize;
            walk.relist(vertex);
        }
        walk.clashes /= 2;
        walk.best.clashes = walk.clashes;
        Ok(walk)
    }

    pub fn is_stuck(&self) -> bool {
        self.clashes > 0 && self.now - self.best_at > PATIENCE
    }

    /// Makes the best move that isn't tabu, and returns the work that it took.
    pub fn step(&mut self, graph: &Neighbors, random: &mut Random) -> u64 {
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
        // The tenure of Galinier and Hao.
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

    /// Brings a vertex's entry in `clashing` up to date.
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
