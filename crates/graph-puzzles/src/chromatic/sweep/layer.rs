//! One layer of a sweep, and the computation of the next.
//!
//! A large layer is divided into shards by the hash of each state. The next layer is built in
//! rounds of two phases: threads first expand states and sort the resulting moves by shard, and
//! then each shard adds up its own moves. Neither phase shares data between threads, and no table
//! is so large that growing it delays a stop.

use std::hash::{BuildHasher, Hash};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use search_core::internal::WorkerPool;
use search_core::{Budget, Integer, Meter, Stats, Stopped};

use super::Rule;
use super::weights::{Factor, Layout};

/// The states of a layer that get a shard of the next, and the fewest that threads share.
const STATES_PER_SHARD: usize = 1 << 13;
const STATES_FOR_THREADS: usize = 1 << 14;
const MOST_SHARDS: usize = 256;
/// A thread's part of a round ends after this many moves, or this many words to add up.
const MOVES_PER_ROUND: usize = 1 << 16;
const WORDS_PER_ROUND: usize = 1 << 21;

pub(super) struct Layer<'a, S> {
    shards: Vec<Shard<'a, S>>,
    layout: Layout,
    /// Those of the layer before. Using their memory again is much quicker than getting more.
    spares: Vec<Shard<'a, S>>,
    budget: &'a Budget,
}

struct Shard<'a, S> {
    states: IndexSet<S, FxBuildHasher>,
    /// A row for each state.
    weights: Vec<u64>,
    /// Holds the shard's memory for as long as it lives.
    meter: Meter<'a>,
}

/// A multiple of a weight, on its way to a state.
struct Move<'w, S> {
    to: S,
    weight: &'w [u64],
    factor: Factor,
}

impl<'a, S: Copy + Default + Eq + Hash + Send + Sync> Layer<'a, S> {
    pub fn first(budget: &'a Budget) -> Result<Self, Stopped> {
        let states = IndexSet::from_iter([S::default()]);
        let shards = vec![Shard { states, weights: vec![1], meter: budget.meter()? }];
        Ok(Self { shards, layout: Layout::new(1, 0.0), spares: Vec::new(), budget })
    }

    /// The terms of the only weight, if there is one.
    pub fn terms(&self) -> Vec<Integer> {
        self.shards.iter().flat_map(|shard| self.layout.read(&shard.weights)).collect()
    }

    /// Becomes the next layer, whose weights have that `layout`.
    pub fn advance(&mut self, rule: &impl Rule<State = S>, layout: Layout) -> Result<(), Stopped> {
        self.widen(layout.words_per_term)?;
        let budget = self.budget;
        let size: usize = self.shards.iter().map(|shard| shard.states.len()).sum();
        let threads = if size < STATES_FOR_THREADS { 1 } else { budget.threads() };
        let count = size.div_ceil(STATES_PER_SHARD).clamp(1, MOST_SHARDS).next_multiple_of(threads);
        let mut shards = self.empty_shards(count)?;

        let feeder = |thread| {
            let (sources, moves) = (self.part(thread, threads), (0..count).map(|_| Vec::new()));
            Ok(Feeder { sources, moves: moves.collect(), meter: budget.meter()? })
        };
        let mut feeders = (0..threads).map(feeder).collect::<Result<Vec<_>, Stopped>>()?;
        let quota = (WORDS_PER_ROUND / layout.words()).clamp(1, MOVES_PER_ROUND);
        let mut all_rounds = || loop {
            share(budget, &mut feeders, |_, feeder| feeder.refill(rule, quota))?;
            if feeders.iter().flat_map(|feeder| &feeder.moves).all(Vec::is_empty) {
                return Ok::<_, Stopped>(());
            }
            share(budget, &mut shards, |index, shard| {
                feeders.iter().try_for_each(|feeder| shard.add(&feeder.moves[index], layout))
            })?;
        };
        let outcome = all_rounds();
        let moves = feeders.into_iter().map(|feeder| feeder.meter.ticks()).sum();
        budget.record(Stats::from_counts(moves, 0, 0));
        (self.spares, self.layout) = (std::mem::replace(&mut self.shards, shards), layout);
        outcome
    }

    /// The states and weights that one of several threads expands.
    fn part(&self, thread: usize, threads: usize) -> impl Iterator<Item = (&S, &[u64])> {
        let words = self.layout.words();
        self.shards.iter().flat_map(move |Shard { states, weights, .. }| {
            let part = states.len() * thread / threads..states.len() * (thread + 1) / threads;
            part.map(move |index| (&states[index], &weights[index * words..][..words]))
        })
    }

    fn empty_shards(&mut self, count: usize) -> Result<Vec<Shard<'a, S>>, Stopped> {
        let mut shards = std::mem::take(&mut self.spares);
        shards.truncate(count);
        for Shard { states, weights, .. } in &mut shards {
            states.clear();
            weights.clear();
        }
        for _ in shards.len()..count {
            let meter = self.budget.meter()?;
            shards.push(Shard { states: IndexSet::default(), weights: Vec::new(), meter });
        }
        Ok(shards)
    }

    fn widen(&mut self, words_per_term: usize) -> Result<(), Stopped> {
        let (old, new) = (self.layout, Layout { words_per_term, ..self.layout });
        if new.words() > old.words() {
            for shard in &mut self.shards {
                shard.meter.hold(Shard::<S>::bytes(shard.states.capacity(), new))?;
                shard.weights = old.widened(&shard.weights, words_per_term);
            }
        }
        self.layout = new;
        Ok(())
    }
}

/// Does `work` on each item, on the budget's threads if there are several items.
fn share<T: Send>(
    budget: &Budget,
    items: &mut [T],
    work: impl Fn(usize, &mut T) -> Result<(), Stopped> + Sync,
) -> Result<(), Stopped> {
    if let [only] = items {
        return work(0, only);
    }
    WorkerPool::try_run(budget, items.iter_mut().enumerate().collect(), |(index, item), _, _| {
        work(index, item)
    })
}

/// One thread's part of a layer, and the moves of this round by their shard.
struct Feeder<'a, 'w, S, I> {
    sources: I,
    moves: Vec<Vec<Move<'w, S>>>,
    meter: Meter<'a>,
}

impl<'w, S: Hash + 'w, I: Iterator<Item = (&'w S, &'w [u64])>> Feeder<'_, 'w, S, I> {
    /// Expands states until there are `quota` moves.
    fn refill(&mut self, rule: &impl Rule<State = S>, quota: usize) -> Result<(), Stopped> {
        let Self { sources, moves, meter } = self;
        moves.iter_mut().for_each(Vec::clear);
        let mut made = 0;
        while made < quota
            && let Some((state, weight)) = sources.next()
        {
            rule.expand(state, &mut |to, factor| {
                // The tables use the lowest and the highest bits of the same hash.
                let middle_bits = || (FxBuildHasher.hash_one(&to) >> 32 & 0xffff) as usize;
                let shard = if moves.len() == 1 { 0 } else { (middle_bits() * moves.len()) >> 16 };
                made += 1;
                meter.hold((2 * made).next_multiple_of(256) * size_of::<Move<'w, S>>())?;
                moves[shard].push(Move { to, weight, factor });
                meter.tick(1)
            })?;
        }
        Ok(())
    }
}

impl<S: Copy + Eq + Hash> Shard<'_, S> {
    fn bytes(states: usize, layout: Layout) -> usize {
        /// What the table keeps for each state: its hash, and its index in buckets that are partly full.
        const OVERHEAD: usize = 24;
        states.saturating_mul(size_of::<S>() + OVERHEAD + layout.words() * size_of::<u64>())
    }

    fn add(&mut self, moves: &[Move<'_, S>], layout: Layout) -> Result<(), Stopped> {
        let words = layout.words();
        for moves in moves.chunks(1024) {
            for &Move { to, weight, factor } in moves {
                let (index, is_new) = self.states.insert_full(to);
                if !is_new {
                    let sum = &mut self.weights[index * words..][..words];
                    factor.add_multiple(sum, weight, layout.words_per_term);
                    continue;
                }
                if self.weights.len() + words > self.weights.capacity() {
                    let more = index / 2 + 1;
                    self.meter.hold(Self::bytes(index + more, layout))?;
                    self.weights.reserve_exact(more * words);
                }
                factor.push_multiple(&mut self.weights, weight, layout);
            }
            self.meter.tick(1)?;
        }
        Ok(())
    }
}
