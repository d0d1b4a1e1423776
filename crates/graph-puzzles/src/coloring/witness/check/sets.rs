//! Checks [`Weights`] in integers, by listing the heavy independent sets and following the cases.

use std::array::from_fn;
use std::cmp::Reverse;

use search_core::Meter;

use super::Verdict;
use crate::coloring::witness::weights::MOST_WEIGHTED;
use crate::coloring::{Weights, WitnessFlaw};

/// Vertices by their rank, with the heaviest first.
type Set = [u64; MOST_WEIGHTED / 64];

fn set(members: impl IntoIterator<Item = usize>) -> Set {
    let mut set = Set::default();
    members.into_iter().for_each(|it| set[it / 64] |= 1 << (it % 64));
    set
}

fn meet(a: &Set, b: &Set) -> Set {
    from_fn(|word| a[word] & b[word])
}

fn first(set: &Set) -> Option<usize> {
    let word = set.iter().position(|&it| it != 0)?;
    Some(64 * word + set[word].trailing_zeros() as usize)
}

fn remove(set: &mut Set, member: usize) {
    set[member / 64] &= !(1 << (member % 64));
}

/// What each of `count` sets must weigh, if they carry all `weights` and none is above `heaviest`.
fn least_share(weights: &[u32], count: usize, heaviest: u64) -> u64 {
    let total: u64 = weights.iter().copied().map(u64::from).sum();
    total.saturating_sub(heaviest.saturating_mul(count as u64 - 1))
}

pub(super) fn check<V>(
    witness: &Weights<V>,
    neighbors: &[Vec<usize>],
    meter: &mut Meter<'_>,
) -> Verdict<V> {
    let &Weights { too_few, ref weights, heaviest, .. } = witness;
    let (mut by_rank, mut ranks) = (Vec::from_iter(0..weights.len()), vec![0; weights.len()]);
    by_rank.sort_by_key(|&it| (Reverse(weights[it]), neighbors[it].len()));
    by_rank.iter().enumerate().for_each(|(rank, &vertex)| ranks[vertex] = rank);
    let ranked = |vertices: &[usize]| set(vertices.iter().map(|&it| ranks[it]));
    let mut listing = Listing {
        neighbors: by_rank.iter().map(|&it| ranked(&neighbors[it])).collect(),
        weights: by_rank.iter().map(|&it| weights[it].into()).collect(),
        wanted: least_share(weights, too_few, heaviest).min(heaviest.saturating_add(1)),
        heaviest,
        chosen: Vec::new(),
        sets: Vec::new(),
        bytes: 0,
    };
    let all = set(0..weights.len());
    listing.extend(0, all, &all, meter)?;
    let Listing { sets, mut bytes, .. } = listing;

    // Each open case has the sets that are left, and the groups that must be covered.
    let mut open = Vec::from_iter((!sets.is_empty()).then(|| (Vec::from_iter(&sets), Vec::new())));
    let size =
        |(left, groups): &(Vec<_>, Vec<Set>)| size_of_val(&left[..]) + size_of_val(&groups[..]);
    bytes += open.iter().map(size).sum::<usize>();
    for (step, case) in witness.cases.iter().enumerate() {
        let Some(current) = open.pop() else { break };
        bytes -= size(&current);
        let (left, groups) = current;
        if case.weights.len() != weights.len() + groups.len() {
            return Err(WitnessFlaw::WrongStep(step));
        }
        let has = |bits: &Set, group: &Set| meet(bits, group) == *group;
        let mut loads = Vec::new();
        for (bits, members) in &left {
            meter.tick(1)?;
            let extra =
                groups.iter().zip(&case.weights[weights.len()..]).filter(|it| has(bits, it.0));
            let own = members.iter().map(|&rank| &case.weights[by_rank[rank]]);
            loads.push(own.chain(extra.map(|it| it.1)).copied().map(u64::from).sum::<u64>());
        }
        let least = least_share(&case.weights, too_few, loads.iter().copied().max().unwrap_or(0));
        let left =
            Vec::from_iter(left.iter().zip(loads).filter(|it| it.1 >= least).map(|it| *it.0));
        if !left.is_empty() {
            let group = ranked(&case.split);
            let apart = left.iter().copied().filter(|it| !has(&it.0, &group)).collect();
            let halves = [(apart, groups.clone()), (left, [groups, vec![group]].concat())];
            bytes += halves.iter().map(size).sum::<usize>();
            meter.hold(bytes)?;
            open.extend(halves);
        }
    }
    if open.is_empty() { Ok(()) } else { Err(WitnessFlaw::Unfinished) }
}

/// A search for the maximal independent sets that weigh at least `wanted`.
struct Listing {
    neighbors: Vec<Set>,
    weights: Vec<u64>,
    wanted: u64,
    heaviest: u64,
    chosen: Vec<usize>,
    sets: Vec<(Set, Vec<usize>)>,
    bytes: usize,
}

impl Listing {
    /// Adds `untried` vertices to the chosen ones in all ways. The `free` ones could be added.
    fn extend<V>(
        &mut self,
        weight: u64,
        mut untried: Set,
        free: &Set,
        meter: &mut Meter<'_>,
    ) -> Verdict<V> {
        meter.tick(1)?;
        if weight > self.heaviest {
            return Err(WitnessFlaw::HeavierSet);
        }
        if weight >= self.wanted && first(free).is_none() {
            self.bytes += 2 * size_of::<(Set, Vec<usize>)>() + size_of_val(&self.chosen[..]);
            meter.hold(self.bytes)?;
            self.sets.push((set(self.chosen.iter().copied()), self.chosen.clone()));
        }
        // Split the vertices into cliques. A set has at most one of each, and the first is the heaviest.
        let (mut rest, mut bound, mut branches) = (untried, weight, Vec::new());
        while let Some(leader) = first(&rest) {
            bound += self.weights[leader];
            let mut fitting = rest;
            while let Some(vertex) = first(&fitting) {
                remove(&mut rest, vertex);
                fitting = meet(&fitting, &self.neighbors[vertex]);
                branches.extend((bound >= self.wanted).then_some(vertex));
            }
        }
        for vertex in branches.into_iter().rev() {
            remove(&mut untried, vertex);
            let mut free = from_fn(|word| free[word] & !self.neighbors[vertex][word]);
            remove(&mut free, vertex);
            self.chosen.push(vertex);
            self.extend(weight + self.weights[vertex], meet(&untried, &free), &free, meter)?;
            self.chosen.pop();
        }
        Ok(())
    }
}
