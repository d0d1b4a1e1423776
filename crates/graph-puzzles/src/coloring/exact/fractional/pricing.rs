//! Finds the heaviest maximal independent sets under some vertex weights.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::{Meter, Stopped};

use super::simplex::Rows;
use crate::coloring::exact::subgraphs::bitgraph::{BitGraph, Progress};
use crate::graph::neighbors::Neighbors;

pub(super) struct Pricing {
    pub weights: Vec<u32>,
    /// It has kept every set so far that weighs this much. It rises when there are more than `room`.
    pub floor: u64,
    pub heaviest: u64,
    /// The most vertices in any set so far.
    pub largest: usize,
    by_rank: Vec<usize>,
    search: BitGraph,
    sets: BinaryHeap<Reverse<(u64, Rows)>>,
    room: usize,
}

impl Pricing {
    pub fn new(graph: &Neighbors, weights: Vec<u32>, floor: u64, room: usize) -> Self {
        let (mut by_rank, mut ranks) = (Vec::from_iter(0..weights.len()), vec![0; weights.len()]);
        by_rank.sort_by_key(|&it| (Reverse(weights[it]), graph[it].len()));
        by_rank.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex] = rank);
        let search =
            BitGraph::new(by_rank.iter().map(|&it| weights[it].into()).collect(), |rank| {
                graph.strangers(by_rank[rank]).map(|it| ranks[it])
            });
        let (heaviest, sets) = (floor.saturating_sub(1), BinaryHeap::new());
        Self { weights, floor, heaviest, largest: 0, by_rank, search, sets, room }
    }

    /// Returns whether it ended before the `work` did.
    pub fn run(&mut self, work: &mut u64, meter: &mut Meter<'_>) -> Result<bool, Stopped> {
        loop {
            match self.search.advance(self.floor, work, meter)? {
                Progress::Found if self.search.is_maximal() => self.keep(),
                Progress::Found => {}
                progress => return Ok(matches!(progress, Progress::Done)),
            }
        }
    }

    fn keep(&mut self) {
        let mut set = Rows::from_iter(self.search.clique.iter().map(|&it| self.by_rank[it] as u16));
        set.sort_unstable();
        let weight = weigh(&set, &self.weights);
        (self.heaviest, self.largest) = (self.heaviest.max(weight), self.largest.max(set.len()));
        self.sets.push(Reverse((weight, set)));
        if self.sets.len() > self.room
            && let Some(Reverse((lightest, _))) = self.sets.pop()
        {
            self.floor = lightest + 1;
        }
    }

    pub fn sets(&self) -> impl Iterator<Item = (u64, &Rows)> {
        self.sets.iter().map(|Reverse((weight, set))| (*weight, set))
    }
}

pub(super) fn weigh(set: &Rows, weights: &[u32]) -> u64 {
    set.iter().map(|&row| u64::from(weights[usize::from(row)])).sum()
}

pub(super) fn total(weights: &[u32]) -> u64 {
    weights.iter().copied().map(u64::from).sum()
}

/// What each of `colors` classes must weigh, if none weighs more than `heaviest`.
pub(super) fn least_class(weights: &[u32], heaviest: u64, colors: usize) -> u64 {
    total(weights).saturating_sub(heaviest * (colors as u64 - 1))
}
