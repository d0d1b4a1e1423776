//! Tabu search (Hertz and de Werra): each step makes the move that leaves the fewest conflicts, except
//! for moves that would undo a recent one.
//!
//! One table has, for each vertex and color, the number of neighbors with that color and a high bit for a
//! move that is barred. So a vertex's best move is the minimum of one short row of 16-bit lanes.

use search_core::Stopped;
use search_core::internal::Random;

use crate::graph::neighbors::Neighbors;
use crate::graph::pace::{Pace, Watch};

/// The steps without a record that a run allows, over the square of its clashes: a near miss is worth a wait.
const PATIENCE: usize = 100_000;
/// It allows one more for so many vertices, so that the descent on a huge graph isn't cut short.
const VERTICES_PER_STEP: usize = 16;
/// On a huge graph, only so many clashing vertices are compared.
const MOST_COMPARED: usize = 256;
/// Marks a vertex's own color, and those that are tabu. Degrees must be less than this.
pub(super) const BARRED: i16 = 1 << 14;
const LANES: usize = 8;
const LONGEST_TENURE: usize = 256;
pub(super) const TENURE_SCALE: usize = 200;

#[derive(Clone)]
pub(super) struct Rated {
    pub clashes: usize,
    pub colors: Vec<u32>,
}

/// One run of tabu search.
pub(super) struct TabuSearch {
    /// The length of a row of the table: the colors, and then padding that is barred.
    stride: usize,
    pub colors: Vec<u32>,
    table: Vec<i16>,
    /// Each vertex and color that is tabu, with the step at which that ends.
    tabu: Vec<(usize, usize, usize)>,
    /// The vertices with a clash, and the place of each in that list.
    clashing: Vec<u32>,
    places: Vec<Option<u32>>,
    /// The neighbors whose clashes a move has changed.
    touched: Vec<usize>,
    pub clashes: usize,
    now: usize,
    pub best: Rated,
    best_at: usize,
    /// The steps for which a move stays tabu, for every [`TENURE_SCALE`] clashing vertices.
    tenure: usize,
}

impl TabuSearch {
    pub fn new(
        graph: &Neighbors,
        colors: Vec<u32>,
        palette: usize,
        tenure: usize,
        watch: &Watch<'_>,
    ) -> Result<Self, Stopped> {
        let (order, stride) = (colors.len(), palette.next_multiple_of(LANES));
        let mut walk = Self {
            stride,
            best: Rated { clashes: 0, colors: colors.clone() },
            colors,
            table: vec![0; order * stride],
            tabu: Vec::new(),
            clashing: Vec::new(),
            places: vec![None; order],
            touched: Vec::new(),
            clashes: 0,
            now: 0,
            best_at: 0,
            tenure,
        };
        for vertex in 0..order {
            watch.step(palette + graph[vertex].len())?;
            let row = &mut walk.table[vertex * stride..][..stride];
            graph.of_vertex(vertex).for_each(|neighbor| row[walk.colors[neighbor] as usize] += 1);
            row[palette..].fill(i16::MAX);
            row[walk.colors[vertex] as usize] |= BARRED;
            walk.clashes += walk.own_clashes(vertex);
            walk.relist(vertex);
        }
        walk.clashes /= 2;
        walk.best.clashes = walk.clashes;
        Ok(walk)
    }

    /// Whether it has made that many `steps`, and has no recent record.
    pub fn is_stuck(&self, steps: usize) -> bool {
        let clashes = self.best.clashes.max(1);
        let patience = || PATIENCE / clashes / clashes + self.colors.len() / VERTICES_PER_STEP;
        self.clashes > 0 && self.now > steps && self.now - self.best_at > patience()
    }

    /// Makes the best move that isn't tabu, and returns the work that it took.
    pub fn step(&mut self, graph: &Neighbors, random: &mut Random) -> u64 {
        self.now += 1;
        let (stride, now, count) = (self.stride, self.now, self.clashing.len().min(MOST_COMPARED));
        for (vertex, color, _) in self.tabu.extract_if(.., |it| it.2 <= now) {
            if self.colors[vertex] as usize != color {
                self.table[vertex * stride + color] &= !BARRED;
            }
        }
        // The keys have the change in clashes on top, then a random hash to break ties, and then the choice.
        let salt = random.bits() | 1;
        let key = |change: i64, choice: u32| {
            change << 46
                | i64::from((u64::from(choice + 1).wrapping_mul(salt) >> 50) as u32) << 32
                | i64::from(choice)
        };
        let compared = &self.clashing[random.index(self.clashing.len() - count + 1)..][..count];
        let moves = compared.iter().map(|&vertex| {
            let row = &self.table[vertex as usize * stride..][..stride];
            key(
                i64::from(minimum(row)) - i64::from(row[self.colors[vertex as usize] as usize]),
                vertex,
            )
        });
        let vertex = choice(moves) as usize;
        let row = &self.table[vertex * stride..][..stride];
        let color = choice(row.iter().zip(0..).map(|(&count, color)| key(count.into(), color)));

        self.clashes -= self.own_clashes(vertex);
        let old = std::mem::replace(&mut self.colors[vertex], color);
        self.clashes += self.own_clashes(vertex);
        self.table[vertex * stride + color as usize] |= BARRED;
        let tenure = 1 + random.index(10) + self.clashing.len() * self.tenure / TENURE_SCALE;
        self.tabu.push((vertex, old as usize, now + tenure.min(LONGEST_TENURE)));
        let (table, colors, mut touched) =
            (&mut self.table[..], &self.colors[..], std::mem::take(&mut self.touched));
        for neighbor in graph.of_vertex(vertex) {
            table[neighbor * stride + old as usize] -= 1;
            table[neighbor * stride + color as usize] += 1;
            if [old, color].contains(&colors[neighbor]) {
                touched.push(neighbor);
            }
        }
        touched.drain(..).chain([vertex]).for_each(|it| self.relist(it));
        self.touched = touched;
        // Copying is put off on a huge graph, where nearly every early step is a record.
        if self.clashes <= self.best.clashes && now - self.best_at >= self.colors.len() / 1024 {
            self.best_at = if self.clashes < self.best.clashes { now } else { self.best_at };
            self.best.clashes = self.clashes;
            self.best.colors.clone_from(&self.colors);
        }
        (60 + stride + count * (3 + stride / LANES) + graph[vertex].len()) as u64
    }

    fn own_clashes(&self, vertex: usize) -> usize {
        (self.table[vertex * self.stride + self.colors[vertex] as usize] & !BARRED)
            .unsigned_abs()
            .into()
    }

    /// Brings a vertex's entry in `clashing` up to date.
    fn relist(&mut self, vertex: usize) {
        match (self.own_clashes(vertex) > 0, self.places[vertex]) {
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

/// The choice with the least key.
#[inline]
fn choice(keys: impl Iterator<Item = i64>) -> u32 {
    keys.fold(i64::MAX, i64::min).cast_unsigned() as u32
}

#[inline]
fn minimum(row: &[i16]) -> i16 {
    let chunks = row.as_chunks::<LANES>().0.iter().map(|&it| wide::i16x8::from_array(it));
    chunks.fold(wide::i16x8::MAX, wide::i16x8::min).reduce_min()
}
