//! Simulated annealing, with a kind of move for each [`Objective`].
//!
//! | objective | what stays true | a move |
//! |---|---|---|
//! | loads | the coloring is full and proper | swaps the two colors of a Kempe chain |
//! | weight left out | it is proper | gives a vertex a color, which its neighbors lose |
//! | clashes | it is full | gives a vertex another color |
//!
//! Loads may exceed the capacities on the way, at a price that rises while they keep doing so. The
//! temperature falls in cycles, and each cycle is longer than the one before.

use search_core::internal::Random;
use search_core::{Meter, Stopped};

use super::{Incumbent, Objective};
use crate::coloring::completion::puzzle::Puzzle;

/// A cycle has this many temperatures, and ends at about a hundredth of the first.
const STAGES: u64 = 64;
const COOLING: f64 = 0.93;
/// The work of one temperature in the first cycle, for each vertex.
const FIRST_STAGE: u64 = 100;
/// The work between two looks at the limits.
const BATCH: u64 = 10_000;

pub(super) struct Annealing<'a, V> {
    puzzle: &'a Puzzle<V>,
    objective: &'a Objective,
    /// The color after the palette's last stands for none.
    colors: Vec<usize>,
    loads: Vec<u64>,
    /// The capacities, or less to beat the incumbent.
    limits: Vec<u64>,
    /// The loads beyond the limits, added up.
    excess: u64,
    /// The weight left out, or the clashes.
    cost: u64,
    /// For each vertex and color, the weight of its neighbors with that color. Kempe chains don't need it.
    around: Vec<u64>,
    /// The vertices that the current move changes besides its first.
    others: Vec<usize>,
    /// The price of a unit of excess.
    price: f64,
    hottest: f64,
    temperature: f64,
    stage: u64,
    stage_length: u64,
    work_left: u64,
    random: Random,
}

impl<'a, V> Annealing<'a, V> {
    /// The colors must be as the objective's moves keep them. The puzzle is [compacted](Puzzle::compacted).
    pub fn new(
        puzzle: &'a Puzzle<V>,
        objective: &'a Objective,
        colors: &[usize],
        seed: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stopped> {
        let (order, none) = (puzzle.order(), puzzle.palette);
        let cells = if objective.is_about_loads() { 0 } else { order.saturating_mul(none + 1) };
        meter.hold(cells.saturating_add(4 * (order + none)).saturating_mul(size_of::<u64>()))?;
        let mean = |total: u64| total.max(1) as f64 / order.max(1) as f64;
        let weight = mean((0..order).map(|it| objective.weight(it)).sum());
        let size = mean(puzzle.total_size());
        let (price, hottest) =
            if cells == 0 { (1.0, size * 0.15) } else { (weight / size, weight * 0.6) };
        let mut annealing = Self {
            puzzle,
            objective,
            colors: vec![none; order],
            loads: vec![0; none + 1],
            limits: (0..none).map(|it| puzzle.capacities.of(it)).chain([u64::MAX]).collect(),
            excess: 0,
            cost: 0,
            around: vec![0; cells],
            others: Vec::new(),
            price,
            hottest,
            temperature: hottest,
            stage: 0,
            stage_length: FIRST_STAGE * (order as u64 + 1),
            work_left: 0,
            random: Random::new(seed),
        };
        annealing.loads[none] = puzzle.total_size();
        if let Objective::LeftOut(weights) = objective {
            annealing.cost = weights.iter().copied().map(u64::from).sum();
        }
        for (vertex, &color) in colors.iter().enumerate() {
            meter.tick(1)?;
            annealing.paint(vertex, color);
        }
        Ok(annealing)
    }

    /// Goes on until the work is done, or the incumbent is known to be optimal.
    pub fn run(
        &mut self,
        mut work: u64,
        best: &mut Incumbent,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stopped> {
        self.report(best);
        while work > 0 && !best.is_optimal() {
            let mut spent = 0;
            while spent < BATCH && !best.is_optimal() {
                spent += self.step();
                if self.excess == 0 {
                    self.report(best);
                }
            }
            meter.tick(1 + spent / 1000)?;
            work = work.saturating_sub(spent);
            self.work_left = self.work_left.saturating_sub(spent);
            if self.work_left == 0 {
                self.cool();
            }
        }
        Ok(())
    }

    fn cool(&mut self) {
        (self.stage, self.temperature) = (self.stage + 1, self.temperature * COOLING);
        if self.stage == STAGES {
            (self.stage, self.temperature) = (0, self.hottest);
            self.stage_length += self.stage_length / 2;
            if !self.objective.is_about_loads() {
                self.price *= if self.excess > 0 { 2.0 } else { 0.75 };
            }
        }
        self.work_left = self.stage_length;
    }

    /// Offers the coloring if it is within the limits, and then aims below the incumbent.
    fn report(&mut self, best: &mut Incumbent) {
        let (is_load, loads) =
            (matches!(self.objective, Objective::HighestLoad), &self.loads[..self.puzzle.palette]);
        if self.excess == 0 {
            let cost = if is_load { loads.iter().copied().max().unwrap_or(0) } else { self.cost };
            best.offer(cost, &self.colors);
        }
        if let Some(cost) = best.cost().filter(|_| is_load) {
            self.limits[..loads.len()]
                .iter_mut()
                .for_each(|it| *it = cost.saturating_sub(1).min(*it));
            self.excess = loads
                .iter()
                .zip(&self.limits)
                .map(|(load, &limit)| load.saturating_sub(limit))
                .sum();
        }
    }

    /// Tries a random move, and returns the work that it took.
    fn step(&mut self) -> u64 {
        let (puzzle, none) = (self.puzzle, self.puzzle.palette);
        let vertex = self.random.index(puzzle.order());
        let (old, length) = (self.colors[vertex], puzzle.list_length(vertex));
        let is_optional = matches!(self.objective, Objective::LeftOut(_));
        let place = self.random.index(length + usize::from(is_optional));
        let new = if place == length { none } else { puzzle.listed(vertex, place) };
        if new == old {
            return 10;
        }
        if self.objective.is_about_loads() {
            return self.swap_chain(vertex, old, new);
        }

        let (row, weight) = (&self.around[vertex * (none + 1)..], self.objective.weight(vertex));
        let cost = |color: usize| if color == none { weight } else { row[color] } as f64;
        let (change, allowed) = (cost(new) - cost(old), self.allowance());
        if change - self.price * self.excess as f64 > allowed {
            return 15;
        }
        self.others.clear();
        if is_optional && new != none {
            self.others.extend(puzzle.graph.of_vertex(vertex).filter(|&it| self.colors[it] == new));
        }
        let (size, freed) =
            (puzzle.size(vertex), self.others.iter().map(|&it| puzzle.size(it)).sum());
        let excess = self.excess_change(old, 0, size) + self.excess_change(new, size, freed);
        if change + self.price * excess <= allowed {
            (0..self.others.len()).for_each(|at| self.paint(self.others[at], none));
            self.paint(vertex, new);
        }
        15 + (2 + self.others.len() as u64) * puzzle.graph[vertex].len() as u64
    }

    fn swap_chain(&mut self, first: usize, old: usize, new: usize) -> u64 {
        let (puzzle, none, mut work) = (self.puzzle, self.puzzle.palette, 20);
        // A vertex of the chain has no color for the moment. The list has the one that it had.
        let (mut chain, mut next) = (std::mem::take(&mut self.others), 0);
        chain.extend([first, old]);
        self.colors[first] = none;
        let (mut moved, mut is_allowed) = ([0, 0], true);
        while is_allowed && let Some(&[vertex, own]) = chain[next..].first_chunk() {
            let other = old ^ new ^ own;
            moved[usize::from(own == new)] += puzzle.size(vertex);
            is_allowed = puzzle.allows(vertex, other);
            for neighbor in puzzle.graph.of_vertex(vertex) {
                if self.colors[neighbor] == other {
                    self.colors[neighbor] = none;
                    chain.extend([neighbor, other]);
                }
            }
            (next, work) = (next + 2, work + 10 + puzzle.graph[vertex].len() as u64);
        }
        let change = self.excess_change(old, moved[1], moved[0])
            + self.excess_change(new, moved[0], moved[1]);
        let is_taken = is_allowed && change <= self.allowance();
        for &[vertex, own] in chain.as_chunks().0 {
            self.colors[vertex] = own;
            if is_taken {
                self.paint(vertex, old ^ new ^ own);
            }
        }
        chain.clear();
        self.others = chain;
        work
    }

    /// How much worse the next move may make things. The bits of a random float approximate its logarithm,
    /// and do so alike on every machine.
    fn allowance(&mut self) -> f64 {
        let uniform = ((self.random.bits() >> 11) + 1) as f64;
        let bits_below_top = (2_f64.powi(53).to_bits() - uniform.to_bits()) as f64 / 2_f64.powi(52);
        self.temperature * std::f64::consts::LN_2 * bits_below_top
    }

    fn excess_change(&self, color: usize, added: u64, removed: u64) -> f64 {
        let excess = |load: u64| load.saturating_sub(self.limits[color]) as f64;
        excess(self.loads[color] + added - removed) - excess(self.loads[color])
    }

    fn paint(&mut self, vertex: usize, new: usize) {
        let (puzzle, none, weight) =
            (self.puzzle, self.puzzle.palette, self.objective.weight(vertex));
        let old = std::mem::replace(&mut self.colors[vertex], new);
        let excess =
            |it: &Self| [old, new].map(|color| it.loads[color].saturating_sub(it.limits[color]));
        self.excess -= excess(self).iter().sum::<u64>();
        self.loads[old] -= puzzle.size(vertex);
        self.loads[new] += puzzle.size(vertex);
        self.excess += excess(self).iter().sum::<u64>();
        if self.around.is_empty() {
            return;
        }
        let cost = |color: usize| match self.objective {
            Objective::LeftOut(_) => weight * u64::from(color == none),
            _ => self.around[vertex * (none + 1) + color] * u64::from(color != none),
        };
        self.cost = self.cost + cost(new) - cost(old);
        for neighbor in puzzle.graph.of_vertex(vertex) {
            // The entry for no color is never read.
            let row = &mut self.around[neighbor * (none + 1)..];
            (row[old], row[new]) = (row[old].wrapping_sub(weight), row[new].wrapping_add(weight));
        }
    }
}
