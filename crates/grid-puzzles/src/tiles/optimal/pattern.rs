//! The table of one group of tiles: how often they must move, if all other tiles move for free.
//!
//! Each move takes one tile to a cell of the other color, so it changes the distance by exactly 1.
//! The distance's second lowest bit tells up from down, and is all that the table keeps.

use std::sync::Arc;

use search_core::{Meter, Stopped};

use super::graph::Graph;
use crate::distances::{Space, orders, sweep};
use crate::tiles::Move;

/// Where a group's tiles are, and how many moves they need at least.
#[derive(Clone, Copy, Default)]
pub struct Position {
    layout: u32,
    order: u16,
    /// On boards that are small enough for tables, this stays far below 256.
    pub distance: u8,
}

pub struct Pattern {
    graph: Arc<Graph>,
    goal: usize,
    bits: Vec<u64>,
    words_per_layout: usize,
}

impl Pattern {
    /// The memory of a table for a group of that size. Building it takes four times as much.
    pub fn bytes(size: usize, layouts: u64) -> u64 {
        layouts * orders::count(size).div_ceil(64) as u64 * 8
    }

    /// The table of the tiles that rise in order in the layout `goal`.
    pub fn build(graph: Arc<Graph>, goal: usize, meter: &mut Meter<'_>) -> Result<Self, Stopped> {
        let words_per_layout = graph.columns().div_ceil(64);
        let mut bits = vec![0; graph.rows() * words_per_layout];
        sweep(&*graph, goal, meter, |distance, layout, word, orders| {
            if distance & 2 != 0 {
                bits[layout * words_per_layout + word] |= orders;
            }
        })?;
        Ok(Self { graph, goal, bits, words_per_layout })
    }

    /// The position with the group's tiles on these cells, in the order of their goals. `is_odd`
    /// says whether their Manhattan distance is.
    pub fn position(&self, cells: &[u8], blank: usize, is_odd: bool) -> Position {
        let layout = self.graph.layout(cells.iter().map(|cell| 1 << cell).sum(), blank);
        let mut order = Vec::from_iter(0..cells.len() as u8);
        order.sort_unstable_by_key(|&member| cells[usize::from(member)]);
        let order = orders::rank(&order);

        let (mut state, mut distance) = ((layout, order), 0);
        while state != (self.goal, 0) {
            // Going down from an odd distance keeps the bit, and from an even one it flips it.
            let nearer = self.bit(state) == (is_odd == (distance % 2 == 0));
            state = self
                .graph
                .neighbors(state)
                .find(|&next| self.bit(next) == nearer)
                .expect("every state but the goal has a nearer neighbor");
            distance += 1;
        }
        Position { layout: layout as u32, order: order as u16, distance }
    }

    /// The position after the blank has gone that way, and traded places with the group's `member`.
    #[inline]
    pub fn after(&self, position: Position, member: u8, way: Move) -> Position {
        let state = (position.layout as usize, position.order.into());
        let (layout, order) = self.graph.after(state, member, way);
        let further = position.distance + 1;
        let is_nearer = self.bit((layout, order)) != (further & 2 != 0);
        Position {
            layout: layout as u32,
            order: order as u16,
            distance: further - 2 * u8::from(is_nearer),
        }
    }

    #[inline]
    fn bit(&self, (layout, order): (usize, usize)) -> bool {
        self.bits[layout * self.words_per_layout + order / 64] >> (order % 64) & 1 == 1
    }
}
