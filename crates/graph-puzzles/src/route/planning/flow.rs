//! The cheapest edges to repeat in a directed network: a minimum cost flow without capacities.
//!
//! It is the primal-dual method. Potentials keep every edge's reduced cost at 0 or more, and flow uses only edges
//! where it is 0. Each phase runs Dijkstra's search from all vertices with a surplus, so that every vertex with a
//! deficit gets a free path, and then sends what it can along such paths. Every other phase runs backward.

use search_core::{Budget, Meter, Stopped};

use crate::route::planning::queue::Queue;
use crate::route::streets::{Exit, Streets};

const BYTES_PER_VERTEX: usize = 96;
/// Once potentials may have moved this far, a phase ends at the nearest deficit. That keeps them in range.
const MOST_DRIFT: i64 = 1 << 60;

/// Adds passes until no vertex has a `surplus`, which must be possible, and returns the potentials. After a stop
/// some surplus is left.
pub(in crate::route) fn balance(
    streets: &Streets,
    surplus: &mut [i64],
    passes: &mut [u32],
    budget: &Budget,
) -> (Vec<i64>, Option<Stopped>) {
    let mut flow = Flow {
        streets,
        surplus,
        amounts: vec![0; streets.ends.len()],
        labels: vec![Label { potential: 0, distance: 0 }; streets.order()],
        sign: 1,
        drift: 0,
        queue: Queue::new(),
    };
    let outcome = budget.metered(|meter| {
        meter.hold(streets.order().saturating_mul(BYTES_PER_VERTEX))?;
        while flow.surplus.iter().any(|&it| it != 0) {
            flow.update_potentials(meter)?;
            flow.send(meter)?;
            flow.sign = -flow.sign;
        }
        Ok(())
    });
    passes.iter_mut().zip(&flow.amounts).for_each(|(passes, amount)| *passes += amount);
    (flow.labels.iter().map(|it| it.potential).collect(), outcome.err())
}

#[derive(Clone, Copy)]
struct Label {
    potential: i64,
    distance: i64,
}

struct Flow<'a> {
    streets: &'a Streets,
    surplus: &'a mut [i64],
    amounts: Vec<u32>,
    labels: Vec<Label>,
    /// 1 in a phase that starts at the surpluses, and -1 in one that starts at the deficits.
    sign: i64,
    drift: i64,
    queue: Queue<u32>,
}

impl Flow<'_> {
    /// Whether taking an exit in this phase's direction takes flow back.
    #[inline]
    fn cancels(&self, exit: Exit) -> bool {
        exit.is_backward() == (self.sign > 0)
    }

    /// The reduced cost of an exit, unless it would cancel flow that isn't there.
    #[inline]
    fn reduced_cost(&self, from: usize, exit: Exit) -> Option<i64> {
        if self.cancels(exit) {
            return (self.amounts[exit.edge()] > 0).then_some(0);
        }
        Some(
            exit.cost
                + self.sign
                    * (self.labels[from].potential - self.labels[exit.to as usize].potential),
        )
    }

    fn update_potentials(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        self.queue.clear();
        let mut targets = 0;
        for ((vertex, label), surplus) in (0..).zip(&mut self.labels).zip(&*self.surplus) {
            label.distance = if surplus * self.sign > 0 { 0 } else { i64::MAX };
            targets += usize::from(surplus * self.sign < 0);
            if label.distance == 0 {
                self.queue.push(0, vertex);
            }
        }
        targets = if self.drift > MOST_DRIFT { 1 } else { targets };
        while targets > 0
            && let Some(vertex) = self.queue.pop().map(|it| it as usize)
        {
            if self.labels[vertex].distance < self.queue.now {
                continue;
            }
            meter.tick(1)?;
            targets -= usize::from(self.surplus[vertex] * self.sign < 0);
            for &exit in &self.streets.exits[vertex] {
                let Some(distance) = self.reduced_cost(vertex, exit).map(|it| it + self.queue.now)
                else {
                    continue;
                };
                if distance < self.labels[exit.to as usize].distance {
                    self.labels[exit.to as usize].distance = distance;
                    self.queue.push(distance, exit.to);
                }
            }
        }
        self.labels
            .iter_mut()
            .for_each(|it| it.potential += self.sign * it.distance.min(self.queue.now));
        self.drift += self.queue.now;
        Ok(())
    }

    /// A depth-first search from each start, along exits that cost nothing. No exit is tried again once it has failed.
    fn send(&mut self, meter: &mut Meter<'_>) -> Result<(), Stopped> {
        let (exits, sign) = (&self.streets.exits, self.sign);
        let mut untried = Vec::from_iter((0..exits.order()).map(|it| exits.range(it)));
        let (mut is_on_path, mut path) = (vec![false; exits.order()], Vec::<Exit>::new());
        for start in 0..exits.order() {
            while self.surplus[start] * sign > 0 {
                meter.tick(1)?;
                let tip = path.last().map_or(start, |it| it.to as usize);
                is_on_path[tip] = true;
                if self.surplus[tip] * sign < 0 {
                    let cancelled = path
                        .iter()
                        .filter(|&&it| self.cancels(it))
                        .map(|it| i64::from(self.amounts[it.edge()]));
                    let amount = cancelled
                        .fold(self.surplus[start].abs().min(self.surplus[tip].abs()), i64::min);
                    self.surplus[start] -= sign * amount;
                    self.surplus[tip] += sign * amount;
                    for exit in path.drain(..) {
                        let change = if self.cancels(exit) { -amount } else { amount };
                        self.amounts[exit.edge()] =
                            self.amounts[exit.edge()].wrapping_add_signed(change as i32);
                        is_on_path[exit.to as usize] = false;
                    }
                    continue;
                }
                let is_free = |&at: &u32| {
                    let exit = exits.items[at as usize];
                    self.reduced_cost(tip, exit) == Some(0) && !is_on_path[exit.to as usize]
                };
                if let Some(at) = untried[tip].clone().find(is_free) {
                    untried[tip].start = at;
                    path.push(exits.items[at as usize]);
                } else if path.pop().is_none() {
                    break;
                }
            }
            // A vertex from which nothing was found stays marked.
            is_on_path[start] = self.surplus[start] * sign > 0;
        }
        Ok(())
    }
}
