//! The states near a goal, as one Bloom [`Filter`] for each distance.
//!
//! The last distance has by far the most states. Adding a state to a filter twice is harmless, so
//! those states are added as they are generated, without being listed or looked up.

use rustc_hash::FxHashSet;

use super::{Filter, Space};

/// The neighbors of so many states are listed before they are added, so that waits for memory overlap.
const BATCH: usize = 64;

/// The surroundings of the first state of a space that has fewer than 2³² states. It only asks for the
/// neighbors of whole layers, so a space may leave out links that add nothing to those.
pub struct Ball {
    /// For each distance, the states that are at most that far from the goal.
    filters: Vec<Filter>,
    columns: usize,
}

impl Ball {
    /// The ball of a `radius` of at least 1.
    pub fn new(space: &impl Space, radius: usize) -> Self {
        let mut ball = Self { filters: Vec::new(), columns: space.columns() };
        let (mut states, mut seen) = (vec![0], FxHashSet::from_iter([0]));
        // The states from this index on are the furthest so far.
        let (mut furthest, mut neighbors) = (0, Vec::new());
        ball.filters.push(Filter::of(&states, 1));
        for _ in 1..radius {
            ball.list_neighbors(space, &states[furthest..], &mut neighbors);
            furthest = states.len();
            seen.reserve(neighbors.len() / 2);
            states.extend(neighbors.iter().filter(|&&state| seen.insert(state)));
            ball.filters.push(Filter::of(&states, 1));
        }
        drop(seen);
        let mut last = Filter::of(&states, states.len() / furthest.max(1) + 1);
        // In this order, neighbors are looked up in order too.
        states[furthest..].sort_unstable();
        for batch in states[furthest..].chunks(BATCH) {
            ball.list_neighbors(space, batch, &mut neighbors);
            last.add(&neighbors);
        }
        ball.filters.push(last);
        ball
    }

    /// A test that passes the states within that many moves of the goal, and few others. It is `None`
    /// beyond the radius.
    #[inline]
    pub fn within(&self, moves: usize) -> Option<impl Fn((usize, usize)) -> bool> {
        self.filters.get(moves).map(|filter| |state| filter.may_have(self.number(state)))
    }

    #[inline]
    fn number(&self, (row, column): (usize, usize)) -> u32 {
        (row * self.columns + column) as u32
    }

    /// Replaces `neighbors` with those of these states.
    fn list_neighbors(&self, space: &impl Space, states: &[u32], neighbors: &mut Vec<u32>) {
        neighbors.clear();
        for state in states.iter().map(|&number| number as usize) {
            let place = (state / self.columns, state % self.columns);
            neighbors.extend(space.neighbors(place).map(|it| self.number(it)));
        }
    }
}
