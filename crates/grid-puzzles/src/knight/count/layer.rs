//! The number of ways to reach each frontier, at one step of the sweep.
//!
//! A layer may have tens of millions of frontiers, and a single hash table of them would miss the
//! cache on every access. So frontiers are partitioned by hash into *piles* as they are generated,
//! with repeats, and each pile is summed separately. Counts are stored in flat arrays, which are
//! quick to free at a stop.

use rustc_hash::FxHashMap;
use search_core::{Integer, Meter, Stopped};

use super::frontier::Frontier;
use super::turn::Turn;

const FRONTIERS_PER_PILE: usize = 1 << 13;
/// Fewer than 2¹⁶ frontiers lead to any one, so a count gains fewer than 16 bits in a turn. A top digit
/// below this has room for this turn's sum and for the next.
const ROOMY: u64 = 1 << 32;

pub(super) struct Layer {
    piles: Vec<Pile>,
    /// The digits of each count, in base 2⁶⁴.
    width: usize,
    /// Whether a top digit is `ROOMY` or more, so that the next layer needs another.
    is_tight: bool,
    bytes: usize,
}

/// Frontiers, and for each a count with its lowest digit first.
#[derive(Default)]
struct Pile {
    frontiers: Vec<Frontier>,
    digits: Vec<u64>,
}

impl Pile {
    fn push(&mut self, frontier: Frontier, ways: &[u64]) {
        self.frontiers.push(frontier);
        self.digits.extend(ways.iter().copied());
    }

    fn bytes(&self) -> usize {
        self.frontiers.capacity() * size_of::<Frontier>()
            + self.digits.capacity() * size_of::<u64>()
    }

    /// Each frontier once, with the sum of its counts. `places` is scratch.
    fn summed(&self, width: usize, places: &mut FxHashMap<Frontier, usize>) -> Self {
        let mut sums = Self::default();
        places.clear();
        for (&frontier, ways) in self.frontiers.iter().zip(self.digits.chunks_exact(width)) {
            let place = *places.entry(frontier).or_insert(sums.frontiers.len());
            if place == sums.frontiers.len() {
                sums.push(frontier, ways);
            } else {
                add(&mut sums.digits[place * width..], ways);
            }
        }
        sums
    }
}

fn add(sum: &mut [u64], addend: &[u64]) {
    let mut carry = 0;
    for (digit, &more) in sum.iter_mut().zip(addend) {
        let total = u128::from(*digit) + u128::from(more) + carry;
        (*digit, carry) = (total as u64, total >> 64);
    }
}

impl Layer {
    /// One way to reach `frontier`.
    pub fn of(frontier: Frontier) -> Self {
        let mut layer = Self::new(1, 1);
        layer.deal(frontier, &[1]);
        layer
    }

    fn new(frontiers: usize, width: usize) -> Self {
        let piles = (frontiers / FRONTIERS_PER_PILE + 1).next_power_of_two();
        Self {
            piles: (0..piles).map(|_| Pile::default()).collect(),
            width,
            is_tight: false,
            bytes: 0,
        }
    }

    /// The layer after one more turn.
    pub fn advance(mut self, turn: &Turn, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let width = self.width;
        let frontiers = self.piles.iter().map(|pile| pile.frontiers.len()).sum();
        let mut next = Self::new(frontiers, width + usize::from(self.is_tight));
        let mut places = FxHashMap::default();
        for pile in self.piles {
            let sums = pile.summed(width, &mut places);
            for (&frontier, ways) in sums.frontiers.iter().zip(sums.digits.chunks_exact(width)) {
                turn.take(frontier, |after| next.deal(after, ways));
                meter.hold(self.bytes + next.bytes)?;
                meter.tick(1)?;
            }
            self.bytes -= pile.bytes();
        }
        Ok(next)
    }

    /// The ways to reach any frontier.
    pub fn total(&self) -> Integer {
        let value = |ways: &[u64]| {
            ways.iter().rfold(Integer::ZERO, |higher, &digit| higher * (1_u128 << 64) + digit)
        };
        self.piles.iter().flat_map(|pile| pile.digits.chunks_exact(self.width)).map(value).sum()
    }

    fn deal(&mut self, frontier: Frontier, ways: &[u64]) {
        let index = frontier.scrambled() as usize & (self.piles.len() - 1);
        let pile = &mut self.piles[index];
        let before = pile.bytes();
        pile.push(frontier, ways);
        pile.digits.resize(pile.frontiers.len() * self.width, 0);
        self.is_tight |= ways.get(self.width - 1).is_some_and(|&top| top >= ROOMY);
        self.bytes += pile.bytes() - before;
    }
}
