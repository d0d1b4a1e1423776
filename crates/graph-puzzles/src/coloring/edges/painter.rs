//! A partial edge coloring that grows by Kempe chains and Vizing's fans.
//!
//! An edge uv lacks a color, with a free at u and b free at v. If the path in a and b from v doesn't end at
//! u, swapping its colors frees a at both. That always holds in a bipartite graph (König). Otherwise uv
//! takes b from another edge at u, which is tried next with a color other than b. In a simple graph with
//! a color to spare, the first color that comes up twice has a path that can be swapped (Vizing).

use rustc_hash::FxHashMap;
use search_core::internal::Random;

use crate::coloring::heuristics::first_fit::NONE;
use crate::graph::lists::Lists;
use crate::graph::pace::Pace;

#[derive(Clone)]
pub(super) struct Painter<'a> {
    ends: &'a [[u32; 2]],
    pub colors: Vec<u32>,
    /// The edges that have no color.
    pub left: Vec<u32>,
    /// For each vertex, its edge of each low color. There are more of those than it has edges.
    low: Lists<u32>,
    high: FxHashMap<[u32; 2], u32>,
    /// The bits of the low colors that are free, and a word before which there is none.
    free: Lists<u64>,
    first_words: Vec<u32>,
    /// The steps along paths so far.
    pub steps: u64,
    paths: [Vec<u32>; 2],
}

impl<'a> Painter<'a> {
    pub fn new<P: Pace>(
        ends: &'a [[u32; 2]],
        degrees: &[usize],
        pace: &P,
    ) -> Result<Self, P::Stop> {
        let most = degrees.iter().copied().max().unwrap_or(0);
        // No graph needs more colors than this (Shannon).
        let lengths = || degrees.iter().map(|&degree| 1 + (most + most / 2).min(2 * degree));
        let words = lengths().flat_map(|length| {
            (0..length.div_ceil(64))
                .map(move |it| search_core::internal::bits::first((length - 64 * it).min(64)))
        });
        Ok(Self {
            ends,
            colors: pace.filled(NONE, ends.len())?,
            left: Vec::from_iter((0..ends.len() as u32).rev()),
            low: Lists::cut(pace.filled(NONE, lengths().sum())?, lengths()),
            high: FxHashMap::default(),
            free: Lists::cut(
                pace.collect(degrees.len(), words)?,
                lengths().map(|it| it.div_ceil(64)),
            ),
            first_words: vec![0; degrees.len()],
            steps: 0,
            paths: Default::default(),
        })
    }

    /// Tries each edge that is left once. The palette is at least the largest degree.
    pub fn sweep<P: Pace>(&mut self, palette: u32, pace: &P) -> Result<(), P::Stop> {
        let mut left = std::mem::take(&mut self.left);
        while let Some(edge) = left.pop() {
            let rest = self.insert(edge, palette, pace)?;
            self.left.extend(rest);
        }
        Ok(())
    }

    /// Changes which colors are free at the ends of each edge that is left, at random.
    pub fn shake<P: Pace>(
        &mut self,
        palette: u32,
        random: &mut Random,
        pace: &P,
    ) -> Result<(), P::Stop> {
        for at in 0..self.left.len() {
            let vertex = self.ends[self.left[at] as usize][random.index(2)];
            let Some(free) = self.lowest_free(vertex, NONE, palette) else { continue };
            let (pair, mut at) = ([random.index(palette as usize) as u32, free], vertex);
            self.paths[0].clear();
            while self.extend(0, &mut at, pair) {
                pace.step(1)?;
            }
            self.swap(0, pair);
        }
        Ok(())
    }

    /// Colors an edge, or else returns the one that lacks a color in its place.
    fn insert<P: Pace>(
        &mut self,
        mut edge: u32,
        palette: u32,
        pace: &P,
    ) -> Result<Option<u32>, P::Stop> {
        let ([hub, mut rim], mut last) = (self.ends[edge as usize], NONE);
        for _ in 0..=self.low[hub as usize].len() {
            pace.step(1 + self.free[hub as usize].len() / 8)?;
            self.steps += 1;
            if let Some(color) = self.common_free(hub, rim, palette) {
                self.set(edge, color);
                return Ok(None);
            }
            let (Some(a), Some(b)) =
                (self.lowest_free(hub, NONE, palette), self.lowest_free(rim, last, palette))
            else {
                break;
            };
            if let Some(color) = self.free_at_both([hub, rim], [a, b], pace)? {
                self.set(edge, color);
                return Ok(None);
            }
            let next = self.edge_at(hub, b);
            self.unset(next);
            self.set(edge, b);
            (edge, rim, last) = (next, self.other_end(next, hub), b);
        }
        // A color that was just added is free everywhere, even if it isn't a low one.
        let fits = [hub, rim].into_iter().all(|end| self.edge_at(end, palette - 1) == NONE);
        if fits {
            self.set(edge, palette - 1);
        }
        Ok((!fits).then_some(edge))
    }

    /// Swaps the shorter of the paths in two colors from two vertices, where each lacks one of them, and
    /// returns the color that both then lack. `None` if it is all one path.
    fn free_at_both<P: Pace>(
        &mut self,
        ends: [u32; 2],
        free: [u32; 2],
        pace: &P,
    ) -> Result<Option<u32>, P::Stop> {
        let mut tips = ends;
        self.paths.iter_mut().for_each(Vec::clear);
        loop {
            pace.step(2)?;
            for side in 0..2 {
                let pair = [free[1 - side], free[side]];
                if !self.extend(side, &mut tips[side], pair) {
                    self.swap(side, pair);
                    return Ok(Some(pair[0]));
                }
                if tips[0] == tips[1] {
                    return Ok(None);
                }
            }
        }
    }

    /// Follows a path whose colors alternate by one more edge, if it goes on.
    fn extend(&mut self, side: usize, tip: &mut u32, pair: [u32; 2]) -> bool {
        let edge = self.edge_at(*tip, pair[self.paths[side].len() % 2]);
        self.steps += 1;
        if edge != NONE {
            *tip = self.other_end(edge, *tip);
            self.paths[side].push(edge);
        }
        edge != NONE
    }

    fn swap(&mut self, side: usize, pair: [u32; 2]) {
        let path = std::mem::take(&mut self.paths[side]);
        path.iter().for_each(|&edge| self.unset(edge));
        path.iter().enumerate().for_each(|(at, &edge)| self.set(edge, pair[1 - at % 2]));
        self.paths[side] = path;
    }

    fn other_end(&self, edge: u32, end: u32) -> u32 {
        self.ends[edge as usize][0] ^ self.ends[edge as usize][1] ^ end
    }

    fn edge_at(&self, vertex: u32, color: u32) -> u32 {
        let low = self.low[vertex as usize].get(color as usize);
        low.or_else(|| self.high.get(&[vertex, color])).copied().unwrap_or(NONE)
    }

    fn common_free(&self, a: u32, b: u32, palette: u32) -> Option<u32> {
        let first = self.first_words[a as usize].max(self.first_words[b as usize]) as usize;
        let words = self.free[a as usize].iter().zip(&self.free[b as usize]).map(|(a, b)| a & b);
        let (at, word) = words.enumerate().skip(first).find(|it| it.1 != 0)?;
        Some(64 * at as u32 + word.trailing_zeros()).filter(|&color| color < palette)
    }

    fn lowest_free(&mut self, vertex: u32, except: u32, palette: u32) -> Option<u32> {
        let (words, first) = (&self.free[vertex as usize], &mut self.first_words[vertex as usize]);
        while words[*first as usize] == 0 {
            *first += 1;
        }
        let mut colors = (*first..).zip(&words[*first as usize..]).flat_map(|(at, &word)| {
            search_core::internal::bits::ones(word).map(move |it| 64 * at + it as u32)
        });
        colors.find(|&color| color != except).filter(|&color| color < palette)
    }

    fn set(&mut self, edge: u32, color: u32) {
        self.colors[edge as usize] = color;
        self.ends[edge as usize].into_iter().for_each(|end| self.record(end, color, edge));
    }

    fn unset(&mut self, edge: u32) {
        let color = std::mem::replace(&mut self.colors[edge as usize], NONE);
        self.ends[edge as usize].into_iter().for_each(|end| self.record(end, color, NONE));
    }

    /// Notes that a color has become taken by an edge, or free.
    fn record(&mut self, vertex: u32, color: u32, edge: u32) {
        if let Some(at) = self.low.range(vertex as usize).nth(color as usize) {
            self.low.items[at as usize] = edge;
            let word = self.free.range(vertex as usize).start + color / 64;
            self.free.items[word as usize] ^= 1 << (color % 64);
            self.first_words[vertex as usize] = self.first_words[vertex as usize].min(color / 64);
        } else if edge == NONE {
            self.high.remove(&[vertex, color]);
        } else {
            self.high.insert([vertex, color], edge);
        }
    }
}
