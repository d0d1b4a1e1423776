//! Removing the digits that a relation leaves no way to use.
//!
//! A [`Graph`] has a path for each way to give some cells their digits. A node is an automaton's state, or
//! the set of digits that a clique has used. A digit stays if it is on a path with a good end. That is
//! exact, except that different cliques of a sum are taken to be independent. Seeded puzzles and work units
//! depend on its being exactly this strong.

use search_core::internal::bits;
use smallvec::SmallVec;

use super::relation::{Clique, Form, Line, Relation};

/// The sum of the digits in each set of the eight lowest.
const SUMS: [u8; 256] = {
    let (mut sums, mut set) = ([0; 256], 1_usize);
    while set < 256 {
        sums[set] = sums[set & (set - 1)] + set.trailing_zeros() as u8 + 1;
        set += 1;
    }
    sums
};

#[inline]
pub(in crate::sudoku) fn digit_sum(set: u16) -> u32 {
    let [low, high] = set.to_le_bytes();
    u32::from(SUMS[usize::from(low)]) + u32::from(SUMS[usize::from(high)]) + 8 * high.count_ones()
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: u32,
    to: u32,
    cell: u16,
    digit: u16,
}

/// Layers of nodes, in order, with a layer of edges for each cell.
#[derive(Clone, Debug, Default)]
struct Graph {
    states: Vec<u16>,
    is_good: Vec<bool>,
    edges: Vec<Edge>,
    /// For each state, where it was put last. That may be stale.
    nodes: Vec<u32>,
}

impl Graph {
    /// Adds the paths through the cells from `first` on, and returns the nodes where they end.
    #[inline]
    fn extend(
        &mut self,
        cells: &[u16],
        first: usize,
        step: impl Fn(u16, u16) -> Option<u16>,
    ) -> std::ops::Range<usize> {
        self.states.push(0);
        let mut layer = self.states.len() - 1..self.states.len();
        for (cell, &digits) in (first as u16..).zip(cells) {
            for from in layer.clone() {
                let state = self.states[from];
                for digit in bits::ones(digits).map(|it| it as u16) {
                    let Some(next) = step(state, digit) else { continue };
                    let to = &mut self.nodes[usize::from(next)];
                    if (*to as usize) < layer.end || self.states.get(*to as usize) != Some(&next) {
                        *to = self.states.len() as u32;
                        self.states.push(next);
                    }
                    self.edges.push(Edge { from: from as u32, to: *to, cell, digit: 1 << digit });
                }
            }
            layer = layer.end..self.states.len();
        }
        self.is_good.resize(self.states.len(), false);
        layer
    }

    fn extend_distinct(&mut self, cells: &[u16], first: usize) -> std::ops::Range<usize> {
        self.extend(cells, first, |used, digit| {
            (used >> digit & 1 == 0).then_some(used | 1 << digit)
        })
    }

    fn mark(&mut self, ends: std::ops::Range<usize>, is_good: impl Fn(u16) -> bool) {
        ends.for_each(|node| self.is_good[node] = is_good(self.states[node]));
    }

    /// Leaves each cell the digits that are on a path to a good end.
    fn narrow(&mut self, cells: &mut [u16]) {
        cells.fill(0);
        for edge in self.edges.iter().rev() {
            let is_good = self.is_good[edge.to as usize];
            self.is_good[edge.from as usize] |= is_good;
            cells[usize::from(edge.cell)] |= edge.digit * u16::from(is_good);
        }
    }
}

/// Scratch memory for filtering on a grid of one side.
#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Filter {
    side: u16,
    graph: Graph,
    /// The good ends, if they are sets of digits.
    ends: std::ops::Range<usize>,
}

impl Filter {
    pub fn new(side: usize) -> Self {
        Self { side: side as u16, graph: Graph::default(), ends: 0..0 }
    }

    /// Narrows the digits of a relation's cells, and says whether it can still hold.
    #[inline]
    pub fn narrow(&mut self, relation: &Relation, cells: &mut [u16]) -> bool {
        self.ends = 0..0;
        if let (Form::Pair(partners), [first, second]) = (&relation.form, &mut *cells) {
            (*first, *second) = bits::ones(*first).fold((0, 0), |(firsts, seconds), digit| {
                let left = partners[digit] & *second;
                (firsts | u16::from(left != 0) << digit, seconds | left)
            });
            self.graph.edges.clear();
        } else {
            self.narrow_by_paths(&relation.form, cells);
        }
        cells[0] != 0
    }

    /// After narrowing a cage or a run, the sets of digits that it can have.
    pub fn combinations(&self) -> impl Iterator<Item = u16> + Clone {
        self.ends.clone().filter(|&it| self.graph.is_good[it]).map(|it| self.graph.states[it])
    }

    /// The simple operations of the last call.
    pub fn work(&self) -> usize {
        self.graph.edges.len()
    }

    fn narrow_by_paths(&mut self, form: &Form, cells: &mut [u16]) {
        let (side, graph) = (self.side, &mut self.graph);
        graph.nodes.resize(Line::STATES.max(1 << side), 0);
        graph.states.clear();
        graph.is_good.clear();
        graph.edges.clear();
        match *form {
            Form::Sum { ref cliques, total } => return self.narrow_sum(cliques, total, cells),
            Form::Line(line) => {
                let ends = graph.extend(cells, 0, |state, digit| line.step(state, digit + 1, side));
                graph.mark(ends, |state| line.accepts(state, side));
            }
            Form::Run | Form::Pair(_) => {
                let span = |set: u16| u16::BITS - set.leading_zeros() - set.trailing_zeros();
                self.ends = graph.extend(cells, 0, |used, digit| {
                    Some(used | 1 << digit)
                        .filter(|&it| it != used && span(it) as usize <= cells.len())
                });
                graph.mark(self.ends.clone(), |_| true);
            }
        }
        graph.narrow(cells);
    }

    fn narrow_sum(&mut self, cliques: &[Clique], total: i64, cells: &mut [u16]) {
        let value = |clique: Clique, set| {
            i64::from(digit_sum(set)) * if clique.is_negative { -1 } else { 1 }
        };
        // For each clique: its ends, its least value, and a bit for each amount that it can add to that.
        let (mut parts, mut first, mut slack) = (SmallVec::<[_; 8]>::new(), 0, total);
        for &clique in cliques {
            let ends = self.graph.extend_distinct(&cells[first..first + clique.size], first);
            let values = self.graph.states[ends.clone()].iter().map(|&set| value(clique, set));
            let Some(least) = values.clone().min() else { return cells.fill(0) };
            parts.push((ends, least, values.fold(0_u128, |all, it| all | 1 << (it - least))));
            (first, slack) = (first + clique.size, slack - least);
        }
        let reach: i64 = parts.iter().map(|it| i64::from(it.2.ilog2())).sum();
        if !(0..=reach).contains(&slack) {
            return cells.fill(0);
        }
        // Going backward, `needed` has a bit for each amount that the cliques so far may add up to.
        let plus = |sums: u128, amounts: u128| ones(amounts).fold(0, |all, it| all | sums << it);
        let before = SmallVec::<[_; 8]>::from_iter(
            parts.iter().scan(1, |sums, it| Some(std::mem::replace(sums, plus(*sums, it.2)))),
        );
        let mut needed = u32::try_from(slack).ok().and_then(|it| 1_u128.checked_shl(it));
        for ((&clique, (ends, least, amounts)), before) in
            cliques.iter().zip(&parts).zip(before).rev()
        {
            self.graph.mark(ends.clone(), |set| match (value(clique, set) - least, needed) {
                (amount, Some(needed)) => before << amount & needed != 0,
                // A sum that is too wide for the bits is only kept from falling short.
                (amount, None) => reach - i64::from(amounts.ilog2()) + amount >= slack,
            });
            needed = needed.map(|sums| ones(*amounts).fold(0, |all, it| all | sums >> it));
        }
        if let [(ends, ..)] = &parts[..] {
            self.ends = ends.clone();
        }
        self.graph.narrow(cells);
    }
}

fn ones(set: u128) -> impl Iterator<Item = usize> {
    bits::ones(set as u64).chain(bits::ones((set >> 64) as u64).map(|it| it + 64))
}

/// The sets of digits that a cage or a run could have on an empty grid. Other relations have none.
pub(in crate::sudoku) fn combinations(
    relation: &Relation,
    side: usize,
) -> impl Iterator<Item = u16> + Clone {
    let (size, all) = (relation.cells.len(), bits::first(side) as u16);
    let (total, is_run) = match relation.form {
        Form::Sum { ref cliques, total } if cliques.len() == 1 => {
            (Some(if cliques[0].is_negative { -total } else { total }), false)
        }
        _ => (None, matches!(relation.form, Form::Run)),
    };
    // Gosper's hack gives the next set of the same size.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (2 + set.trailing_zeros()))
    };
    let first = (total.is_some() || is_run).then(|| bits::first(size) as u32);
    let sets = std::iter::successors(first, next).take_while(move |&it| it <= all.into());
    sets.map(|it| it as u16).filter(move |&set| {
        total.map_or((set >> set.trailing_zeros()).trailing_ones() as usize == size, |it| {
            i64::from(digit_sum(set)) == it
        })
    })
}
